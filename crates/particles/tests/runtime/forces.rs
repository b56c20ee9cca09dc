use particles::{Pointer, Transform};

use crate::support::*;

#[test]
fn a_free_particle_flies_straight_and_spins() {
    let particle = one_after(2.0, r#"speed="100" angle="270" rotation="10" spin="45""#, "");
    assert_at(particle.position, [0.0, -200.0], 1e-3);
    assert_near(particle.rotation, 100.0, 1e-3);
}

#[test]
fn gravity_follows_the_parabola_and_heavier_particles_fall_faster() {
    for mass in [1.0, 3.0] {
        let particle = one_after(
            2.0,
            &format!(r#"speed="50" angle="0" mass="{mass}""#),
            r#"<gravity acceleration="0 200"/>"#,
        );
        // The velocity changes before it moves the particle, which adds g·t·dt/2 to g·t²/2.
        assert_at(particle.position, [100.0, mass * 200.0 * 2.0 * (2.0 + DT) / 2.0], 0.01);
        assert_at(particle.velocity, [50.0, mass * 400.0], 0.01);
    }
}

#[test]
fn the_error_against_the_true_parabola_shrinks_with_the_step() {
    let content =
        r#"<emitter life="9"><burst count="1"/><gravity acceleration="0 200"/></emitter>"#;
    let particle = run(&mut playing(&effect_with(r#"step-rate="480""#, content)), 2.0)[0];
    assert_near(particle.position[1], 400.0, 0.43);
}

#[test]
fn a_particle_born_within_a_step_feels_only_its_part_of_it() {
    let mut instance = play(
        r#"<emitter rate="1000" life="9" speed="100" angle="0"><gravity acceleration="0 200"/></emitter>"#,
    );
    for particle in run(&mut instance, 0.5) {
        assert_near(particle.position[0], 100.0 * particle.age, 1e-3);
        assert_near(particle.velocity[1], 200.0 * particle.age, 1e-3);
    }
}

#[test]
fn drag_is_exponential_for_old_and_new_particles() {
    let mut instance = play(
        r#"<emitter rate="700" life="9" speed="300" angle="0"><drag strength="1.5"/></emitter>"#,
    );
    for particle in run(&mut instance, 4.0) {
        assert_near(particle.velocity[0], 300.0 * (-1.5 * particle.age).exp(), 0.01);
    }
}

#[test]
fn gravity_and_drag_reach_the_terminal_speed() {
    let particle = one_after(20.0, "", r#"<gravity acceleration="0 100"/><drag strength="0.5"/>"#);
    assert_near(particle.velocity[1], 100.0 / 0.5, 1.0);
}

#[test]
fn a_steady_wind_accelerates_by_its_strength_over_the_mass() {
    let particle = one_after(1.0, r#"mass="2""#, r#"<wind strength="80" angle="180"/>"#);
    assert_at(particle.velocity, [-40.0, 0.0], 1e-3);
}

#[test]
fn gusts_wander_smoothly_within_their_ranges() {
    let mut instance =
        burst_of(1, "", r#"<wind strength="50..150" angle="330..30" gust-time="1"/>"#);
    let velocities: Vec<[f32; 2]> = (0..1800).map(|_| run(&mut instance, DT)[0].velocity).collect();
    let gusts = || {
        velocities.windows(2).map(|pair| [0, 1].map(|axis| (pair[1][axis] - pair[0][axis]) / DT))
    };
    let strengths: Vec<f32> = gusts().map(length).collect();
    let angles: Vec<f32> = gusts().map(|[x, y]| y.atan2(x).to_degrees()).collect();
    for (values, min, max) in [(strengths, 50.0, 150.0), (angles, -30.0, 30.0)] {
        let span = max - min;
        assert!(values.iter().all(|value| (min - 0.1..max + 0.1).contains(value)));
        assert!(values.iter().any(|&value| value < min + span / 4.0));
        assert!(values.iter().any(|&value| value > max - span / 4.0));
        // The steepest that smoothstep gets is 1.5.
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.6 * span * DT));
    }
}

#[test]
fn the_pointer_pulls_by_mass_while_pressed_and_lets_go_at_once() {
    let mut instance = burst_of(1, r#"mass="2""#, r#"<pointer strength="600" radius="200"/>"#);
    for (pointer, speed) in [
        (Pointer::new([100.0, 0.0], false), 0.0),
        (Pointer::new([201.0, 0.0], true), 0.0),
        (Pointer::new([100.0, 0.0], true), 2.0 * 600.0 * 0.5 * DT),
        (Pointer::new([100.0, 0.0], false), 2.0 * 600.0 * 0.5 * DT),
    ] {
        instance.set_pointer(pointer);
        assert_at(run(&mut instance, DT)[0].velocity, [speed, 0.0], 1e-4);
    }
}

#[test]
fn gravity_keeps_its_world_direction_unless_it_is_local() {
    for space in ["world", "local"] {
        for (local, expected) in [(false, [0.0, 200.0]), (true, [-200.0, 0.0])] {
            let gravity = format!(r#"<gravity acceleration="0 100" local="{local}"/>"#);
            let mut instance = burst_of(1, &format!(r#"space="{space}""#), &gravity);
            instance.set_transform(Transform::IDENTITY.with_rotation(90.0).with_scale(2.0));
            assert_at(run(&mut instance, 1.0)[0].velocity, expected, 1e-3);
        }
    }
}

#[test]
fn a_force_acts_for_exactly_its_part_of_life() {
    let particle =
        one_after(1.9, r#"life="2""#, r#"<gravity acceleration="0 100" during="0.123..0.456"/>"#);
    assert_near(particle.velocity[1], 100.0 * 2.0 * 0.333, 1e-2);
}

#[test]
fn colour_opacity_and_size_over_life_multiply_the_start_values() {
    let particle = one_after(
        1.0,
        r##"life="4" size="20" color="#ff6600" opacity="0.8""##,
        r#"<color-over-life gradient="0 #ffffff; 0.5 #00ffff"/>
           <opacity-over-life curve="0 1; 1 0"/>
           <size-over-life curve="0 0; 0.5 3"/>"#,
    );
    assert_at(particle.size, [30.0, 30.0], 1e-3);
    assert_at([particle.color.r, particle.color.g], [0.5, 0.4], 1e-4);
    assert_near(particle.color.a, 0.6, 1e-4);
}
