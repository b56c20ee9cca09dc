//! Everything that a menu, a shortcut or the palette can ask for.

use std::path::{Path, PathBuf};

use egui::{Key, KeyboardShortcut, Modifiers};

use super::layout::Panel;
use super::library;
use super::model::Address;
use super::model::edits::Addition;
use super::naming::label;
use super::panels::add_menu;
use super::pictures::PictureUse;
use super::session::Session;
use super::tab::TabId;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenPath(PathBuf),
    OpenBundled(&'static str),
    Save,
    SaveAs,
    Export,
    Close,
    Quit,
    SwitchTo(TabId),

    Undo,
    Redo,
    Copy,
    /// Asks the system for the clipboard's text.
    Paste,
    PasteText(String),
    Duplicate,
    Rename,
    Delete,
    /// Deletes one that need not be selected.
    Remove(Address),
    Select(Address),
    Add(Addition),
    ChoosePictures(PictureUse),
    AddPicture(PathBuf),
    RemoveUnusedTextures,

    PlayPause,
    Restart,
    StepBack,
    StepForward,

    Fit,
    ActualSize,
    Toggle(Switch),
    TogglePanel(Panel),
    PopOut(Panel),
    ResetLayout,
    Palette,
}

/// Something about the view that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Grid,
    Gizmos,
    Bounds,
    Overdraw,
    LinearBlending,
    LightTheme,
}

impl Switch {
    pub const ALL: [Self; 6] = [
        Self::Grid,
        Self::Gizmos,
        Self::Bounds,
        Self::Overdraw,
        Self::LinearBlending,
        Self::LightTheme,
    ];

    pub fn value(self, session: &mut Session) -> &mut bool {
        let preferences = &mut session.preferences;
        match self {
            Self::Grid => &mut preferences.grid,
            Self::Gizmos => &mut preferences.gizmos,
            Self::Bounds => &mut preferences.bounds,
            Self::Overdraw => &mut session.overdraw,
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
    (Modifiers::COMMAND, Key::E, Command::Export),
    (Modifiers::COMMAND, Key::W, Command::Close),
    (Modifiers::COMMAND, Key::Q, Command::Quit),
    (Modifiers::COMMAND, Key::Z, Command::Undo),
    (Modifiers::COMMAND, Key::Y, Command::Redo),
    (Modifiers::COMMAND, Key::D, Command::Duplicate),
    (Modifiers::COMMAND, Key::C, Command::Copy),
    (Modifiers::COMMAND, Key::V, Command::Paste),
    (Modifiers::COMMAND, Key::K, Command::Palette),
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
            Self::OpenBundled(name) => return label(name),
            Self::OpenPath(path) | Self::AddPicture(path) => {
                return path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            }
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Export => "Export…",
            Self::Close => "Close",
            Self::Quit => "Quit",
            Self::SwitchTo(_) => "Switch document",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Copy => "Copy",
            Self::Paste | Self::PasteText(_) => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Rename => "Rename",
            Self::Delete | Self::Remove(_) => "Delete",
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
            Self::ChoosePictures(PictureUse::Texture(_)) => "Add texture…",
            Self::ChoosePictures(PictureUse::Grid) => "Add flipbook from a grid…",
            Self::ChoosePictures(PictureUse::Frames) => "Add flipbook from several pictures…",
            Self::ChoosePictures(PictureUse::Replace(_)) => "Replace…",
            Self::ChoosePictures(PictureUse::Background) => "Background picture…",
            Self::RemoveUnusedTextures => "Remove unused textures",
            Self::PlayPause => "Play or pause",
            Self::Restart => "Restart",
            Self::StepBack => "Step back",
            Self::StepForward => "Step forward",
            Self::Fit => "Fit",
            Self::ActualSize => "Actual size",
            Self::Toggle(Switch::Grid) => "Grid",
            Self::Toggle(Switch::Gizmos) => "Gizmos",
            Self::Toggle(Switch::Bounds) => "Bounds",
            Self::Toggle(Switch::Overdraw) => "Overdraw",
            Self::Toggle(Switch::LinearBlending) => "Linear blending",
            Self::Toggle(Switch::LightTheme) => "Light theme",
            Self::TogglePanel(panel) => return panel.title(),
            Self::PopOut(panel) => return format!("Pop out {}", panel.title()),
            Self::Palette => "Search commands",
            Self::ResetLayout => "Reset layout",
        };
        text.to_owned()
    }

    /// Its label, with what a menu's heading would have said.
    pub fn full_label(&self) -> String {
        match self {
            Self::OpenPath(_) | Self::OpenBundled(_) => format!("Open {}", self.label()),
            Self::Toggle(_) => format!("Toggle {}", self.label().to_lowercase()),
            Self::TogglePanel(_) => format!("Show or hide {}", self.label()),
            _ => self.label(),
        }
    }

    /// All that the palette offers.
    pub fn all(session: &Session) -> Vec<Self> {
        let registry = session.loader.registry();
        let mut all: Vec<Self> =
            [Addition::Emitter, Addition::Burst, Addition::Parameter].map(Self::Add).into();
        for (.., command) in SHORTCUTS.iter().filter(|(.., command)| *command != Self::Palette) {
            if !all.contains(command) {
                all.push(command.clone());
            }
        }
        all.extend(
            add_menu::additions(registry).into_iter().map(|(_, addition)| Self::Add(addition)),
        );
        all.extend(
            registry
                .shapes()
                .iter()
                .map(|shape| Self::Add(Addition::Shape(shape.properties().schema().name))),
        );
        all.extend(
            [
                PictureUse::Texture(None),
                PictureUse::Grid,
                PictureUse::Frames,
                PictureUse::Background,
            ]
            .map(Self::ChoosePictures),
        );
        all.extend([Self::RemoveUnusedTextures, Self::ResetLayout]);
        all.extend(Switch::ALL.map(Self::Toggle));
        all.extend(
            Panel::ALL.map(Self::TogglePanel).into_iter().chain(Panel::ALL.map(Self::PopOut)),
        );
        all.extend(session.preferences.recent.iter().cloned().map(Self::OpenPath));
        all.extend(library::EFFECTS.iter().map(|(name, _)| Self::OpenBundled(name)));
        all
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        let (modifiers, key, _) = SHORTCUTS.iter().find(|(.., command)| command == self)?;
        Some(KeyboardShortcut::new(*modifiers, *key))
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        let document = &session.tab().document;
        let selection = document.selection;
        match self {
            Self::Export => session.stage.is_some(),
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

    /// What this frame's dropped files and keys ask for. While text is being typed, only
    /// Save counts, and it ends the typing.
    pub fn from_input(context: &egui::Context) -> Vec<Self> {
        let mut is_typing = context.text_edit_focused();
        if is_typing && context.input(|input| input.modifiers.command && input.key_pressed(Key::S))
        {
            context.memory_mut(egui::Memory::stop_text_input);
            is_typing = false;
        }
        context.input_mut(|input| {
            let mut commands: Vec<Self> =
                input.raw.dropped_files.iter().map(|file| Self::for_dropped(file.path())).collect();
            if is_typing {
                return commands;
            }
            // The system turns the keys for copying and pasting into events of their own.
            commands.extend(input.events.iter().filter_map(|event| match event {
                egui::Event::Copy => Some(Self::Copy),
                egui::Event::Paste(text) => Some(Self::PasteText(text.clone())),
                _ => None,
            }));
            let keyed = SHORTCUTS
                .iter()
                .filter(|(.., command)| !matches!(command, Self::Copy | Self::Paste));
            commands.extend(
                keyed
                    .filter(|(modifiers, key, _)| input.consume_key(*modifiers, *key))
                    .map(|(.., command)| command.clone()),
            );
            commands
        })
    }

    fn for_dropped(path: &Path) -> Self {
        let is_picture = peffect_import::pictures::is_picture(path);
        if is_picture { Self::AddPicture(path.to_owned()) } else { Self::OpenPath(path.to_owned()) }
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
