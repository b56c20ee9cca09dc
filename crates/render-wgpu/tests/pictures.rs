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

const BLACK: Color = Color::new(0.0, 0.0, 0.0, 1.0);

fn draw_xml(emitter: &str, texture: Texture) -> Vec<[u8; 4]> {
    let xml = format!(r#"<effect version="1">{emitter}</effect>"#);
    let effect =
        particles::Loader::default().read(xml.as_bytes()).expect("the test's file reads").effect;
    draw_effect(effect.with_texture(texture), BLACK, Shading::Gamma)
}

#[test]
fn nearest_filtering_keeps_pixels_hard_and_a_frame_never_shows_its_neighbour() {
    let stripes = Texture::new("t", image(2, &[[255; 4], [0, 0, 0, 255]]));
    let emitter = r#"<emitter size="32" height="32" texture="t"><burst count="1"/></emitter>"#;
    let row = |texture: Texture| -> Vec<u8> {
        draw_xml(emitter, texture)[..SIDE].iter().map(|pixel| pixel[0]).collect()
    };
    assert_eq!(
        row(stripes.clone().with_filter(particles::Filter::Nearest)),
        [[255; 16], [0; 16]].concat()
    );
    assert!((110..146).contains(&row(stripes.clone())[15]));
    assert_eq!(row(stripes.with_columns(2)), [255; SIDE]);
}

#[test]
fn erosion_follows_its_formula() {
    let ramp: Vec<[u8; 4]> = (0..SIDE as u8).map(|x| [255, 255, 255, x * 8]).collect();
    for (threshold, softness) in [(0.0_f32, 0.2_f32), (0.4, 0.2), (0.6, 0.0), (1.0, 0.6)] {
        let erosion = format!(r#"<erosion curve="{threshold}" softness="{softness}"/>"#);
        let emitter = format!(
            r#"<emitter size="32" height="32" texture="t"><burst count="1"/>{erosion}</emitter>"#
        );
        for (pixel, [.., alpha]) in
            draw_xml(&emitter, Texture::new("t", image(SIDE as u32, &ramp))).iter().zip(&ramp)
        {
            let alpha = f32::from(*alpha) / 255.0;
            let left = ((alpha - threshold * (1.0 + softness) + softness)
                / softness.max(1.0 / 255.0))
            .clamp(0.0, 1.0);
            assert_close(*pixel, Color::new(alpha * left, alpha * left, alpha * left, 1.0));
        }
    }
}

#[test]
fn a_tiled_trail_repeats_its_picture() {
    let stripes = Texture::new("t", image(2, &[[255; 4], [255, 0, 0, 255]]))
        .with_filter(particles::Filter::Nearest);
    let trail =
        r#"<trail length="1" width="8" taper="0 1" gradient="0 #fff" texture="t" tile="16"/>"#;
    let xml = format!(
        r#"<effect version="1" prewarm="1"><emitter position="-16 0" life="9" speed="32" angle="0" size="0"><burst count="1"/>{trail}</emitter></effect>"#
    );
    let effect =
        particles::Loader::default().read(xml.as_bytes()).unwrap().effect.with_texture(stripes);
    let picture = draw_effect(effect, BLACK, Shading::Gamma);
    assert_eq!([4, 12, 20, 28].map(|x| picture[14 * SIDE + x][1]), [255, 0, 255, 0]);
    assert_eq!(picture[10 * SIDE + 4], [0, 0, 0, 255]);
}

#[test]
fn the_file_alone_in_an_empty_folder_renders_the_same() {
    let effect = Effect::default()
        .with_emitter(emitter())
        .with_texture(Texture::new("t", image(2, &[[9, 200, 30, 77], [255; 4]])));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.peffect"), effect.to_xml()).unwrap();
    let loaded =
        Effect::from_bytes(std::fs::read(folder.path().join("a.peffect")).unwrap()).unwrap();
    let picture = draw_effect(loaded, BLACK, Shading::Gamma);
    assert!(
        picture == draw_effect(effect, BLACK, Shading::Gamma)
            && picture[SIDE * SIDE / 2] != [0, 0, 0, 255]
    );
}
