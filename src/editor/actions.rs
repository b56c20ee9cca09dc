//! What each command does.

use super::Editor;
use super::command::Command;
use super::dialogs::Purpose;
use super::files::Then;
use super::layout::{Layout, Panel};
use super::model::edits;

impl Editor {
    pub fn run(&mut self, command: &Command) {
        let session = &mut self.session;
        if !command.is_enabled(session) {
            return;
        }
        session.tab_mut().document.end_gesture();
        let selection = session.tab().document.selection;
        match command {
            Command::New => session.new_document(),
            Command::Open => session.ask_for_file(Purpose::Open),
            Command::OpenPath(path) => session.open(path),
            Command::Save => session.save(Then::Stay),
            Command::SaveAs => session.ask_for_file(Purpose::Save(Then::Stay)),
            Command::Close => session.close(),
            Command::Quit => session.quit(),
            Command::SwitchTo(id) => _ = session.switch_to(*id),

            Command::Undo => session.tab_mut().document.undo(),
            Command::Redo => session.tab_mut().document.redo(),
            Command::Duplicate => {
                let name = format!("Duplicate {}", selection.title(&session.tab().effect()));
                session
                    .tab_mut()
                    .document
                    .edit_and_select(&name, |effect| edits::duplicate(effect, selection));
            }
            Command::Rename => {
                session.tab_mut().renaming = Some(selection);
                self.layout.reveal(Panel::Outline);
            }
            Command::Delete => {
                let name = format!("Delete {}", selection.title(&session.tab().effect()));
                session
                    .tab_mut()
                    .document
                    .edit_and_select(&name, |effect| edits::remove(effect, selection).and(None));
            }
            Command::Select(address) => {
                if address.properties(&session.tab().effect()).is_some() {
                    session.tab_mut().document.selection = *address;
                }
            }
            Command::Add(addition) => {
                let registry = session.loader.registry().clone();
                let document = &mut session.tab_mut().document;
                document.edit_and_select(&command.label(), |effect| {
                    edits::add(effect, &registry, *addition, selection)
                });
            }
            Command::AddTexture => session.ask_for_file(Purpose::AddTexture(None)),

            Command::PlayPause => session.tab_mut().preview.playing ^= true,
            Command::Restart => session.tab_mut().preview.restart(),
            Command::StepBack | Command::StepForward => {
                let preview = &mut session.tab_mut().preview;
                preview.playing = false;
                preview.seek(
                    preview.step().saturating_add_signed(if *command == Command::StepBack {
                        -1
                    } else {
                        1
                    }),
                );
            }

            Command::Fit => session.tab_mut().view.fit(),
            Command::ActualSize => session.tab_mut().view.zoom = 1.0,
            Command::Toggle(switch) => *switch.value(session) ^= true,
            Command::TogglePanel(panel) if self.layout.is_open(*panel) => self.layout.close(*panel),
            Command::TogglePanel(panel) => self.layout.reveal(*panel),
            Command::ResetLayout => self.layout = Layout::default(),
        }
        let tab = self.session.tab_mut();
        if tab.document.selection != selection {
            tab.reveal_selection();
            tab.picking = None;
        }
    }
}
