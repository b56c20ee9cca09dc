//! All that a step reads or changes.

use std::sync::Arc;

use super::clock::Clock;
use super::emission::Run;
use super::extent::{EmitterExtent, Extent};
use super::following::Whereabouts;
use super::outbox::Outbox;
use super::parameters::Parameters;
use super::triggers::Triggers;
use super::{EmitterState, Rest, Settings, Trigger, TriggerId};
use crate::base::random::RandomKey;
use crate::base::simd::{prefetch, prefetch_room};
use crate::base::transform::sanitized_point;
use crate::hooks::erased::State;
use crate::hooks::{GameInputs, StepInputs};
use crate::program::{Driver, GroupProgram, Program, Standpoint};

/// All of an instance that a step reads or changes.
pub(crate) struct Simulation {
    pub program: Arc<Program>,
    pub settings: Settings,
    pub key: RandomKey,
    pub emitters: Vec<EmitterState>,
    pub drivers: Vec<(Driver, State)>,
    pub groups: Vec<GroupProgram>,
    pub parameters: Parameters,
    pub triggers: Triggers,
    pub game: GameInputs,
    /// Includes the prewarm.
    pub clock: Clock,
    pub last_dt: f32,
    /// The work that it has done, less what the time since has paid for.
    pub(super) work_owed: f64,
    /// How many triggers have taken their seed from `key`.
    pub(super) fired: u32,
    pub has_unbegun: bool,
    pub rest: Rest,
    /// Until the parameters change.
    pub(super) extent: Option<Extent>,
    pub outbox: Outbox,
    /// The births that one emitter has planned for this step.
    pub(super) runs: Vec<Run>,
    /// Where the particles are that one emitter's firings follow.
    pub(super) whereabouts: Vec<Whereabouts>,
    /// Room for working out the extent.
    pub(super) extents: Vec<EmitterExtent>,
}

/// Borrows only what hooks read, so that the emitters stay free to change.
macro_rules! step_inputs {
    ($simulation:expr, $standpoint:expr, $dt:expr) => {{
        let $crate::program::Standpoint { space, group } = $standpoint;
        let spaces = $simulation.triggers.spaces(group);
        $crate::hooks::StepInputs {
            simd: $simulation.settings.simd,
            threads: $simulation.settings.threads,
            dt: $dt,
            time: $simulation.clock.time(),
            space,
            to_world: &spaces.to_world,
            from_world: &spaces.from_world,
            step_start: &spaces.step_start,
            has_jumped: $simulation.triggers.has_jumped,
            game: &$simulation.game,
        }
    }};
}
pub(crate) use step_inputs;

impl Simulation {
    pub fn new(program: Arc<Program>, key: RandomKey) -> Self {
        let with_state = |driver: &Driver| (driver.clone(), driver.part.body.new_state());
        Self {
            settings: Settings::default(),
            key,
            emitters: program.emitters.iter().map(EmitterState::new).collect(),
            drivers: program.drivers.iter().map(with_state).collect(),
            groups: program.groups.clone(),
            parameters: Parameters::new(program.initial_parameters.len()),
            rest: Rest::Awake,
            extent: None,
            extents: Vec::new(),
            triggers: Triggers::default(),
            game: GameInputs::default(),
            clock: Clock::default(),
            last_dt: 0.0,
            work_owed: 0.0,
            fired: 0,
            has_unbegun: false,
            outbox: Outbox::default(),
            runs: Vec::new(),
            whereabouts: Vec::new(),
            program,
        }
    }

    /// Asks for what a step needs besides its emitters' pools.
    #[inline]
    pub fn prefetch(&self) {
        self.triggers.prefetch();
        if self.rest == Rest::Awake {
            prefetch(&self.emitters);
            prefetch_room(&self.runs);
            prefetch_room(&self.outbox.released);
        }
    }

    /// Those that can have particles, which a sleeper's cannot.
    #[inline]
    pub fn awake_emitters(&self) -> &[EmitterState] {
        if self.rest == Rest::Awake { &self.emitters } else { &[] }
    }

    pub fn live(&self) -> usize {
        self.awake_emitters().iter().map(|running| running.pool.live()).sum()
    }

    /// The length of a step, in seconds.
    pub fn step_length(&self) -> f64 {
        1.0 / f64::from(self.step_rate())
    }

    pub fn step_rate(&self) -> u32 {
        self.program.effect.step_rate.min(self.settings.quality.step_rate).max(1)
    }

    pub fn step_inputs(&self, standpoint: Standpoint) -> StepInputs<'_> {
        step_inputs!(self, standpoint, self.last_dt)
    }

    /// It begins at the next update or draw, so that the game can still place it.
    pub fn fire(&mut self, trigger: &Trigger) -> TriggerId {
        let key = trigger
            .seed
            .map_or_else(|| self.key.and(self.fired), |seed| RandomKey::from_seed(seed).and(0));
        self.fired = self.fired.wrapping_add(u32::from(trigger.seed.is_none()));
        self.has_unbegun = true;
        let id = self.triggers.insert(trigger, key);
        self.parameters.forget_own(id.slot);
        self.game.set_trigger_target(id.slot, trigger.target.and_then(sanitized_point));
        id
    }

    /// Takes out all particles and the sub-emitters that they fired.
    pub fn clear(&mut self) {
        self.triggers.iter_mut().for_each(|active| active.cleared_at = Some(active.clock.time()));
        self.empty_pools();
    }

    pub(super) fn empty_pools(&mut self) {
        for running in &mut self.emitters {
            running.pool.clear();
            running.remains.clear();
            running.born = 0;
            running.sources.retain(|source| source.parent.is_none());
        }
        self.triggers.iter_mut().for_each(|active| active.holds = 0);
    }

    /// Back to before the first trigger, keeping the memory.
    pub fn rewind(&mut self) {
        self.clear();
        self.triggers.clear();
        for (running, program) in self.emitters.iter_mut().zip(&self.program.emitters) {
            if std::mem::take(&mut running.is_overridden) {
                running.adopt(Arc::clone(program), &step_inputs!(self, program.standpoint(), 0.0));
            }
            running.sources.clear();
            running.states.iter_mut().for_each(State::reset);
            running.skipped = 0;
        }
        self.drivers.iter_mut().for_each(|(_, state)| state.reset());
        self.outbox.events.clear();
        self.clock = Clock::default();
        self.fired = 0;
        self.rest = Rest::Awake;
        self.last_dt = 0.0;
        self.work_owed = 0.0;
    }
}
