use particles::hooks::Particles;
use particles::{Instance, Modifier, Properties, Simd};

use crate::support::*;

fn after_a_second(when_full: &str) -> Instance {
    let mut instance =
        play(&format!(r#"<emitter rate="100" life="9" capacity="30" when-full="{when_full}"/>"#));
    run(&mut instance, 1.0);
    instance
}

#[test]
fn a_full_pool_grows_skips_or_recycles() {
    assert_eq!(after_a_second("grow").particle_count(), 100);
    for (when_full, oldest, skipped) in [("skip", 0.99, 70), ("recycle", 0.29, 0)] {
        let mut instance = after_a_second(when_full);
        let particles = instance.particles();
        assert_eq!(particles.len(), 30);
        assert_near(particles[0].age, oldest, 1e-4);
        assert_near(particles[29].age, oldest - 0.29, 1e-4);
        assert_eq!(instance.statistics().next().unwrap().skipped, skipped);
    }
}

#[test]
fn a_burst_larger_than_a_recycling_pool_keeps_its_last() {
    let particles =
        burst_of(10, r#"capacity="2" when-full="recycle""#, r#"<line even="true"/>"#).particles();
    assert_eq!(particles.iter().map(|p| p.position[0].round()).collect::<Vec<_>>(), [80.0, 90.0]);
}

#[test]
fn capacity_counts_for_each_trigger() {
    let mut instance = burst_of(50, r#"capacity="30" when-full="skip""#, "");
    instance.trigger([100.0, 0.0]);
    assert_eq!(instance.particles().len(), 60);
}

#[test]
fn a_worked_out_capacity_skips_nothing() {
    let emitter = r#"<emitter rate="333" life="0.5..2" when-full="skip"><burst time="0.1" count="40"/></emitter>"#;
    for attributes in
        ["", r#"mode="loop" duration="0.3" pause="0.1""#, r#"mode="once" duration="5""#]
    {
        let mut instance = playing(&effect_with(attributes, emitter));
        run(&mut instance, 8.0);
        assert_eq!(instance.statistics().next().unwrap().skipped, 0, "{attributes}");
    }
}

#[test]
fn a_file_reserves_at_most_65536_particles() {
    let instance = play(r#"<emitter capacity="10000000"/>"#);
    assert_eq!(instance.statistics().next().unwrap().reserved, 65_536);
}

#[test]
fn deaths_never_reshuffle_the_order_of_birth() {
    let mut instance = play(r#"<emitter rate="20000" life="0.05..1"/>"#);
    for _ in 0..8 {
        let particles = run(&mut instance, 0.25);
        assert!(particles.len() > 4000);
        assert!(particles.windows(2).all(|pair| pair[0].age > pair[1].age));
    }
    // Little's law: the rate times the mean life.
    assert_near(instance.particle_count() as f32, 20_000.0 * 0.525, 200.0);
}

#[test]
fn recycling_a_whole_chunk_at_once_leaves_the_rest_in_order() {
    let mut instance = play(
        r#"<emitter life="5" capacity="2048" when-full="recycle"><burst count="2048" repeats="5"/><gravity/></emitter>"#,
    );
    instance.trigger([9.0, 0.0]);
    let particles = run(&mut instance, 1.0);
    assert_eq!((particles.len(), share(&particles, |p| (p.age - 0.5).abs() < 1e-4)), (4096, 1.0));
}

#[test]
fn a_worked_out_capacity_has_room_for_a_pulse() {
    assert_eq!(
        run(&mut play(r#"<pulse curve="0 3"/><emitter rate="100" when-full="skip"/>"#), 3.0).len(),
        300
    );
}

/// It looks at every row, as a game's own loop may.
#[derive(Clone, Debug, Properties)]
#[properties(name = "test.every-row")]
struct EveryRow {}

impl Modifier for EveryRow {
    type State = ();

    fn spawn(&self, (): &(), particles: &mut Particles<'_>) {
        assert!(
            particles.life.iter().all(|life| (2.0..=3.0).contains(life)),
            "{:?}",
            particles.life
        );
    }
}

#[test]
fn the_padding_behind_the_first_births_looks_like_particles_to_a_spawn_hook() {
    let mut effect = (*effect(r#"<emitter rate="70" life="2..3"/>"#)).clone();
    effect.emitters[0].modifiers.push(EveryRow {}.into());
    for simd in [Simd::On, Simd::Baseline, Simd::Off] {
        let mut instance = Instance::new(effect.clone(), 0);
        instance.settings_mut().simd = simd;
        instance.play();
        (0..60).for_each(|_| instance.step());
        assert_eq!(instance.particle_count(), 70);
    }
}
