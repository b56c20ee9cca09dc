//! Brings picture files into the present document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use particles::{Diagnostic, Texture};

use super::model::{Address, Field, edits};
use super::session::Session;
use super::settings::Background;
use super::watch::Seen;
use super::widgets::notify;
use peffect_import::pictures;

/// What pictures are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureUse {
    /// A texture each, and the property that is to name it.
    Texture(Option<Field>),
    /// A flipbook that is already a grid.
    Grid,
    /// One flipbook, with a frame from each.
    Frames,
    /// New pixels for the texture at this place.
    Replace(usize),
    Background,
}

impl Session {
    pub fn use_pictures(&mut self, purpose: PictureUse, paths: &[PathBuf]) {
        let outcome = if purpose == PictureUse::Frames && !paths.is_empty() {
            pictures::load_flipbook(paths).map(|texture| self.add_texture(texture, None))
        } else {
            paths.iter().try_for_each(|path| self.use_picture(purpose, path))
        };
        if let Err(error) = outcome {
            self.report("The picture cannot be opened", &[error]);
        }
    }

    fn use_picture(&mut self, purpose: PictureUse, path: &Path) -> Result<(), Diagnostic> {
        let (seen, texture) = (Seen::now(path), pictures::load_texture(path)?);
        let image = Arc::clone(&texture.image);
        match purpose {
            PictureUse::Background => {
                self.preferences.background = Background::Picture(path.to_owned());
                return Ok(());
            }
            PictureUse::Texture(user) => self.add_texture(texture, user),
            PictureUse::Grid | PictureUse::Frames => {
                let [columns, rows] = guess_grid(texture.image.size());
                self.add_texture(texture.with_columns(columns).with_rows(rows), None);
                notify(&self.context, "Check its columns and rows under Properties.");
            }
            PictureUse::Replace(index) => {
                self.tab_mut().document.edit_and_select("Replace texture", |effect| {
                    effect.textures.get_mut(index)?.image = texture.image;
                    Some(Address::Texture(index))
                });
            }
        }
        // An equal picture that was already there has been kept in its place.
        let tab = self.tab_mut();
        let kept = tab.document.effect().textures.iter().find(|texture| texture.image == image);
        let kept = kept.map(|texture| Arc::downgrade(&texture.image));
        tab.sources.retain(|(_, other)| kept.as_ref().is_none_or(|kept| !other.ptr_eq(kept)));
        tab.sources.extend(kept.map(|image| (seen, image)));
        Ok(())
    }

    pub fn add_texture(&mut self, texture: Texture, user: Option<Field>) {
        self.tab_mut()
            .document
            .edit_and_select("Add texture", |effect| edits::use_texture(effect, texture, user));
    }

    /// Takes new pixels for every texture that was read from a file that has changed.
    pub fn reload_pictures(&mut self, old: &Seen, new: &Seen) {
        let mut notice = None;
        for tab in self.tabs_mut() {
            for (seen, source) in tab.sources.iter_mut().filter(|(seen, _)| seen == old) {
                seen.clone_from(new);
                let Some(stale) = source.upgrade().filter(|_| new.exists()) else { continue };
                match pictures::load_texture(&new.path) {
                    Ok(fresh) if fresh.image != stale => {
                        tab.document.edit_and_select("Reload texture", |effect| {
                            let users = effect
                                .textures
                                .iter_mut()
                                .filter(|texture| Arc::ptr_eq(&texture.image, &stale));
                            users.for_each(|texture| texture.image = Arc::clone(&fresh.image));
                            None
                        });
                        *source = Arc::downgrade(&fresh.image);
                        notice = Some(format!("Reloaded {}", new.path.display()));
                    }
                    Ok(_) => {}
                    Err(error) => notice = Some(error.to_string()),
                }
            }
        }
        if let Some(notice) = notice {
            notify(&self.context, notice);
        }
    }
}

/// Square frames if the picture is a strip of them, and else the commonest grid.
fn guess_grid([width, height]: [u32; 2]) -> [u32; 2] {
    let side = width.min(height);
    let is_strip = width != height && width.max(height).is_multiple_of(side);
    if is_strip { [width / side, height / side].map(|count| count.min(1024)) } else { [4, 4] }
}
