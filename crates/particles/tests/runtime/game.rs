//! What a game controls.

use std::sync::Arc;

use particles::{Color, Effect, Instance, Quality, Stepping, System, Trigger};

use crate::drawing::sprites;
use crate::support::*;

const LIVELY: &str = r#"<emitter name="A" rate="200" life="1..3" speed="9..99"><wind/><turbulence/><trail/></emitter>"#;

#[test]
fn prewarm_seek_and_play_give_one_hash() {
    let mut played = play(LIVELY);
    (0..120).for_each(|_| _ = played.update(DT));
    let mut sought = Instance::new(effect(LIVELY), 0);
    sought.seek(2.0);
    assert_eq!(sought.state_hash(), played.state_hash());
    sought.seek(5.0);
    assert_ne!(sought.state_hash(), played.state_hash());
    sought.seek(2.0);
    assert_eq!(sought.state_hash(), played.state_hash());
    assert_eq!(playing(&effect_with(r#"prewarm="2""#, LIVELY)).state_hash(), played.state_hash());
}

#[test]
fn prewarming_a_second_trigger_does_not_age_the_first() {
    let mut instance =
        playing(&effect_with(r#"prewarm="2""#, r#"<emitter rate="1500" life="9"/>"#));
    let first = run(&mut instance, 1.0);
    let second = instance.trigger([500.0, 0.0]);
    let both = instance.particles();
    assert!(both.len() == 4500 + 3000 && both[..4500] == first);
    assert_eq!(run(&mut instance, 1.0).len(), 6000 + 4500);
    instance.stop_trigger(second);
    run(&mut instance, 9.1);
    assert_eq!(instance.trigger_count(), 1);
}

#[test]
fn tints_multiply_and_time_scales() {
    let mut instance = burst_of(1, r#"speed="100" angle="0""#, "");
    instance.trigger(Trigger::default().with_tint([0.5, 1.0, 0.0, 1.0]));
    instance.set_tint([0.5, 1.0, 1.0, 0.25]);
    instance.set_time_scale(0.25);
    (0..60).for_each(|_| _ = instance.update(DT));
    let particles = instance.particles();
    assert_eq!(
        [particles[0].color, particles[1].color],
        [Color::new(0.5, 1.0, 1.0, 0.25), Color::new(0.25, 1.0, 0.0, 0.25)]
    );
    assert_near(particles[0].position[0], 25.0, 1e-3);
}

#[test]
fn parameters_drive_what_is_bound_to_them_in_one_instance_only() {
    let effect = effect(
        r##"<parameter name="thrust" value="0.5"/><parameter name="team" kind="color" color="#ff0000"/><parameter name="nozzle" kind="point"/>
            <emitter rate="100" life="9" position="9 9">
              <bind property="rate" parameter="thrust"/><bind property="color" parameter="team"/>
              <bind property="position" parameter="nozzle" mode="replace"/><bind property="spin" parameter="thrust" mode="add"/>
              <gravity acceleration="0 10"><bind property="acceleration" parameter="thrust"/></gravity>
            </emitter>"##,
    );
    let (mut driven, mut untouched) = (playing(&effect), playing(&effect));
    driven.set_parameter("thrust", 3.0).unwrap();
    driven.set_parameter("team", Color::new(0.0, 0.0, 1.0, 1.0)).unwrap();
    driven.set_parameter("nozzle", [40.0, 0.0]).unwrap();
    for (instance, thrust, color, x) in
        [(&mut driven, 3.0, "#0000ff", 40.0), (&mut untouched, 0.5, "#ff0000", 0.0)]
    {
        let particles = run(instance, 1.0);
        let first = particles[0];
        assert_eq!(
            (particles.len() as f32, first.color.to_string().as_str(), first.position[0]),
            (100.0 * thrust, color, x)
        );
        assert_at(
            [first.velocity[1], first.rotation],
            [10.0 * thrust * first.age, thrust * first.age],
            1e-3,
        );
    }
    assert!(
        driven
            .set_parameter("thrst", 1.0)
            .unwrap_err()
            .to_string()
            .contains("did you mean `thrust`?")
    );
    assert!(
        driven.set_parameter("thrust", f32::NAN).is_err()
            && driven.set_parameter("thrust", [1.0, 1.0]).is_err()
    );
}

#[test]
fn a_hot_reload_keeps_the_particles_and_fills_new_columns_as_at_birth() {
    let plain = r#"<emitter name="A" rate="3000" life="1..3" speed="9..99"/><emitter name="Gone" rate="9"/>"#;
    let richer = r##"<emitter name="New" rate="10" life="9"/>
        <emitter name="A" rate="3000" life="1..3" speed="9..99" spin="-90..90" color="#f00..#00f" opacity="0..1"><trail/></emitter>"##;
    let (old, new) = (effect(plain), effect(richer));
    let mut system = System::new();
    let id = system.play(&old, [0.0, 0.0]);
    run(system.get_mut(id).unwrap(), 1.5);
    system.reload(&old, &new);
    let (reloaded, expected) =
        (run(system.get_mut(id).unwrap(), 0.5), run(&mut playing(&new), 2.0));
    assert!(
        reloaded[5..] == expected[20..],
        "the new emitter has had half a second, and the kept one all its time"
    );

    system.release(id);
    (0..600).for_each(|_| _ = system.update(DT));
    assert!(system.get(id).is_none());
}

#[test]
fn each_way_of_stepping_draws_its_own_moment() {
    for (stepping, steps, x) in
        [(Stepping::Interpolated, 2, 1.5), (Stepping::Fixed, 2, 2.0), (Stepping::Variable, 1, 2.5)]
    {
        let mut instance = burst_of(1, r#"speed="60" angle="0""#, "");
        instance.settings_mut().stepping = stepping;
        assert_eq!(instance.update(2.5 * DT).steps, steps);
        assert_near(sprites(&mut instance)[0].position[0], x, 1e-4);
    }
    let mut system = System::new();
    system
        .play(&effect(r#"<emitter speed="60" angle="0"><burst count="1"/></emitter>"#), [0.0, 0.0]);
    (0..3).for_each(|_| system.step_by(DT));
    assert_near(system.draw().sprites()[0].position[0], 3.0, 1e-4);
}

#[test]
fn low_quality_halves_emission_drops_detail_and_takes_fewer_steps() {
    let mut system = System::new();
    system.settings_mut().quality = Quality::LOW;
    let content = r#"<emitter rate="100" life="9"><burst count="1"/><burst count="40"/></emitter><emitter rate="999" detail="true"/>"#;
    system.play(&effect(content), [0.0, 0.0]);
    assert_eq!((0..60).map(|_| system.update(DT).steps).sum::<u32>(), 30);
    assert_eq!(system.particle_count(), 50 + 1 + 20);
}

#[test]
fn a_budget_serves_the_higher_priority_first_and_equals_equally() {
    let steady =
        |rate: u32| -> Arc<Effect> { effect(&format!(r#"<emitter rate="{rate}" life="1"/>"#)) };
    let mut system = System::new();
    system.settings_mut().budget = 1000;
    let early = [5000, 5000, 60].map(|rate| system.play(&steady(rate), [0.0, 0.0]));
    (0..60).for_each(|_| _ = system.update(DT));
    let important = system.play(&steady(600), [0.0, 0.0]);
    system.get_mut(important).unwrap().set_priority(1);
    for _ in 0..180 {
        system.update(DT);
        assert!(system.particle_count() <= 1000);
    }
    let counts = [early[0], early[1], early[2], important]
        .map(|id| system.get(id).unwrap().particle_count());
    assert_eq!(counts, [170, 170, 60, 600]);
}

#[test]
fn a_games_own_step_keeps_its_time_at_any_quality() {
    let mut system = System::new();
    system.settings_mut().quality = Quality::LOW;
    let id = system.play(&effect(r#"<emitter rate="100" life="9"/>"#), [0.0, 0.0]);
    (0..50).for_each(|_| system.step_by(0.02));
    assert_eq!((system.get(id).unwrap().time(), system.particle_count()), (1.0, 50));
}

#[test]
fn a_budget_is_used_to_the_last_particle_and_holds_before_the_first_update() {
    let (mut system, one) =
        (System::new(), effect(r#"<emitter life="9"><burst count="1"/><gravity/></emitter>"#));
    system.settings_mut().budget = 100;
    (0..150).for_each(|_| _ = system.play(&one, [0.0, 0.0]));
    assert_eq!(system.draw().sprites().len(), 100);
    system.update(DT);
    assert_eq!(system.particle_count(), 100);
}

#[test]
fn a_loaders_particle_limit_holds_through_sub_emitters() {
    let mut limits = particles::Limits::default();
    limits.particles = 1000;
    let xml = r#"<effect version="1"><emitter><burst count="300"/><sub-emitter emitter="B" on="birth"/></emitter>
                 <emitter name="B"><burst count="300"/></emitter></effect>"#;
    let loaded = particles::Loader::default().with_limits(limits).read(xml.as_bytes()).unwrap();
    assert_eq!(run(&mut playing(&loaded.into_effect().unwrap().into()), 0.1).len(), 1000);
}

#[test]
fn a_parameter_leaves_the_start_values_of_live_particles_alone() {
    let bound = r#"<bind property="spin" parameter="p" mode="add"/><bind property="opacity" parameter="p"/>"#;
    let mut instance = play(&format!(
        r#"<parameter name="p" value="0"/><emitter life="9"><burst count="1"/>{bound}</emitter>"#
    ));
    run(&mut instance, 1.0);
    instance.set_parameter("p", 90.0).unwrap();
    let particle = run(&mut instance, 1.0)[0];
    assert_eq!([particle.rotation, particle.color.a], [0.0; 2]);
}

/// Raises the rate after a second, and never puts it back.
#[derive(Clone, Debug, particles::Properties)]
struct Surge {}

impl particles::EmitterModifier for Surge {
    type State = ();

    fn change(&self, (): &(), overrides: &mut particles::hooks::Overrides<'_>) {
        if overrides.time() > 1.0 {
            overrides.set("rate", 100.0).expect("a rate is a number");
        }
    }
}

#[test]
fn seeking_back_undoes_what_emitter_modifiers_have_changed() {
    let mut instance = Instance::new(
        Effect::clone(&effect(r#"<emitter rate="10" life="9"/>"#)).with_modifier(Surge {}),
        0,
    );
    let counts = [0.5, 2.0, 0.5].map(|time| {
        instance.seek(time);
        instance.particle_count()
    });
    assert_eq!(counts, [5, 110, 5]);
}
