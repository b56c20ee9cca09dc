// What needs no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { Effect, init, PeffectError, System } from "peffect";

const SHOT = `<effect version="1" mode="once" duration="0.5">
  <parameter name="pace" range="0..3"/><parameter name="tone" kind="color" color="#ff0000"/>
  <marker name="päng" time="0.25"/>
  <emitter name="Ball" life="1" speed="100" angle="0" size="8"><bind property="speed" parameter="pace"/>
    <burst count="1"/><collider shape="game" bounce="1" report="true"/></emitter></effect>`;

const wasm = readFileSync(new URL("../dist/peffect.wasm", import.meta.url));
assert.throws(() => new System(), /await init/);
await assert.rejects(init(wasm.subarray(0, 99)));
await init(wasm);

test("the download does not grow unnoticed", () => {
  const contents = 'export * from "peffect"; export * from "peffect/canvas";';
  const stdin = { contents, resolveDir: import.meta.dirname };
  const script = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  const bytes = gzipSync(wasm).length + gzipSync(script.outputFiles[0].contents).length;
  assert.ok(bytes <= 565_000, `${bytes} bytes`);
});

test("an effect lists what it offers", () => {
  const effect = new Effect(SHOT);
  assert.deepEqual(effect.markers, ["päng"]);
  assert.deepEqual(effect.parameters[0], { name: "pace", initial: [1], min: 0, max: 3 });
  assert.deepEqual(effect.parameters[1].initial, [1, 0, 0, 1]);
});

test("events come in order, with their instance", () => {
  const system = new System();
  const shot = system.play(new Effect(SHOT), 10, 20).setParameter("pace", 2);
  system.setColliders([{ shape: "box", x: 105, y: 0, width: 20, height: 200 }]);
  const seen = [];
  for (const kind of ["marker", "collision", "finished"]) {
    system.on(kind, (event) => {
      assert.equal(event.instance, shot);
      seen.push(`${event.marker ?? event.emitter ?? kind} at ${Math.round(event.x)}`);
    });
  }
  for (let frame = 0; frame < 90; frame++) {
    system.update(1 / 60);
  }
  assert.deepEqual(seen, ["päng at 10", "Ball at 95", "finished at 10"]);
  assert.equal(shot.move(0, 0).exists, false);
});

test("an instance is turned in radians, and scaled", () => {
  const system = new System();
  const shot = system
    .add(new Effect(SHOT))
    .move(200, 0)
    .orient(Math.PI / 2, 2)
    .fire();
  system.step(0.5);
  const { x, y, width, height } = shot.bounds();
  assert.deepEqual([x + width / 2, y + height / 2].map(Math.round), [200, 100]);
});

test("mistakes throw with their cause, and leave the runtime working", () => {
  const throws = (work, words) =>
    assert.throws(work, (error) => error instanceof PeffectError && words.test(error.message));
  throws(() => new Effect('<effect version="1">\n<emitter life="long"/></effect>'), /^2:/);
  throws(() => new Effect(new Uint8Array([0x89, 0xff])), /UTF-8/);
  throws(() => new Effect(`<effect version="1">${"<a>".repeat(100_000)}`), /./);
  const system = new System();
  const effect = new Effect(SHOT);
  throws(() => system.play(effect).setParameter("size", 1), /size/);
  throws(() => system.play(effect).setParameter("tone", 1), /tone/);
  effect.free();
  throws(() => system.play(effect), /no effect/);
  system.free();
  throws(() => system.update(0), /no system/);
});

test("a file reads the same with a byte order mark, in UTF-16 and in Latin-1", () => {
  const saved = [
    Buffer.from(`\ufeff${SHOT.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${SHOT}`, "utf16le"),
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${SHOT}`, "latin1"),
  ];
  for (const bytes of saved) {
    assert.deepEqual(new Effect(bytes).markers, ["päng"]);
  }
});
