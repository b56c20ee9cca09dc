//! Questions and messages that hold up the rest of the window.

mod browser;
mod export;
mod palette;
mod picker;

use egui::{Align, Id, Layout, Modal, Ui};
pub use export::{ExportDialog, Exporting};
pub use palette::Palette;
pub use picker::{Picker, Purpose};

use super::files::Then;
use super::importing::Report;
use super::recovery::Abandoned;
use super::session::Session;
use super::tab::TabId;

use super::theme::SPACE;
use super::widgets::primary_button;

pub enum Dialog {
    /// About the present document.
    Unsaved(Then),
    Message {
        title: String,
        lines: Vec<String>,
    },
    Picker(Picker),
    Palette(Palette),
    Export(ExportDialog),
    Exporting(Exporting),
    /// Another program has changed the present document's file.
    Changed,
    Recover(Vec<Abandoned>),
    /// About the document in this tab.
    Imported(TabId, Report),
}

pub fn show(context: &egui::Context, session: &mut Session) {
    // The offer to reload waits for a drag or a word to end, and then comes before all else.
    let is_busy = session.is_pointer_down || context.text_edit_focused();
    let is_offered = session.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Changed));
    if session.tab().has_newer_file && !is_busy && !is_offered {
        session.dialogs.push(Dialog::Changed);
    }
    let Some(mut dialog) = session.dialogs.pop() else { return };
    let place = session.dialogs.len();
    let stays = match &mut dialog {
        Dialog::Unsaved(then) => unsaved(context, session, *then),
        Dialog::Message { title, lines } => ask(context, title, lines, &["OK"]).is_none(),
        Dialog::Palette(palette) => palette.show(context, session),
        Dialog::Export(export) => export.show(context, session),
        Dialog::Exporting(job) => job.show(context, session),
        Dialog::Changed => changed(context, session),
        Dialog::Recover(abandoned) => recover(context, session, abandoned),
        Dialog::Imported(tab, report) => {
            session.switch_to(*tab);
            imported(context, session, report)
        }
        Dialog::Picker(picker) => picker.show(context, session),
    };
    if stays {
        session.dialogs.insert(place.min(session.dialogs.len()), dialog);
    } else {
        context.request_repaint();
    }
}

fn unsaved(context: &egui::Context, session: &mut Session, then: Then) -> bool {
    if !session.tab().document.is_modified() {
        session.proceed(then);
        return false;
    }
    let title = format!("Save the changes to {}?", session.tab().document.title());
    match ask(
        context,
        &title,
        &["They will be lost otherwise.".to_owned()],
        &["Save", "Don't save", "Cancel"],
    ) {
        None => return true,
        Some("Save") => session.save(then),
        Some("Don't save") => session.proceed(then),
        Some(_) => {}
    }
    false
}

fn changed(context: &egui::Context, session: &mut Session) -> bool {
    let title = format!("{} was changed by another program", session.tab().document.title());
    let answer =
        ask(context, &title, &["Reloading can be undone.".to_owned()], &["Reload", "Keep mine"]);
    session.tab_mut().has_newer_file = answer.is_none();
    if answer == Some("Reload") {
        session.reload();
    }
    answer.is_none()
}

fn imported(context: &egui::Context, session: &mut Session, report: &Report) -> bool {
    const LOCATE: &str = "Locate picture…";
    const TURN_OVER: &str = "Read with y up";
    let offered = [(LOCATE, report.lacks_picture), (TURN_OVER, report.may_be_y_up), ("OK", true)];
    let answers: Vec<&str> =
        offered.into_iter().filter(|(_, applies)| *applies).map(|(answer, _)| answer).collect();
    let title = format!("{} was imported, with these differences", session.tab().effect().name);
    match ask(context, &title, &report.warnings, &answers) {
        None => return true,
        Some(LOCATE) => session.ask_for_file(Purpose::MissingPicture),
        Some(TURN_OVER) => session.import_again(TURN_OVER, |importer| importer.with_y_up(true)),
        Some(_) => {}
    }
    false
}

fn recover(context: &egui::Context, session: &mut Session, abandoned: &mut Vec<Abandoned>) -> bool {
    let name = |(_, origin): (_, Option<std::path::PathBuf>)| {
        origin.map_or("An untitled effect".to_owned(), |path| path.display().to_string())
    };
    let mut lines =
        vec!["The editor did not close properly, and these had unsaved changes:".to_owned()];
    lines.extend(abandoned.iter().flat_map(Abandoned::copies).map(name));
    let answer =
        ask(context, "Recover your work?", &lines, &["Recover", "Discard", "Ask next time"]);
    match (answer, &session.recovery) {
        (Some("Recover"), _) => abandoned.drain(..).for_each(|each| session.recover(each)),
        (Some("Discard"), Some(recovery)) => {
            abandoned.drain(..).for_each(|each| recovery.remove(each));
        }
        _ => {}
    }
    answer.is_none()
}

/// Gives the answer once there is one. Enter is the first answer, and Escape the last.
fn ask<'a>(
    context: &egui::Context,
    title: &str,
    lines: &[String],
    answers: &[&'a str],
) -> Option<&'a str> {
    modal(context, title, 420.0, |ui| {
        egui::ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            lines.iter().for_each(|line| _ = ui.label(line));
        });
        buttons(ui, answers)
    })
}

fn modal<R>(
    context: &egui::Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = egui::Frame::window(&context.global_style()).inner_margin(4.0 * SPACE);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(width);
        ui.label(egui::RichText::new(title).heading().strong());
        ui.add_space(SPACE);
        content(ui)
    });
    shown.inner
}

fn buttons<'a>(ui: &mut Ui, answers: &[&'a str]) -> Option<&'a str> {
    let pressed =
        |key: egui::Key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
    // A button that has the keyboard takes Enter for itself.
    let is_on_button = ui.memory(egui::Memory::focused).is_some() && !ui.ctx().text_edit_focused();
    let mut answer = if !is_on_button && pressed(egui::Key::Enter) {
        answers.first().copied()
    } else {
        answers.last().copied().filter(|_| pressed(egui::Key::Escape))
    };
    ui.add_space(2.0 * SPACE);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, &text) in answers.iter().enumerate() {
                if if index == 0 { primary_button(ui, text) } else { ui.button(text) }.clicked() {
                    answer = Some(text);
                }
            }
        });
    });
    answer
}
