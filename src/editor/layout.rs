//! Where the panels are: docked, floating, or in windows of their own.

use egui::{Id, Ui};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Surface, TabViewer};
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{panels, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    Outline,
    Viewport,
    Properties,
}

impl Panel {
    pub const ALL: [Self; 3] = [Self::Outline, Self::Viewport, Self::Properties];

    pub fn title(self) -> String {
        format!("{self:?}")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    dock: DockState<Panel>,
}

impl Default for Layout {
    fn default() -> Self {
        let mut dock = DockState::new(vec![Panel::Viewport]);
        let tree = dock.main_surface_mut();
        let [rest, _] = tree.split_right(NodeIndex::root(), 0.745, vec![Panel::Properties]);
        tree.split_left(rest, 0.24, vec![Panel::Outline]);
        Self { dock }
    }
}

impl Layout {
    /// Whether a layout from a file can be drawn. The dock trusts its own indices.
    pub fn is_sound(&self) -> bool {
        let is_whole = |tree: &egui_dock::Tree<Panel>| {
            let nodes: Vec<&Node<Panel>> = tree.iter().collect();
            let is_there = |index: usize| nodes.get(index).is_some_and(|node| !node.is_empty());
            nodes.iter().enumerate().all(|(index, node)| match node {
                Node::Empty => true,
                Node::Leaf(leaf) => leaf.active.0 < leaf.tabs.len().max(1),
                Node::Vertical(split) | Node::Horizontal(split) => {
                    (0.0..=1.0).contains(&split.fraction)
                        && is_there(2 * index + 1)
                        && is_there(2 * index + 2)
                }
            })
        };
        let count =
            |panel: Panel| self.dock.iter_all_tabs().filter(|(_, tab)| **tab == panel).count();
        matches!(self.dock.iter_surfaces().next(), Some(Surface::Main(_)))
            && self.dock.iter_surfaces().filter_map(Surface::node_tree).all(is_whole)
            && Panel::ALL.into_iter().all(|panel| count(panel) <= 1)
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.dock.find_tab(&panel).is_some()
    }

    /// Brings a panel to the front, opening it if need be.
    pub fn reveal(&mut self, panel: Panel) {
        if !self.is_open(panel) {
            self.dock_again(panel);
        }
        if let Some(path) = self.dock.find_tab(&panel) {
            _ = self.dock.set_active_tab(path);
        }
    }

    pub fn close(&mut self, panel: Panel) {
        if let Some(path) = self.dock.find_tab(&panel) {
            self.dock.remove_tab(path);
        }
    }

    /// On the side of the window where it is at first.
    fn dock_again(&mut self, panel: Panel) {
        let tree = self.dock.main_surface_mut();
        if tree.num_tabs() == 0 {
            return tree.push_to_first_leaf(panel);
        }
        match panel {
            Panel::Outline => tree.split_left(NodeIndex::root(), 0.18, vec![panel]),
            Panel::Properties => tree.split_right(NodeIndex::root(), 0.745, vec![panel]),
            Panel::Viewport => tree.split_above(NodeIndex::root(), 0.6, vec![panel]),
        };
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        DockArea::new(&mut self.dock)
            .style(theme::dock_style(ui))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Panels(session));
    }
}

struct Panels<'a>(&'a mut Session);

impl TabViewer for Panels<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> Id {
        Id::unique(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> egui::WidgetText {
        egui::RichText::new(panel.title()).font(theme::bold()).into()
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        panels::show(ui, *panel, self.0);
    }

    fn scroll_bars(&self, _: &Panel) -> [bool; 2] {
        [false; 2]
    }
}
