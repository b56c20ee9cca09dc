use particles::{Blend, OnTop};
use serde_json::{Value, json};

use crate::support::{Folder, aged, assert_near, exact, pixi, play, warnings};

fn behaviors(list: &[(&str, Value)]) -> String {
    let list: Vec<Value> =
        list.iter().map(|(kind, config)| json!({"type": kind, "config": config})).collect();
    pixi(json!({"behaviors": list}))
}

fn ramp(start: impl Into<Value>, end: impl Into<Value>) -> Value {
    json!({"list": [{"time": 0, "value": start.into()}, {"time": 1, "value": end.into()}]})
}

#[test]
fn an_old_file_and_its_upgrade_are_the_same_effect() {
    let old = exact(pixi(json!({
        "alpha": {"start": 1, "end": 0}, "scale": ramp(1, 3), "color": {"start": "#ff0000", "end": "0000ff"},
        "speed": {"start": 100, "end": 20}, "startRotation": {"min": 90, "max": 90},
        "rotationSpeed": {"min": 10, "max": 10}, "blendMode": "ADD",
    })));
    let new = exact(behaviors(&[
        ("moveSpeed", json!({"speed": ramp(100, 20)})),
        ("rotation", json!({"minStart": 90, "maxStart": 90, "minSpeed": 10, "maxSpeed": 10})),
        ("alpha", json!({"alpha": ramp(1, 0)})),
        ("scale", json!({"scale": ramp(1, 3)})),
        ("color", json!({"color": ramp("0xff0000", "800000ff")})),
        ("blendMode", json!({"blendMode": "add"})),
    ]));
    assert_eq!((&old.effect, old.effect.emitters[0].blend), (&new.effect, Blend::Add));

    // It sets off the way that it faces, which is down, and its spin does not steer it.
    let particle = aged(&old, 1.0);
    assert_near(particle.position, [0.0, 90.0], 0.05);
    assert_near([particle.rotation, particle.size[0], particle.size[1]], [100.0, 30.0, 15.0], 0.01);
    assert_near(particle.color.channels(), [0.75, 0.0, 0.25, 0.75], 0.003);
}

#[test]
fn acceleration_takes_only_the_start_speed_and_turns_particles_forward() {
    let mut file = json!({"speed": {"start": 100, "end": 0}, "acceleration": {"x": 0, "y": 100}});
    let particle = aged(&exact(pixi(file.clone())), 1.0);
    assert_near(
        [particle.position[0], particle.position[1], particle.rotation],
        [100.0, 50.0, 45.0],
        1.0,
    );
    file["noRotation"] = true.into();
    assert_eq!(aged(&exact(pixi(file)), 1.0).rotation, 0.0);
}

#[test]
fn a_wave_comes_only_if_the_next_would_be_within_the_lifetime() {
    for size in [1, 5] {
        let opened = exact(pixi(
            json!({"frequency": 0.2, "emitterLifetime": 0.61, "particlesPerWave": size, "addAtBack": true}),
        ));
        assert_eq!(
            [0.1, 0.3, 2.0].map(|time| play(&opened, time).len()),
            [size, 2 * size, 3 * size]
        );
        assert_eq!(opened.effect.emitters[0].on_top, OnTop::Oldest);
    }
    assert_eq!(play(&exact(pixi(json!({"frequency": 0.001, "maxParticles": 50}))), 1.0).len(), 50);
}

#[test]
fn a_burst_is_evenly_spaced_from_its_start() {
    let burst = json!({"spawnType": "burst", "particlesPerWave": 3, "angleStart": 90, "particleSpacing": 90,
        "speed": {"start": 20, "end": 20}, "pos": {"x": 1, "y": 2}});
    let particles = play(&exact(pixi(burst)), 0.5);
    assert_eq!(particles.len(), 3);
    for (particle, expected) in particles.iter().zip([[1.0, 12.0], [-9.0, 2.0], [1.0, -8.0]]) {
        assert_near(particle.position, expected, 0.01);
    }
}

#[test]
fn a_rectangle_is_given_by_its_corner_and_a_circle_is_denser_in_the_middle() {
    let rectangle = json!({"frequency": 0.01, "spawnType": "rect", "spawnRect": {"x": 10, "y": 20, "w": 4, "h": 6}});
    play(&exact(pixi(rectangle)), 1.0)
        .iter()
        .for_each(|particle| assert_near(particle.position, [12.0, 23.0], 3.0));

    let circle =
        json!({"frequency": 0.001, "spawnType": "circle", "spawnCircle": {"r": 100, "minR": 90}});
    let particles = play(&Folder::new().open(pixi(circle)), 1.0);
    let near = particles
        .iter()
        .filter(|particle| particle.position[0].hypot(particle.position[1]) < 50.0)
        .count();
    assert_near([near as f32], [500.0], 60.0);
}

#[test]
fn stepped_and_eased_curves_keep_their_shapes() {
    let keys =
        json!([{"time": 0, "value": 1}, {"time": 0.5, "value": 0.2}, {"time": 1, "value": 0}]);
    let stepped = exact(pixi(json!({"alpha": {"list": keys, "isStepped": true}})));
    assert_near([1.0, 3.0].map(|age| aged(&stepped, age).color.a), [1.0, 0.2], 0.001);
    // This piece is the square of the time.
    let eased = Folder::new()
        .open(pixi(json!({"alpha": {"start": 0, "end": 1}, "ease": [{"s": 0, "cp": 0, "e": 1}]})));
    assert_near([aged(&eased, 2.0).color.a], [0.25], 0.001);
}

#[test]
fn a_path_is_followed_and_what_is_not_arithmetic_is_refused() {
    let along = |path: &str| {
        Folder::new().open(behaviors(&[("movePath", json!({"path": path, "speed": ramp(50, 50)}))]))
    };
    assert_near(aged(&along("sin(x / 40) * 30"), 2.0).position, [100.0, 30.0 * 2.5_f32.sin()], 0.2);
    assert!(warnings(&along("require('fs')")).contains("became a straight line"));
}

#[test]
fn chains_share_the_births_by_their_lengths() {
    let chain = |length: u32, y: u32| json!([{"x": 0, "y": y}, {"x": length, "y": y}]);
    let file = json!({"frequency": 0.01, "spawnType": "polygonalChain", "spawnPolygon": [chain(10, 0), chain(30, 9)]});
    let particles = play(&Folder::new().open(pixi(file)), 3.9);
    let counts = [0.0, 9.0]
        .map(|y| particles.iter().filter(|particle| particle.position[1] == y).count() as f32);
    assert_near(counts, [97.5, 292.5], 30.0);
}

#[test]
fn an_unknown_behaviour_is_named() {
    assert!(
        warnings(&Folder::new().open(behaviors(&[("wobble", json!({}))]))).contains("`wobble`")
    );
}

#[test]
fn no_wave_is_lost_to_rounding() {
    for (frequency, size, lifetime, born) in
        [(0.3, 1, 1.0, 3), (0.333_333, 2, 1.1, 6), (0.0005, 100, 0.001, 100)]
    {
        let opened = exact(pixi(
            json!({"frequency": frequency, "particlesPerWave": size, "emitterLifetime": lifetime}),
        ));
        assert_eq!(play(&opened, 2.0).len(), born, "{frequency}");
    }
}

#[test]
fn a_speed_that_rests_at_zero_never_moves_again() {
    let keys = [(0.0, 100), (0.25, 0), (0.5, 0), (1.0, 100)]
        .map(|(time, value)| json!({"time": time, "value": value}));
    assert_near(
        aged(&exact(pixi(json!({"speed": {"list": keys}}))), 3.0).position,
        [50.0, 0.0],
        0.01,
    );
}

#[test]
fn a_mirrored_scale_keeps_its_size_and_is_reported() {
    let opened = Folder::new().open(pixi(json!({"scale": {"start": -1, "end": -3}})));
    assert_near([aged(&opened, 1.0).size[0]], [30.0], 0.01);
    assert!(warnings(&opened).contains("no longer mirrored"));
}
