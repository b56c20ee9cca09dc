//! The runtime takes short ways with the commonest emitters. Nobody may see a difference.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use particles::hooks::Births;
use particles::{
    DrawData, Effect, Instance, Particle, Pointer, Properties, Shape, Simd, System, Transform,
};

use crate::support::{assert_near, effect, playing, run};

const SLOW: &str = r##"<parameter name="power" range="0..4"/>
  <emitter rate="50" life="0.3..0.6" speed="50..200" size="6..10" height="2..3" spin="-90..90"
           mass="1..2" opacity="0.2..1" color="#ff0000..#00ff00" launch="outward">
    <bind property="speed" parameter="power"/><ellipse size="40 20" even="true"/><orbit/><trail/>
  </emitter>
  <emitter rate="170" life="0.2" speed="10..20" launch="fan" life-curve="0 1; 1 2"><line/></emitter>"##;

/// What a game does to an instance before the step of this number.
fn meddle(instance: &mut Instance, step: u16) {
    match step {
        70 => instance.set_parameter("power", 3.0).expect("it has that parameter"),
        100..130 => instance.set_transform(
            Transform::at([f32::from(step), 0.0]).with_rotation(step.into()).with_scale(2.0),
        ),
        150 => instance.reload(effect(&SLOW.replace("6..10", "20..30"))),
        180 => instance.reload(effect(&SLOW.replace(r#"speed="10..20""#, r#"spin="5..9""#))),
        210 => {
            instance.set_seed(5);
            instance.restart();
        }
        260 => drop(instance.trigger([5.0, 5.0])),
        _ => {}
    }
}

#[test]
fn start_values_that_are_drawn_ahead_are_those_of_a_copy_that_has_no_room_for_them() {
    for simd in [Simd::On, Simd::Baseline, Simd::Off] {
        let mut original = playing(&effect(SLOW));
        original.settings_mut().simd = simd;
        let mut copy = original.clone();
        for step in 0..300 {
            meddle(&mut original, step);
            original.step();
            meddle(&mut copy, step);
            // A reload makes room.
            copy = copy.clone();
            copy.step();
            assert_eq!(original.particles(), copy.particles(), "step {step} at {simd:?}");
        }
        assert!(original.particle_count() > 50);
    }
}

#[test]
fn a_rollback_takes_back_a_parameter_that_start_values_were_drawn_ahead_with() {
    let mut instance = playing(&effect(SLOW));
    run(&mut instance, 2.0);
    let mut saved = instance.clone();
    instance.set_parameter("power", 3.0).unwrap();
    for steps in 1..20 {
        (0..steps).for_each(|_| instance.step());
        instance.clone_from(&saved);
        let mut expected = saved.clone();
        assert_eq!(run(&mut instance, 0.3), run(&mut expected, 0.3), "after {steps} steps");
        saved = expected;
        instance.set_parameter("power", 3.0).unwrap();
    }
}

static PLACE: AtomicU32 = AtomicU32::new(0);

/// It reads where the game is now.
#[derive(Clone, Debug, Properties)]
#[properties(name = "test.tracking")]
struct Tracking {}

impl Shape for Tracking {
    type Prepared = ();

    fn place(&self, (): &(), births: &mut Births<'_>) {
        births.position.x.fill(PLACE.load(Ordering::Relaxed) as f32);
        births.position.y.fill(0.0);
    }
}

#[test]
fn a_games_own_shape_is_asked_in_the_step_of_each_birth() {
    let plain = effect(r#"<emitter rate="60" life="0.2" speed="0"/>"#);
    let mut tracking = Effect::clone(&plain);
    tracking.emitters[0].shape = Tracking {}.into();
    let tracking = Arc::new(tracking);
    let mut reloaded = playing(&plain);
    run(&mut reloaded, 2.0);
    reloaded.reload(Arc::clone(&tracking));
    for mut instance in [playing(&tracking), reloaded] {
        for step in 0..200 {
            PLACE.store(step, Ordering::Relaxed);
            instance.step();
            assert_eq!(instance.particles().last().unwrap().position, [step as f32, 0.0]);
        }
    }
}

/// The particles before the pointer is pressed, while it is, and afterwards.
fn with_forces(forces: &str, attributes: &str, transform: Transform) -> [Vec<Particle>; 3] {
    let emitter = format!(r#"<emitter rate="40" speed="50..90" {attributes}>{forces}</emitter>"#);
    let mut instance = Instance::new(effect(&emitter), 7);
    instance.trigger(transform);
    [false, true, false].map(|pressed| {
        instance.set_pointer(Pointer::new([30.0, 20.0], pressed));
        run(&mut instance, 1.0)
    })
}

#[test]
fn the_first_forces_give_the_same_in_any_order_behind_one_that_does_nothing() {
    // It acts for part of a life, so it and all after it are called as hooks.
    let nothing = r#"<gravity acceleration="0 0" during="0..0.5"/>"#;
    let forces = ["<gravity/>", "<wind/>", r#"<wind local="true"/>"#, "<drag/>", "<pointer/>"];
    let askew = Transform::at([9.0, 3.0]).with_rotation(20.0).with_scale(2.0);
    for first in forces {
        for second in forces {
            for third in forces {
                let all = [first, second, third].concat();
                let [short, long] = [all.clone(), format!("{nothing}{all}")]
                    .map(|forces| with_forces(&forces, r#"life="0.5" mass="0.5..2""#, askew));
                assert!(short[2].len() > 15);
                assert_eq!(short, long, "{all}");
            }
        }
    }
}

#[test]
fn a_particle_that_has_been_stopped_by_an_opposite_pull_faces_the_way_that_it_last_went() {
    let pulled = r#"<emitter life="9" speed="0"><burst count="1"/>
      <gravity acceleration="-600 600" local="true"/><face-velocity/></emitter>"#;
    let mut instance = playing(&effect(pulled));
    instance.step();
    instance.set_transform(Transform::IDENTITY.with_rotation(180.0));
    instance.step();
    let particle = instance.particles()[0];
    assert_eq!(particle.velocity, [0.0; 2]);
    assert_near(particle.rotation, 135.0, 0.01);
}

#[test]
fn a_silent_emitter_follows_a_parameter_that_starts_it_and_a_rollback_that_undoes_that() {
    let mut instance = playing(&effect(
        r#"<parameter name="delay" range="0..1"/>
        <emitter start="4" rate="10" life="100"><bind property="start" parameter="delay"/></emitter>"#,
    ));
    run(&mut instance, 0.5);
    let saved = instance.clone();
    instance.set_parameter("delay", 0.25).unwrap();
    let early = instance.clone();
    // From 1 s to 2 s.
    assert_eq!(run(&mut instance, 1.5).len(), 10);
    instance.clone_from(&saved);
    // From 4 s to 4.5 s.
    assert_eq!(run(&mut instance, 4.0).len(), 5);
    instance.clone_from(&early);
    assert_eq!(run(&mut instance, 1.5).len(), 10);
}

#[test]
fn a_sub_emitter_that_only_bursts_gives_the_same_with_a_life_curve_that_changes_nothing() {
    let firings = [
        r#"on="death" inherit-velocity="0.5" inherit-color="true" inherit-size="true""#,
        r#"on="way" rate="20" inherit-life="true" inherit-rotation="true" follow="true""#,
        r#"on="birth" chance="0.5""#,
    ];
    for firing in firings {
        for child in [r#"position="4 5" orientation="30""#, r#"space="local" squash="0.5""#] {
            let [short, long] = ["", r#"life-curve="0 1; 1 1""#].map(|curve| {
                let mut instance = playing(&effect(&format!(
                    r##"<emitter rate="40" life="0.2..0.4" spin="90" color="#ff0000..#0000ff">
                      <sub-emitter emitter="Child" {firing}/></emitter>
                    <emitter name="Child" life="0.3" {child} {curve}>
                      <burst count="1..4"/><burst count="3" chance="0.5"/></emitter>"##
                )));
                instance.set_transform(Transform::at([9.0, 3.0]).with_rotation(20.0));
                let particles = run(&mut instance, 1.0);
                instance.stop();
                run(&mut instance, 1.0);
                assert!(instance.is_finished());
                particles
            });
            assert!(short.len() > 25);
            assert_eq!(short, long, "{firing} {child}");
        }
    }
}

#[test]
fn draw_data_that_is_used_again_has_this_frames_batches_and_soon_lets_go_of_the_others() {
    let two_batches = effect(r#"<emitter rate="60"/><emitter rate="90" blend="add"/>"#);
    let mut instance = playing(&two_batches);
    let mut data = DrawData::new();
    for frame in 0..5_i8 {
        instance.set_layer(frame.into());
        instance.set_depth(frame.into());
        run(&mut instance, 0.1);
        let mut fresh = DrawData::new();
        data.clear();
        instance.draw(&mut data);
        instance.draw(&mut fresh);
        assert_eq!(data.batches().len(), 2);
        assert_eq!(format!("{data:?}"), format!("{fresh:?}"));
    }

    // Out of order, so that there is a sorted list too.
    instance.set_layer(0);
    instance.draw(&mut data);
    let material = Arc::downgrade(&data.batches()[0].material);
    drop(instance);
    data.clear();
    assert!(data.batches().is_empty());
    data.clear();
    assert!(material.upgrade().is_none());
}

#[test]
fn a_system_lets_go_of_a_material_in_the_first_frame_without_it() {
    let trails = effect(r#"<emitter rate="100"><trail/></emitter>"#);
    let mut system = System::new();
    let ids: Vec<_> = (0..50).map(|_| system.add(&trails)).collect();
    for (_, instance) in system.iter_mut() {
        instance.trigger([0.0, 0.0]);
        run(instance, 1.0);
    }
    // With two threads, the strips are built in shares.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let material = pool.install(|| {
        system.draw();
        Arc::downgrade(&system.draw().batches()[0].material)
    });

    drop(trails);
    for id in ids {
        system.remove(id);
    }
    system.update(0.0);
    assert!(system.draw().batches().is_empty());
    assert!(material.upgrade().is_none());
}
