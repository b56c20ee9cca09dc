//! What is drawn in which order, and what is left out.

use particles::{Bounds, DrawData, Geometry, System};

use crate::support::{burst_of, effect, playing};

const TWO_LAYERS: &str = r#"
    <emitter size="2" layer="1"><burst count="1"/></emitter>
    <emitter size="1"><burst count="1"/></emitter>"#;

/// Each batch's layer, and its sprites' widths and x.
fn batches(data: &DrawData) -> Vec<(i32, Vec<[f32; 2]>)> {
    let sprites = |geometry: &Geometry| match geometry {
        Geometry::Sprites(range) => &data.sprites()[range.clone()],
        Geometry::Triangles(_) => &[],
    };
    let listed =
        |geometry| sprites(geometry).iter().map(|each| [each.size[0], each.position[0]]).collect();
    data.batches().iter().map(|batch| (batch.layer, listed(&batch.geometry))).collect()
}

#[test]
fn a_system_draws_by_layer_and_merges_the_neighbours_on_each() {
    let (effect, mut system) = (effect(TWO_LAYERS), System::new());
    let ids = [10.0, 20.0, 30.0].map(|x| system.play(&effect, [x, 0.0]));
    system.get_mut(ids[2]).unwrap().set_layer(-1);
    let expected = [
        (-1, vec![[1.0, 30.0]]),
        (0, vec![[1.0, 10.0], [1.0, 20.0], [2.0, 30.0]]),
        (1, vec![[2.0, 10.0], [2.0, 20.0]]),
    ];
    assert_eq!(batches(system.draw()), expected);
}

#[test]
fn instances_that_are_drawn_one_by_one_keep_to_their_layers_too() {
    let mut data = DrawData::new();
    for x in [10.0, 20.0] {
        let mut instance = playing(&effect(TWO_LAYERS));
        instance.teleport([x, 0.0]);
        instance.draw(&mut data);
    }
    let order: Vec<[f32; 2]> =
        batches(&data).into_iter().flat_map(|(_, sprites)| sprites).collect();
    assert_eq!(order, [[1.0, 10.0], [1.0, 20.0], [2.0, 10.0], [2.0, 20.0]]);
}

#[test]
fn an_emitter_is_left_out_only_when_no_part_of_a_sprite_is_in_view() {
    let effect = effect(r#"<emitter size="20" life="9"><burst count="1"/></emitter>"#);
    let mut system = System::new();
    for x in [-11.0, -9.0, 50.0, 109.0, 111.0] {
        system.play(&effect, [x, 50.0]);
    }
    let view = Bounds { min: [0.0; 2], max: [100.0; 2] };
    assert_eq!(
        batches(system.draw_within(view)),
        [(0, vec![[20.0, -9.0], [20.0, 50.0], [20.0, 109.0]])]
    );
    assert_eq!(system.draw().sprites().len(), 5);
}

#[test]
fn a_trail_in_view_keeps_its_emitter() {
    let mut instance = burst_of(1, r#"speed="600" angle="0""#, r#"<trail length="1"/>"#);
    instance.seek(0.5);
    let vertices = |instance: &mut particles::Instance, top: f32| {
        let mut data = DrawData::new();
        data.set_view(Bounds { min: [100.0, top], max: [101.0, top + 2.0] });
        instance.draw(&mut data);
        data.vertices().len()
    };
    assert_ne!(vertices(&mut instance, -1.0), 0);
    assert_eq!(vertices(&mut instance, 50.0), 0);
}
