//! Everything that a menu, a shortcut or the palette can ask for.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::layout::Panel;
use super::model::Address;
use super::model::edits::Addition;
use super::naming::label;
use super::session::Session;
use super::tab::TabId;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenPath(PathBuf),
    Save,
    SaveAs,
    Close,
    Quit,
    SwitchTo(TabId),

    Undo,
    Redo,
    Duplicate,
    Rename,
    Delete,
    Select(Address),
    Add(Addition),
    AddTexture,

    PlayPause,
    Restart,
    StepBack,
    StepForward,

    Fit,
    ActualSize,
    Toggle(Switch),
    TogglePanel(Panel),
    ResetLayout,
}

/// Something about the view that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Grid,
    LinearBlending,
    LightTheme,
}

impl Switch {
    pub const ALL: [Self; 3] = [Self::Grid, Self::LinearBlending, Self::LightTheme];

    pub fn value(self, session: &mut Session) -> &mut bool {
        let preferences = &mut session.preferences;
        match self {
            Self::Grid => &mut preferences.grid,
            Self::LinearBlending => &mut preferences.linear_blending,
            Self::LightTheme => &mut preferences.light_theme,
        }
    }
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Those with Shift come first, since a shortcut without it matches with it too.
pub const SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (COMMAND_SHIFT, Key::S, Command::SaveAs),
    (COMMAND_SHIFT, Key::Z, Command::Redo),
    (Modifiers::COMMAND, Key::N, Command::New),
    (Modifiers::COMMAND, Key::O, Command::Open),
    (Modifiers::COMMAND, Key::S, Command::Save),
    (Modifiers::COMMAND, Key::W, Command::Close),
    (Modifiers::COMMAND, Key::Q, Command::Quit),
    (Modifiers::COMMAND, Key::Z, Command::Undo),
    (Modifiers::COMMAND, Key::Y, Command::Redo),
    (Modifiers::COMMAND, Key::D, Command::Duplicate),
    (Modifiers::NONE, Key::F2, Command::Rename),
    (Modifiers::NONE, Key::Delete, Command::Delete),
    (Modifiers::NONE, Key::Space, Command::PlayPause),
    (Modifiers::NONE, Key::R, Command::Restart),
    (Modifiers::NONE, Key::Comma, Command::StepBack),
    (Modifiers::NONE, Key::Period, Command::StepForward),
    (Modifiers::NONE, Key::F, Command::Fit),
    (Modifiers::NONE, Key::Num1, Command::ActualSize),
];

impl Command {
    pub fn label(&self) -> String {
        let text = match self {
            Self::New => "New",
            Self::Open => "Open…",
            Self::OpenPath(path) => {
                return path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            }
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Close => "Close",
            Self::Quit => "Quit",
            Self::SwitchTo(_) => "Switch document",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Duplicate => "Duplicate",
            Self::Rename => "Rename",
            Self::Delete => "Delete",
            Self::Select(_) => "Select",
            Self::Add(Addition::Emitter) => "Add emitter",
            Self::Add(Addition::Parameter) => "Add parameter",
            Self::Add(Addition::Burst) => "Add burst",
            Self::Add(Addition::Shape(name)) => {
                return format!("Emit from {}", label(name).to_lowercase());
            }
            Self::Add(Addition::Modifier(name) | Addition::EmitterModifier(name)) => {
                return format!("Add {}", label(name).to_lowercase());
            }
            Self::AddTexture => "Add texture…",
            Self::PlayPause => "Play or pause",
            Self::Restart => "Restart",
            Self::StepBack => "Step back",
            Self::StepForward => "Step forward",
            Self::Fit => "Fit",
            Self::ActualSize => "Actual size",
            Self::Toggle(Switch::Grid) => "Grid",
            Self::Toggle(Switch::LinearBlending) => "Linear blending",
            Self::Toggle(Switch::LightTheme) => "Light theme",
            Self::TogglePanel(panel) => return panel.title(),
            Self::ResetLayout => "Reset layout",
        };
        text.to_owned()
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        let (modifiers, key, _) = SHORTCUTS.iter().find(|(.., command)| command == self)?;
        Some(KeyboardShortcut::new(*modifiers, *key))
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        let document = &session.tab().document;
        let selection = document.selection;
        match self {
            Self::Undo => document.undo_name().is_some(),
            Self::Redo => document.redo_name().is_some(),
            Self::Duplicate | Self::Delete => selection.place().is_some(),
            Self::Rename => selection.field(document.effect(), "name").is_some(),
            Self::Add(Addition::Burst | Addition::Shape(_) | Addition::Modifier(_)) => {
                selection.emitter().is_some()
            }
            _ => true,
        }
    }

    /// The commands whose keys were pressed in this frame. None fires while text is being typed.
    pub fn from_keys(context: &egui::Context) -> Vec<Self> {
        if context.text_edit_focused() {
            return Vec::new();
        }
        context.input_mut(|input| {
            let pressed =
                SHORTCUTS.iter().filter(|(modifiers, key, _)| input.consume_key(*modifiers, *key));
            pressed.map(|(.., command)| command.clone()).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shortcut_hides_a_later_one() {
        for (place, (modifiers, key, command)) in SHORTCUTS.iter().enumerate() {
            let hides = |earlier: &&(Modifiers, Key, Command)| {
                earlier.1 == *key && modifiers.matches_logically(earlier.0)
            };
            assert_eq!(SHORTCUTS[..place].iter().find(hides), None, "{command:?}");
        }
    }
}
