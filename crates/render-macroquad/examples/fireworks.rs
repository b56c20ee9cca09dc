//! Effects in macroquad: `cargo run --release -p peffect-render-macroquad --example fireworks`.
//! Click for an explosion. Another effect's file, as the argument, takes the fireworks' place.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::prelude::*;
use particles::{Effect, Pointer, System};
use peffect_render_macroquad::Renderer;

#[macroquad::main("Peffect in macroquad")]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play() -> Result<(), Box<dyn Error>> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../effects");
    let shown = std::env::args_os().nth(1).map_or(library.join("fireworks.peffect"), PathBuf::from);
    let shown = Arc::new(Effect::load(shown)?);
    let explosion = Arc::new(Effect::load(library.join("explosion.peffect"))?);

    let (mut system, mut renderer) = (System::new(), Renderer::new()?);
    system.play(&shown, [screen_width() / 2.0, screen_height() / 2.0]);
    while !is_key_pressed(KeyCode::Escape) {
        if is_mouse_button_pressed(MouseButton::Left) {
            system.play(&explosion, mouse_position());
        }
        system.set_pointer(Pointer::new(mouse_position(), is_mouse_button_down(MouseButton::Left)));
        system.update(get_frame_time());

        clear_background(Color::from_hex(0x10_1420));
        renderer.draw(system.draw());
        let caption = format!("{} particles. Click for an explosion.", system.particle_count());
        draw_text(&caption, 12.0, 24.0, 20.0, LIGHTGRAY);
        next_frame().await;
    }
    Ok(())
}
