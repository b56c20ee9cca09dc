//! `peffect stress`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use particles::{Effect, Loader, System};
use serde::Serialize;

use super::options::{Machine, Switch};
use super::{Outcome, load, print, print_json};
use crate::heap;

/// What is measured when no file is given.
const BUILT_IN: &str = include_str!("../../effects/fountain.peffect");

/// Measures what an effect costs: updating it, and filling its draw data
#[derive(Args)]
pub struct Stress {
    /// The effect [default: the bundled fountain]
    file: Option<PathBuf>,
    /// Frames to time, of one step each
    #[arg(long, value_name = "N", default_value = "600", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: u32,
    /// Frames to run first [default: until the first particles have died, at most 30 s]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    #[command(flatten)]
    machine: Machine,
    /// Instances to run
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    instances: u32,
    /// Triggers in each instance
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    triggers: u32,
    /// Prints JSON in place of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
struct Frame {
    update_ms: f64,
    fill_ms: f64,
    particles: usize,
}

#[derive(Serialize)]
struct Report {
    effect: String,
    frames: u32,
    warmup: u32,
    instances: u32,
    triggers: u32,
    threads: usize,
    simd: bool,
    particles: Summary,
    update_ms: Summary,
    fill_ms: Summary,
    total_ms: Summary,
    /// The median of each frame's time over its live count. Unset if nothing ever lived.
    ns_per_particle: Option<f64>,
    allocations: Option<usize>,
    peak_bytes: Option<usize>,
}

#[derive(Clone, Copy, Serialize)]
struct Summary {
    min: f64,
    mean: f64,
    p50: f64,
    p99: f64,
    max: f64,
}

impl Stress {
    pub fn run(self, loader: &Loader) -> Outcome {
        let effect = match &self.file {
            Some(file) => load(loader, file)?,
            None => Arc::new(Effect::from_bytes(BUILT_IN)?),
        };
        let report = self.machine.run(|| self.measure(&effect))?;
        if self.json { print_json(&report) } else { print(|out| report.write_table(out)) }
    }

    fn measure(&self, effect: &Arc<Effect>) -> Report {
        let rate = effect.step_rate as f32;
        let warmup = self.warmup.unwrap_or((effect.longest_time().min(30.0) * rate).ceil() as u32);
        let mut frames = Vec::with_capacity(self.frames as usize);
        heap::reset_peak();
        let mut system = System::new();
        *system.settings_mut() = self.machine.settings();
        system.settings_mut().catch_up = 1.0;
        for _ in 0..self.instances {
            system.add(effect);
        }

        for _ in 0..warmup {
            self.frame(&mut system, rate);
        }
        let before = heap::usage();
        frames.extend((0..self.frames).map(|_| self.frame(&mut system, rate)));
        let after = heap::usage();

        let summary = |figure: fn(&Frame) -> f64| Summary::of(frames.iter().map(figure));
        let busy = frames.iter().filter(|frame| frame.particles > 0);
        let costs: Vec<f64> =
            busy.map(|frame| frame.total_ms() * 1e6 / frame.particles as f64).collect();
        Report {
            effect: effect.name.clone(),
            frames: self.frames,
            warmup,
            instances: self.instances,
            triggers: self.triggers,
            threads: rayon::current_num_threads(),
            simd: self.machine.simd == Switch::On,
            particles: summary(|frame| frame.particles as f64),
            update_ms: summary(|frame| frame.update_ms),
            fill_ms: summary(|frame| frame.fill_ms),
            total_ms: summary(Frame::total_ms),
            ns_per_particle: (!costs.is_empty()).then(|| Summary::of(costs.into_iter()).p50),
            allocations: before
                .zip(after)
                .map(|(before, after)| after.allocations - before.allocations),
            peak_bytes: after.map(|usage| usage.peak_bytes),
        }
    }

    fn frame(&self, system: &mut System, rate: f32) -> Frame {
        /// Triggers stand this far apart, as they would in a game.
        const SPACING: f32 = 100.0;

        let start = Instant::now();
        for (row, (_, instance)) in system.iter_mut().enumerate() {
            for column in instance.trigger_count()..self.triggers as usize {
                instance.trigger([column as f32 * SPACING, row as f32 * SPACING]);
            }
        }
        system.update(rate.recip());
        let updated = Instant::now();
        std::hint::black_box(system.draw());
        let fill_ms = updated.elapsed().as_secs_f64() * 1e3;
        Frame {
            update_ms: (updated - start).as_secs_f64() * 1e3,
            fill_ms,
            particles: system.particle_count(),
        }
    }
}

impl Frame {
    fn total_ms(&self) -> f64 {
        self.update_ms + self.fill_ms
    }
}

impl Summary {
    /// Of at least one value. Percentiles go by the nearest rank.
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut sorted: Vec<f64> = values.collect();
        sorted.sort_by(f64::total_cmp);
        let rank = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1];
        let mean = sorted.iter().sum::<f64>() / sorted.len() as f64;
        Self { min: rank(0), mean, p50: rank(50), p99: rank(99), max: rank(100) }
    }
}

impl Report {
    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { frames, warmup, instances, triggers, threads, .. } = self;
        let name = if self.effect.is_empty() { "Effect" } else { &self.effect };
        let simd = if self.simd { "on" } else { "off" };
        writeln!(out, "{name}: {frames} frames after a warm-up of {warmup}")?;
        writeln!(
            out,
            "instances {instances}, triggers {triggers}, threads {threads}, SIMD {simd}\n"
        )?;
        writeln!(
            out,
            "{:12}{:>11}{:>11}{:>11}{:>11}{:>11}",
            "", "min", "mean", "p50", "p99", "max"
        )?;
        let rows = [
            ("particles", self.particles, 0),
            ("update, ms", self.update_ms, 3),
            ("fill, ms", self.fill_ms, 3),
            ("total, ms", self.total_ms, 3),
        ];
        for (label, Summary { min, mean, p50, p99, max }, decimals) in rows {
            write!(out, "{label:12}")?;
            [min, mean, p50, p99, max]
                .iter()
                .try_for_each(|figure| write!(out, "{figure:11.decimals$}"))?;
            writeln!(out)?;
        }
        writeln!(out)?;
        if let Some(cost) = self.ns_per_particle {
            writeln!(out, "{cost:.2} ns a particle")?;
        }
        if let (Some(allocations), Some(bytes)) = (self.allocations, self.peak_bytes) {
            writeln!(
                out,
                "{allocations} allocations, {:.2} MB of heap at the peak",
                bytes as f64 / 1e6
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_the_nearest_rank() {
        let Summary { min, mean, p50, p99, max } = Summary::of((1..=200).rev().map(f64::from));
        assert_eq!([min, mean, p50, p99, max], [1.0, 100.5, 100.0, 198.0, 200.0]);
    }
}
