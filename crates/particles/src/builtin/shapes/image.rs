use std::sync::Arc;

use glam::Vec2;

use crate::hooks::{Births, Reach, Work};
use crate::{Effect, Image, Properties, Shape, TextureName};

/// Particles start on the opaque pixels of a picture. Outward is away from its centre.
#[derive(Clone, Debug, Properties)]
#[properties(name = "image", category = "Shapes")]
#[non_exhaustive]
pub struct ImageShape {
    /// The picture. Without one it is a soft dot.
    #[property]
    pub texture: TextureName,
    /// How wide it is. Unset, as wide as its pixels.
    #[property(unit = "px", limits = 0.0..=1e6, slider = 0.0..=2000.0)]
    pub width: Option<f32>,
    /// The least alpha that counts as opaque.
    #[property(default = 0.5, limits = 0.0..=1.0)]
    pub threshold: f32,
    /// Gives each particle its pixel's colour.
    #[property]
    pub take_color: bool,
    /// Takes the pixels of a burst in turn, each at its centre, in place of at random.
    #[property]
    pub even: bool,
}

/// A picture and which of its pixels are opaque. A large one is sampled more coarsely.
#[derive(Clone, Default)]
pub struct OpaquePixels {
    image: Option<Arc<Image>>,
    pixels: Arc<[[u16; 2]]>,
    stride: usize,
}

const MOST_A_SIDE: usize = 1024;

impl ImageShape {
    fn image(&self, effect: &Effect) -> Arc<Image> {
        let texture = self.texture.get().and_then(|name| effect.texture(name));
        texture.map_or_else(Image::soft_dot, |texture| Arc::clone(&texture.image))
    }
}

impl Shape for ImageShape {
    type Prepared = OpaquePixels;

    fn reach(&self, prepared: &OpaquePixels, reach: &mut Reach) {
        let Some(image) = &prepared.image else { return };
        let size = Vec2::from(image.size().map(|side| side as f32));
        reach.displace(size.length() / 2.0 * self.width.map_or(1.0, |width| width / size.x));
    }

    fn prepare(&self, effect: &Effect) -> OpaquePixels {
        let image = self.image(effect);
        let [width, height] = image.size().map(|side| side as usize);
        let stride = width.max(height).div_ceil(MOST_A_SIDE);
        let least = (self.threshold * 255.0).max(1.0);
        let all = (0..height)
            .step_by(stride)
            .flat_map(|y| (0..width).step_by(stride).map(move |x| [x, y]));
        let opaque =
            all.filter(|[x, y]| f32::from(image.premultiplied()[y * width + x][3]) >= least);
        let pixels = opaque.map(|pixel| pixel.map(|part| part as u16)).collect();
        OpaquePixels { image: Some(image), pixels, stride }
    }

    fn work(&self, effect: &Effect) -> Work {
        let [width, height] =
            self.image(effect).size().map(|side| side.min(MOST_A_SIDE as u32) as f32);
        let pixels = width * height;
        Work::for_each_particle(35.0)
            .with_preparation(4.0 * pixels, pixels * size_of::<[u16; 2]>() as f32)
    }

    fn colors(&self) -> bool {
        self.take_color
    }

    fn goes_by_seeds_alone(&self) -> bool {
        true
    }

    fn place(
        &self,
        OpaquePixels { image, pixels, stride }: &OpaquePixels,
        births: &mut Births<'_>,
    ) {
        let Some(image) = image else { return };
        let size = Vec2::from(image.size().map(|side| side as f32));
        let shares = births.shares(self.even);
        let scale = self.width.map_or(1.0, |width| width / size.x);
        let within = ["x", "y"]
            .map(|name| births.random(name, if self.even { 0.5..=0.5 } else { 0.0..=1.0 }));
        // So that an even burst of as many particles as pixels takes each one once.
        let nudge = if self.even { 0.25 } else { 0.0 };
        for index in 0..births.count {
            let chosen = (shares.get(index)[0] * pixels.len() as f32 + nudge) as usize;
            let Some(&[x, y]) = pixels.get(chosen).or(pixels.last()) else {
                births.position.set(index, Vec2::ZERO);
                births.outward.set(index, Vec2::NEG_Y);
                continue;
            };
            let inside = Vec2::from(within.map(|random| random.get(index))) * *stride as f32;
            let offset = Vec2::new(x.into(), y.into()) + inside - size / 2.0;
            births.position.set(index, offset * scale);
            births.outward.set(index, offset.normalize_or(Vec2::NEG_Y));
            if self.take_color
                && let Some(channels) = &mut births.color
            {
                let pixel =
                    image.premultiplied()[usize::from(y) * size.x as usize + usize::from(x)];
                for (channel, value) in channels.iter_mut().zip(pixel) {
                    channel[index] *= f32::from(value) / f32::from(pixel[3]);
                }
            }
        }
        births.pad_with_the_first();
    }
}
