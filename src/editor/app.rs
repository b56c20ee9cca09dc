//! The window, and the order of things in a frame.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use egui::{Theme, Ui, ViewportCommand};
use particles::Loader;

use super::dialogs::Dialog;
use super::layout::{Layout, Panel};
use super::recovery::Recovery;
use super::session::Session;
use super::settings::{Settings, SettingsFile};
use super::viewport::Stage;
use super::watch::Watcher;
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
    watcher: Watcher,
    window_title: String,
    has_given_up: bool,
}

impl Editor {
    /// Without a GPU it does all but draw the effect.
    pub fn new(
        context: &egui::Context,
        gpu: Option<&RenderState>,
        loader: Loader,
        environment: Environment,
    ) -> Self {
        let Environment { folder, system_dialogs } = environment;
        theme::install(context);
        // A drag elsewhere ends the typing, as a click does.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        let (settings_file, Settings { preferences, mut layout }) =
            SettingsFile::read(folder.as_deref());
        if settings_file.is_new() {
            layout.reveal(Panel::Gallery);
        }
        let mut session = Session::new(context, loader, preferences, gpu.map(Stage::new));
        session.system_dialogs = system_dialogs;
        match folder.map(|folder| Recovery::start(&folder.join("recovery"), context)) {
            Some(Ok((recovery, abandoned))) => {
                session.recovery = Some(recovery);
                session
                    .dialogs
                    .extend((!abandoned.is_empty()).then_some(Dialog::Recover(abandoned)));
            }
            Some(Err(error)) => notify(context, format!("No recovery copies can be kept: {error}")),
            None => {}
        }
        Self {
            session,
            layout,
            settings_file,
            watcher: Watcher::start(context),
            window_title: String::new(),
            has_given_up: false,
        }
    }

    pub fn save_settings(&mut self) {
        let settings =
            Settings { preferences: self.session.preferences.clone(), layout: self.layout.clone() };
        if let Err(error) = self.settings_file.write(&settings) {
            notify(&self.session.context, format!("The settings were not saved: {error}"));
        }
    }

    /// Without a device no question can be shown, so unsaved work goes to the recovery copies.
    fn give_up(&mut self, context: &egui::Context) {
        if !std::mem::replace(&mut self.has_given_up, true) {
            let has_copies = self.session.recovery.is_some();
            let spare = std::env::temp_dir().join("peffect-recovery");
            if !has_copies {
                self.session.recovery =
                    Recovery::start(&spare, context).ok().map(|(recovery, _)| recovery);
            }
            self.session.keep_recovery_copies();
            let advice = match self.session.recovery.take() {
                _ if has_copies => "is offered when Peffect starts again".to_owned(),
                Some(_) => format!("is in {}", spare.display()),
                None => "could not be written anywhere".to_owned(),
            };
            _ = writeln!(
                std::io::stderr(),
                "The graphics device was lost. Any unsaved work {advice}."
            );
        }
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        session.is_pointer_down = false;
        session.read_input(ui.ctx());
        session.notice_changes(&self.watcher);
        let last_draw = session.stage.as_mut().map(|stage| std::mem::take(&mut stage.draw_time));
        session.tab_mut().update(ui.input(|input| input.stable_dt), last_draw.unwrap_or_default());

        bars::menus(ui, session, &self.layout);
        bars::status(ui, session);
        self.layout.show(ui, session);
        self.layout.show_windows(ui.ctx(), session);
        dialogs::show(ui.ctx(), session);
        self.finish_frame(ui);
    }

    fn finish_frame(&mut self, ui: &Ui) {
        let commands = std::mem::take(&mut self.session.commands);
        commands.iter().for_each(|command| self.run(command));
        if !commands.is_empty() && !self.session.dialogs.is_empty() {
            // The command may have come from a panel's own window.
            ui.ctx().send_viewport_cmd(ViewportCommand::Focus);
        }
        if !self.session.is_pointer_down {
            self.session.tab_mut().document.end_gesture();
        }
        self.session.keep_recovery_copies();
        let tab = self.session.tab();
        if tab.preview.playing
            || tab.preview.is_behind(tab.document.effect())
            || !commands.is_empty()
        {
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

/// A panic can come in the middle of the frame that made an edit.
impl Drop for Editor {
    fn drop(&mut self) {
        self.session.keep_recovery_copies();
    }
}

impl eframe::App for Editor {
    /// This runs while the window is minimised too, when it can still be asked to close.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.session.stage.as_ref().is_some_and(Stage::is_lost) {
            return self.give_up(context);
        }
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
        if !self.session.stage.as_ref().is_some_and(Stage::is_lost) {
            self.show(ui);
        }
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
