//! What each panel shows.

pub mod add_menu;
mod outline;
mod properties;

use egui::Ui;

use super::layout::Panel;
use super::session::Session;
use super::viewport;

pub fn show(ui: &mut Ui, panel: Panel, session: &mut Session) {
    match panel {
        Panel::Outline => outline::show(ui, session),
        Panel::Viewport => viewport::show(ui, session),
        Panel::Properties => properties::show(ui, session),
    }
}
