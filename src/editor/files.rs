//! Opening, saving and closing, so that no work is lost on the way.

use std::path::{Path, PathBuf};

use particles::{Diagnostic, Effect, Limits};
use peffect_import::{Format, Importer};

use super::command::Command;
use super::dialogs::{Dialog, Exporting, Picker, Purpose};
use super::model::Document;
use super::recovery::Abandoned;
use super::session::Session;
use super::watch::{Seen, Watcher};
use super::widgets::notify;

/// What was asked for, and waits until the present document is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Close,
    Quit,
}

impl Session {
    pub fn open(&mut self, path: &Path) {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(open) = self.tabs().iter().find(|tab| tab.document.path() == Some(&path)) {
            self.switch_to(open.id);
            return;
        }
        let importer = Importer::new(self.loader.clone());
        match importer.open(&path) {
            Ok(opened) => {
                self.preferences.note_recent(&path);
                if opened.format != Format::Peffect {
                    return self.show_import(opened, importer, &path);
                }
                let warnings = file_warnings(&opened.effect, &opened.diagnostics);
                self.show_document(Document::new(opened.effect, Some(path)));
                self.tab_mut().file_warnings = warnings;
            }
            Err(error) => self.report("The effect cannot be opened", error.diagnostics()),
        }
    }

    pub fn report(&mut self, title: &str, diagnostics: &[Diagnostic]) {
        let lines = diagnostics.iter().map(Diagnostic::to_string).collect();
        self.dialogs.push(Dialog::Message { title: title.to_owned(), lines });
    }

    pub fn ask_for_file(&mut self, purpose: Purpose) {
        let document = &self.tab().document;
        let near = document.path().or(self.preferences.recent.first().map(PathBuf::as_path));
        let folder =
            near.and_then(Path::parent).filter(|folder| folder.is_dir()).map(Path::to_owned);
        let name = match (document.path(), document.effect().name.trim()) {
            (Some(_), _) => document.title(),
            (None, "") => "untitled.peffect".to_owned(),
            (None, name) => format!(
                "{}.peffect",
                name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")
            ),
        };
        let name = match purpose {
            Purpose::Export(_) => {
                Path::new(&name).with_extension(purpose.filter().1[0]).display().to_string()
            }
            _ => name,
        };
        let picker =
            Picker::new(purpose, folder, name, self.system_dialogs.then_some(&self.context));
        self.dialogs.push(Dialog::Picker(picker));
    }

    pub fn use_files(&mut self, purpose: Purpose, paths: &[PathBuf]) {
        match purpose {
            Purpose::Open => self.commands.extend(paths.iter().cloned().map(Command::OpenPath)),
            Purpose::Save(then) => paths.iter().for_each(|path| self.save_to(path, then)),
            Purpose::Export(_) => paths.iter().for_each(|path| self.export_to(path)),
            Purpose::Pictures(purpose) => self.use_pictures(purpose, paths),
            Purpose::MissingPicture => {
                if let Some(picture) = paths.first() {
                    self.import_again("Locate picture", |importer| importer.with_texture(picture));
                }
            }
        }
    }

    fn export_to(&mut self, path: &Path) {
        let Some(stage) = &self.stage else { return };
        let job = Exporting::start(&self.context, &stage.gpu, self.tab().effect(), path.to_owned());
        self.dialogs.push(Dialog::Exporting(job));
    }

    /// Opens the copies that editors which died have left.
    pub fn recover(&mut self, abandoned: Abandoned) {
        let mut is_whole = true;
        for document in abandoned.documents(&self.loader) {
            match document {
                Ok(document) => self.show_recovered(document),
                Err(diagnostics) => {
                    self.report("A recovery copy cannot be opened", &diagnostics);
                    is_whole = false;
                }
            }
        }
        self.keep_recovery_copies();
        if let Some(recovery) = self.recovery.as_ref().filter(|_| is_whole) {
            recovery.remove(abandoned);
        }
    }

    /// It takes the place of the same file, if that has been opened and not edited.
    fn show_recovered(&mut self, document: Document) {
        let is_replaced = |open: &Document| {
            open.path().is_some() && open.path() == document.path() && !open.is_modified()
        };
        if let Some(open) = self.tabs().iter().find(|tab| is_replaced(&tab.document)) {
            self.switch_to(open.id);
            self.discard_tab();
        }
        self.show_document(document);
    }

    /// Offers to reload the documents, and reloads the pictures, that another program has changed.
    pub fn notice_changes(&mut self, watcher: &Watcher) {
        let watched = self
            .tabs()
            .iter()
            .flat_map(|tab| tab.file.iter().chain(tab.sources.iter().map(|(seen, _)| seen)));
        for (old, new) in watcher.exchange(watched.cloned().collect()) {
            self.reload_pictures(&old, &new);
            let Some(tab) = self.tabs_mut().iter_mut().find(|tab| tab.file.as_ref() == Some(&old))
            else {
                continue;
            };
            tab.note_change(new);
        }
    }

    /// Takes the present document's file as it is now. That can be undone.
    pub fn reload(&mut self) {
        let Some(path) = self.tab().document.path().map(Path::to_owned) else { return };
        match self.loader.open(&path) {
            Ok(loaded) => {
                self.gallery.forget(&path);
                let tab = self.tab_mut();
                tab.file_warnings = file_warnings(&loaded.effect, &loaded.diagnostics);
                tab.document.edit("Reload", |effect| *effect = loaded.effect);
                tab.document.mark_saved();
            }
            Err(error) => self.report("The effect cannot be reloaded", error.diagnostics()),
        }
    }

    pub fn save(&mut self, then: Then) {
        // The watcher may not have seen it yet.
        let changed = self.tab().file.as_ref().and_then(Seen::change);
        if let Some(newer) = changed.filter(Seen::exists) {
            return self.tab_mut().note_change(newer);
        }
        match self.tab().document.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, then),
            None => self.ask_for_file(Purpose::Save(then)),
        }
    }

    fn save_to(&mut self, path: &Path, then: Then) {
        let source = self.tab().origin.as_ref().map(|origin| &origin.path);
        if source.is_some() && source == path.canonicalize().ok().as_ref() {
            let cause =
                Diagnostic::error("an import is never saved over its source; choose another name");
            return self.report("The effect was not saved", &[cause.in_file(path.display())]);
        }
        if let Err(error) = self.tab_mut().document.save_to(path) {
            let cause = Diagnostic::error(format!("{error}. Nothing was changed: try Save as."))
                .in_file(path.display());
            return self.report("The effect was not saved", &[cause]);
        }
        self.tab_mut().file = Some(Seen::now(path));
        self.gallery.forget(path);
        self.preferences.note_recent(path);
        notify(&self.context, format!("Saved {}", path.display()));
        self.proceed(then);
    }

    /// Closes the present tab, asking first if that would lose work.
    pub fn close(&mut self) {
        if self.tab().document.is_modified() {
            self.dialogs.push(Dialog::Unsaved(Then::Close));
        } else {
            self.discard_tab();
        }
    }

    /// Asks about each document with unsaved work in turn, and then closes the window.
    pub fn quit(&mut self) {
        self.quit_from(0);
    }

    /// No tab is closed on the way, so cancelling loses nothing.
    fn quit_from(&mut self, first: usize) {
        if let Some(unsaved) = self.tabs()[first..].iter().find(|tab| tab.document.is_modified()) {
            self.switch_to(unsaved.id);
            self.dialogs = vec![Dialog::Unsaved(Then::Quit)];
        } else {
            self.may_quit = true;
            self.context.send_viewport_cmd_to(egui::ViewportId::ROOT, egui::ViewportCommand::Close);
        }
    }

    /// Goes on, now that the present document is saved or given up.
    pub fn proceed(&mut self, then: Then) {
        match then {
            Then::Stay => {}
            Then::Close => self.discard_tab(),
            Then::Quit => self.quit_from(
                self.tabs().iter().take_while(|tab| tab.id != self.tab().id).count() + 1,
            ),
        }
    }
}

/// What reading found that checking the effect will not find again after each edit.
fn file_warnings(effect: &Effect, found: &[Diagnostic]) -> Vec<Diagnostic> {
    let checked = effect.validate(&Limits::HIGHEST);
    let is_new = |found: &&Diagnostic| checked.iter().all(|again| again.message != found.message);
    found.iter().filter(is_new).cloned().collect()
}
