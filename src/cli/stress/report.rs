//! A recording, summed up.

use std::io::{self, Write};

use particles::Simd;
use serde::{Deserialize, Serialize};

use super::recording::{Frame, Recording};
use super::workload::Workload;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub effect: String,
    effect_hash: String,
    frames: u32,
    pub interrupted: bool,
    warmup: u32,
    instances: u32,
    pub triggers: u32,
    threads: usize,
    simd: bool,
    particles: Summary,
    update_ms: Summary,
    fill_ms: Summary,
    draw_ms: Option<Summary>,
    pub total_ms: Summary,
    heap_bytes: Option<Summary>,
    /// The median of each frame's update and fill over its live count. Unset if nothing ever lived.
    ns_per_particle: Option<f64>,
    allocations: Option<usize>,
    peak_bytes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_copies: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline_total_ms: Option<Summary>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Summary {
    min: f64,
    mean: f64,
    p50: f64,
    pub p99: f64,
    max: f64,
}

impl Summary {
    /// Percentiles go by the nearest rank.
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = values.collect();
        sorted.sort_by(f64::total_cmp);
        let rank = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
        let (min, max) = (*sorted.first()?, *sorted.last()?);
        let mean = sorted.iter().sum::<f64>() / sorted.len() as f64;
        Some(Self { min, mean, p50: rank(50), p99: rank(99), max })
    }

    fn figures(self) -> [f64; 5] {
        [self.min, self.mean, self.p50, self.p99, self.max]
    }
}

impl Report {
    pub fn new(workload: &Workload, recording: &Recording) -> Self {
        let frames = &recording.frames;
        let optional =
            |figure: fn(&Frame) -> Option<f64>| Summary::of(frames.iter().filter_map(figure));
        let summary =
            |figure: fn(&Frame) -> f64| Summary::of(frames.iter().map(figure)).unwrap_or_default();
        let cost = |frame: &Frame| {
            (frame.particles > 0)
                .then(|| (frame.update_ms + frame.fill_ms) * 1e6 / frame.particles as f64)
        };
        Self {
            effect: workload.effect.name.clone(),
            effect_hash: workload.effect_hash(),
            frames: frames.len() as u32,
            interrupted: frames.len() < workload.frames as usize,
            warmup: workload.warmup,
            instances: workload.instances,
            triggers: workload.triggers,
            threads: rayon::current_num_threads(),
            simd: workload.settings.simd != Simd::Off,
            particles: summary(|frame| frame.particles as f64),
            update_ms: summary(|frame| frame.update_ms),
            fill_ms: summary(|frame| frame.fill_ms),
            draw_ms: optional(|frame| frame.draw_ms),
            total_ms: summary(Frame::total_ms),
            heap_bytes: optional(|frame| Some(frame.heap_bytes? as f64)),
            ns_per_particle: optional(cost).map(|costs| costs.p50),
            allocations: recording.allocations,
            peak_bytes: recording.peak_bytes,
            most_copies: None,
            baseline_total_ms: None,
        }
    }

    /// Why it cannot be compared with a run of `workload`. Threads and SIMD may differ.
    pub fn difference_from(&self, workload: &Workload) -> Option<String> {
        if self.effect_hash != workload.effect_hash() {
            return Some("the effect is not the same".to_owned());
        }
        if self.draw_ms.is_some() != workload.gpu.is_some() {
            return Some("only one of the runs has --draw".to_owned());
        }
        let options = [
            ("frames", self.frames, workload.frames),
            ("warmup", self.warmup, workload.warmup),
            ("instances", self.instances, workload.instances),
            ("triggers", self.triggers, workload.triggers),
        ];
        let (option, then, now) = options.into_iter().find(|(_, then, now)| then != now)?;
        Some(format!("--{option} was {then}, and is {now}"))
    }

    pub fn compare(&mut self, baseline: Option<&Self>) {
        self.baseline_total_ms = baseline.map(|earlier| earlier.total_ms);
    }

    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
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
            "{:13}{:>11}{:>11}{:>11}{:>11}{:>11}",
            "", "min", "mean", "p50", "p99", "max"
        )?;
        for (label, figures, decimals) in self.rows() {
            write!(out, "{label:13}")?;
            figures.iter().try_for_each(|figure| write!(out, "{figure:11.decimals$}"))?;
            writeln!(out)?;
        }
        writeln!(out)?;
        if let Some(cost) = self.ns_per_particle {
            writeln!(out, "{cost:.2} ns a particle")?;
        }
        if let (Some(allocations), Some(bytes)) = (self.allocations, self.peak_bytes) {
            let megabytes = bytes as f64 / 1e6;
            writeln!(out, "{allocations} allocations, {megabytes:.2} MB of heap at the peak")?;
        }
        self.most_copies
            .map_or(Ok(()), |copies| writeln!(out, "{copies} copies fit into the budget"))
    }

    /// Each one's label, figures and decimals.
    fn rows(&self) -> impl Iterator<Item = (&str, [f64; 5], usize)> {
        let (total, baseline) =
            (self.total_ms.figures(), self.baseline_total_ms.map(Summary::figures));
        let change =
            |earlier: [f64; 5]| std::array::from_fn(|at| 100.0 * (total[at] / earlier[at] - 1.0));
        let rows = [
            ("particles", Some(self.particles.figures()), 0),
            ("heap, MB", self.heap_bytes.map(|heap| heap.figures().map(|bytes| bytes / 1e6)), 2),
            ("update, ms", Some(self.update_ms.figures()), 3),
            ("fill, ms", Some(self.fill_ms.figures()), 3),
            ("draw, ms", self.draw_ms.map(Summary::figures), 3),
            ("total, ms", Some(total), 3),
            ("baseline, ms", baseline, 3),
            ("change, %", baseline.map(change), 1),
        ];
        rows.into_iter().filter_map(|(label, figures, decimals)| Some((label, figures?, decimals)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_the_nearest_rank() {
        let summary = Summary::of((1..=200).rev().map(f64::from)).unwrap();
        assert_eq!(summary.figures(), [1.0, 100.5, 100.0, 198.0, 200.0]);
    }
}
