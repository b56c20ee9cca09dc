use std::sync::Arc;

use particles::{Batch, Bounds, DrawData, Effect, Instance, Simd, System, Trigger};

use crate::support::*;

/// Large enough to be split across threads.
fn busy() -> Arc<Effect> {
    effect(
        r##"<emitter rate="30000" life="0.2..1.5" speed="50..200" size="6..10" rotation="0..360" spin="-170..170"
                     mass="0.5..2" color="#ff0000..#ffff00">
              <burst time="0.31" count="5000"/><ellipse size="80 30" edge="true"/>
              <gravity/><drag strength="0.5"/><wind/><color-over-life/><size-over-life curve="0 0.25 smooth; 0.2 1; 1 0"/>
            </emitter>"##,
    )
}

/// The hash after step 60, when time comes in frames of these lengths.
pub fn hash_with(mut instance: Instance, threads: usize, simd: Simd, frames: &[f32]) -> u64 {
    instance.settings_mut().simd = simd;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    pool.install(|| {
        let (mut steps, mut hash) = (0, None);
        for &frame in frames.iter().cycle() {
            instance.update_with(frame, |instance| {
                hash = hash.or_else(|| (steps == 60).then(|| instance.state_hash()));
                steps += 1;
                instance.set_position([steps as f32 * 3.0, 0.0]);
            });
            if let Some(hash) = hash {
                return hash;
            }
        }
        unreachable!("the frames repeat for ever")
    })
}

#[test]
fn one_seed_gives_one_hash_at_any_thread_count_simd_level_and_frame_rate() {
    let hash = |threads, simd, frames: &[f32]| hash_with(playing(&busy()), threads, simd, frames);
    let expected = hash(1, Simd::Off, &[DT]);
    for simd in [Simd::On, Simd::Baseline, Simd::Off] {
        assert_eq!(hash(2, simd, &[DT]), expected, "{simd:?}");
    }
    for frames in [&[1.0 / 30.0][..], &[DT], &[1.0 / 144.0], &[0.003, 0.05, 0.011, 0.0, 0.021]] {
        assert_eq!(hash(1, Simd::On, frames), expected, "{frames:?}");
    }
}

#[test]
fn plain_updates_at_any_frame_rate_reach_the_same_step() {
    let hashes = [30, 60, 144].map(|fps| {
        let mut instance = playing(&busy());
        (0..fps).for_each(|_| _ = instance.update(1.0 / fps as f32));
        instance.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn draw_data_is_the_same_at_any_thread_count_and_simd_level() {
    let sprites = |threads, simd| {
        let mut system = System::new();
        system.settings_mut().simd = simd;
        system.play(&busy(), [0.0, 0.0]);
        system.play(&busy(), [9.0, 0.0]);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            (0..7).for_each(|_| _ = system.update(0.111));
            system.draw().sprites().to_vec()
        })
    };
    assert!(sprites(1, Simd::Off) == sprites(2, Simd::On));
}

#[test]
fn many_small_instances_with_strips_draw_the_same_at_any_thread_count() {
    let effect = effect(
        r#"<emitter rate="40" life="0.5" speed="90"><trail/><glow/></emitter>
           <emitter rate="30" life="0.5" speed="90"><streamer/><brightness curve="2 to 0"/></emitter>
           <emitter rate="5" life="0.5"><ring/><distortion/></emitter>
           <emitter rate="9" life="0.5" speed="90" layer="1"><additive/></emitter>"#,
    );
    let draw_calls = |threads, keeps_apart| {
        let mut system = System::new();
        for number in 0..120_u8 {
            let id = system.play(&effect, [f32::from(number) * 10.0, 0.0]);
            system.change(id, |instance| instance.set_depth(f32::from(number % 3)));
        }
        let mut data = DrawData::new();
        data.keep_instances_apart(keeps_apart);
        data.set_view(Bounds::around([0.0, -99.0], [900.0, 99.0]));
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            // Threads fill the room that the last frame has made, and the rest is drawn in turn.
            for _ in 0..5 {
                system.update(0.111);
                data.clear();
                system.draw_into(&mut data);
            }
        });
        let drawn = data.batches().iter().map(|batch| (None, batch));
        let distorting = data.distortions().iter().map(|it| (Some(it.behind), &it.batch));
        let contents = |(behind, batch): (_, &Batch)| {
            let (mut vertices, mut indices) = (Vec::new(), Vec::new());
            data.expand(batch, &mut vertices, &mut indices);
            let shading = data.shading(batch).map(|(all, each)| (*all, each.to_vec()));
            (behind, batch.layer, batch.depth, batch.instance, vertices, indices, shading)
        };
        (data.particle_count(), drawn.chain(distorting).map(contents).collect::<Vec<_>>())
    };
    for keeps_apart in [false, true] {
        let alone = draw_calls(1, keeps_apart);
        assert!(alone.0 > 3000, "{}", alone.0);
        assert!(draw_calls(2, keeps_apart) == alone);
        assert!(draw_calls(5, keeps_apart) == alone);
    }
}

#[test]
fn threads_lengthen_a_batch_of_triangles_as_one_thread_does() {
    for look in ["", r#"<brightness curve="2 to 0"/>"#] {
        let effect = effect(&format!(
            r#"<emitter rate="300" life="0.5" speed="90"><streamer/>{look}</emitter>"#
        ));
        let triangles = |threads| {
            let mut system = System::new();
            for number in 0..120_u8 {
                system.play(&effect, [f32::from(number) * 10.0, 0.0]);
            }
            (0..5).for_each(|_| _ = system.update(0.111));
            let mut data = DrawData::new();
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                // The first round makes room, and every second drawing lands on top of another.
                for _ in 0..2 {
                    data.clear();
                    system.draw_into(&mut data);
                    system.draw_into(&mut data);
                }
            });
            assert_eq!(data.batches().len(), 1);
            let all = data.triangles();
            (all.corners().to_vec(), all.indices().to_vec(), all.shades().to_vec())
        };
        let alone = triangles(1);
        assert!(triangles(2) == alone);
        assert!(triangles(5) == alone);
    }
}

#[test]
fn a_large_emitters_strips_of_every_form_are_the_same_at_any_thread_count() {
    let emitters = [
        (r#"rate="200""#, r#"<trail linger="true"/><gravity/>"#),
        (r#"rate="40""#, "<ring/><glow/>"),
        (r#"rate="40""#, r#"<beam jitter="9"/><brightness curve="2 to 0"/>"#),
        (r#"rate="1500""#, "<streamer/><additive/>"),
        // Each pause begins another strand.
        (r#"rate="3000" duration="0.1" period="0.2""#, "<streamer/>"),
    ];
    for (emission, form) in emitters {
        let effect = effect(&format!(r#"<emitter {emission} speed="9..99">{form}</emitter>"#));
        // It grows, so some frames have room for all that threads build and some have not.
        let frames = |threads| {
            let mut instance = Instance::new(Arc::clone(&effect), 1);
            (0..20_u8).for_each(|number| _ = instance.trigger([f32::from(number) * 9.0, 0.0]));
            let mut data = DrawData::new();
            let frame = |_| {
                instance.update(0.07);
                data.clear();
                instance.draw(&mut data);
                let all = data.triangles();
                let corners =
                    (all.corners().to_vec(), all.widths().to_vec(), all.shades().to_vec());
                (corners, all.indices().to_vec())
            };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| (0..14).map(frame).collect::<Vec<_>>())
        };
        let alone = frames(1);
        assert!(alone[13].1.len() > 100_000, "{form}: {}", alone[13].1.len());
        assert!(frames(2) == alone, "{form}");
        assert!(frames(5) == alone, "{form}");
    }
}

/// Threads write most plain trails only once they know where they go, and copy the others in between.
#[test]
fn plain_trails_are_the_same_at_any_thread_count_whatever_lies_between_them() {
    let emitter = |order: &str, parts: &str| {
        format!(r#"<emitter rate="60" life="0.1..0.9" speed="9..200" {order}>{parts}</emitter>"#)
    };
    let bare = r#"<trail draw-sprite="false"/>"#;
    let effects = [
        emitter("", bare),
        emitter("", bare) + &emitter(r#"on-top="oldest""#, bare),
        emitter("", r#"<trail width="30"/><gravity/><collider from="-900 20" to="900 20"/>"#),
        emitter("", r#"<trail pieces="1"/><trail pieces="64" linger="true"/><ring/>"#),
    ];
    for parts in effects {
        let effect = effect(&parts);
        for (instances, triggers) in [(1, 60), (60, 1)] {
            let triangles = |threads, simd| {
                let mut system = System::new();
                system.settings_mut().simd = simd;
                for _ in 0..instances {
                    let id = system.add(&effect);
                    system.change(id, |instance| {
                        (0..triggers).for_each(|_| _ = instance.trigger([0.0, 0.0]));
                    });
                }
                (0..8).for_each(|_| _ = system.update(0.1));
                let mut data = DrawData::new();
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                // The first frame makes room, and the second leaves other triangles in it.
                for _ in 0..3 {
                    system.update(0.05);
                    data.clear();
                    pool.install(|| system.draw_into(&mut data));
                }
                let all = data.triangles();
                (all.corners().to_vec(), all.widths().to_vec(), data.vertices().to_vec())
            };
            let alone = triangles(1, Simd::On);
            assert!(alone.0.len() > 20_000, "{parts}: {}", alone.0.len());
            assert!(triangles(2, Simd::On) == alone, "{parts}");
            assert!(triangles(5, Simd::Baseline) == alone, "{parts}");
            assert!(triangles(3, Simd::Off) == alone, "{parts}");
        }
    }
}

#[test]
fn threads_that_share_out_instances_keep_to_a_frames_limit_of_corners() {
    // Each ring has 2,050 corners, so all would have 8.6 million.
    let rings = effect(r#"<emitter size="50000"><burst count="70"/><ring/></emitter>"#);
    let mut system = System::new();
    for _ in 0..60 {
        system.play(&rings, [0.0, 0.0]);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let corners = pool.install(|| {
        system.update(DT);
        // The first frame makes the room that threads fill in the second.
        [(); 2].map(|()| system.draw().triangles().corners().len())
    });
    assert_eq!(corners, [8_000_000_usize.next_multiple_of(2050); 2]);
}

#[test]
fn unseeded_instances_differ_and_seeded_triggers_repeat() {
    let effect = effect(r#"<emitter size="1..99"><burst count="3"/></emitter>"#);
    let mut system = System::new();
    let unseeded = [(); 2].map(|()| system.play(&effect, [0.0, 0.0]));
    let [a, b] = unseeded.map(|id| system.get_mut(id).unwrap().state_hash());
    assert_ne!(a, b);
    let [a, b] = [1, 2].map(|seed| {
        let mut instance = Instance::new(Arc::clone(&effect), seed);
        instance.trigger(Trigger::default().with_seed(7));
        instance.state_hash()
    });
    assert_eq!(a, b);
}

#[test]
fn adding_renaming_and_reordering_emitters_leaves_their_particles_alone() {
    let original = effect(
        r#"<emitter name="A" rate="50" speed="9..99"><wind/></emitter><emitter name="B" rate="50" speed="9..99"/>"#,
    );
    let mut changed =
        Effect::clone(&original).with_emitter(particles::Emitter::new("C").with_rate(9.0));
    changed.emitters[0].name = "Renamed".into();
    changed.emitters.reverse();
    let changed = Arc::new(Effect::from_bytes(changed.to_xml()).unwrap());
    let [before, after] = [&original, &changed].map(|effect| run(&mut playing(effect), 0.5));
    assert!(before.iter().all(|particle| after.contains(particle)));
    assert_ne!(before[0].velocity, before[25].velocity);
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut original = playing(&busy());
    run(&mut original, 0.4);
    let mut checkpoint = original.clone();
    assert!(run(&mut original, 0.4) == run(&mut checkpoint, 0.4));
}
