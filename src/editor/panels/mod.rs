//! What each panel shows.

pub mod add_menu;
mod gallery;
mod outline;
mod properties;
mod statistics;
mod textures;
mod timeline;

use egui::Ui;
pub use gallery::Gallery;

use super::layout::Panel;
use super::session::Session;
use super::viewport;

pub fn show(ui: &mut Ui, panel: Panel, session: &mut Session) {
    match panel {
        Panel::Outline => outline::show(ui, session),
        Panel::Viewport => viewport::show(ui, session),
        Panel::Properties => properties::show(ui, session),
        Panel::Timeline => timeline::show(ui, session),
        Panel::Textures => textures::show(ui, session),
        Panel::Statistics => statistics::show(ui, session),
        Panel::Gallery => gallery::show(ui, session),
    }
}
