//! Gives new particles their start values.

use std::ops;

use super::drawn_ahead::DrawnAhead;
use super::emission::Run;
use super::placing::place;
use crate::base::random::RandomKey;
use crate::base::simd::{Block, Float, Lanes, Scalar, Vector, WIDEST, Xy, vectorized};
use crate::hooks::erased::State;
use crate::hooks::{Births, ColorDice, Context, Dice, StepInputs};
use crate::program::EmitterProgram;
use crate::storage::{Chunk, Column, Columns, Layout};
use crate::{Emitter, Launch};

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

impl<'a> Spread<'a> {
    #[inline(always)]
    fn of<const N: usize>([x, y, fan]: &'a mut [[f32; N]; 3], len: usize) -> Self {
        Self { even: Xy { x: &mut x[..len], y: &mut y[..len] }, fan: &mut fan[..len] }
    }
}

/// Adds the `count` births of `runs` to a chunk, one after another. Gives their rows, padded.
#[inline(always)]
pub(super) fn give_birth(
    chunk: &mut Chunk,
    runs: &[Run],
    count: usize,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) -> ops::Range<usize> {
    let rows = chunk.push(count);
    vectorized!(inputs.simd, |lanes: Narrow| {
        let mut columns = chunk.columns(&program.layout, rows.clone());
        // Hooks also see the padding. The dead can serve as that, but rows that were never used are all zero.
        let count = if columns.life.last() == Some(&0.0) { columns.life.len() } else { count };
        draw_start_values(lanes, &mut columns, runs, count, program, inputs);
        for (run, rows) in with_rows(lanes, runs, count) {
            place(lanes, &mut columns, rows, run, inputs.dt);
        }
        finish_births(lanes, chunk, rows.clone(), count, program, states, inputs);
    });
    rows
}

/// Does the same for the few births of one run, one at a time, with start values that were drawn ahead.
#[inline(always)]
pub(super) fn give_birth_singly(
    chunk: &mut Chunk,
    run: &Run,
    drawn: &mut DrawnAhead,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) -> ops::Range<usize> {
    let first = drawn.find(run).unwrap_or_else(|| {
        draw_ahead(chunk, run, drawn, program, inputs);
        0
    });
    let count = run.count as usize;
    let rows = chunk.push(count);
    for offset in 0..count {
        chunk.write_row(rows.start + offset, drawn.birth(first + offset));
    }
    let mut columns = chunk.columns(&program.layout, rows.clone());
    for block in Block::all(Scalar, count) {
        block.store(columns.age, ages_at_birth(block, run, 0, inputs.dt));
    }
    place(Scalar, &mut columns, 0..count, run, inputs.dt);
    finish_births(Scalar, chunk, rows.clone(), count, program, states, inputs);
    rows
}

/// What follows once the first `count` of `rows` have their start values and their places.
#[inline(always)]
fn finish_births<L: Lanes>(
    lanes: L,
    chunk: &mut Chunk,
    rows: ops::Range<usize>,
    count: usize,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) {
    let mut columns = chunk.columns(&program.layout, rows.clone());
    clear_kept_values(lanes, &mut columns, count, &program.layout);
    if !program.hooks.spawn.is_empty() {
        run_spawn_hooks(chunk, rows.clone(), program, states, inputs);
        columns = chunk.columns(&program.layout, rows);
    }
    start_motion(lanes, &mut columns, count);
}

/// Draws a block's start values, from the first of `run` on, in the chunk's free rows.
#[inline(never)]
fn draw_ahead(
    chunk: &mut Chunk,
    run: &Run,
    drawn: &mut DrawnAhead,
    program: &EmitterProgram,
    inputs: &StepInputs<'_>,
) {
    let first = chunk.next_row();
    vectorized!(inputs.simd, |lanes: Narrow| {
        let mut columns = chunk.columns(&program.layout, first..first + WIDEST);
        draw_start_values(lanes, &mut columns, std::slice::from_ref(run), WIDEST, program, inputs);
    });
    drawn.keep(run, chunk, first);
}

/// Fills the columns that a chunk's particles were born without, and overwrites the others.
pub(super) fn give_birth_again(
    chunk: &mut Chunk,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) {
    let rows = chunk.rows();
    let mut columns = chunk.columns(&program.layout, rows.clone());
    clear_kept_values(Scalar, &mut columns, rows.end, &program.layout);
    draw_optional_values(Scalar, &mut columns, rows.end, &program.emitter);
    start_motion(Scalar, &mut columns, rows.end);
    place_late(&mut columns, &program.emitter, inputs);
    run_spawn_hooks(chunk, rows, program, states, inputs);
}

/// In the emitter's own space.
#[inline(always)]
fn draw_start_values<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    runs: &[Run],
    count: usize,
    program: &EmitterProgram,
    inputs: &StepInputs<'_>,
) {
    let emitter = &program.emitter;
    let len = columns.age.len();
    // Most steps have few births, and clearing room for many would take as long as those.
    let (mut few, mut many);
    let mut spread = if len <= WIDEST {
        few = [[0.0; WIDEST]; 3];
        Spread::of(&mut few, len)
    } else {
        many = [[0.0; MOST_AT_ONCE]; 3];
        Spread::of(&mut many, len)
    };
    let fan_has_two_ends = emitter.launch == Launch::Fan && emitter.angle.span() < 360.0;
    identify(lanes, columns, &mut spread, runs, count, inputs.dt, fan_has_two_ends);
    draw_optional_values(lanes, columns, count, emitter);
    emitter.shape.body.place(
        &program.shape,
        &mut Births {
            position: columns.position.reborrow(),
            outward: columns.velocity.reborrow(),
            color: columns.optional.color(),
            count,
            even: Xy { x: spread.even.x, y: spread.even.y },
            seeds: columns.seed,
            simd: inputs.simd,
            needs_outward: matches!(emitter.launch, Launch::Outward | Launch::Inward),
        },
    );
    launch(lanes, columns, count, emitter, spread.fan);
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
#[inline(always)]
fn clear_kept_values<L: Lanes>(lanes: L, columns: &mut Columns<'_>, count: usize, layout: &Layout) {
    const KEPT: [Column; 5] =
        [Column::Contact, Column::Lift, Column::Rise, Column::PreviousLift, Column::StartLife];
    columns.own.columns = layout.own_columns();
    if !columns.own.columns.is_empty() {
        for column in columns.own.iter_mut() {
            clear(lanes, column, count);
        }
    }
    if layout.has_any(&KEPT) {
        for column in KEPT {
            if let Some(column) = columns.optional.one(column) {
                clear(lanes, column, count);
            }
        }
    }
}

#[inline(always)]
fn clear<L: Lanes>(lanes: L, column: &mut [f32], count: usize) {
    for block in Block::reaching(lanes, count) {
        // If the compiler knew that this is zero, it would call `memset`.
        block.store(column, block.splat(std::hint::black_box(0.0)));
    }
}

#[inline(never)]
fn run_spawn_hooks(
    chunk: &mut Chunk,
    rows: ops::Range<usize>,
    program: &EmitterProgram,
    states: &[State],
    inputs: &StepInputs<'_>,
) {
    let (mut particles, _) = chunk.columns(&program.layout, rows).into_particles(program, inputs);
    for &place in &program.hooks.spawn {
        let (modifier, slot) = program.modifier(place);
        particles.turn_to(slot);
        modifier.spawn(&states[place], &mut particles);
    }
}

/// As if the last step had moved each particle to where it is.
#[inline(always)]
fn start_motion<L: Lanes>(lanes: L, columns: &mut Columns<'_>, count: usize) {
    if let Some(mut motion) = columns.optional.xy(Column::MotionX) {
        for block in Block::reaching(lanes, count) {
            block.copy_xy(&mut motion, &columns.velocity);
        }
    }
    if let Some(mut previous) = columns.optional.xy(Column::PreviousX) {
        for block in Block::reaching(lanes, count) {
            block.copy_xy(&mut previous, &columns.position);
        }
    }
}

/// Does for the optional columns what [`place`] does, for particles that were born without them.
/// Where the emitter was then is not known, so it takes where it is now.
fn place_late(columns: &mut Columns<'_>, emitter: &Emitter, inputs: &StepInputs<'_>) {
    let context = Context { inputs, seeds: columns.seed, triggers: columns.trigger, salt: EMITTER };
    let mut spin = columns.optional.take_one(Column::Spin);
    let mut height = columns.optional.take_one(Column::Height);
    let mut origin = columns.optional.take_xy(Column::OriginX);
    for row in 0..columns.age.len() {
        let frame = context.effect_frames().get(row);
        origin.iter_mut().for_each(|origin| origin.set(row, frame.point(emitter.position)));
        height.iter_mut().for_each(|height| height[row] *= frame.scale);
        spin.iter_mut().for_each(|spin| spin[row] *= columns.size[row].signum());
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
        for part in Block::covering(lanes, rows.clone()) {
            let block = part.block;
            let number = block.rows() + run.first_number.wrapping_sub(rows.start as u32);
            part.store(seeds, run.key.and_each(number).as_float());
            part.store(columns.age, ages_at_birth(block, run, rows.start, dt));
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

/// The `dt` that the following step adds is taken off them.
#[inline(always)]
fn ages_at_birth<L: Lanes>(block: Block<L>, run: &Run, first_row: usize, dt: f32) -> Float<L> {
    let mut ages = [0.0; WIDEST];
    let first_offset = block.start as i32 - first_row as i32;
    for (lane, age) in (0..).zip(&mut ages[..L::WIDTH]) {
        *age = (run.first_age - run.age_gap * f64::from(first_offset + lane)) as f32;
    }
    block.at(0).load(&ages).max(0.0) - dt
}

/// Fills those of the start values' columns that not every emitter has.
#[inline(always)]
fn draw_optional_values<L: Lanes>(
    lanes: L,
    columns: &mut Columns<'_>,
    count: usize,
    emitter: &Emitter,
) {
    let Columns { seed: seeds, optional, .. } = columns;
    if let Some(spin) = optional.one(Column::Spin) {
        roll(lanes, Dice::new(EMITTER, "spin", emitter.spin), seeds, spin, count);
    }
    if let Some(mass) = optional.one(Column::Mass) {
        roll(lanes, Dice::new(EMITTER, "mass", emitter.mass), seeds, mass, count);
    }
    if let Some(height) = optional.one(Column::Height) {
        let range = emitter.height.unwrap_or(emitter.size);
        roll(lanes, Dice::new(EMITTER, "height", range), seeds, height, count);
    }
    if !optional.has(Column::Red) && !optional.has(Column::Alpha) {
        return;
    }
    let colors = ColorDice::new(EMITTER, "color", emitter.color, emitter.color_per_channel);
    let opacity = Dice::new(EMITTER, "opacity", emitter.opacity);
    for block in Block::reaching(lanes, count) {
        let channels = colors.roll(block, seeds);
        if let Some(color) = optional.color() {
            for (column, channel) in color.into_iter().zip(channels) {
                block.store(column, channel);
            }
        }
        if let Some(alpha) = optional.one(Column::Alpha) {
            block.store(alpha, channels[3] * opacity.roll(block, seeds));
        }
    }
}

#[inline(always)]
fn roll<L: Lanes>(lanes: L, dice: Dice, seeds: &[u32], column: &mut [f32], count: usize) {
    for block in Block::reaching(lanes, count) {
        block.store(column, dice.roll(block, seeds));
    }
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
    let angle = Dice::new(EMITTER, "angle", angles);
    let deviation = Dice::new(EMITTER, "deviation", emitter.deviation);
    let speed = Dice::new(EMITTER, "speed", emitter.speed);
    let life = Dice::new(EMITTER, "life", emitter.life);
    let size = Dice::new(EMITTER, "size", emitter.size);
    let rotation = Dice::new(EMITTER, "rotation", emitter.rotation);
    for block in Block::reaching(lanes, count) {
        let turn = match emitter.launch {
            Launch::Fan => block.load(fan).between(angles.min, angles.max),
            Launch::Sector => angle.roll(block, seeds),
            Launch::Outward | Launch::Inward => deviation.roll(block, seeds),
        };
        let turn = Vector::from_degrees(turn);
        let direction = match emitter.launch {
            Launch::Sector | Launch::Fan => turn,
            Launch::Outward => block.load_xy(&columns.velocity).turned(turn),
            Launch::Inward => -block.load_xy(&columns.velocity).turned(turn),
        };
        block.store_xy(&mut columns.velocity, direction * speed.roll(block, seeds));
        block.store(columns.life, life.roll(block, seeds));
        block.store(columns.size, size.roll(block, seeds));
        block.store(columns.rotation, rotation.roll(block, seeds));
        if emitter.aligned {
            block.add(columns.rotation, Float::heading(direction));
        }
    }
}
