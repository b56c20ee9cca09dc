use particles::{Bounds, EventKind, Transform};

use crate::support::*;

fn acceleration(position: &str, force: &str) -> [f32; 2] {
    one_after(DT, &format!(r#"position="{position}""#), force).velocity.map(|speed| speed / DT)
}

#[test]
fn an_attractor_pulls_or_repels_and_fades_over_its_radius() {
    assert_at(
        acceleration("0 0", r#"<attractor position="30 40" strength="100"/>"#),
        [60.0, 80.0],
        1e-3,
    );
    assert_at(
        acceleration("0 0", r#"<attractor position="30 40" strength="-100" radius="200"/>"#),
        [-45.0, -60.0],
        1e-3,
    );
    assert_at(acceleration("0 0", r#"<attractor position="30 40" radius="49"/>"#), [0.0; 2], 0.0);
}

#[test]
fn an_attractor_holds_a_circular_orbit_and_swallows_what_falls_in() {
    // v² / r = 100.
    let mut circling = burst_of(
        1,
        r#"position="100 0" speed="100" angle="90""#,
        r#"<attractor strength="100" swallow="20"/>"#,
    );
    (0..20).for_each(|_| assert_near(length(run(&mut circling, 0.5)[0].position), 100.0, 1.0));
    // It falls 80 px in √1.6 s.
    let mut falling =
        burst_of(1, r#"position="100 0""#, r#"<attractor strength="100" swallow="20"/>"#);
    assert_eq!([run(&mut falling, 1.2).len(), run(&mut falling, 0.1).len()], [1, 0]);
}

#[test]
fn forces_with_a_position_act_in_each_triggers_own_frame() {
    let mut instance = burst_of(1, "", r#"<attractor position="10 0" strength="60"/>"#);
    instance.trigger(Transform::at([500.0, 0.0]).with_rotation(90.0).with_scale(2.0));
    let particles = run(&mut instance, DT);
    assert_at(particles[0].velocity, [1.0, 0.0], 1e-5);
    assert_at(particles[1].velocity, [0.0, 2.0], 1e-5);
}

#[test]
fn a_vortex_pushes_clockwise_and_inward() {
    assert_at(
        acceleration("60 0", r#"<vortex position="10 0" strength="100" pull="30"/>"#),
        [-30.0, 100.0],
        1e-3,
    );
}

#[test]
fn radial_acceleration_is_drawn_per_particle_and_keeps_to_the_birthplace() {
    let force = r#"<line from="5 0" to="5 0"/><radial-acceleration radial="100..200"/>"#;
    let mut instance = burst_of(2000, r#"position="40 0""#, force);
    instance.update(0.0);
    instance.teleport([900.0, 900.0]);
    let particles = run(&mut instance, 1.0);
    assert_eq!(
        share(&particles, |p| p.velocity[1] == 0.0 && (99.9..200.1).contains(&p.velocity[0])),
        1.0
    );
    assert_near(share(&particles, |p| p.velocity[0] < 125.0), 0.25, 0.03);
    let around = r#"<line from="0 5" to="0 5"/><radial-acceleration tangential="70"/>"#;
    assert_at(acceleration("40 0", around), [-70.0, 0.0], 1e-3);
}

#[test]
fn an_orbit_follows_its_spiral_exactly() {
    let mut instance = play(
        r#"<emitter position="7 0" rate="37" life="4"><orbit radius="100 to 20" speed="90" angle="30"/></emitter>"#,
    );
    for particle in run(&mut instance, 3.5) {
        let (radius, (sin, cos)) =
            (100.0 - 20.0 * particle.age, (30.0 + 90.0 * particle.age).to_radians().sin_cos());
        assert_at(particle.position, [7.0 + radius * cos, radius * sin], 0.02);
    }
}

#[test]
fn turbulence_has_no_divergence_and_about_the_speed_that_it_is_given() {
    // Each trigger's four particles stand 1 px from its centre: right, below, left and above.
    let emitter = r#"<emitter><burst count="4"/><ellipse size="2 2" edge="true" even="true"/><turbulence strength="50" size="80"/></emitter>"#;
    let mut instance = particles::Instance::new(effect(emitter), 0);
    (0..2500).for_each(|n| _ = instance.trigger([(n % 50) as f32 * 37.0, (n / 50) as f32 * 37.0]));
    let particles = run(&mut instance, DT);
    let root_mean_square = |value: &dyn Fn(&[particles::Particle]) -> f32| {
        mean(particles.chunks(4).map(|four| value(four).powi(2))).sqrt()
    };
    let divergence = root_mean_square(&|p| {
        p[0].velocity[0] - p[2].velocity[0] + p[1].velocity[1] - p[3].velocity[1]
    });
    let swirl = root_mean_square(&|p| {
        p[0].velocity[1] - p[2].velocity[1] - p[1].velocity[0] + p[3].velocity[0]
    });
    assert!(divergence < 0.01 * swirl, "{divergence} against {swirl}");
    assert_near(root_mean_square(&|p| length(p[0].velocity)), 50.0, 10.0);
}

#[test]
fn turbulence_carries_all_that_are_in_one_place_alike() {
    let mut instance = burst_of(300, r#"life="9" speed="0""#, r#"<turbulence detail="3"/>"#);
    let particles = run(&mut instance, 0.5);
    assert_eq!(particles.len(), 300);
    assert!(length(particles[0].position) > 1.0);
    assert!(particles.iter().all(|particle| particle.position == particles[0].position));
}

#[test]
fn turbulence_changes_smoothly_through_its_quarter_turns() {
    // Each second step ends on a quarter turn exactly, or as near before it as the `change` is lower.
    let velocities = |change: f32| {
        let turbulence = format!(r#"<turbulence strength="50" change="{change}"/>"#);
        let mut instance = burst_of(1, r#"life="9" speed="0""#, &turbulence);
        [(); 8].map(|()| {
            instance.step_by(1.0 / 64.0);
            instance.particles()[0].velocity
        })
    };
    for (exact, near) in velocities(8.0).into_iter().zip(velocities(7.9999)) {
        assert!(length(exact) > 1.0);
        assert_at(exact, near, 0.05);
    }
}

#[test]
fn a_speed_limit_keeps_the_direction() {
    let particle =
        one_after(2.0, "", r#"<gravity acceleration="300 400"/><speed-limit speed="50"/>"#);
    assert_at(particle.velocity, [30.0, 40.0], 1e-3);
}

#[test]
fn speed_drift_and_direction_over_life_integrate_their_curves() {
    let moving = r#"life="2" speed="100" angle="0""#;
    // ∫ 100·(1 − t/2) over one second.
    assert_at(
        one_after(1.0, moving, r#"<speed-over-life curve="0 1; 1 0"/>"#).position,
        [75.0, 0.0],
        1e-2,
    );
    assert_at(
        one_after(1.0, moving, r#"<drift-over-life x="-10" y="0 0; 1 80"/>"#).position,
        [90.0, 20.0],
        1e-2,
    );
    // A quarter of a circle that is 400 px round.
    let radius = 400.0 / std::f32::consts::TAU;
    assert_at(
        one_after(1.0, moving, r#"<direction-over-life curve="0 0; 1 180"/>"#).position,
        [radius; 2],
        1e-2,
    );
}

#[test]
fn homing_particles_fly_freely_and_then_arrive_exactly_at_a_moving_target() {
    let mut instance = burst_of(
        50,
        r#"life="1..1.5" speed="200""#,
        r#"<homing delay="0.3" soft-landing="true"/>"#,
    );
    assert_eq!(share(&run(&mut instance, 0.25), |p| (length(p.position) - 50.0).abs() < 1e-2), 1.0);
    let mut arrivals = 0;
    for step in 0..120 {
        let target = [400.0, step as f32];
        instance.set_target(target);
        for event in events(&mut instance, EventKind::Arrival, 1, DT) {
            assert_eq!(event.position, target);
            arrivals += 1;
        }
    }
    assert_eq!(arrivals, 50);
}

#[test]
fn a_homing_particle_eases_by_the_square_and_dies_on_its_target() {
    let mut instance = burst_of(
        1,
        r#"life="2.01" report-deaths="true""#,
        r#"<homing target="100 0" delay="0.01"/>"#,
    );
    assert_near(run(&mut instance, 1.0)[0].position[0], 100.0 * (0.99_f32 / 2.0).powi(2), 1e-2);
    assert_at(events(&mut instance, EventKind::Death, 70, DT)[0].position, [100.0, 0.0], 1e-3);
}

#[test]
fn wrapped_particles_stay_in_a_box_that_follows_the_instance() {
    let mut instance = burst_of(1, r#"speed="130" angle="90""#, r#"<wrap size="200 100"/>"#);
    assert_at(run(&mut instance, 1.0)[0].position, [0.0, 30.0], 1e-3);
    instance.set_position([1030.0, 0.0]);
    assert_at(run(&mut instance, 1.0)[0].position, [1000.0, -40.0], 1e-3);
}

#[test]
fn the_influence_field_has_the_slope_of_its_sum() {
    let slope = |[x, y, strength]: [f32; 3]| {
        let distance = length([x - 21.0, y - 9.0]);
        [x - 21.0, y - 9.0].map(|toward| toward / distance * strength / (1.0 + distance).powi(2))
    };
    let (hill, pit) = ([-80.0, 30.0, 900.0], [100.0, -50.0, -500.0]);
    let expected = [0, 1].map(|axis| 1000.0 * (slope(hill)[axis] + slope(pit)[axis]));
    let field = |sources: &str| {
        format!(
            r#"<influence-field sources="{sources}" strength="1000" by-slope="true" resolution="401"/>"#
        )
    };
    assert_at(acceleration("21 9", &field("-80 30 900; 100 -50 -500")), expected, 0.2);

    let mut from_game = burst_of(1, r#"position="21 9""#, &field("-80 30 900"));
    from_game.set_influence(Bounds { min: [-400.0; 2], max: [400.0; 2] }, &[pit]);
    assert_at(run(&mut from_game, DT)[0].velocity.map(|speed| speed / DT), expected, 0.2);
    assert_at(
        acceleration("100 0", r#"<influence-field sources="0 0 5" strength="-40"/>"#),
        [40.0, 0.0],
        0.1,
    );
}
