//! The window, and the order of things in a frame.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Key, Theme, Ui, ViewportCommand};
use particles::Loader;

use super::command::Command;
use super::layout::Layout;
use super::session::Session;
use super::settings::{Settings, SettingsFile};
use super::viewport::Stage;
use super::widgets::notify;
use super::{bars, dialogs, theme};

/// What the editor may use of the machine.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// Where settings and recovery copies are kept.
    pub folder: Option<PathBuf>,
    /// Whether to try the system's file dialogs before the editor's own.
    pub system_dialogs: bool,
}

pub struct Editor {
    pub session: Session,
    pub layout: Layout,
    settings_file: SettingsFile,
    window_title: String,
}

impl Editor {
    pub fn new(
        creation: &eframe::CreationContext<'_>,
        loader: Loader,
        environment: Environment,
    ) -> Self {
        let Environment { folder, system_dialogs } = environment;
        theme::install(&creation.egui_ctx);
        let (settings_file, Settings { preferences, layout }) =
            SettingsFile::read(folder.as_deref());
        let stage = creation.wgpu_render_state.as_ref().map(Stage::new);
        let mut session = Session::new(&creation.egui_ctx, loader, preferences, stage);
        session.system_dialogs = system_dialogs;
        Self { session, layout, settings_file, window_title: String::new() }
    }

    pub fn save_settings(&mut self) {
        let settings =
            Settings { preferences: self.session.preferences.clone(), layout: self.layout.clone() };
        if let Err(error) = self.settings_file.write(&settings) {
            notify(&self.session.context, format!("The settings were not saved: {error}"));
        }
    }

    fn read_input(&mut self, ui: &Ui) {
        let session = &mut self.session;
        if session.dialogs.is_empty() {
            session.commands.extend(Command::from_keys(ui.ctx()));
        }
        // egui ends the drag itself.
        if ui.input(|input| input.pointer.any_down() && input.key_pressed(Key::Escape)) {
            session.tab_mut().document.cancel_gesture();
        }
    }

    fn finish_frame(&mut self, ui: &Ui) {
        let before = self.session.tab().effect();
        let commands = std::mem::take(&mut self.session.commands);
        commands.iter().for_each(|command| self.run(command));
        let tab = self.session.tab_mut();
        if !ui.input(|input| input.pointer.any_down()) {
            tab.document.end_gesture();
        }
        let is_behind = !std::sync::Arc::ptr_eq(&before, tab.preview.instance.effect());
        if tab.preview.playing || tab.preview.is_replaying() || is_behind || !commands.is_empty() {
            ui.ctx().request_repaint();
        }

        let mark = if tab.document.is_modified() { "• " } else { "" };
        let title = format!("{mark}{} – Peffect", tab.document.title());
        if title != self.window_title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for Editor {
    /// This runs while the window is minimised too, when it can still be asked to close.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let has_unsaved = self.session.tabs().iter().any(|tab| tab.document.is_modified());
        if context.input(|input| input.viewport().close_requested())
            && has_unsaved
            && !self.session.may_quit
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.session.quit();
        }
        context.set_theme(if self.session.preferences.light_theme {
            Theme::Light
        } else {
            Theme::Dark
        });
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.read_input(ui);
        self.session.tab_mut().update(ui.input(|input| input.stable_dt));
        bars::menus(ui, &mut self.session, &self.layout);
        bars::status(ui, &mut self.session);
        self.layout.show(ui, &mut self.session);
        dialogs::show(ui.ctx(), &mut self.session);
        self.finish_frame(ui);
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.save_settings();
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
