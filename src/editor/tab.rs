//! One open effect: its document, and all about it that is not saved.

use std::collections::HashSet;
use std::sync::{Arc, Weak};

use particles::{Diagnostic, Effect, EmitterId, Limits};

use super::model::{Address, Document, Field};
use super::preview::Preview;
use super::viewport::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);

pub struct Tab {
    pub id: TabId,
    pub document: Document,
    pub preview: Preview,
    pub view: View,
    pub muted: HashSet<EmitterId>,
    pub soloed: HashSet<EmitterId>,
    /// The emitters whose modifiers the outline shows.
    pub expanded: HashSet<EmitterId>,
    pub renaming: Option<Address>,
    /// The point that the next click in the viewport sets.
    pub picking: Option<Field>,
    /// What reading the file found, and checking the effect would not.
    pub file_warnings: Vec<Diagnostic>,
    problems: Vec<Diagnostic>,
    checked: Weak<Effect>,
}

impl Tab {
    pub fn new(id: TabId, document: Document, most_particles: usize) -> Self {
        let mut tab = Self {
            id,
            preview: Preview::new(document.effect(), most_particles),
            document,
            view: View::default(),
            muted: HashSet::new(),
            soloed: HashSet::new(),
            expanded: HashSet::new(),
            renaming: None,
            picking: None,
            file_warnings: Vec::new(),
            problems: Vec::new(),
            checked: Weak::new(),
        };
        tab.reveal_selection();
        tab
    }

    /// A handle on the effect as it is now, which stays valid while the document is edited.
    pub fn effect(&self) -> Arc<Effect> {
        Arc::clone(self.document.effect())
    }

    pub fn reveal_selection(&mut self) {
        let emitters = &self.document.effect().emitters;
        self.expanded
            .extend(self.document.selection.emitter().and_then(|index| emitters.get(index)?.id));
    }

    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().chain(&self.file_warnings)
    }

    /// Brings the preview and the problems up to date with the document.
    pub fn update(&mut self, seconds: f32) {
        let effect = self.effect();
        if self.checked.as_ptr() != Arc::as_ptr(&effect) {
            self.problems = effect.validate(&Limits::HIGHEST);
            self.checked = Arc::downgrade(&effect);
            self.soloed.retain(|id| effect.emitters.iter().any(|emitter| emitter.id == Some(*id)));
        }
        self.preview.update(&effect, seconds);
        for id in effect.emitters.iter().filter_map(|emitter| emitter.id) {
            let is_visible = self.is_visible(id);
            self.preview.instance.set_emitter_visible(id, is_visible);
        }
    }

    pub fn is_visible(&self, id: EmitterId) -> bool {
        if self.soloed.is_empty() { !self.muted.contains(&id) } else { self.soloed.contains(&id) }
    }
}
