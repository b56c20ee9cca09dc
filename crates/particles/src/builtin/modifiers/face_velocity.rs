use crate::base::simd::{Xy, for_each_block};
use crate::hooks::{Appearance, Facing, Formula, Hook, Particles, Reach, Style, Visibility, Work};
use crate::storage::ModifierSlot;
use crate::{Modifier, Properties};

/// Turns each particle so that the right side of its picture leads, and can stretch it along its way.
/// This takes the place of its rotation and spin. One that has come to rest faces the way that it last went.
#[derive(Clone, Debug, Properties)]
#[properties(category = "Look")]
#[non_exhaustive]
pub struct FaceVelocity {
    /// Makes it wider by the distance that it covers in this time.
    #[property(unit = "s", limits = 0.0..=100.0, slider = 0.0..=0.2)]
    pub stretch: f32,
    /// A further turn, clockwise: 90° for a picture that points up.
    #[property(unit = "°", slider = -180.0..=180.0)]
    pub offset: f32,
}

impl Modifier for FaceVelocity {
    type State = ();
    const HOOKS: &[Hook] = &[Hook::Spawn, Hook::AfterMove, Hook::Draw];

    fn reach(&self, reach: &mut Reach) {
        reach.stretch(self.stretch);
    }

    /// The last velocity at which it was seen to move.
    fn own_columns(&self) -> usize {
        2
    }

    fn visibility(&self) -> Visibility {
        if self.stretch > 0.0 { Visibility::Revealed } else { Visibility::Unchanged }
    }

    fn work(&self) -> Work {
        Work::for_each_particle(2.0)
    }

    fn spawn(&self, (): &(), particles: &mut Particles<'_>) {
        remember_way(particles);
    }

    fn after_move(&self, (): &(), particles: &mut Particles<'_>) {
        remember_way(particles);
    }

    fn formula(&self, slot: &ModifierSlot) -> Option<Formula> {
        let Self { stretch, offset } = *self;
        let last_way = slot.columns.start;
        Some(Formula::Style(Style::Face(Facing { stretch, offset, last_way, unsquash: 1.0 })))
    }

    fn draw(&self, (): &(), appearance: &mut Appearance<'_>) {
        let Self { stretch, offset } = *self;
        let facing = Facing { stretch, offset, last_way: 0, unsquash: appearance.squash.recip() };
        let inputs = appearance.style_inputs();
        for_each_block!(inputs.context.simd(), appearance.len(), |block| {
            let before = [block.load(appearance.width), block.load(appearance.rotation)];
            let [width, rotation] = facing.turn(block, &inputs, before);
            block.store(appearance.width, width);
            block.store(appearance.rotation, rotation);
        });
    }
}

fn remember_way(particles: &mut Particles<'_>) {
    if particles.is_seen_from_above() {
        return remember_way_from_above(particles);
    }
    let (x, y) = particles.own.pair_mut(0, 1);
    let mut last = Xy { x, y };
    for_each_block!(particles.context.simd(), particles.age.len(), |block| {
        Facing::remember(block, block.load_xy(&particles.velocity), &mut last);
    });
}

fn remember_way_from_above(particles: &mut Particles<'_>) {
    for index in 0..particles.len() {
        let ground = particles.ground(index);
        let rise = particles.elevations.as_ref().map_or(0.0, |elevations| elevations.speed[index]);
        let seen = ground.show_velocity(particles.velocity.get(index), rise);
        let way = ground.to_world.inverse().vector(seen);
        if way.iter().any(|part| part.abs() > Facing::AT_REST) {
            let [x, y] = particles.own.first_mut();
            Xy { x, y }.set(index, way);
        }
    }
}
