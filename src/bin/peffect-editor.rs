//! The editor alone, which on Windows opens no console window.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    peffect::run_editor(particles::Registry::default(), std::env::args_os().skip(1))
}
