//! What the renderer draws, against the blending equations. These need an adapter: a software one will do.

use std::sync::{Arc, LazyLock};

use particles::{Blend, Burst, Color, DrawData, Effect, Emitter, Image, Instance, Texture};
use peffect_render_wgpu::{Camera, Gpu, Offscreen, Shading};

const SIDE: usize = 32;
const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::headless().expect("the render tests need an adapter"));

fn image(width: u32, pixels: &[[u8; 4]]) -> Arc<Image> {
    Arc::new(
        Image::from_rgba(width, pixels.len() as u32 / width, pixels.as_flattened())
            .expect("whole rows"),
    )
}

/// One particle that fills the picture.
fn emitter() -> Emitter {
    Emitter::default().with_size(SIDE as f32).with_burst(Burst::of(1)).with_texture("t")
}

fn draw_effect(effect: Effect, background: Color, shading: Shading) -> Vec<[u8; 4]> {
    let (mut instance, mut data) = (Instance::new(effect, 0), DrawData::new());
    instance.play();
    instance.draw(&mut data);
    let mut target = Offscreen::new(&GPU, [SIDE as u32; 2], shading).expect("a small target");
    target.render(&data, Camera::rectangle([SIDE as f32 / -2.0; 2], [SIDE as f32; 2]), background);
    target.read().expect("a working device")
}

fn draw(emitter: Emitter, image: Arc<Image>, background: Color) -> Vec<[u8; 4]> {
    let effect = Effect::default().with_emitter(emitter).with_texture(Texture::new("t", image));
    draw_effect(effect, background, Shading::Gamma)
}

#[track_caller]
fn assert_close(pixel: [u8; 4], expected: Color) {
    let close =
        pixel.iter().zip(expected.to_bytes()).all(|(got, wanted)| got.abs_diff(wanted) <= 1);
    assert!(close, "{pixel:?} is not {:?}", expected.to_bytes());
}

#[test]
fn each_blend_mode_follows_its_equation() {
    let (source, behind, alpha) = ([0.8, 0.4, 0.2], [0.2, 0.4, 0.6], 0.6);
    for blend in BLENDS {
        let [r, g, b] = [0, 1, 2].map(|channel| {
            let (s, d): (f32, f32) = (source[channel], behind[channel]);
            let full = match blend {
                Blend::Add => d + s,
                Blend::Multiply => d * s,
                Blend::Screen => 1.0 - (1.0 - d) * (1.0 - s),
                _ => s,
            };
            d + (full - d) * alpha
        });
        let emitter = emitter().with_blend(blend).with_color(Color::new(0.8, 0.4, 0.2, alpha));
        let picture = draw(emitter, Arc::default(), Color::new(0.2, 0.4, 0.6, 1.0));
        assert_close(picture[0], Color::new(r, g, b, 1.0));
    }
}

#[test]
fn only_normal_blending_changes_the_targets_alpha() {
    for blend in BLENDS {
        let picture =
            draw(emitter().with_blend(blend).with_opacity(0.6), Arc::default(), [0.0; 4].into());
        assert_eq!(picture[0][3], if blend == Blend::Normal { 153 } else { 0 });
    }
}

#[test]
fn opacity_zero_changes_nothing_in_any_blend_mode() {
    for blend in BLENDS {
        let picture = draw(
            emitter().with_blend(blend).with_opacity(0.0),
            Image::soft_dot(),
            Color::from_bytes([9, 99, 199, 255]),
        );
        assert!(picture.iter().all(|&pixel| pixel == [9, 99, 199, 255]), "{blend:?}");
    }
}

#[test]
fn a_soft_white_sprite_over_white_has_no_dark_fringe() {
    // Transparent pixels are black, as many programs save them.
    let checker: Vec<[u8; 4]> = (0..63 * 63).map(|index| [255 * (index % 2) as u8; 4]).collect();
    for size in [5.0, 23.0, 200.0] {
        let picture =
            draw(emitter().with_size(size).with_rotation(20.0), image(63, &checker), Color::WHITE);
        assert!(picture.as_flattened().iter().all(|&channel| channel >= 254), "{size}");
    }
}

#[test]
fn the_picture_is_upright_and_turns_clockwise() {
    let [red, green, blue, white] =
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    let corners = |rotation: f32| {
        let picture = draw(
            emitter().with_rotation(rotation),
            image(2, &[red, green, blue, white]),
            Color::WHITE,
        );
        [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1].map(|index| picture[index])
    };
    assert_eq!(corners(0.0), [red, green, blue, white]);
    assert_eq!(corners(90.0 + 3600.0), [blue, red, white, green]);
}

#[test]
fn linear_shading_blends_light() {
    let effect = Effect::default()
        .with_emitter(emitter().with_opacity(0.4))
        .with_texture(Texture::new("t", Image::default()));
    let encoded = 1.055 * 0.4_f32.powf(1.0 / 2.4) - 0.055;
    let picture = draw_effect(effect, Color::new(0.0, 0.0, 0.0, 1.0), Shading::Linear);
    assert_close(picture[0], Color::new(encoded, encoded, encoded, 1.0));
}

#[test]
fn a_target_that_the_device_cannot_make_is_an_error() {
    assert!(Offscreen::new(&GPU, [0, 9], Shading::Gamma).is_err());
    assert!(Offscreen::new(&GPU, [1 << 20, 9], Shading::Gamma).is_err());
}
