//! How much faster a second thread fills strips: `cargo bench -p peffect-particles --bench strips`.
//!
//! Each scene is drawn on one thread and on two, turn and turn about, so that noise strikes both alike.
//! Much depends on whether the two cores have a cache in common, so it also times how long one takes to see the other's write.

#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use particles::forms::{Beam, Ring, Streamer};
use particles::modifiers::{Gravity, Trail};
use particles::{DrawData, Effect, Emitter, ModifierPart, System};
use rayon::ThreadPoolBuilder;

const TURNS: usize = 15;
const FRAMES_IN_A_TURN: usize = 9;

/// They are all of one instance, or each of its own.
const TRIGGERS: u8 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    // With the births in a second of each trigger.
    let forms: [(ModifierPart, f32); 4] = [
        (Trail::default().into(), 50.0),
        (Ring::default().into(), 10.0),
        (Beam::default().with_jitter(10.0).into(), 10.0),
        (Streamer::default().into(), 100.0),
    ];
    let pool = ThreadPoolBuilder::new().num_threads(2).build()?;
    println!("{:10}{:12}{:>10}{:>10}{:>10}", "", "", "hop, ns", "one, ms", "two, ms");
    for (form, rate) in forms {
        let name = form.name().to_owned();
        let emitter =
            Emitter::default().with_rate(rate).with_life(1.0..=3.0).with_speed(50.0..=200.0);
        let emitter = emitter.with_modifier(Gravity::default()).with_modifier(form);
        let effect = Arc::new(Effect::default().with_emitter(emitter));
        for (scene, system) in [("triggers", triggers(&effect)), ("instances", instances(&effect))]
        {
            let turns = pool.install(|| take_turns(system));
            let hop = median(turns.map(|turn| turn.hop_ns));
            let one = median(turns.map(|turn| turn.one_ms));
            let two = median(turns.map(|turn| turn.two_ms));
            let gain = median(turns.map(|turn| turn.one_ms / turn.two_ms));
            println!("{name:10}{scene:12}{hop:10.0}{one:10.2}{two:10.2}{gain:7.2} times as fast");
        }
    }
    Ok(())
}

fn places() -> impl Iterator<Item = [f32; 2]> {
    (0..TRIGGERS).map(|number| [f32::from(number) * 10.0, 0.0])
}

fn triggers(effect: &Arc<Effect>) -> System {
    let mut system = System::new();
    let id = system.add(effect);
    system.change(id, |instance| places().for_each(|place| _ = instance.trigger(place)));
    system
}

fn instances(effect: &Arc<Effect>) -> System {
    let mut system = System::new();
    places().for_each(|place| _ = system.play(effect, place));
    system
}

#[derive(Clone, Copy)]
struct Turn {
    /// The median time of a fill on one thread.
    one_ms: f64,
    /// The same on two.
    two_ms: f64,
    hop_ns: f64,
}

fn take_turns(mut system: System) -> [Turn; TURNS] {
    const DT: f32 = 1.0 / 60.0;
    (0..180).for_each(|_| _ = system.update(DT));
    let mut data = DrawData::new();
    let mut frame = |threads: bool| {
        system.settings_mut().threads = threads;
        system.update(DT);
        let start = Instant::now();
        data.clear();
        system.draw_into(black_box(&mut data));
        start.elapsed().as_secs_f64() * 1e3
    };
    [(); TURNS].map(|()| {
        let [one_ms, two_ms] =
            [false, true].map(|threads| median([(); FRAMES_IN_A_TURN].map(|()| frame(threads))));
        Turn { one_ms, two_ms, hop_ns: hop_ns() }
    })
}

/// How long one of the pool's threads takes to see what the other has written.
fn hop_ns() -> f64 {
    const HOPS: u32 = 1000;
    let count = AtomicU32::new(0);
    let each = rayon::broadcast(|thread| {
        let mut start = None;
        for own in (thread.index() as u32..HOPS).step_by(2) {
            // On a single core, spinning alone would keep the other thread from answering.
            while !(0..1000).any(|_| count.load(Ordering::Acquire) == own) {
                std::thread::yield_now();
            }
            start.get_or_insert_with(Instant::now);
            count.store(own + 1, Ordering::Release);
        }
        start.map_or(0.0, |start| start.elapsed().as_secs_f64() * 1e9 / f64::from(HOPS))
    });
    // The second thread's clock starts once both are awake.
    each[1]
}

fn median<const N: usize>(mut numbers: [f64; N]) -> f64 {
    *numbers.select_nth_unstable_by(N / 2, f64::total_cmp).1
}
