use particles::{Collider, EventKind, Instance, Transform};

use crate::support::*;

const FLOOR: &str = r#"from="-9000 100" to="9000 100""#;

#[test]
fn each_outline_reflects_as_a_mirror_does_from_outside_and_inside() {
    let root_half = 0.5_f32.sqrt();
    // A particle sets off to the right at 100 px/s. Where it hits, and the way it leaves.
    let cases = [
        (r#"from="40 -50" to="40 50""#, 40.0, [-1.0, 0.0]),
        (r#"from="90 50" to="-10 -50""#, 40.0, [0.0, 1.0]),
        (r#"shape="circle" position="60 0" radius="20""#, 40.0, [-1.0, 0.0]),
        (
            &*format!(r#"shape="circle" position="60 {}" radius="20""#, 20.0 * root_half),
            60.0 - 20.0 * root_half,
            [0.0, -1.0],
        ),
        (r#"shape="circle" radius="70" inside="true""#, 70.0, [-1.0, 0.0]),
        (r#"shape="box" position="60 0" size="20 40" margin="5""#, 45.0, [-1.0, 0.0]),
        (
            r#"shape="box" position="60 0" size="20 90" rotation="45""#,
            60.0 - 10.0 / root_half,
            [0.0, -1.0],
        ),
        (r#"shape="box" size="140 20" inside="true""#, 70.0, [-1.0, 0.0]),
    ]
    .map(|(collider, hit, way)| (collider.to_owned(), hit, way));
    for (collider, hit, way) in cases {
        let particle = one_after(
            1.0,
            r#"speed="100" angle="0""#,
            &format!(r#"<collider {collider} bounce="1"/>"#),
        );
        assert_at(particle.velocity, way.map(|part| part * 100.0), 0.2);
        assert_at(particle.position, [hit + way[0] * (100.0 - hit), way[1] * (100.0 - hit)], 0.1);
    }
}

#[test]
fn a_particle_passes_beside_a_collider() {
    for collider in [
        r#"from="40 1" to="40 50""#,
        r#"shape="circle" position="60 21" radius="20""#,
        r#"shape="box" position="60 51""#,
    ] {
        assert_at(
            one_after(2.0, r#"speed="100" angle="0""#, &format!("<collider {collider}/>")).position,
            [200.0, 0.0],
            1e-2,
        );
    }
}

#[test]
fn a_bounce_rises_by_its_square_and_then_comes_to_rest_in_silence() {
    let content = format!(
        r#"<emitter life="99"><burst count="1"/><gravity acceleration="0 200"/><collider {FLOOR} bounce="0.5"/></emitter>"#
    );
    let mut instance = playing(&effect_with(r#"step-rate="480""#, &content));
    assert_near(run(&mut instance, 1.5)[0].position[1], 75.0, 0.3);
    run(&mut instance, 3.0);
    assert_eq!(events(&mut instance, EventKind::Collision, 60, DT), []);
    assert_at(instance.particles()[0].position, [0.0, 100.0], 0.05);
}

#[test]
fn friction_stops_a_slide_in_the_distance_that_coulomb_gives_at_any_step_rate() {
    let content = format!(
        r#"<emitter position="0 99.9" life="9" speed="200" angle="0"><burst count="1"/><gravity acceleration="0 400"/>
           <collider {FLOOR} bounce="0" friction="0.25"/></emitter>"#
    );
    for rate in [30, 240] {
        let particle =
            run(&mut playing(&effect_with(&format!(r#"step-rate="{rate}""#), &content)), 3.0)[0];
        assert_near(particle.position[0], 200.0 * 200.0 / (2.0 * 0.25 * 400.0), 5.0);
        assert_near(particle.velocity[0], 0.0, 1e-3);
    }
}

#[test]
fn a_particle_slides_round_the_inside_of_a_circle() {
    let bowl = r#"<gravity acceleration="0 500"/><collider shape="circle" radius="100" inside="true" bounce="0"/>"#;
    let content =
        format!(r#"<emitter life="9" position="99.9 0"><burst count="1"/>{bowl}</emitter>"#);
    let mut instance = playing(&effect_with(r#"step-rate="240""#, &content));
    let fastest = (0..90).map(|_| length(run(&mut instance, DT)[0].velocity)).fold(0.0, f32::max);
    assert_near(fastest, (2.0_f32 * 500.0 * 100.0).sqrt(), 5.0);
}

#[test]
fn particles_stick_or_die_where_they_hit() {
    let thrown = r#"speed="200" angle="45""#;
    let stuck = one_after(
        3.0,
        thrown,
        &format!(
            r#"<gravity acceleration="0 0.001"/><turbulence during="0.02..1"/><collider {FLOOR} on-hit="stick"/>"#
        ),
    );
    assert_at(stuck.position, [100.0; 2], 0.05);
    let mut dying = burst_of(
        1,
        &format!(r#"{thrown} report-deaths="true""#),
        &format!(r#"<collider {FLOOR} on-hit="die"/>"#),
    );
    assert_at(events(&mut dying, EventKind::Death, 60, DT)[0].position, [100.0; 2], 0.05);
    assert_eq!(dying.particle_count(), 0);
}

#[test]
fn one_that_is_born_on_a_line_leaves_it_either_way() {
    for (angle, y) in [(270, 0.0), (90, 200.0)] {
        let attributes = format!(r#"position="0 100" speed="100" angle="{angle}""#);
        assert_at(
            one_after(1.0, &attributes, &format!(r#"<collider {FLOOR} on-hit="die"/>"#)).position,
            [0.0, y],
            0.05,
        );
    }
}

#[test]
fn nothing_tunnels_out_of_a_sharp_triangle_or_into_a_solid() {
    let corners = [[-300.0_f32, -40.0], [500.0, 7.0], [-300.0, 60.0]];
    let wall = |side: usize| {
        let ([a, b], [c, d]) = (corners[side], corners[(side + 1) % 3]);
        format!(r#"<collider from="{a} {b}" to="{c} {d}" bounce="0.9" report="false"/>"#)
    };
    let solids = r#"<collider shape="circle" position="-150 0" radius="15"/><collider shape="box" position="100 0" size="1 20"/><gravity/>"#;
    let mut instance = play(&format!(
        r#"<emitter rate="3000" life="9" speed="10..90000">{}{solids}</emitter>"#,
        [0, 1, 2].map(wall).concat()
    ));
    for particle in run(&mut instance, 2.0) {
        let [x, y] = particle.position;
        for side in 0..3 {
            let ([a, b], [c, d]) = (corners[side], corners[(side + 1) % 3]);
            assert!((c - a) * (y - b) - (d - b) * (x - a) > 0.0, "{particle:?}");
        }
        assert!(
            length([x + 150.0, y]) >= 15.0 && ((x - 100.0).abs() >= 0.5 || y.abs() >= 10.0),
            "{particle:?}"
        );
    }
}

#[test]
fn n_collisions_give_n_events_whether_a_frame_runs_no_step_or_five() {
    let walls = r#"<collider shape="box" size="100 900" inside="true" bounce="1"/>"#;
    for (frames, seconds) in [(288, 1.0 / 144.0), (24, 5.0 / 60.0)] {
        // 20,000 px in all, with a wall at 50 px and at every 100 px after that.
        let mut instance = burst_of(3, r#"speed="10000" angle="0""#, walls);
        let hits = events(&mut instance, EventKind::Collision, frames, seconds);
        assert_eq!(hits.len(), 3 * 200);
        assert!(hits.iter().all(|hit| (hit.position[0].abs() - 50.0).abs() < 0.05
            && hit.emitter == instance.effect().emitters[0].id));
    }
}

#[test]
fn the_games_colliders_are_in_world_space_and_push_particles_as_they_move() {
    for space in ["world", "local"] {
        let mut instance =
            burst_of(1, &format!(r#"space="{space}""#), r#"<collider shape="game"/>"#);
        instance.set_transform(
            particles::Transform::at([500.0, 0.0]).with_rotation(30.0).with_scale(2.0),
        );
        for step in 0..=60 {
            instance.set_colliders(&[
                Collider::rectangle([440.0 + step as f32 * 2.0, 0.0], [40.0, 80.0], 0.0),
                Collider::circle([f32::NAN; 2], 9.0),
            ]);
            instance.step();
        }
        assert_at(instance.particles()[0].position, [580.0, 0.0], 0.1);
    }
}

#[test]
fn a_fountain_that_stands_on_a_line_loses_nothing_through_it() {
    let mut instance = play(
        r#"<emitter rate="100" speed="100" angle="270" life="2"><collider from="-300 0" to="300 0"/></emitter>"#,
    );
    assert_eq!(share(&run(&mut instance, 1.0), |p| p.velocity == [0.0, -100.0]), 1.0);
}

#[test]
fn a_floor_that_moves_with_the_effect_carries_what_rests_on_it() {
    let mut instance = burst_of(1, "", &format!(r#"<gravity/><collider {FLOOR} bounce="0"/>"#));
    run(&mut instance, 2.0);
    for step in 1..=120 {
        instance.set_position([0.0, -3.0 * step as f32]);
        instance.step();
    }
    let particle = instance.particles()[0];
    assert_at([particle.position[1], particle.velocity[1]], [100.0 - 360.0, -180.0], 0.1);
}

#[test]
fn a_moving_line_of_the_games_throws_a_particle_at_twice_its_speed() {
    for space in ["world", "local"] {
        let mut instance =
            burst_of(1, &format!(r#"space="{space}""#), r#"<collider shape="game" bounce="1"/>"#);
        for step in 1..=10 {
            let x = -45.0 + 10.0 * step as f32;
            instance
                .set_colliders(&[Collider::line([x, -9.0], [x, 9.0]).with_velocity([600.0, 0.0])]);
            instance.step();
        }
        let particle = instance.particles()[0];
        assert_at([particle.position[0], particle.velocity[0]], [110.0, 1200.0], 0.1);
    }
}

#[test]
fn an_arrow_that_has_stuck_keeps_its_heading() {
    let arrow = one_after(
        2.0,
        r#"speed="200" angle="60""#,
        &format!(r#"<collider {FLOOR} on-hit="stick"/><face-velocity/>"#),
    );
    assert_near(arrow.rotation, 60.0, 0.01);
}

/// Particles that are far from a collider are not swept against it. From the ninth on, colliders share
/// the box around all, so eight huge ones that are out of reach have every particle swept.
#[test]
fn a_collider_that_is_never_reached_changes_no_other_hit() {
    let colliders = [
        r#"from="90 50" to="10 -70" margin="6""#,
        r#"shape="circle" position="60 10" radius="20" on-hit="stick""#,
        r#"shape="box" position="-50 30" size="20 90" rotation="30" margin="9" friction="0.4""#,
        r#"shape="circle" position="20 10" radius="90" margin="12" inside="true""#,
        r#"shape="box" size="400 120" margin="9" inside="true""#,
        r#"shape="box" position="10 0" size="400 120" rotation="30" inside="true" on-hit="die""#,
        r#"shape="game""#,
    ];
    let out_of_reach =
        r#"<collider shape="circle" position="20000 20000" radius="24000"/>"#.repeat(8);
    let askew =
        Transform::at([900.0, -40.0]).with_rotation(70.0).with_scale(2.5).with_mirrored(true);
    for collider in colliders {
        for space in ["world", "local"] {
            for transform in [Transform::IDENTITY, askew] {
                let played = |others: &str| {
                    let emitter = format!(
                        r#"<emitter rate="400" life="1" speed="50..900" space="{space}">{others}<collider {collider}/></emitter>"#
                    );
                    let mut instance = Instance::new(effect(&emitter), 3);
                    instance.trigger(transform);
                    let [x, y] = transform.position;
                    let bat = Collider::rectangle([x + 90.0, y], [10.0, 80.0], 20.0);
                    instance.set_colliders(&[bat.with_velocity([-2000.0, 300.0])]);
                    let mut hits = 0;
                    for _ in 0..60 {
                        instance.step();
                        hits += instance.events().len();
                    }
                    (hits, instance.particles())
                };
                let alone = played("");
                assert!(alone.0 > 10, "{collider}: {} hits", alone.0);
                assert!(alone == played(&out_of_reach), "{collider} in {space} space");
            }
        }
    }
}
