//! Every frame's figures. Recording them allocates nothing.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use particles::Diagnostic;

use super::workload::Workload;
use crate::cli::Failure;
use crate::heap;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C ends a recording after its present frame, and a second one ends the program.
pub fn stop_on_interrupt() {
    const STATUS: i32 = 130;
    _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(STATUS);
        }
    });
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub update_ms: f64,
    pub fill_ms: f64,
    pub draw_ms: Option<f64>,
    pub particles: usize,
    /// Unset if the program does not count its heap.
    pub heap_bytes: Option<usize>,
}

impl Frame {
    pub fn total_ms(&self) -> f64 {
        self.update_ms + self.fill_ms + self.draw_ms.unwrap_or(0.0)
    }
}

pub struct Recording {
    /// There is at least one.
    pub frames: Vec<Frame>,
    pub allocations: Option<usize>,
    pub peak_bytes: Option<usize>,
}

impl Recording {
    pub fn of(workload: &Workload) -> Result<Self, Failure> {
        let mut frames: Vec<Frame> = Vec::with_capacity(workload.frames as usize);
        heap::reset_peak();
        let mut game = workload.start()?;
        let run = |count: u32| (0..count).take_while(|_| !is_interrupted());
        run(workload.warmup).for_each(|_| _ = game.frame());
        let before = heap::usage();
        frames.extend(run(workload.frames).map(|_| game.frame()));
        let after = heap::usage();
        if frames.is_empty() {
            return Err(Diagnostic::error("it was interrupted before any frame was timed").into());
        }

        // The recording itself is no part of what the effect costs.
        let own = frames.capacity() * size_of::<Frame>();
        frames
            .iter_mut()
            .filter_map(|frame| frame.heap_bytes.as_mut())
            .for_each(|bytes| *bytes -= own);
        Ok(Self {
            frames,
            allocations: before
                .zip(after)
                .map(|(before, after)| after.allocations - before.allocations),
            peak_bytes: after.map(|usage| usage.peak_bytes - own),
        })
    }

    pub fn to_csv(&self) -> String {
        let mut text = "frame,particles,update_ms,fill_ms,draw_ms,total_ms,heap_bytes\n".to_owned();
        for (number, frame) in self.frames.iter().enumerate() {
            let Frame { update_ms, fill_ms, particles, .. } = frame;
            let draw = frame.draw_ms.map(|time| format!("{time:.6}")).unwrap_or_default();
            let heap = frame.heap_bytes.map(|bytes| bytes.to_string()).unwrap_or_default();
            let total = frame.total_ms();
            _ = writeln!(
                text,
                "{number},{particles},{update_ms:.6},{fill_ms:.6},{draw},{total:.6},{heap}"
            );
        }
        text
    }
}
