//! What each command does.

use std::sync::Arc;

use egui::ViewportCommand;
use particles::schema::Kind;

use super::command::Command;
use super::dialogs::{Dialog, ExportDialog, Palette, Purpose};
use super::files::Then;
use super::layout::{Layout, Panel};
use super::model::{Address, Document, clipboard, edits};
use super::pictures::PictureUse;
use super::session::Session;
use super::widgets::notify;
use super::{Editor, library};

impl Editor {
    pub fn run(&mut self, command: &Command) {
        if !command.is_enabled(&self.session) {
            return;
        }
        let (effect, selection) =
            (self.session.tab().effect(), self.session.tab().document.selection);
        // Pressing on a bar or a handle selects its emitter, and must not cut the drag in two.
        if !matches!(command, Command::Select(_)) {
            self.session.tab_mut().document.end_gesture();
        }
        self.session.run(command);
        self.arrange(command);
        let tab = self.session.tab_mut();
        let is_reselected = tab.document.selection != selection;
        if is_reselected {
            tab.reveal_selection();
        }
        if is_reselected || !Arc::ptr_eq(&effect, tab.document.effect()) {
            tab.picking = None;
        }
    }

    /// What a command does to the panels.
    fn arrange(&mut self, command: &Command) {
        let layout = &mut self.layout;
        match command {
            Command::TogglePanel(panel) if layout.is_open(*panel) => layout.close(*panel),
            Command::TogglePanel(panel) => layout.reveal(*panel),
            Command::PopOut(panel) => layout.pop_out(*panel),
            Command::ResetLayout => *layout = Layout::default(),
            Command::Rename => layout.reveal(Panel::Outline),
            // It may be behind the gallery.
            Command::New | Command::OpenPath(_) | Command::Add(_)
                if layout.is_open(Panel::Outline) =>
            {
                layout.reveal(Panel::Outline);
            }
            _ => {}
        }
    }
}

impl Session {
    fn run(&mut self, command: &Command) {
        let (effect, selection) = (self.tab().effect(), self.tab().document.selection);
        let on_selection = |verb: &str| format!("{verb} {}", selection.title(&effect));
        match command {
            Command::New => self.new_document(),
            Command::Open => self.ask_for_file(Purpose::Open),
            Command::OpenPath(path) => self.open(path),
            Command::OpenBundled(name) => library::effect(name)
                .into_iter()
                .for_each(|copy| self.show_document(Document::new(copy, None))),
            Command::Save => self.save(Then::Stay),
            Command::SaveAs => self.ask_for_file(Purpose::Save(Then::Stay)),
            Command::Export => {
                let dialog = self.stage.as_ref().map(|stage| ExportDialog::new(&stage.gpu));
                self.dialogs.extend(dialog.map(Dialog::Export));
                // The dialog has a preview of its own.
                self.tab_mut().preview.playing = false;
            }
            Command::Close => self.close(),
            Command::Quit => self.quit(),
            Command::SwitchTo(id) => _ = self.switch_to(*id),

            Command::Undo => self.tab_mut().document.undo(),
            Command::Redo => self.tab_mut().document.redo(),
            Command::Copy => {
                clipboard::copy(&effect, selection)
                    .into_iter()
                    .for_each(|copied| self.context.copy_text(copied.to_xml()));
                notify(&self.context, on_selection("Copied"));
            }
            Command::Paste => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::PasteText(text) => self.paste(text),
            Command::Duplicate => {
                self.tab_mut().document.edit_and_select(&on_selection("Duplicate"), |effect| {
                    edits::duplicate(effect, selection)
                });
            }
            Command::Rename => {
                self.tab_mut().renaming =
                    Some(selection).filter(|each| !matches!(each, Address::Texture(_)));
            }
            Command::Delete => self.remove(selection),
            Command::Remove(address) => self.remove(*address),
            Command::Select(address) => {
                self.tab_mut().document.selection =
                    address.properties(&effect).map_or(selection, |_| *address);
            }
            Command::Add(addition) => {
                let registry = self.loader.registry().clone();
                self.tab_mut().document.edit_and_select(&command.label(), |effect| {
                    edits::add(effect, &registry, *addition, selection)
                });
            }
            Command::ChoosePictures(purpose) => self.ask_for_file(Purpose::Pictures(*purpose)),
            Command::AddPicture(path) => {
                self.use_pictures(PictureUse::Texture(None), std::slice::from_ref(path));
            }
            Command::RemoveUnusedTextures => {
                self.tab_mut().document.edit(&command.label(), edits::remove_unused_textures);
            }

            Command::PlayPause => self.tab_mut().preview.playing ^= true,
            Command::Restart => self.tab_mut().preview.restart(),
            Command::StepBack | Command::StepForward => {
                let preview = &mut self.tab_mut().preview;
                preview.playing = false;
                let by = if *command == Command::StepBack { -1 } else { 1 };
                preview.seek(preview.nearby_step().saturating_add_signed(by));
            }

            Command::Fit => self.tab_mut().view.fit(),
            Command::ActualSize => self.tab_mut().view.zoom = 1.0,
            Command::Toggle(switch) => *switch.value(self) ^= true,
            Command::Palette => self.dialogs.push(Dialog::Palette(Palette::default())),
            Command::TogglePanel(_) | Command::PopOut(_) | Command::ResetLayout => {}
        }
    }

    fn remove(&mut self, address: Address) {
        let effect = self.tab().effect();
        let title = address.title(&effect);
        let references = edits::references(&effect, &Address::all(&effect), Kind::Emitter);
        if matches!(address, Address::Emitter(_)) && references.iter().any(|(_, to)| *to == title) {
            notify(&self.context, format!("The modifiers that named {title} went with it."));
        }
        self.tab_mut().document.edit_and_select(&format!("Delete {title}"), |effect| {
            edits::remove(effect, address).and(None)
        });
    }

    fn paste(&mut self, text: &str) {
        let selection = self.tab().document.selection;
        match self.loader.read(text.as_bytes()) {
            Err(error) => notify(
                &self.context,
                format!("The clipboard holds no effect: {}", error.diagnostics()[0].message),
            ),
            Ok(copied)
                if clipboard::needs_emitter(&copied.effect) && selection.emitter().is_none() =>
            {
                notify(&self.context, "Select an emitter to paste that into.");
            }
            Ok(copied) => self.tab_mut().document.edit_and_select("Paste", |effect| {
                clipboard::paste(effect, copied.effect, selection)
            }),
        }
    }
}
