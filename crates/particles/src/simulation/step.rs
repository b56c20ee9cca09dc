//! One step of a whole effect.

use std::hint::cold_path;

use glam::Vec2;

use super::load::{Census, Tally};
use super::outbox::{Fired, Outbox};
use super::{Clock, Rest, Simulation, Source, Triggers, step_inputs};
use crate::hooks::{Overrides, Step, StepInputs};
use crate::model::Schedule;
use crate::model::cost::Price;
use crate::program::Standpoint;

use crate::{Space, Transform};

impl Simulation {
    /// Takes a step of `dt`, which ends `share_of_frame` of the way to where the triggers are wanted.
    pub fn step(&mut self, dt: f64, share_of_frame: f32) {
        self.begin_triggers();
        self.triggers.begin_step(dt, share_of_frame);
        self.work_owed = (self.work_owed - self.limit().work * dt).max(0.0);
        if self.rest == Rest::Awake {
            self.run_emitters(dt);
        } else {
            self.clock.tick(dt);
        }
        self.triggers.has_jumped = false;
        self.retire_triggers();
    }

    pub fn retire_triggers(&mut self) {
        if self.rest != Rest::Awake {
            self.follow_sleeping_triggers();
        }
        self.report_markers();
        let last_marker = self.program.markers.last().map_or(f64::NEG_INFINITY, |&(time, _)| time);
        self.triggers.retire(&mut self.outbox.events, last_marker);
    }

    /// With a `dt` of 0, only fresh sources emit, and nothing moves.
    pub(super) fn run_emitters(&mut self, dt: f64) {
        self.clock.tick(dt);
        if dt > 0.0 {
            self.last_dt = dt as f32;
        }
        self.place_groups(dt);
        if !self.drivers.is_empty() {
            self.run_drivers(dt as f32);
        }
        // It is counted when a birth or a firing first needs it.
        let mut tally = None;
        for turn in 0..self.emitters.len() {
            let index = self.program.order[turn];
            if !self.emitters[index].is_idle() {
                self.run_emitter(index, dt, &mut tally);
            }
        }
        // What is owed never gets far beyond the limit, so births resume soon after a crowd has gone.
        self.work_owed = (self.work_owed + self.program.step_work).min(1.1 * self.limit().work);
        self.end_emission_where_due();
    }

    pub(super) fn end_emission_where_due(&mut self) {
        let emits_until = self.program.emits_until - Schedule::INSTANT;
        if emits_until.is_finite() {
            self.triggers
                .iter_mut()
                .for_each(|active| active.emitting &= active.clock.time() < emits_until);
        }
    }

    #[inline(never)]
    fn run_drivers(&mut self, dt: f32) {
        for (driver, state) in &mut self.drivers {
            if self.parameters.differ || driver.is_keyed() {
                let time = self.program.key_time(self.triggers.newest_age());
                driver.obey(self.parameters.of_instance(time));
            }
            let inputs = step_inputs!(self, Standpoint { space: Space::World, group: None }, dt);
            let modifier = &driver.part.body;
            let key = self.key.and(driver.salt.0);
            let obstacles = &mut Vec::new();
            modifier.step(state, &mut Step { inputs: &inputs, key, obstacles });
            for (index, running) in self.emitters.iter_mut().enumerate() {
                if !driver.concerns[index] {
                    continue;
                }
                let original = &self.program.emitters[index].emitter;
                let mut overrides =
                    Overrides { original, own: running, time: inputs.time, changed: false };
                modifier.change(state, &mut overrides);
                if overrides.changed {
                    running.is_overridden = true;
                    running.refresh(&StepInputs { space: original.space, ..inputs });
                }
            }
        }
    }

    fn run_emitter(&mut self, index: usize, dt: f64, tally: &mut Option<Tally>) {
        // Only a tally that has counted it needs this.
        let mut before =
            if tally.is_some() { self.emitters[index].census() } else { Census::default() };
        let standpoint = self.emitters[index].program.standpoint();
        let is_keyed = self.differs_by_trigger(index);
        if is_keyed {
            cold_path();
            self.key_for_instance(index, dt as f32);
        }
        if !self.emitters[index].program.hooks.step.is_empty() {
            self.emitters[index]
                .run_step_hooks(self.key, &step_inputs!(self, standpoint, dt as f32));
            if is_keyed {
                self.sweep_keyed_obstacles(index, dt as f32);
            }
        }
        let mut births = 0;
        if !self.emitters[index].sources.is_empty() {
            if self.emitters[index].program.follows_parents {
                cold_path();
                self.follow_parents(index, dt as f32);
            }
            if self.plan_births(index, dt) {
                if tally.is_none() {
                    before = self.emitters[index].census();
                }
                let tally = tally.get_or_insert_with(|| self.tally());
                births = self.give_births(index, dt, tally);
            }
        }
        if is_keyed {
            cold_path();
            self.key_for_each_trigger(index);
        }
        let running = &mut self.emitters[index];
        if dt > 0.0 && running.has_particles() {
            running.advance(
                &self.triggers,
                &step_inputs!(self, standpoint, dt as f32),
                &mut self.outbox,
            );
        }

        let after = running.census();
        let price = &running.program.price;
        self.work_owed +=
            births as f64 * price.birth + if dt > 0.0 { after.step_work(price) } else { 0.0 };
        if let Some(tally) = tally {
            tally.replace(before, after, price);
        }
        if !self.outbox.fired.is_empty() {
            let tally = tally.get_or_insert_with(|| self.tally());
            self.hand_over_firings(index, dt as f32, tally);
        }
        self.settle_holds();
    }

    /// Those that have been planned, as far as there is room. Says how many there were.
    #[inline(never)]
    fn give_births(&mut self, index: usize, dt: f64, tally: &Tally) -> usize {
        let is_keyed = self.differs_by_trigger(index);
        let running = &mut self.emitters[index];
        let allowance = tally.allowance(&running.program.price, self.work_owed);
        let births = running.make_room(&mut self.runs, &mut self.triggers, allowance);
        if is_keyed {
            self.spawn_keyed(index, dt as f32);
        } else {
            let inputs = step_inputs!(self, running.program.standpoint(), dt as f32);
            running.spawn(&mut self.runs, births, &self.triggers, &inputs, &mut self.outbox);
        }
        births
    }

    /// Gives what the emitter at `index` has fired to its sub-emitters, as far as the limits allow.
    #[inline(never)]
    fn hand_over_firings(&mut self, index: usize, dt: f32, tally: &mut Tally) {
        let standpoint = self.emitters[index].program.standpoint();
        for fired in &mut self.outbox.fired {
            let running = &mut self.emitters[fired.child];
            self.work_owed += Price::FIRING;
            if running.sources.len() >= Outbox::MOST_FIRED
                || !tally.admit_source(&running.program.price, self.work_owed)
            {
                continue;
            }
            fired.change_space(standpoint, running.program.standpoint(), &self.triggers, dt);
            self.triggers.hold(fired.trigger, 1);
            let clock = Clock::starting_at(fired.lateness.into());
            // `push` would make it first and then copy it.
            let source = || Source::new(fired.trigger, fired.key, clock, Some(fired.parent));
            running.sources.extend(std::iter::once_with(source));
        }
        self.outbox.fired.clear();
    }

    /// Tells the triggers of the particles that an emitter's step has kept or let go.
    #[inline]
    fn settle_holds(&mut self) {
        while let Some(slot) = self.outbox.held.pop() {
            self.triggers.hold(slot, 1);
        }
        while let Some((slot, count)) = self.outbox.released.pop() {
            self.triggers.release(slot, count);
        }
    }
}

impl Fired {
    /// Carries a firing, which is in world space, from its parent's emitter to its own.
    fn change_space(&mut self, from: Standpoint, to: Standpoint, triggers: &Triggers, dt: f32) {
        let parent = &mut self.parent;
        // A local particle also moves with its effect, and did so after the moment of the firing.
        let drift =
            |standpoint| triggers.drift(standpoint, self.trigger, parent.transform.position, dt);
        let drift = drift(from) - drift(to);
        parent.transform.position =
            (Vec2::from(parent.transform.position) - drift * self.lateness).into();
        let heritage = &mut parent.heritage;
        heritage.velocity =
            (Vec2::from(heritage.velocity) + drift * parent.share_of_velocity).into();

        if to.space == Space::Local {
            let frame = triggers.spaces(to.group).from_world.get(self.trigger);
            parent.transform = Transform::at(frame.point(parent.transform.position));
            heritage.velocity = frame.vector(heritage.velocity);
            heritage.size = heritage.size.map(|size| size * frame.scale);
            heritage.rotation = heritage.rotation.map(|turn| frame.rotation + turn * frame.hand);
        }
    }
}
