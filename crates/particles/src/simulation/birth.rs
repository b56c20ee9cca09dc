//! Gives new particles their start values.

use std::ops;

use super::emission::{Path, Run};
use crate::base::random::RandomKey;
use crate::base::simd::{
    Block, Float, Lanes, PartOfBlock, Vector, WIDEST, Xy, copy_pairs, for_each_new_block,
    vectorized,
};
use crate::hooks::erased::State;
use crate::hooks::{Births, ColorDie, Context, Frame, LaneFrame, Random, StepInputs};
use crate::program::EmitterProgram;
use crate::storage::{Columns, Layout};
use crate::{Emitter, Launch, Simd, Transform};

/// The salt of the emitter's own properties.
const EMITTER: RandomKey = RandomKey(0);

/// The most births that are worked out together. It is a multiple of the widest block.
pub(super) const MOST_AT_ONCE: usize = 128;

/// Where each birth stands among the others of its run, from 0 to 1.
struct Spread<'a> {
    /// In an even spread over a square.
    even: Xy<&'a mut [f32]>,
    /// From one arm of a fan to the other.
    fan: &'a mut [f32],
}

/// Fills `columns` with the `count` births of `runs`, one after another.
pub(crate) fn give_birth(
    columns: &mut Columns<'_>,
    runs: &[Run],
    count: usize,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) {
    let emitter = &program.emitter;
    let len = columns.age.len();
    // Hooks also see the padding. The dead can serve as that, but rows that were never used are all zero.
    let count = if columns.life.last() == Some(&0.0) { len } else { count };
    // Most steps have few births, and clearing room for many would take as long as those.
    let (mut few, mut many);
    let [x, y, fan] = if len <= WIDEST {
        few = [[0.0; WIDEST]; 3];
        few.each_mut().map(|column| &mut column[..len])
    } else {
        many = [[0.0; MOST_AT_ONCE]; 3];
        many.each_mut().map(|column| &mut column[..len])
    };
    let mut spread = Spread { even: Xy { x, y }, fan };
    let fan_has_two_ends = emitter.angle.span() < 360.0;
    vectorized!(inputs.simd, |lanes: Narrow| {
        identify(lanes, columns, &mut spread, runs, count, inputs.dt, fan_has_two_ends);
    });
    draw_optional_values(columns, count, emitter, inputs);
    program.emitter.shape.body.place(
        &program.shape,
        &mut Births {
            position: columns.position.reborrow(),
            outward: columns.velocity.reborrow(),
            color: columns
                .color
                .as_mut()
                .map(|color| color.each_mut().map(|channel| &mut **channel)),
            count,
            even: Xy { x: spread.even.x, y: spread.even.y },
            seeds: columns.seed,
            simd: inputs.simd,
            needs_outward: matches!(emitter.launch, Launch::Outward | Launch::Inward),
        },
    );
    vectorized!(inputs.simd, |lanes: Narrow| {
        launch(lanes, columns, count, emitter, spread.fan);
        for (run, rows) in with_rows(lanes, runs, count) {
            place(lanes, columns, rows.clone(), run, inputs.dt);
            inherit(columns, rows, run, inputs.dt);
        }
    });
    clear_kept_values(columns, count, &program.layout, inputs.simd);
    run_spawn_hooks(columns, program, states, inputs);
    start_motion(columns, inputs.simd);
}

/// The last run also gets the padding up to `count` and to the end of its block, since whole blocks are quicker to write.
#[inline(always)]
fn with_rows<L: Lanes>(
    _: L,
    runs: &[Run],
    count: usize,
) -> impl Iterator<Item = (&Run, ops::Range<usize>)> {
    let padded = count.next_multiple_of(L::WIDTH);
    let mut end = 0;
    runs.iter().enumerate().map(move |(place, run)| {
        let start = end;
        end = if place + 1 == runs.len() { padded } else { start + run.count as usize };
        (run, start..end)
    })
}

/// Zeroes what particles keep from step to step.
#[inline]
pub(crate) fn clear_kept_values(
    columns: &mut Columns<'_>,
    count: usize,
    layout: &Layout,
    simd: Simd,
) {
    columns.own.columns = 0..layout.len() - layout.first_own();
    if !columns.own.columns.is_empty() {
        for_each_new_block!(simd, count, |block| {
            for column in columns.own.iter_mut() {
                block.store(column, block.splat(0.0));
            }
        });
    }
    columns.contact.iter_mut().for_each(|contact| contact.fill(0.0));
    if let Some(lift) = &mut columns.lift {
        lift.iter_mut().for_each(|column| column.fill(0.0));
    }
    columns.start_life.iter_mut().for_each(|life| life.fill(0.0));
}

pub(crate) fn run_spawn_hooks(
    columns: &mut Columns<'_>,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) {
    if program.hooks.spawn.is_empty() {
        return;
    }
    let mut particles = columns.particles(program, inputs).0;
    for &place in &program.hooks.spawn {
        let (modifier, slot) = program.modifier(place);
        particles.turn_to(slot);
        modifier.spawn(&states[place], &mut particles);
    }
}

/// As if the last step had moved each particle to where it is.
#[inline]
pub(crate) fn start_motion(columns: &mut Columns<'_>, simd: Simd) {
    if let Some(motion) = &mut columns.motion {
        copy_pairs(simd, &columns.velocity, motion);
    }
    if let Some(previous) = &mut columns.previous {
        copy_pairs(simd, &columns.position, previous);
    }
}

/// Does for the optional columns what [`place`] does, for particles that were born without them.
/// Where the emitter was then is not known, so it takes where it is now.
pub(crate) fn place_late(columns: &mut Columns<'_>, emitter: &Emitter, inputs: &StepInputs<'_>) {
    let context = Context { inputs, seeds: columns.seed, triggers: columns.trigger, salt: EMITTER };
    for row in 0..columns.age.len() {
        let frame = context.effect_frames().get(row);
        columns.origin.iter_mut().for_each(|origin| origin.set(row, frame.point(emitter.position)));
        columns.height.iter_mut().for_each(|height| height[row] *= frame.scale);
        columns.spin.iter_mut().for_each(|spin| spin[row] *= columns.size[row].signum());
    }
}

/// Writes each particle's seed, trigger and age, and its place in the `spread`.
#[inline(always)]
fn identify<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    spread: &mut Spread<'_>,
    runs: &[Run],
    count: usize,
    dt: f32,
    fan_has_two_ends: bool,
) {
    // Multiples of these fractions of 2³² fill a line, and in pairs a square, without clumps.
    const GOLDEN: u32 = 0x9e37_79b9;
    const ROOT_TWO: u32 = 0x6a09_e668;
    const FRACTION: f32 = 1.0 / (1 << 24) as f32;

    let seeds = bytemuck::cast_slice_mut(columns.seed);
    let triggers = bytemuck::cast_slice_mut(columns.trigger);
    for (run, rows) in with_rows(lanes, runs, count) {
        for (offset, age) in (0_i32..).zip(&mut columns.age[rows.clone()]) {
            // The step that follows adds `dt`.
            *age = (run.first_age - run.age_gap * f64::from(offset)).max(0.0) as f32 - dt;
        }
        for part in Block::covering(lanes, rows.clone()) {
            let block = part.block;
            let number = block.rows() + run.first_number.wrapping_sub(rows.start as u32);
            part.store(seeds, run.key.and_each(number).as_float());
            part.store(triggers, block.splat(f32::from_bits(run.trigger)));

            let golden = ((number * GOLDEN) >> 8).convert() * FRACTION;
            let (across, down) = match run.burst {
                Some(count) => (number.convert() / count as f32, golden),
                None => (golden, ((number * ROOT_TWO) >> 8).convert() * FRACTION),
            };
            let fan = match run.burst {
                Some(1) if fan_has_two_ends => block.splat(0.5),
                Some(count) if fan_has_two_ends => number.convert() / (count - 1) as f32,
                _ => across,
            };
            part.store(spread.even.x, across);
            part.store(spread.even.y, down);
            part.store(spread.fan, fan);
        }
    }
}

/// Fills those of the start values' columns that not every emitter has.
pub(crate) fn draw_optional_values(
    columns: &mut Columns<'_>,
    count: usize,
    emitter: &Emitter,
    inputs: &StepInputs<'_>,
) {
    let Columns { seed, spin, mass, height, color, alpha, .. } = columns;
    if spin.is_none() && mass.is_none() && height.is_none() && color.is_none() && alpha.is_none() {
        return;
    }
    for_each_new_block!(inputs.simd, count, |block| {
        if let Some(spin) = spin {
            block.store(spin, Random::new(seed, EMITTER, "spin", emitter.spin).at(block));
        }
        if let Some(mass) = mass {
            block.store(mass, Random::new(seed, EMITTER, "mass", emitter.mass).at(block));
        }
        if let Some(height) = height {
            let range = emitter.height.unwrap_or(emitter.size);
            block.store(height, Random::new(seed, EMITTER, "height", range).at(block));
        }
        if color.is_some() || alpha.is_some() {
            let channels =
                ColorDie::new(EMITTER, "color", emitter.color, emitter.color_per_channel)
                    .roll(block, seed);
            if let Some(color) = color {
                for (column, channel) in color.iter_mut().zip(channels) {
                    block.store(column, channel);
                }
            }
            if let Some(alpha) = alpha {
                block.store(
                    alpha,
                    channels[3] * Random::new(seed, EMITTER, "opacity", emitter.opacity).at(block),
                );
            }
        }
    });
}

/// Turns the shape's outward directions into velocities, and draws the other start values.
#[inline(always)]
fn launch<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    count: usize,
    emitter: &Emitter,
    fan: &[f32],
) {
    let seeds = &*columns.seed;
    let angles = emitter.angle.angles();
    let turn = match emitter.launch {
        Launch::Sector | Launch::Fan => Random::new(seeds, EMITTER, "angle", angles),
        Launch::Outward | Launch::Inward => {
            Random::new(seeds, EMITTER, "deviation", emitter.deviation)
        }
    };
    let speed = Random::new(seeds, EMITTER, "speed", emitter.speed);
    let life = Random::new(seeds, EMITTER, "life", emitter.life);
    let size = Random::new(seeds, EMITTER, "size", emitter.size);
    let rotation = Random::new(seeds, EMITTER, "rotation", emitter.rotation);
    for block in Block::reaching(lanes, count) {
        let turn = match emitter.launch {
            Launch::Fan => block.load(fan).between(angles.min, angles.max),
            _ => turn.at(block),
        };
        let turn = Vector::from_degrees(turn);
        let direction = match emitter.launch {
            Launch::Sector | Launch::Fan => turn,
            Launch::Outward => block.load_xy(&columns.velocity).turned(turn),
            Launch::Inward => -block.load_xy(&columns.velocity).turned(turn),
        };
        block.store_xy(&mut columns.velocity, direction * speed.at(block));
        block.store(columns.life, life.at(block));
        block.store(columns.size, size.at(block));
        block.store(columns.rotation, rotation.at(block));
        if emitter.aligned {
            block.add(columns.rotation, Float::heading(direction));
        }
    }
}

/// Carries a run from the emitter's own space to where the emitter was at each birth.
#[inline(always)]
fn place<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    rows: ops::Range<usize>,
    run: &Run,
    dt: f32,
) {
    let Path { from, to, heritage } = &run.path;
    let is_moving = from != to && dt > 0.0;
    let is_only_shifted = !is_moving
        && *to == Transform::at(to.position)
        && heritage.rotation.is_none()
        && columns.origin.is_none();
    let last_frame = Frame::from(*to);
    for part in Block::covering(lanes, rows.clone()) {
        let block = part.block;
        if is_only_shifted {
            let velocity = block.load_xy(&columns.velocity) + block.splat_xy(heritage.velocity);
            let position = block.load_xy(&columns.position) + block.splat_xy(to.position);
            part.store_xy(&mut columns.velocity, velocity);
            part.store_xy(&mut columns.position, position);
        } else {
            let frame = if is_moving {
                LaneFrame::between(*from, *to, -block.load(columns.age) / dt)
            } else {
                LaneFrame::splat(block, &last_frame)
            };
            carry(part, columns, &frame, &run.path);
        }
        if run.life_scale != 1.0 || run.life_scale_gap != 0.0 {
            let offset = block.rows().convert() - rows.start as f32;
            let life_scale = (offset * run.life_scale_gap + run.life_scale).max(0.0);
            part.multiply(columns.life, life_scale);
        }
        if let Some(color) = &mut columns.color
            && heritage.color != [1.0; 3]
        {
            for (channel, tint) in color.iter_mut().zip(heritage.color) {
                part.multiply(channel, block.splat(tint));
            }
        }
    }
}

/// Moves, turns, scales and mirrors some new particles by their `frame` on a `path`.
#[inline(always)]
fn carry<L: Lanes>(
    part: PartOfBlock<L>,
    columns: &mut Columns<'_>,
    frame: &LaneFrame<L>,
    path: &Path,
) {
    let Path { from, to, heritage } = path;
    let block = part.block;
    let velocity =
        frame.vector(block.load_xy(&columns.velocity)) + block.splat_xy(heritage.velocity);
    let position = frame.point(block.load_xy(&columns.position));
    part.store_xy(&mut columns.velocity, velocity);
    part.store_xy(&mut columns.position, position);
    if let Some(origin) = &mut columns.origin {
        part.store_xy(origin, frame.origin);
    }

    let turn = match heritage.rotation {
        Some(rotation) => block.splat(rotation),
        None => frame.rotation,
    };
    let rotation = turn + block.load(columns.rotation) * frame.hand;
    part.store(columns.rotation, rotation);
    if from.scale != 1.0 || to.scale != 1.0 || to.mirrored {
        part.multiply(columns.size, frame.scale * frame.hand);
        if let Some(spin) = &mut columns.spin {
            part.multiply(spin, frame.hand);
        }
        if let Some(height) = &mut columns.height {
            part.multiply(height, frame.scale);
        }
    }
}

/// Gives a run what only some have: its strand, and its parent's size and life.
#[inline]
fn inherit(columns: &mut Columns<'_>, rows: ops::Range<usize>, run: &Run, dt: f32) {
    if let Some(strand) = &mut columns.strand {
        strand[rows.clone()].fill(run.strand);
    }
    if let Some(size) = run.path.heritage.size {
        for row in rows.clone() {
            if let Some(height) = &mut columns.height
                && columns.size[row] != 0.0
            {
                height[row] *= (size / columns.size[row].abs()).min(1e4);
            }
            columns.size[row] = size.copysign(columns.size[row]);
        }
    }
    if let Some(life_left) = run.path.heritage.life_left {
        for row in rows {
            columns.life[row] = (life_left + columns.age[row] + dt).max(0.0);
        }
    }
}
