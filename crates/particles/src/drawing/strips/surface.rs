//! What a place on a strip takes from its particle, besides its colour.

use crate::drawing::packing::shade_randomness;
use crate::drawing::shading::Shade;
use crate::hooks::Appearance;

#[derive(Clone, Copy, Default)]
pub(crate) struct Surface {
    pub shade: Shade,
    pub erosion: [u8; 2],
    /// For its shadow: its trigger's scale, and how far above the ground it is drawn.
    pub scale: f32,
    pub elevation: f32,
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Surface {
    /// `frame_count` is that of the strip's own picture.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn of(appearance: &Appearance<'_>, index: usize, frame_count: usize) -> Self {
        let frame = |column: &[f32]| (column[index] as u16).min(frame_count as u16 - 1);
        let mut shade = Shade {
            age: appearance.age[index],
            brightness: 1.0,
            frames: [frame(appearance.frame); 2],
            ..Shade::default()
        };
        if let Some(shades) = &appearance.shades {
            shade.brightness = shades.brightness[index].clamp(0.0, Shade::BRIGHTEST);
            shade.frames[1] = frame(shades.next_frame);
            shade.random = (shade_randomness(appearance).get(index) as u16).to_le_bytes();
            shade.additive = byte(shades.additive[index]);
            shade.fade = byte(shades.fade[index]);
        }
        let context = appearance.context;
        Self {
            shade,
            erosion: appearance
                .softness
                .map_or([0; 2], |softness| [appearance.erosion[index], softness].map(byte)),
            scale: context.inputs.to_world.get(context.triggers[index]).scale,
            elevation: appearance.elevation.map_or(0.0, |elevation| elevation[index]),
        }
    }

    /// `share` of the way to `other`.
    pub(super) fn toward(mut self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let mix_bytes = |from: u8, to: u8| (mix(from.into(), to.into()) + 0.5) as u8;

        self.shade.brightness = mix(self.shade.brightness, other.shade.brightness);
        self.shade.additive = mix_bytes(self.shade.additive, other.shade.additive);
        self.erosion[0] = mix_bytes(self.erosion[0], other.erosion[0]);
        self.elevation = mix(self.elevation, other.elevation);
        self
    }
}
