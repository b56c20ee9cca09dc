//! All of the editor's state that panels share.

use particles::Loader;

use super::command::Command;
use super::dialogs::Dialog;
use super::model::{Document, edits};
use super::panels::Gallery;
use super::recovery::Recovery;
use super::settings::Preferences;
use super::tab::{Tab, TabId};
use super::viewport::Stage;

pub struct Session {
    pub context: egui::Context,
    pub loader: Loader,
    pub preferences: Preferences,
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
    next_tab: u64,
    /// Carried out at the end of the frame, so that a field that is being typed in commits first.
    pub commands: Vec<Command>,
    /// The last one is shown.
    pub dialogs: Vec<Dialog>,
    pub system_dialogs: bool,
    /// Missing only in tests that do not draw.
    pub stage: Option<Stage>,
    pub gallery: Gallery,
    pub recovery: Option<Recovery>,
    pub overdraw: bool,
    /// In any of the editor's windows, in this frame.
    pub is_pointer_down: bool,
    /// Whether all that closing the window would lose has been dealt with.
    pub may_quit: bool,
}

impl Session {
    pub fn new(
        context: &egui::Context,
        loader: Loader,
        preferences: Preferences,
        stage: Option<Stage>,
    ) -> Self {
        let mut session = Self {
            context: context.clone(),
            loader,
            preferences,
            tabs: Vec::new(),
            active: 0,
            next_tab: 0,
            commands: Vec::new(),
            dialogs: Vec::new(),
            system_dialogs: false,
            stage,
            gallery: Gallery::default(),
            recovery: None,
            overdraw: false,
            is_pointer_down: false,
            may_quit: false,
        };
        session.new_document();
        session
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    pub fn tab_and_stage(&mut self) -> (&mut Tab, Option<&mut Stage>, &Preferences) {
        (&mut self.tabs[self.active], self.stage.as_mut(), &self.preferences)
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn tabs_mut(&mut self) -> &mut [Tab] {
        &mut self.tabs
    }

    /// Takes the keys, the clipboard and the dropped files of the window that is being drawn.
    pub fn read_input(&mut self, context: &egui::Context) {
        if self.dialogs.is_empty() {
            self.commands.extend(Command::from_input(context));
        }
        let (is_down, escapes) =
            context.input(|input| (input.pointer.any_down(), input.key_pressed(egui::Key::Escape)));
        self.is_pointer_down |= is_down;
        if escapes {
            self.tab_mut().picking = None;
        }
        // egui ends the drag itself.
        if escapes && is_down {
            self.tab_mut().document.cancel_gesture();
        }
    }

    pub fn keep_recovery_copies(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(if self.may_quit { &[] } else { &self.tabs });
        }
    }

    /// False if that tab has been closed.
    pub fn switch_to(&mut self, id: TabId) -> bool {
        self.tab_mut().document.end_gesture();
        let index = self.tabs.iter().position(|tab| tab.id == id);
        self.active = index.unwrap_or(self.active);
        index.is_some()
    }

    pub fn new_document(&mut self) {
        self.add_tab(Document::new(edits::starter_effect(), None));
    }

    pub fn add_tab(&mut self, document: Document) {
        self.next_tab += 1;
        let most_particles = self.stage.as_ref().map_or(100_000, Stage::most_particles);
        self.tabs.push(Tab::new(TabId(self.next_tab), document, most_particles));
        self.active = self.tabs.len() - 1;
    }

    /// Adds a tab in place of the present one, if nothing has been done in that.
    pub fn show_document(&mut self, document: Document) {
        if self.tab().document.is_pristine() {
            self.tabs.remove(self.active);
        }
        self.add_tab(document);
    }

    /// Closes the present tab without asking.
    pub fn discard_tab(&mut self) {
        self.tabs.remove(self.active);
        self.active = self.active.min(self.tabs.len().saturating_sub(1));
        if self.tabs.is_empty() {
            self.new_document();
        }
    }
}
