//! Asks for files: in the system's dialog where there is one, and else in the editor's own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use particles::ExportFormat;

use super::browser::Browser;
use super::modal;
use crate::editor::files::Then;
use crate::editor::pictures::PictureUse;
use crate::editor::session::Session;
use peffect_import::pictures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save(Then),
    Export(ExportFormat),
    Pictures(PictureUse),
    /// The one that the present document lacked when it was imported.
    MissingPicture,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open an effect",
            Self::Save(_) => "Save the effect",
            Self::Export(_) => "Export to",
            Self::Pictures(PictureUse::Frames) => "Choose the frames: Ctrl-click picks several",
            Self::Pictures(_) => "Choose a picture",
            Self::MissingPicture => "Locate the missing picture",
        }
    }

    pub fn is_saving(self) -> bool {
        matches!(self, Self::Save(_) | Self::Export(_))
    }

    /// What the files are called, and their endings.
    pub fn filter(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Open => ("Effects", peffect_import::Format::ENDINGS),
            Self::Save(_) => ("Effects", &["peffect"]),
            Self::Export(format) => ("Pictures", super::export::endings(format)),
            Self::Pictures(_) | Self::MissingPicture => ("Pictures", pictures::ENDINGS),
        }
    }
}

pub struct Picker {
    purpose: Purpose,
    browser: Browser,
    /// The system dialog's answer, and how long it took.
    system: Option<Receiver<(Vec<PathBuf>, Duration)>>,
}

impl Picker {
    /// A system that has no dialog answers as if it had been cancelled, but sooner than a person can.
    const TOO_QUICK: Duration = Duration::from_millis(250);

    /// With a context to wake, the system's dialog is tried first.
    pub fn new(
        purpose: Purpose,
        folder: Option<PathBuf>,
        name: String,
        system: Option<&egui::Context>,
    ) -> Self {
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let name = if purpose.is_saving() { name } else { String::new() };
        let system = system.map(|context| {
            let (kind, endings) = purpose.filter();
            let dialog =
                rfd::AsyncFileDialog::new().set_title(purpose.title()).set_directory(&folder);
            ask_system(
                dialog.add_filter(kind, endings).set_file_name(&name),
                purpose,
                context.clone(),
            )
        });
        Self { purpose, browser: Browser::new(purpose, folder, name), system }
    }

    /// False once it is done.
    pub fn show(&mut self, context: &egui::Context, session: &mut Session) -> bool {
        let paths = match self.system.as_ref().map(Receiver::try_recv) {
            None => self.browser.show(context),
            Some(Err(TryRecvError::Empty)) => {
                let is_given_up = modal(context, self.purpose.title(), 320.0, |ui| {
                    ui.label("Waiting for the file dialog.");
                    ui.button("Use the built-in one").clicked()
                });
                self.system.take_if(|_| is_given_up);
                None
            }
            Some(Ok((paths, took))) if !paths.is_empty() || took > Self::TOO_QUICK => {
                self.accept(paths)
            }
            Some(_) => {
                (self.system, session.system_dialogs) = (None, false);
                context.request_repaint();
                None
            }
        };
        paths.map(|paths| session.use_files(self.purpose, &paths)).is_none()
    }

    /// A name without the ending may yet be that of another file, which the browser then asks about.
    fn accept(&mut self, paths: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
        self.system = None;
        match &paths[..] {
            [path] if self.purpose.is_saving() && !self.browser.has_ending(path) => {
                self.browser.choose(path)
            }
            [path] if self.purpose == Purpose::Export(ExportFormat::Sequence) => {
                self.browser.choose(path)
            }
            _ => Some(paths),
        }
    }
}

/// The dialog is made on this thread, as macOS needs, and awaited on another.
fn ask_system(
    dialog: rfd::AsyncFileDialog,
    purpose: Purpose,
    context: egui::Context,
) -> Receiver<(Vec<PathBuf>, Duration)> {
    let answer: std::pin::Pin<Box<dyn Future<Output = Vec<rfd::FileHandle>> + Send>> =
        if purpose.is_saving() {
            let file = dialog.save_file();
            Box::pin(async { file.await.into_iter().collect() })
        } else {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        };
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let asked = Instant::now();
        let paths = pollster::block_on(answer).iter().map(|file| file.path().to_owned()).collect();
        _ = sender.send((paths, asked.elapsed()));
        context.request_repaint();
    });
    receiver
}
