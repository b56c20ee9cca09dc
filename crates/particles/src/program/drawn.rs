//! What an emitter draws: sprites, ribbons or both.

use std::sync::Arc;

use super::{Look, UnderlayKind};
use crate::{Effect, Emitter, Material};

#[derive(Clone)]
pub(crate) struct Drawn {
    /// Unless a form or a trail has taken their place, or they lie flat.
    pub sprites: Option<Look>,
    /// From back to front.
    pub ribbons: Vec<RibbonProgram>,
    /// Whether any of them is shaded.
    pub has_shades: bool,
    /// Each frame's height over its width. If they all have one shape, there is only one.
    pub frame_aspects: Arc<[f32]>,
    pub has_square_frames: bool,
    /// Each frame's width over the first's.
    pub frame_widths: Arc<[f32]>,
}

#[derive(Clone)]
pub(crate) struct RibbonProgram {
    pub source: RibbonSource,
    pub look: Look,
    pub lingers: bool,
    /// About how many points one particle has in them, and at least 1.
    pub points: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RibbonSource {
    /// The one at this place.
    Modifier(usize),
    /// A turned picture that is squashed is no rectangle, so it cannot be a sprite.
    FlatSprites,
}

impl Drawn {
    /// The emitter has no disabled modifiers.
    pub fn new(effect: &Effect, emitter: &Emitter, is_squashed: bool) -> Self {
        let modifiers = emitter.modifiers.iter().enumerate();
        let (forms, mut looks): (Vec<_>, Vec<_>) = modifiers
            .filter_map(|(place, part)| Some((place, part.body.ribbon_look()?)))
            .partition(|(_, look)| look.is_form());
        let has_form = !forms.is_empty();
        // A form stands for the sprite, and so is in front of trails. Sorting would add to the browser's download.
        looks.extend(forms);
        let keeps_sprite = looks.iter().all(|(_, look)| look.keeps_sprite);
        let mut ribbons: Vec<_> = looks
            .iter()
            .map(|&(place, look)| RibbonProgram {
                source: RibbonSource::Modifier(place),
                look: Look::of_ribbons(effect, emitter, look),
                lingers: look.lingers_for > 0.0,
                points: (emitter.modifiers[place].body.work().ribbon_points as usize)
                    .clamp(1, 1 << 12),
            })
            .collect();

        if emitter.modifiers.iter().any(|part| part.body.lifts()) {
            // A trail does not remember where the ground was.
            for (ribbons, _) in
                ribbons.iter_mut().zip(&looks).filter(|(_, (_, look))| !look.is_form())
            {
                ribbons.look.underlays.retain(|underlay| underlay.kind != UnderlayKind::Shadow);
            }
        }

        let is_flat = is_squashed && !emitter.upright;
        let mut sprites = keeps_sprite.then(|| Look::of_sprites(effect, emitter, is_flat));
        if is_flat {
            ribbons.extend(sprites.take().map(|look| RibbonProgram {
                source: RibbonSource::FlatSprites,
                look,
                lingers: false,
                points: 2,
            }));
        }

        let material = Material::of(effect, &emitter.texture, emitter.blend);
        let first_width = material.frame_sizes().next().map_or(1.0, |[width, _]| width);
        // A form's picture runs along it, and says nothing of its proportions.
        let aspect = |[width, height]: [f32; 2]| if has_form { 1.0 } else { height / width };
        let mut aspects: Vec<f32> = material.frame_sizes().map(aspect).collect();
        if aspects.iter().all(|aspect| *aspect == aspects[0]) {
            aspects.truncate(1);
        }
        let mut drawn = Self {
            sprites,
            ribbons,
            has_shades: false,
            has_square_frames: aspects == [1.0],
            frame_aspects: aspects.into(),
            frame_widths: material.frame_sizes().map(|[width, _]| width / first_width).collect(),
        };
        drawn.refresh(emitter);
        drawn
    }

    /// Catches up with a change of the emitter's properties, and allocates nothing.
    pub fn refresh(&mut self, emitter: &Emitter) {
        let plan = emitter.material_plan();
        self.has_shades = false;
        for look in self.ribbons.iter_mut().map(|ribbon| &mut ribbon.look).chain(&mut self.sprites)
        {
            look.refresh(&plan);
            self.has_shades |= look.is_shaded;
        }
    }
}
