//! `peffect stress`.

mod most;
mod plot;
mod recording;
mod report;
mod workload;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use particles::{Diagnostic, Effect, Loader, write_atomically};
use peffect_render_wgpu::Gpu;
use recording::Recording;
use report::Report;
use workload::Workload;

use super::options::{self, Machine};
use super::{Failure, Outcome, cannot_write, load, print, print_json, tell};

/// What is measured when no file is given.
const BUILT_IN: &str = include_str!("../../../effects/fountain.peffect");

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
    #[arg(long, value_name = "N", default_value = "1", value_parser = copies())]
    instances: u32,
    /// Triggers in each instance
    #[arg(long, value_name = "N", default_value = "1", value_parser = copies())]
    triggers: u32,
    /// Also draws each frame on a 1280x720 offscreen target, and waits for it
    #[arg(long)]
    draw: bool,
    /// Fails if the 99th percentile of a frame's time is over this
    #[arg(long, value_name = "MS", value_parser = |text: &str| options::number_within(text, 1e-6, 1e4))]
    budget_ms: Option<f64>,
    /// Finds the most triggers that fit into the budget [default budget: 16.67 ms]
    #[arg(long, conflicts_with_all = ["triggers", "baseline"])]
    find_max: bool,
    /// Compares with the JSON of an earlier run of the same work
    #[arg(long, value_name = "REPORT.json")]
    baseline: Option<PathBuf>,
    /// Writes every frame's figures
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Draws every frame's figures
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Prints JSON in place of a table
    #[arg(long)]
    json: bool,
}

const MOST_COPIES: u32 = 100_000;

fn copies() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(MOST_COPIES))
}

impl Stress {
    pub fn run(self, loader: &Loader) -> Outcome {
        let workload = self.workload(loader)?;
        let baseline = self.baseline.as_deref().map(|path| read_baseline(path, &workload));
        let baseline = baseline.transpose()?;
        recording::stop_on_interrupt();
        let (recording, mut report) = self.machine.run(|| self.measure(&workload))??;
        report.compare(baseline.as_ref());

        let printed =
            if self.json { print_json(&report) } else { print(|out| report.write_table(out)) };
        self.csv.as_deref().map_or(Ok(()), |path| write(path, &recording.to_csv()))?;
        self.plot.as_deref().map_or(Ok(()), |path| write(path, &plot::svg(&recording, &report)))?;
        // A reader that has gone away must not hide a missed budget.
        self.verdict(&report).and(printed)
    }

    fn workload(&self, loader: &Loader) -> Result<Workload, Failure> {
        let effect = match &self.file {
            Some(file) => load(loader, file)?,
            None => Arc::new(Effect::from_bytes(BUILT_IN)?),
        };
        let steady = (effect.longest_time().min(30.0) * effect.step_rate as f32).ceil() as u32;

        Ok(Workload {
            effect,
            frames: self.frames,
            warmup: self.warmup.unwrap_or(steady),
            instances: self.instances,
            triggers: self.triggers,
            settings: self.machine.settings(),
            gpu: self.draw.then(Gpu::headless).transpose()?,
        })
    }

    fn budget(&self) -> Option<f64> {
        self.budget_ms.or(self.find_max.then_some(1e3 / 60.0))
    }

    fn measure(&self, workload: &Workload) -> Result<(Recording, Report), Failure> {
        let run = |triggers: u32| -> Result<_, Failure> {
            let workload = Workload { triggers, ..workload.clone() };
            let recording = Recording::of(&workload)?;
            let report = Report::new(&workload, &recording);
            Ok((recording, report))
        };
        let Some(budget) = self.budget().filter(|_| self.find_max) else {
            return run(self.triggers);
        };
        let (mut recording, mut report) = run(1)?;
        if report.total_ms.p99 <= budget {
            most::search(MOST_COPIES, |triggers| {
                // An interrupted trial says nothing, and the best so far stands.
                let (frames, trial) = run(triggers).ok().filter(|(_, trial)| !trial.interrupted)?;
                tell(format_args!("{triggers} triggers: {:.3} ms", trial.total_ms.p99));
                let fits = trial.total_ms.p99 <= budget;
                if fits {
                    (recording, report) = (frames, trial);
                }
                Some(fits)
            });
            report.most_copies = Some(u64::from(report.triggers) * u64::from(self.instances));
        }
        report.interrupted = recording::is_interrupted();
        Ok((recording, report))
    }

    fn verdict(&self, report: &Report) -> Outcome {
        let p99 = report.total_ms.p99;
        let message = match self.budget() {
            Some(budget) if p99 > budget => {
                format!("p99 is {p99:.3} ms, which is over the budget of {budget} ms")
            }
            _ if report.interrupted => "it was interrupted, so the report is partial".to_owned(),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(message).into())
    }
}

fn read_baseline(path: &Path, workload: &Workload) -> Result<Report, Diagnostic> {
    let refuse = |cause: String| Diagnostic::error(cause).in_file(path.display());
    let bytes = std::fs::read(path).map_err(|error| refuse(format!("cannot read it: {error}")))?;
    let report: Report = serde_json::from_slice(&bytes)
        .map_err(|error| refuse(format!("it is not a report of `stress --json`: {error}")))?;
    match report.difference_from(workload) {
        Some(what) => Err(refuse(format!("it measured other work: {what}"))),
        None => Ok(report),
    }
}

fn write(path: &Path, text: &str) -> Outcome {
    write_atomically(path, text.as_bytes()).map_err(|error| cannot_write(path, &error))
}
