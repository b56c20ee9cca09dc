//! A steady state allocates nothing. This is a program of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::Arc;

use particles::{Effect, Image, Instance, Loader, System, Texture, Trigger};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { std::alloc::System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { std::alloc::System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static HEAP: Counting = Counting;

fn load(xml: &str) -> Arc<Effect> {
    Arc::new(Effect::from_bytes(xml).expect("the test's file reads"))
}

/// The allocations of five seconds, after five to settle.
fn steady_allocations(mut system: System, mut each_frame: impl FnMut(&mut System, u32)) -> usize {
    system.settings_mut().threads = false;
    let mut settled = 0;
    for frame in 0..600 {
        if frame == 300 {
            settled = ALLOCATIONS.get();
        }
        each_frame(&mut system, frame);
        system.update(1.0 / 60.0);
        assert!(frame < 60 || !system.draw().sprites().is_empty());
    }
    assert!(settled > 0);
    ALLOCATIONS.get() - settled
}

#[test]
fn a_fountain_of_any_size_allocates_nothing() {
    for rate in [25, 1000, 5000, 50_000] {
        let mut system = System::new();
        let emitter = format!(
            r#"<emitter rate="{rate}" life="1..3" speed="9..99"><gravity/><wind/><color-over-life/></emitter>"#
        );
        system.play(&load(&format!(r#"<effect version="1">{emitter}</effect>"#)), [0.0, 0.0]);
        assert_eq!(steady_allocations(system, |_, _| {}), 0, "{rate}");
    }
}

#[test]
fn playing_and_triggering_one_shots_allocates_nothing() {
    let hit = load(
        r#"<effect version="1" mode="once"><emitter life="0.5"><burst count="30"/></emitter></effect>"#,
    );
    let mut system = System::new();
    let shared = system.add(&hit);
    let allocations = steady_allocations(system, |system, frame| {
        system.play(&hit, [frame as f32, 0.0]);
        system.get_mut(shared).unwrap().trigger([0.0, frame as f32]);
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_heavy_effect_that_the_game_drives_allocates_nothing() {
    let heavy = load(
        r#"<effect version="1"><parameter name="p"/><shake/><follow-path/>
             <emitter rate="500" life="1..2" speed="50..200"><bind property="speed" parameter="p"/>
               <ellipse size="90 20" edge="true"><bind property="size" parameter="p"/></ellipse>
               <gravity/><turbulence/><influence-field resolution="16"/><collider shape="game"/><trail/><sub-emitter emitter="Dust"/>
             </emitter>
             <emitter name="Dust" life="0.3" speed="40"><burst count="3"/></emitter>
           </effect>"#,
    );
    let mut system = System::new();
    let id = system.play(&heavy, [0.0, 0.0]);
    let allocations = steady_allocations(system, |system, frame| {
        let wobble = (frame % 10) as f32;
        system.set_colliders(&[particles::Collider::line([-500.0, 90.0 + wobble], [500.0, 90.0])]);
        let instance = system.get_mut(id).unwrap();
        instance.set_parameter("p", 1.0 + wobble / 50.0).unwrap();
        instance.set_influence(
            particles::Bounds { min: [-99.0; 2], max: [99.0; 2] },
            &[[wobble, 0.0, 5.0]],
        );
    });
    assert_eq!(allocations, 0);
}

#[test]
fn the_busiest_step_of_many_small_instances_allocates_nothing() {
    let rubble = load(
        r#"<effect version="1" mode="loop" duration="2">
             <emitter life="1.9" speed="0..300"><burst count="12"/>
               <gravity acceleration="0 1400"/><collider from="-900 40" to="900 40" bounce="0.6"/>
               <sub-emitter emitter="Puff" on="collision" chance="0.3"/>
             </emitter>
             <emitter name="Puff" life="0.1..0.5"><burst count="2"/><trail linger="true"/></emitter>
           </effect>"#,
    );
    let mut instances: Vec<_> = (0..100).map(|seed| Instance::new(rubble.clone(), seed)).collect();
    let mut allocations_in = |steps: u32| {
        let before = ALLOCATIONS.get();
        for instance in &mut instances {
            if instance.trigger_count() == 0 {
                instance.play();
            }
            (0..steps).for_each(|_| instance.step());
        }
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in(240) > 0);
    assert_eq!(allocations_in(600), 0);
}

#[test]
fn materials_that_the_game_drives_allocate_nothing() {
    let xml = r#"<effect version="1"><parameter name="p"/>
          <emitter rate="500" life="1..2" texture="t">
            <scroll speed="1 0"><bind property="speed" parameter="p"/></scroll>
            <mask texture="t"/><displace texture="t"/><erosion texture="t" edge-width="0.1"/><gradient-map/><brightness/>
            <glow><bind property="strength" parameter="p"/></glow><outline/><shadow/><merge/>
          </emitter>
          <emitter rate="50"><distortion/></emitter>
        </effect>"#;
    let effect = Loader::default().read(xml.as_bytes()).unwrap().effect;
    let mut system = System::new();
    let id = system
        .play(&Arc::new(effect.with_texture(Texture::new("t", Image::soft_dot()))), [0.0, 0.0]);
    let allocations = steady_allocations(system, |system, frame| {
        system.get_mut(id).unwrap().set_parameter("p", (frame % 10) as f32 / 5.0).unwrap();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn forms_and_a_view_from_above_allocate_nothing() {
    let combat = load(
        r##"<effect version="1"><emitter-orbit/>
             <emitter rate="20" size="80"><ring head="0 to 1"/><glow/></emitter>
             <emitter lasting="true"><beam bow="30" jitter="20" branches="3"/><outline/></emitter>
             <emitter rate="60"><streamer smooth="true"/></emitter>
             <emitter rate="30" speed="90" squash="0.5">
               <elevation speed="100" bounce="0.5" shadow="#000"/><trail linger="true"/><sub-emitter emitter="Smoke" on="birth" follow="true"/>
             </emitter>
             <emitter name="Smoke" rate="10"/>
           </effect>"##,
    );
    let mut system = System::new();
    let id = system.play(&combat, [0.0, 0.0]);
    let allocations = steady_allocations(system, |system, _| {
        _ = system.get_mut(id).unwrap().bounds();
        _ = system.draw().vertices();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn keys_and_groups_allocate_nothing_however_many_triggers_play_them() {
    let spell = load(
        r#"<effect version="1" mode="once" duration="0.5">
             <group name="G"><keyframes property="position" keys="0 0 0; 1 99 0"/></group>
             <emitter group="G" rate="100" life="0.3">
               <keyframes property="color" keys="0 #f00; 1 #00f"/>
               <ellipse><keyframes property="size" keys="0 1 1; 1 9 5"/></ellipse>
               <size-over-life><keyframes property="curve" keys="0 1; 1 2"/></size-over-life>
             </emitter>
           </effect>"#,
    );
    let mut system = System::new();
    let id = system.add(&spell);
    let allocations = steady_allocations(system, |system, frame| {
        if frame % 5 == 0 {
            system.get_mut(id).unwrap().trigger([0.0, 0.0]);
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn saving_and_restoring_a_system_allocates_nothing() {
    let spell = load(
        r#"<effect version="1" mode="once" duration="0.3"><parameter name="p"/><marker name="m"/><follow-path/>
             <emitter rate="100" life="0.3">
               <keyframes property="color" keys="0 #f00; 1 #00f"/><bind property="speed" parameter="p"/>
               <polyline/><trail linger="true"/><sub-emitter emitter="Dust"/>
               <gravity><bind property="acceleration" parameter="p"/></gravity>
             </emitter>
             <emitter name="Dust" life="0.1"><burst count="2"/></emitter>
           </effect>"#,
    );
    let crowd = load(
        r#"<effect version="1"><emitter rate="9000"><influence-field resolution="8"/></emitter></effect>"#,
    );
    let mut system = System::new();
    system.play(&crowd, [0.0, 0.0]);
    let shared = system.add(&spell);
    let mut saved = System::new();
    let allocations = steady_allocations(system, |system, frame| {
        saved.clone_from(system);
        system.play(&spell, [0.0, 0.0]);
        system.update(0.05);
        system.clone_from(&saved);
        if frame % 5 == 0 {
            system.play(&spell, [0.0, 0.0]);
            let instance = system.get_mut(shared).unwrap();
            let id = instance.fire();
            instance.set_trigger_parameter(id, "p", (frame % 3) as f32).unwrap();
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn sleeping_and_waking_allocate_nothing() {
    let fire = load(
        r#"<effect version="1" prewarm="1"><emitter rate="100" speed="20"><turbulence/></emitter></effect>"#,
    );
    let mut system = System::new();
    for torch in 0..20 {
        let id = system.play(&fire, [200.0 * torch as f32, 0.0]);
        system.change(id, |instance| instance.set_depth(-(torch as f32)));
    }
    let allocations = steady_allocations(system, |system, frame| {
        let left = (frame % 100) as f32 * 35.0;
        system.sleep_outside(particles::Bounds::around([left, 0.0], [left + 500.0, 9.0]));
    });
    assert_eq!(allocations, 0);
}

#[test]
fn no_bundled_effect_allocates() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../effects");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut allocating = Vec::new();
    for path in files.filter(|path| path.is_file()) {
        let effect = Arc::new(Effect::load(&path).unwrap());
        let mut system = System::new();
        system.settings_mut().threads = false;
        let id = system.add(&effect);
        let mut play = |seconds: f32| {
            let before = ALLOCATIONS.get();
            for _ in 0..(seconds * 60.0) as u32 {
                if system.get(id).unwrap().is_finished() {
                    system.get_mut(id).unwrap().trigger(Trigger::default().with_seed(1));
                }
                system.update(1.0 / 60.0);
                system.draw();
            }
            ALLOCATIONS.get() - before
        };
        // Lists grow to their high-water mark, which a random effect takes a while to reach.
        assert!(play(30.0) > 0);
        let allocations = play(10.0);
        if allocations > 0 {
            allocating.push((effect.name.clone(), allocations));
        }
    }
    assert_eq!(allocating, []);
}
