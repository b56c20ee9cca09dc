//! The `peffect` program.

use std::process::ExitCode;

#[global_allocator]
static HEAP: peffect::CountingHeap = peffect::CountingHeap;

fn main() -> ExitCode {
    peffect::run(particles::Registry::default())
}
