//! The command line. Results go to standard output, and messages to standard error.

mod bake;
mod check;
mod convert;
mod options;
mod simulate;
pub mod stress;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use particles::{Diagnostic, Effect, LoadError, Loader};
use peffect_import::{Importer, Opened};
use peffect_render_wgpu::GpuError;

/// An editor for 2D particle effects. Without a command, it opens the editor.
#[derive(Parser)]
#[command(name = "peffect", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Effects to open in the editor
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Bake(Box<bake::Bake>),
    Check(check::Check),
    Convert(convert::Convert),
    Simulate(simulate::Simulate),
    Stress(stress::Stress),
}

/// Why a command did not succeed.
pub enum Failure {
    /// Bad input or a missed budget, with what is still to be said about it.
    Input(Vec<Diagnostic>),
    /// A wrong call, or a request for help.
    Usage(clap::Error),
    /// Whoever was reading the output has had enough.
    OutputClosed,
}

pub type Outcome = Result<(), Failure>;

pub fn run(loader: Loader) -> Outcome {
    std::env::args_os().nth(1).map_or(Ok(()), |first| refuse_mistyped_command(first.as_ref()))?;
    let arguments = Arguments::try_parse().map_err(Failure::Usage)?;
    match arguments.command {
        Some(Command::Bake(bake)) => bake.run(&loader),
        Some(Command::Check(check)) => check.run(&loader),
        Some(Command::Convert(convert)) => convert.run(&loader),
        Some(Command::Simulate(simulate)) => simulate.run(&loader),
        Some(Command::Stress(stress)) => stress.run(&loader),
        None => edit(loader, &arguments.files),
    }
}

pub fn edit(loader: Loader, files: &[PathBuf]) -> Outcome {
    crate::editor::open(loader, files).map_err(|cause| {
        let commands = command_names().join(", ");
        Diagnostic::error(format!("{cause}. These commands work without one: {commands}.")).into()
    })
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) | Err(Failure::OutputClosed) => ExitCode::SUCCESS,
        Err(Failure::Input(diagnostics)) => {
            diagnostics.iter().for_each(tell);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(error)) => {
            _ = error.print();
            ExitCode::from(error.exit_code() as u8)
        }
    }
}

fn command_names() -> Vec<String> {
    Arguments::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

/// A bare word that names no file was meant as a command.
fn refuse_mistyped_command(word: &Path) -> Outcome {
    let is_path = word.is_file() || word.extension().is_some() || word.components().count() != 1;
    let (word, names) = (word.to_string_lossy(), command_names());
    if is_path || word.starts_with('-') || word == "help" || names.iter().any(|name| *name == word)
    {
        return Ok(());
    }
    let distance = |name: &&String| strsim::damerau_levenshtein(&word.to_lowercase(), name);
    let hint =
        match names.iter().min_by_key(distance).filter(|name| distance(name) <= name.len() / 2) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("the commands are {}", names.join(", ")),
        };
    Err(wrong_call(format!("`{word}` is neither a command nor a file; {hint}")))
}

fn wrong_call(message: impl Display) -> Failure {
    Failure::Usage(clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n")))
}

/// Unlike `eprintln!`, it does not panic when nobody listens.
fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Writes a command's result.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Diagnostic::error(format!("cannot write the output: {error}")).into(),
    })
}

fn print_json(value: &impl serde::Serialize) -> Outcome {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Diagnostic::error(format!("cannot write it: {error}")).in_file(path.display()).into()
}

/// Loads an effect of any format, as strictly as a game would, and tells its warnings.
/// None of the files that it reads may be `output`.
fn load(loader: &Loader, path: &Path, output: Option<&Path>) -> Result<Arc<Effect>, Failure> {
    let Opened { effect, diagnostics, picture_files, .. } =
        Importer::new(loader.clone()).open(path)?;
    if let Some(output) =
        output.filter(|output| picture_files.iter().any(|file| is_same_file(file, output)))
    {
        return Err(wrong_call(format!(
            "`{}` is the effect's own picture; name another output",
            output.display()
        )));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Failure::Input(diagnostics));
    }
    diagnostics.iter().for_each(tell);
    Ok(Arc::new(effect))
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().ok() == Some(first))
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(vec![diagnostic])
    }
}

impl From<GpuError> for Failure {
    fn from(error: GpuError) -> Self {
        Diagnostic::error(error.to_string()).into()
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Input(error.diagnostics().to_vec())
    }
}
