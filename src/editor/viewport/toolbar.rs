//! The buttons over the viewport.

use egui::{Rect, Ui, UiBuilder};

use crate::editor::command::{Command, Switch};
use crate::editor::session::Session;
use crate::editor::theme::SPACE;
use crate::editor::widgets::command_button;

pub fn show(ui: &mut Ui, viewport: Rect, session: &mut Session) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(viewport.shrink(2.0 * SPACE)));
    ui.horizontal_wrapped(|ui| {
        let playing = session.tab().preview.playing;
        command_button(
            ui,
            session,
            &Command::PlayPause,
            if playing { "Pause" } else { "Play" },
            false,
        );
        command_button(ui, session, &Command::Restart, "Restart", false);
        command_button(ui, session, &Command::Fit, "Fit", false);
        let zoom = format!("{:.0}%", session.tab().view.zoom * 100.0);
        command_button(ui, session, &Command::ActualSize, &zoom, false);
        let is_on = session.preferences.grid;
        command_button(ui, session, &Command::Toggle(Switch::Grid), "Grid", is_on);
    });
}
