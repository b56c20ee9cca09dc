//! The picture of the effect, and the mouse in it.

mod backdrop;
mod stage;
mod toolbar;
mod view;

use egui::{Color32, PointerButton, Rect, Response, Sense, Ui, emath::GuiRounding, pos2};
use particles::Pointer;
pub use stage::Stage;
pub use view::View;

use super::session::Session;
use super::tab::Tab;
use super::widgets;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let rect = ui.available_rect_before_wrap().round_to_pixels(ui.pixels_per_point());
    if !rect.is_positive() {
        return;
    }
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Preview"));
    let (tab, stage, preferences) = session.tab_and_stage();
    tab.view.set_rect(rect, &tab.preview);
    navigate(ui, &response, tab);

    if let Some(picture) =
        stage.and_then(|stage| stage.render(tab, preferences, ui.pixels_per_point()))
    {
        ui.painter().image(
            picture,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
    toolbar::show(ui, rect, session);
}

fn navigate(ui: &Ui, response: &Response, tab: &mut Tab) {
    let (alt, scroll, pinch) =
        ui.input(|input| (input.modifiers.alt, input.smooth_scroll_delta().y, input.zoom_delta()));
    let view = &mut tab.view;
    if response.dragged_by(PointerButton::Middle)
        || (alt && response.dragged_by(PointerButton::Primary))
    {
        view.centre -= response.drag_delta() / view.zoom;
    }
    if let Some(cursor) = response.hover_pos() {
        view.zoom_about(cursor, pinch * (scroll / 300.0).exp());
        widgets::set_hint(
            ui.ctx(),
            "Scroll to zoom. Middle-drag or Alt-drag pans. Right-drag moves the effect. Hold the left button to be the pointer.",
        );
    }
    if response.dragged_by(PointerButton::Secondary) {
        let position = &mut tab.preview.staging.transform.position;
        *position = (egui::Pos2::from(*position) + response.drag_delta() / view.zoom).into();
        ui.ctx().request_repaint();
    }

    let is_held =
        response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    let cursor = response.interact_pointer_pos().or(response.hover_pos());
    tab.preview.pointer = cursor.map(|cursor| Pointer::new(view.to_world(cursor), is_held && !alt));
}
