use particles::{Blend, DrawData, Geometry, Instance, Sprite, System};

use crate::support::*;

pub fn sprites(instance: &mut Instance) -> Vec<Sprite> {
    let mut data = DrawData::new();
    instance.draw(&mut data);
    data.sprites().to_vec()
}

#[test]
fn sprites_are_the_live_particles_in_their_order() {
    let mut instance = play(
        r##"<emitter rate="9000" life="0.1..1" speed="9..99" rotation="0..90" color="#f00..#00f8"/>"##,
    );
    let (particles, sprites) = (run(&mut instance, 1.0), sprites(&mut instance));
    assert_eq!(particles.len(), sprites.len());
    for (particle, sprite) in particles.iter().zip(sprites) {
        assert_eq!(
            (sprite.position, sprite.size, sprite.rotation),
            (particle.position, particle.size, particle.rotation)
        );
        assert_eq!(sprite.color, particle.color.to_bytes());
    }
}

#[test]
fn drawing_moves_evenly_between_steps() {
    let mut instance = burst_of(1, r#"speed="144" angle="0""#, "");
    instance.update(0.1);
    let start = sprites(&mut instance)[0].position[0];
    for frame in 1..=30 {
        instance.update(1.0 / 144.0);
        assert_near(sprites(&mut instance)[0].position[0], start + frame as f32, 0.01);
    }
}

#[test]
fn a_burst_at_time_zero_shows_in_the_frame_that_triggers_it() {
    let mut instance =
        Instance::new(effect(r#"<emitter speed="999"><burst count="7"/></emitter>"#), 0);
    instance.set_time_scale(0.0);
    instance.update(DT);
    instance.trigger([30.0, 40.0]);
    assert_eq!(
        sprites(&mut instance).iter().map(|sprite| sprite.position).collect::<Vec<_>>(),
        [[30.0, 40.0]; 7]
    );
}

#[test]
fn a_local_particle_is_drawn_at_this_frames_transform() {
    let mut instance = burst_of(1, r#"space="local" position="5 0""#, "");
    for frame in 0..10 {
        instance.set_position([frame as f32 * 10.0, 0.0]);
        instance.update(1.0 / 144.0);
        assert_eq!(sprites(&mut instance)[0].position, [frame as f32 * 10.0 + 5.0, 0.0]);
    }
}

#[test]
fn batches_follow_the_emitters_and_like_neighbours_merge() {
    let emitter = |blend: &str| format!(r#"<emitter blend="{blend}"><burst count="2"/></emitter>"#);
    let mut system = System::new();
    system.play(&effect(&["add", "normal"].map(emitter).concat()), [0.0, 0.0]);
    system.play(&effect(&["normal", "screen"].map(emitter).concat()), [0.0, 0.0]);
    let batches: Vec<_> = system
        .draw()
        .batches()
        .iter()
        .map(|batch| (batch.material.blend, batch.geometry.clone()))
        .collect();
    let expected = [(Blend::Add, 0..2), (Blend::Normal, 2..6), (Blend::Screen, 6..8)];
    assert_eq!(batches, expected.map(|(blend, range)| (blend, Geometry::Sprites(range))));
}

#[test]
fn a_sprite_expands_into_its_turned_corners() {
    let mut data = DrawData::new();
    burst_of(1, r#"position="100 50" size="20" height="10" rotation="90""#, "").draw(&mut data);
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    data.expand(&data.batches()[0], &mut vertices, &mut indices);
    let corners: Vec<_> = vertices.iter().map(|vertex| (vertex.position, vertex.uv)).collect();
    assert_eq!(
        corners,
        [
            ([105.0, 40.0], [0.0, 0.0]),
            ([105.0, 60.0], [1.0, 0.0]),
            ([95.0, 60.0], [1.0, 1.0]),
            ([95.0, 40.0], [0.0, 1.0])
        ]
    );
    assert_eq!(indices, [0, 1, 2, 0, 2, 3]);
}
