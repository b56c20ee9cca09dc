use particles::{Instance, Pointer, System};

use crate::support::*;

/// Still particles mark where the emitter was, and their velocity the way that it faced.
fn marking(modifier: &str) -> Instance {
    play(&format!(
        r#"{modifier}<emitter name="A" position="5 0" rate="600" life="99" speed="0.001" angle="0"/>"#
    ))
}

fn facing(velocity: [f32; 2]) -> [f32; 2] {
    velocity.map(|part| part * 1000.0)
}

#[test]
fn an_emitter_orbits_and_faces_forward() {
    for particle in
        run(&mut marking(r#"<emitter-orbit size="200 200" speed="90" face-forward="true"/>"#), 5.0)
    {
        let (sin, cos) = (90.0 * (5.0 - particle.age)).to_radians().sin_cos();
        assert_at(particle.position, [5.0 + 100.0 * cos, 100.0 * sin], 0.02);
        assert_at(facing(particle.velocity), [-sin, cos], 1e-3);
    }
}

#[test]
fn an_emitter_spins_and_others_are_left_alone_when_it_is_named() {
    let mut instance = marking(
        r#"<emitter-spin emitter="A" speed="-45"/><emitter name="B" rate="1" life="9" speed="1" angle="0"/>"#,
    );
    let particles = run(&mut instance, 2.0);
    assert_eq!(particles[1].velocity, [1.0, 0.0]);
    assert_at(facing(particles.last().unwrap().velocity), [0.0, -1.0], 1e-4);
}

#[test]
fn an_emitter_follows_its_path_and_emits_nothing_on_the_jump_back() {
    for (repeat, at_two_and_a_half) in
        [("never", [105.0, 100.0]), ("loop", [55.0, 0.0]), ("reverse", [105.0, 50.0])]
    {
        let particles = run(
            &mut marking(&format!(
                r#"<follow-path points="0 0; 100 0; 100 100" repeat="{repeat}"/>"#
            )),
            2.5,
        );
        assert_at(particles.last().unwrap().position, at_two_and_a_half, 0.01);
        assert_eq!(
            share(&particles, |p| p.position[1].abs() < 0.01
                || (p.position[0] - 105.0).abs() < 0.01),
            1.0,
            "{repeat}"
        );
    }
}

#[test]
fn a_path_that_is_reloaded_is_followed_from_then_on() {
    let following = |path: &str| {
        effect(&format!(r#"<follow-path {path} duration="4"/><emitter rate="600" life="9"/>"#))
    };
    let old = following(r#"points="0 0; 100 0""#);
    // Half the time has passed, and a closed path leads there and back.
    for (path, halfway) in [
        (r#"points="0 0; 0 60""#, [0.0, 30.0]),
        (r#"points="0 0; 100 0" closed="true""#, [100.0, 0.0]),
    ] {
        let mut system = System::new();
        let id = system.play(&old, [0.0, 0.0]);
        run(system.get_mut(id).unwrap(), 1.0);
        system.reload(&old, &following(path));
        let particles = run(system.get_mut(id).unwrap(), 1.0);
        assert_at(particles.last().unwrap().position, halfway, 0.2);
    }
}

#[test]
fn an_emitter_shakes_within_its_distance() {
    let particles = run(&mut marking(r#"<shake distance="10 0" frequency="20"/>"#), 10.0);
    assert_eq!(
        share(&particles, |p| (p.position[0] - 5.0).abs() < 10.02 && p.position[1] == 0.0),
        1.0
    );
    assert_near(share(&particles, |p| p.position[0] > 5.0), 0.5, 0.1);
    assert!(share(&particles, |p| p.position[0] > 12.0) > 0.03);
}

#[test]
fn an_emitter_follows_the_pointer_with_its_lag() {
    let mut instance = marking(r#"<follow-pointer lag="0.5"/>"#);
    instance.set_position([0.0, 300.0]);
    instance.set_pointer(Pointer::new([0.0, 0.0], false));
    run(&mut instance, 0.1);
    instance.set_pointer(Pointer::new([100.0, 0.0], false));
    assert_at(
        run(&mut instance, 0.5).last().unwrap().position,
        [5.0 + 100.0 * (1.0 - (-1.0_f32).exp()), 0.0],
        0.01,
    );
}

#[test]
fn a_pulse_emits_the_integral_of_its_curve() {
    let mut instance = marking(r#"<pulse period="2" curve="0 0; 0.5 1; 1 0"/>"#);
    assert_eq!([0.5, 0.5, 3.0].map(|seconds| run(&mut instance, seconds).len()), [75, 300, 1200]);
}
