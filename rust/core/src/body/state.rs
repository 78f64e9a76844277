//! All that a body is: its settings, and what it remembers from one tick to the next.

use glam::Vec3;

use super::memory::Memory;
use super::mode::Mode;
use super::mode::rules::{Next, Stance};
use super::mover::{Motion, Mover};
use super::tick::Tick;
use crate::adaptive::WindowPolicy;
use crate::input::{Calls, ScriptButton};
use crate::net::packed::Counts;
use crate::setup::Setup;
use crate::tuning::Tuning;
use crate::world::Collider;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub tuning: Tuning,
    pub setup: Setup,
    pub state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// Where and how fast the last tick left the body. A difference is a script's write.
    pub motion: Motion,
    pub up: Vec3,
    pub stance: Stance,
    pub script: ScriptButton,
    pub calls: Calls,
    /// Those of the last input that was fed.
    pub press_counts: Counts,
    /// Set until the journal has been told.
    pub has_teleported: bool,
    pub(crate) mode: Mode,
    pub(crate) memory: Memory,
}

impl Body {
    pub(super) fn parts<'a, W>(
        &'a mut self,
        world: &'a mut W,
        policy: &'a dyn WindowPolicy,
        tick: &'a mut Tick,
    ) -> (Mover<'a, W>, &'a mut Mode, &'a mut Memory) {
        let Self { tuning, setup, state: State { motion, mode, memory, .. } } = self;
        (Mover { world, motion, tick, tuning, setup, policy }, mode, memory)
    }
}

impl State {
    /// On a level floor at the origin.
    pub fn running(up: Vec3, velocity: Vec3) -> Self {
        let mut state = Self { motion: Motion { velocity, ..Motion::default() }, up, ..Self::default() };
        state.mode.go(Next::Floor(up));
        state.memory.engine.touches_floor = true;
        state.memory.engine.is_stale = true;
        state
    }

    pub fn is_grounded(&self) -> bool {
        self.floor().is_some()
    }

    pub fn floor(&self) -> Option<Vec3> {
        self.mode.support().floor()
    }

    /// What the engine should say of the floor and the wall.
    pub fn touches(&self) -> (bool, Vec3) {
        (self.memory.engine.touches_floor, self.memory.wall.contact)
    }

    pub fn is_taken_over(&self) -> bool {
        self.mode.is_scripted()
    }

    pub fn is_locked(&self) -> bool {
        self.memory.lock.is_on()
    }

    /// The last direction steered in; zero before the first.
    pub fn facing(&self) -> Vec3 {
        self.memory.facing
    }

    pub fn has_grace(&self, tuning: &Tuning) -> bool {
        self.memory.chance.grace.is_open(tuning.coyote_time)
    }

    pub fn coyote_time_left(&self, tuning: &Tuning) -> f64 {
        self.memory.chance.grace.seconds_left(tuning.coyote_time)
    }

    pub fn buffer_time_left(&self, tuning: &Tuning) -> f64 {
        self.memory.chance.press.seconds_left(tuning.jump_buffer_time)
    }

    pub fn wall_coyote_time_left(&self, tuning: &Tuning) -> f64 {
        self.memory.wall.grace.seconds_left(tuning.wall_coyote_time)
    }

    pub fn air_jumps_left(&self, tuning: &Tuning) -> i64 {
        (tuning.air_jumps - i64::from(self.memory.air_jumps_used)).max(0)
    }

    /// The platform or ledge being followed. A saved state has to name it some other way.
    pub fn support(&mut self) -> Option<&mut Option<Collider>> {
        self.memory.platform.anchor.as_mut().map(|anchor| &mut anchor.collider)
    }

    /// Leaves every floor, wall, ledge and ready move, with no grace.
    pub(super) fn let_go(&mut self) {
        self.memory.let_go();
        self.end_dash();
        self.mode.go(Next::Air);
    }

    /// A dash that is cut short leaves none of its speed.
    pub(super) fn end_dash(&mut self) {
        if let Mode::Dash(_) = self.mode {
            self.motion.velocity = Vec3::ZERO;
            self.mode.go(Next::Over);
        }
    }
}
