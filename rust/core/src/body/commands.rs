//! What a game does to a body from outside, by a call.

use glam::Vec3;

use super::bounce::Bounce;
use super::lock::Lock;
use super::mode::Mode;
use super::mode::air::Air;
use super::mode::ground::Ground;
use super::mode::ledge::REGRAB_DELAY;
use super::mode::scripted::{Footing, Scripted};
use super::move_memory::MoveMemory;
use super::platform::Support;
use super::state::{Body, State};
use crate::arc;
use crate::moves::Kind;
use crate::vector::Flatten;
use crate::world::World;

impl Body {
    pub fn bounce(&mut self, low_height: f32, high_height: f32) {
        let Self { tuning, setup, state } = self;
        let (level, carried) = (setup.rise(state.motion.position), state.memory.platform.carried);
        // The next tick knows the gravity here, and corrects this.
        let rise = arc::speed_for(tuning, low_height.into()) as f32;
        state.launch_with_lock(setup.along(state.motion.velocity) + setup.up * rise, setup.up, Lock::default());
        state.memory.platform.carried = carried;
        state.refill_air_jumps();
        let bounce = Bounce { low: level + low_height, high: level + high_height, age: None };
        state.mode = Mode::Air(Air { bounce: Some(bounce), ..Air::default() });
    }
}

impl State {
    pub(super) fn holds_ledge(&self) -> bool {
        matches!(self.mode.support(), Support::Ledge(_))
    }

    /// A new sideways velocity is the whole of it, with no platform speed left inside. Drag or wind
    /// only adjusts it.
    pub(super) fn accept_velocity(&mut self, velocity: Vec3, up: Vec3) {
        let carried = &mut self.memory.platform.carried;
        if (velocity - self.motion.velocity).flatten(up).length() > carried.length() * 0.25 {
            *carried = Vec3::ZERO;
        }
        if velocity.dot(up) > velocity.length() * 1e-3 && self.is_grounded() && self.is_taken_over() {
            self.let_go();
        }
        self.motion.velocity = velocity;
    }

    pub fn launch_with_lock(&mut self, velocity: Vec3, up: Vec3, lock: Lock) {
        self.launch(velocity, up);
        self.memory.lock = lock;
    }

    pub fn forget_presses(&mut self) {
        self.memory.chance.press.close();
        self.memory.chance.any_press.close();
        self.memory.moves.dash_press.close();
    }

    /// Ends what the player had begun, when input is turned off.
    pub(super) fn interrupt(&mut self) {
        self.memory.chance.press.close();
        self.memory.moves.dash_press.close();
        self.memory.moves.forget_momentum();
        self.end_dash();
    }

    pub(super) fn launch(&mut self, velocity: Vec3, up: Vec3) {
        let (floor, anchor) = (self.mode.support().floor(), self.memory.platform.anchor);
        if self.mode.clings() {
            self.memory.moves.respite = MoveMemory::RESPITE;
        }
        if self.holds_ledge() {
            self.memory.regrab = REGRAB_DELAY;
        }
        self.let_go();
        self.mode.free_flight();
        if let Some(normal) = floor.filter(|_| velocity.dot(up) <= 0.0) {
            self.mode.set_footing(Footing::Ground(Ground { normal, skidding: true }));
            self.memory.platform.anchor = anchor;
        }
        self.memory.platform.carried = Vec3::ZERO;
        self.memory.chance.excuse();
        self.motion.velocity = velocity;
    }

    pub fn teleport(&mut self, position: Vec3) {
        self.motion.position = position;
        self.leave_place();
        self.memory.chance.press.close();
        self.script.forget_press();
        self.calls.drop_through = false;
        self.memory.moves.dash_press.close();
        self.button(Kind::Dash).forget_press();
    }

    pub(super) fn leave_place(&mut self) {
        self.has_teleported = true;
        self.memory.engine.may_stand |= self.is_grounded();
        self.motion.velocity -= std::mem::take(&mut self.memory.platform.carried);
        self.let_go();
        if let Footing::Air(mut air) = self.mode.footing() {
            (air.dropping, air.ran_off, air.bounce, air.coasts) = Default::default();
            self.mode.set_footing(Footing::Air(air));
        }
        (self.memory.wall, self.memory.squeeze, self.memory.lock) = Default::default();
        self.memory.engine.touches_floor = false;
        self.note_lost_contacts();
    }

    /// Makes the engine's contacts those of this state, after a load or a teleport.
    pub fn restore_contacts(&mut self, world: &mut impl World) {
        let engine = &mut self.memory.engine;
        let floor = world.reset_contacts(engine.touches_floor, self.memory.wall.contact);
        // The floor may not be back in its place yet. Then the next tick looks again.
        engine.is_stale = floor.is_some() != engine.touches_floor || engine.may_stand;
    }

    /// In place of `restore_contacts`, where the engine has them already.
    pub fn keep_contacts(&mut self) {
        self.memory.engine.is_stale = self.memory.engine.may_stand;
    }

    /// The next tick has to make the engine's contacts again, as after entering the tree.
    pub fn note_lost_contacts(&mut self) {
        self.memory.engine.is_stale = true;
    }

    /// For going on in another copy of the level, which numbers its things differently.
    pub fn forget_world(&mut self) {
        self.note_lost_contacts();
        self.support().map(Option::take);
    }

    pub fn face(&mut self, direction: Vec3) {
        self.memory.face(direction);
    }

    pub fn grant_grace(&mut self, seconds: Option<f64>) {
        self.memory.chance.grace.open();
        if let Some(seconds) = seconds {
            self.memory.chance.grace.fix_length(seconds);
        }
    }

    pub fn cancel_grace(&mut self) {
        self.memory.chance.grace.close();
        self.memory.wall.grace.close();
    }

    pub fn refill_air_jumps(&mut self) {
        self.memory.air_jumps_used = 0;
    }

    /// Returns false if a script already has control.
    pub fn take_over(&mut self, until_jump: bool, ordinary_jumps: bool) -> bool {
        if self.is_taken_over() {
            return false;
        }
        self.memory.platform.carried = Vec3::ZERO;
        self.memory.wall.let_go();
        if self.holds_ledge() {
            self.let_go();
        }
        self.mode.free_flight();
        self.mode = Mode::Scripted(Scripted { until_jump, ordinary_jumps, footing: self.mode.footing() });
        true
    }

    pub fn hand_back(&mut self) {
        if self.is_taken_over() {
            self.mode = self.mode.footing().into();
        }
    }
}
