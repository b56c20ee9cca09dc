//! Documents that come from other tools' files.

use std::path::{Path, PathBuf};

use particles::Diagnostic;
use peffect_import::{Importer, Opened};

use super::dialogs::Dialog;
use super::model::Document;
use super::session::Session;
use super::widgets::notify;

/// How a document was imported, so that it can be done again with the artist's answers.
#[derive(Clone)]
pub struct Origin {
    pub path: PathBuf,
    importer: Importer,
}

/// What the artist is told about an import, and can do about it.
pub struct Report {
    pub warnings: Vec<String>,
    pub lacks_picture: bool,
    pub may_be_y_up: bool,
}

impl Session {
    /// The document has no file of its own, so that saving asks for one.
    pub fn show_import(&mut self, opened: Opened, importer: Importer, path: &Path) {
        let mut document = Document::new(opened.effect.clone(), None);
        document.mark_unsaved();
        self.show_document(document);
        self.adopt(opened, Origin { path: path.to_owned(), importer });
    }

    /// Imports the present document again, in another way. That can be undone.
    pub fn import_again(&mut self, name: &str, change: impl FnOnce(Importer) -> Importer) {
        let Some(Origin { path, importer }) = self.tab().origin.clone() else { return };
        let importer = change(importer);
        match importer.open(&path) {
            Ok(opened) => {
                self.tab_mut().document.edit(name, |effect| {
                    effect.clone_from(&opened.effect);
                    effect.fix_emitter_ids();
                });
                self.adopt(opened, Origin { path, importer });
            }
            Err(error) => self.report("The effect cannot be imported", error.diagnostics()),
        }
    }

    fn adopt(&mut self, opened: Opened, origin: Origin) {
        let Opened { diagnostics, lacks_picture, may_be_y_up, .. } = opened;
        if diagnostics.is_empty() {
            notify(&self.context, format!("Imported {}", origin.path.display()));
        } else {
            let warnings = diagnostics.iter().map(sentence).collect();
            self.dialogs.push(Dialog::Imported(
                self.tab().id,
                Report { warnings, lacks_picture, may_be_y_up },
            ));
        }
        self.tab_mut().origin = Some(origin);
    }
}

fn sentence(warning: &Diagnostic) -> String {
    let mut letters = warning.message.chars();
    let start = letters.next().into_iter().flat_map(char::to_uppercase);
    "• ".chars().chain(start).chain(letters).chain(['.']).collect()
}
