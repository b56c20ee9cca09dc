use particles::{DrawData, Geometry, Image, Instance, Texture, Transform, Vertex};

use crate::drawing::sprites;
use crate::support::*;

fn sheet() -> Texture {
    Texture::new("t", Image::from_rgba(40, 10, &[255; 1600]).expect("the size fits"))
}

fn flipbook(count: u32, flipbook: &str, texture: Texture) -> Instance {
    with_texture(
        &format!(
            r#"<emitter life="2" size="10" texture="t"><burst count="{count}"/><flipbook {flipbook}/></emitter>"#
        ),
        texture,
    )
}

#[test]
fn a_flipbook_plays_over_life_or_at_a_rate() {
    let frames = |attributes: &str| {
        let mut instance =
            flipbook(1, attributes, sheet().with_columns(4).with_rows(2).with_count(5));
        [0.1, 0.45, 0.9, 1.95].map(|time| {
            instance.seek(time);
            sprites(&mut instance)[0].frame
        })
    };
    assert_eq!(frames(""), [0, 1, 2, 4]);
    assert_eq!(frames(r#"cycles="0.5""#), [0, 0, 1, 2]);
    assert_eq!(frames(r#"cycles="2""#), [0, 2, 4, 4]);
    assert_eq!(frames(r#"mode="rate" rate="8""#), [0, 3, 2, 0]);
    assert_eq!(frames(r#"mode="rate" rate="8" hold-last="true""#), [0, 3, 4, 4]);
}

#[test]
fn a_flipbook_that_starts_at_random_goes_round() {
    let mut instance = flipbook(50, r#"random-start="true""#, sheet().with_columns(4));
    let (first, later) = (instance.particles(), run(&mut instance, 1.75));
    assert!(first.iter().any(|particle| particle.frame > 0));
    assert!(first.iter().zip(later).all(|(first, later)| (first.frame + 3) % 4 == later.frame));
}

#[test]
fn a_random_frame_is_uniform_and_is_kept() {
    let mut instance = flipbook(4000, r#"mode="random""#, sheet().with_columns(4));
    let (first, later) = (instance.particles(), run(&mut instance, 1.0));
    (0..4).for_each(|frame| assert_near(share(&first, |p| p.frame == frame), 0.25, 0.025));
    assert!(first.iter().zip(later).all(|(first, later)| first.frame == later.frame));
}

#[test]
fn frames_of_different_sizes_keep_their_proportions_or_their_scale() {
    let texture = sheet().with_frames(vec![[0.0, 0.0, 10.0, 10.0], [10.0, 0.0, 20.0, 5.0]]);
    for (attributes, second) in [("", [10.0, 2.5]), (r#"keep-scale="true""#, [20.0, 5.0])] {
        let mut instance = flipbook(1, attributes, texture.clone());
        assert_eq!(
            [instance.particles()[0].size, run(&mut instance, 1.5)[0].size],
            [[10.0; 2], second]
        );
    }
}

#[test]
fn width_height_and_rotation_follow_their_own_curves() {
    let curves = r#"<size-over-life curve="0 1; 1 3" height="0 1; 1 0"/><rotation-over-life curve="0 0; 1 100"/>"#;
    let particle = one_after(1.0, r#"life="4" size="10" height="40" rotation="5""#, curves);
    assert_at(particle.size, [15.0, 30.0], 1e-3);
    assert_near(particle.rotation, 30.0, 1e-3);
}

#[test]
fn start_and_end_values_are_drawn_independently() {
    let ends = r##"<size-over-life curve="1..2 to 3..4"/><end-color color="#000000..#ff0000"/>"##;
    let mut instance = burst_of(4000, r##"life="1.001" size="1" color="#000000..#ff0000""##, ends);
    let (start, end) = (instance.particles(), run(&mut instance, 1.0));
    let both = |test: &dyn Fn(usize) -> bool| {
        (0..4000).filter(|&index| test(index)).count() as f32 / 4000.0
    };
    assert_near(both(&|n| start[n].size[0] < 1.5 && end[n].size[0] > 3.5), 0.25, 0.025);
    assert_near(both(&|n| start[n].color.r < 0.5 && end[n].color.r > 0.5), 0.25, 0.025);
}

#[test]
fn a_sprite_sits_and_turns_on_its_pivot_and_the_bounds_hold_it() {
    let mut instance =
        burst_of(1, r#"position="100 0" size="40" height="10" pivot="0 1" rotation="90""#, "");
    assert_eq!(sprites(&mut instance)[0].position, [105.0, 20.0]);
    assert_eq!(
        instance.bounds(),
        Some(particles::Bounds { min: [100.0, 0.0], max: [110.0, 40.0] })
    );
    instance.clear();
    assert_eq!(instance.bounds(), None);
}

#[test]
fn flips_come_with_their_chances() {
    let particles =
        burst_of(4000, "", r#"<random-flip horizontal="0.5" vertical="0.2"/>"#).particles();
    assert_near(share(&particles, |p| p.size[0] < 0.0), 0.5, 0.025);
    assert_near(share(&particles, |p| p.size == [-16.0; 2]), 0.1, 0.02);
}

#[test]
fn a_particle_faces_and_stretches_along_its_velocity_however_the_effect_is_placed() {
    for space in ["world", "local"] {
        for mirrored in [false, true] {
            let mut instance = burst_of(
                1,
                &format!(r#"space="{space}" speed="200" angle="20" size="10""#),
                r#"<face-velocity stretch="0.1"/>"#,
            );
            instance.set_transform(Transform::IDENTITY.with_rotation(40.0).with_mirrored(mirrored));
            let particle = run(&mut instance, 0.1)[0];
            let (sin, cos) = particle.rotation.to_radians().sin_cos();
            assert_at(
                [cos * particle.size[0], sin * particle.size[0]],
                particle.velocity.map(|part| part * 30.0 / 200.0),
                1e-2,
            );
        }
    }
}

#[test]
fn colour_and_size_follow_the_speed() {
    let by_speed = r#"<color-by-speed speed="100..300" gradient="0 #000; 1 #fff"/><size-by-speed speed="0..600" curve="0 0; 1 2"/>"#;
    let particle = one_after(0.1, r#"speed="150" size="10""#, by_speed);
    assert_at([particle.color.g, particle.size[0]], [0.25, 5.0], 1e-4);
}

#[test]
fn the_oldest_can_be_on_top() {
    let mut instance = play(r#"<emitter rate="600" speed="100" angle="0" on-top="oldest"/>"#);
    assert!(run(&mut instance, 0.9).windows(2).all(|pair| pair[0].age < pair[1].age));
    assert!(
        sprites(&mut instance).windows(2).all(|pair| pair[0].position[0] < pair[1].position[0])
    );
}

fn ribbon(instance: &mut Instance) -> Vec<Vertex> {
    let mut data = DrawData::new();
    instance.draw(&mut data);
    assert!(
        matches!(data.batches()[0].geometry, Geometry::Triangles(_)),
        "a trail is behind its particle"
    );
    data.vertices().to_vec()
}

#[test]
fn a_trail_reaches_back_by_its_length_and_tapers_and_fades_along_it() {
    let mut instance =
        burst_of(1, r#"speed="100" angle="0" size="20""#, r#"<trail length="0.5" pieces="7"/>"#);
    (0..30).for_each(|_| _ = instance.update(1.0 / 144.0));
    for _ in 0..150 {
        instance.update(1.0 / 144.0);
        let (head, vertices) = (sprites(&mut instance)[0].position[0], ribbon(&mut instance));
        let reach = head.min(50.0);
        assert_near(
            vertices.iter().map(|vertex| head - vertex.position[0]).fold(0.0, f32::max),
            reach,
            0.01,
        );
        for Vertex { position: [x, y], color, .. } in vertices {
            let left = 1.0 - (head - x) / reach;
            assert_near(y.abs(), 10.0 * left, 0.01);
            assert_near(f32::from(color[3]), 255.0 * left, 0.6);
        }
    }
}

#[test]
fn a_trails_picture_is_stretched_or_tiled() {
    for (tile, length) in [("", 50.0), (r#"tile="20""#, 20.0)] {
        let content = format!(
            r#"<emitter life="9" speed="100" angle="0"><burst count="1"/><trail length="0.5" texture="t" {tile}/></emitter>"#
        );
        let mut instance = with_texture(&content, sheet());
        run(&mut instance, 1.0);
        for Vertex { position, uv, .. } in ribbon(&mut instance) {
            assert_near(uv[0], 1.0 - (100.0 - position[0]) / length, 1e-3);
            assert!(position[1] * (uv[1] - 0.5) >= 0.0, "the picture is upright");
        }
    }
}

#[test]
fn a_local_particles_trail_stays_in_the_world_and_counts_in_the_bounds() {
    let mut instance =
        burst_of(1, r#"space="local" size="2""#, r#"<trail length="0.5" pieces="30"/>"#);
    for step in 1..=60 {
        instance.set_position([step as f32 * 2.0, 0.0]);
        instance.step();
    }
    let bounds = instance.bounds().unwrap();
    assert_at([bounds.min[0], bounds.max[0]], [60.0, 121.0], 2.1);
}

#[test]
fn a_trail_draws_no_line_across_a_wrap_or_a_teleport() {
    let mut wrapped = burst_of(
        1,
        r#"speed="300" angle="90" size="2""#,
        r#"<trail length="0.1"/><wrap size="100 100"/>"#,
    );
    run(&mut wrapped, 0.2);
    for _ in 0..60 {
        wrapped.step();
        let bounds = wrapped.bounds().unwrap();
        assert_near(bounds.max[1] - bounds.min[1], 31.0, 0.01);
    }
    let mut carried = burst_of(1, r#"space="local""#, "<trail/>");
    run(&mut carried, 0.5);
    carried.teleport([5000.0, 0.0]);
    for _ in 0..3 {
        assert_eq!(carried.bounds().unwrap().min[0], 4992.0);
        carried.step();
    }
}

#[test]
fn an_aligned_particle_counts_its_rotation_from_the_way_that_it_set_off() {
    let attributes = r#"aligned="true" angle="120" speed="50" rotation="10" spin="20""#;
    assert_near(one_after(1.0, attributes, "<gravity/>").rotation, 120.0 + 10.0 + 20.0, 0.01);
}

#[test]
fn a_size_curve_goes_through_zero_only_if_it_may_mirror() {
    for (mirror, width) in [(false, 0.0), (true, -5.0)] {
        let flip = format!(r#"<size-over-life curve="1 to -1" height="1" mirror="{mirror}"/>"#);
        assert_at(one_after(0.75, r#"life="1" size="10""#, &flip).size, [width, 10.0], 1e-3);
    }
}
