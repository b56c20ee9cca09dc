//! macroquad and wgpu draw the same picture. It needs `xvfb-run`, which `scripts/test` installs.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;

use macroquad::prelude::{
    Camera2D, Conf, clear_background, get_screen_data, next_frame, set_camera, set_default_camera,
    vec2,
};
use particles::{Blend, Color, DrawData, Effect, Instance, Units};
use peffect_render_macroquad::Renderer;
use peffect_render_wgpu::{Camera, Gpu, Offscreen, Shading};

const SIDE: u32 = 400;
const BACKGROUND: [u8; 4] = [60, 90, 120, 255];

fn main() -> ExitCode {
    let has_argument = |wanted: &str| std::env::args().any(|argument| argument == wanted);
    if has_argument("--on-screen") {
        let side = SIDE as i32;
        let conf =
            Conf { window_width: side, window_height: side, sample_count: 0, ..Conf::default() };
        // wgpu goes first, since it cannot look for adapters while the window's context is current.
        macroquad::Window::from_config(conf, compare(draw_with_wgpu()));
    } else if cfg!(target_os = "linux") && !has_argument("--list") {
        let program = std::env::current_exe().expect("the test's own path");
        let status = Command::new("xvfb-run").arg("-a").arg(program).arg("--on-screen").status();
        assert!(status.expect("xvfb-run is installed").success());
    }
    ExitCode::SUCCESS
}

/// Between them they have flipbooks, trails, erosion, hard pixels and thousands of sprites.
fn scenes() -> Vec<(String, Effect, f32)> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../effects");
    let load =
        |name: &str| Effect::load(library.join(name).with_extension("peffect")).expect("it loads");
    let bundled = [
        ("campfire", 2.0),
        ("slash", 0.2),
        ("dissolving-logo", 1.5),
        ("pixel-blast", 0.3),
        ("galaxy", 1.0),
    ];
    let mut scenes = Vec::from(bundled.map(|(name, time)| (name.to_owned(), load(name), time)));
    for blend in [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen] {
        let comets = r##"<effect version="1">
              <emitter rate="60" life="2" speed="60..120" size="30" color="#ff6020..#40c0ffa0">
                <gravity acceleration="0 60"/><trail length="0.6"/><erosion/>
              </emitter>
            </effect>"##;
        let mut effect = Effect::from_bytes(comets).expect("it reads");
        effect.emitters[0].blend = blend;
        scenes.push((format!("{blend:?} trails"), effect, 1.5));
    }
    scenes
}

struct Scene {
    name: String,
    data: DrawData,
    expected: Vec<[u8; 4]>,
}

fn draw_with_wgpu() -> Vec<Scene> {
    let gpu = Gpu::headless().expect("an adapter");
    let mut target = Offscreen::new(&gpu, [SIDE; 2], Shading::Gamma).expect("a small target");
    let draw = |(name, effect, time): (String, Effect, f32)| {
        let (mut instance, mut data) = (Instance::new(Arc::new(effect), 7), DrawData::new());
        instance.teleport([SIDE as f32 / 2.0; 2]);
        instance.seek(time);
        instance.draw(&mut data);
        target.render(&data, Camera::pixels([SIDE as f32; 2]), Color::from_bytes(BACKGROUND));
        Scene { name, data, expected: target.read().expect("a working device") }
    };
    scenes().into_iter().map(draw).collect()
}

/// Every other scene is seen by a camera in metres with y up.
async fn compare(scenes: Vec<Scene>) {
    const METRE: f32 = 50.0;
    let new = || Renderer::new().expect("the shaders compile");
    let mut renderers = [new(), new().with_units(Units::y_up(METRE))];
    for (number, Scene { name, data, expected }) in scenes.into_iter().enumerate() {
        let half = SIDE as f32 / METRE / 2.0;
        let metres = Camera2D {
            target: vec2(half, -half),
            zoom: vec2(1.0, -1.0) / half,
            ..Camera2D::default()
        };
        if number % 2 == 0 {
            set_default_camera();
        } else {
            set_camera(&metres);
        }
        clear_background(BACKGROUND.into());
        renderers[number % 2].draw(&data);
        // OpenGL gives the bottom row first.
        let screen = get_screen_data();
        let drawn: Vec<[u8; 4]> =
            screen.get_image_data().rchunks(SIDE as usize).flatten().copied().collect();

        let (ink, error) = (
            differences(&expected, &vec![BACKGROUND; expected.len()]),
            differences(&expected, &drawn),
        );
        let [inked, wrong] =
            [&ink, &error].map(|all| all.iter().filter(|&&difference| difference > 8).count());
        let worst = error.iter().max().unwrap_or(&0);
        println!(
            "{name}: {inked} pixels are drawn, and {wrong} differ by more than 8; the most is {worst}"
        );
        assert!(
            drawn.len() == expected.len() && inked > 1000 && wrong * 200 < inked,
            "{name} differs"
        );
        next_frame().await;
    }
}

/// For each pixel, the largest among red, green and blue.
fn differences(first: &[[u8; 4]], second: &[[u8; 4]]) -> Vec<u8> {
    let largest = |(a, b): (&[u8; 4], &[u8; 4])| {
        (0..3).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
    };
    first.iter().zip(second).map(largest).collect()
}
