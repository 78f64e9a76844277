//! What a game does to a body from outside, by a call or by a plain write.

use glam::Vec3;

use super::mode::Mode;
use super::mode::ground::Ground;
use super::mode::ledge::REGRAB_DELAY;
use super::mode::scripted::{Footing, Scripted};
use super::platform::Support;
use super::state::{Body, State};
use crate::vector::{Flatten, is_sane};
use crate::world::World;

/// A write to the position is a teleport if it goes farther than the body could in this time, the
/// longest supported tick. The same write then means the same at every tick rate.
const LONGEST_TICK: f32 = 1.0 / 30.0;
/// In pixels: up to here a write is a nudge even for a body that cannot run.
const SMALLEST_TELEPORT: f32 = 4.0;
/// A write that slows a rise by no more than this share of it, plus this many pixels a second, is
/// drag on the jump and not a launch.
const DRAG_SHARE: f32 = 0.06;
const DRAG_SPEED: f32 = 8.0;
/// In pixels a second: a write that changes the velocity by more knocks the body off a ledge.
const KNOCK_SPEED: f32 = 60.0;

/// The body's place and velocity as scripts have left them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Written {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Body {
    /// Takes in what scripts wrote. An impossible value is put back, and its property named.
    pub fn catch_up(&mut self, world: &mut impl World, written: Written) -> Option<&'static str> {
        let mut refused = None;
        if !is_sane(written.velocity) {
            refused = Some("velocity");
        } else if written.velocity != self.state.motion.velocity {
            self.notice_velocity(written.velocity);
        }
        if !is_sane(written.position) {
            world.set_position(self.state.motion.position);
            refused = Some("position");
        } else if written.position != self.state.motion.position {
            self.notice_position(written.position);
        }
        if self.setup.up != self.state.up {
            self.notice_turned_gravity();
        }
        refused
    }

    fn notice_velocity(&mut self, velocity: Vec3) {
        let (state, up, pixel) = (&mut self.state, self.setup.up, self.tuning.dimension.pixel());
        let change = velocity - state.motion.velocity;
        let (rise, gain) = (velocity.dot(up), change.dot(up));
        let is_drag = gain <= change.length() * 1e-3 && -gain <= rise * DRAG_SHARE + DRAG_SPEED * pixel;
        let knocks_off_ledge = state.holds_ledge() && change.length() > KNOCK_SPEED * pixel;
        if ((rise > 0.0 && !is_drag) || knocks_off_ledge) && !state.is_taken_over() {
            state.launch(velocity, up);
        }
        state.accept_velocity(velocity, up);
    }

    fn notice_position(&mut self, position: Vec3) {
        let motion = self.state.motion;
        let step = motion.velocity.length().max(self.tuning.speed as f32) * LONGEST_TICK;
        if position.distance(motion.position) > step.max(SMALLEST_TELEPORT * self.tuning.dimension.pixel()) {
            self.state.leave_place();
        }
        self.state.motion.position = position;
    }

    /// A floor or wall that a new `up_direction` makes something else gives no jump.
    fn notice_turned_gravity(&mut self) {
        let state = &mut self.state;
        let (old_up, floor) = (std::mem::replace(&mut state.up, self.setup.up), state.mode.support().floor());
        if !self.setup.is_floor(floor.unwrap_or(old_up)) {
            state.let_go();
            state.mode.free_flight();
            state.memory.platform.carried = Vec3::ZERO;
        } else if floor.is_some() {
            state.motion.velocity = self.setup.along(state.motion.velocity);
        }
    }
}

impl State {
    fn holds_ledge(&self) -> bool {
        matches!(self.mode.support(), Support::Ledge(_))
    }

    /// A new sideways velocity is the whole of it, with no platform speed left inside. Drag or wind
    /// only adjusts it.
    pub(super) fn accept_velocity(&mut self, velocity: Vec3, up: Vec3) {
        let carried = &mut self.memory.platform.carried;
        if (velocity - self.motion.velocity).flatten(up).length() > carried.length() * 0.25 {
            *carried = Vec3::ZERO;
        }
        if velocity.dot(up) > velocity.length() * 1e-3 && self.is_grounded() {
            self.let_go();
        }
        self.motion.velocity = velocity;
    }

    pub fn launch(&mut self, velocity: Vec3, up: Vec3) {
        let (floor, anchor) = (self.mode.support().floor(), self.memory.platform.anchor);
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
    }

    fn leave_place(&mut self) {
        self.memory.engine.may_stand |= self.is_grounded();
        self.motion.velocity -= std::mem::take(&mut self.memory.platform.carried);
        self.let_go();
        if let Footing::Air(mut air) = self.mode.footing() {
            air.dropping = false;
            self.mode.set_footing(Footing::Air(air));
        }
        self.memory.wall = Default::default();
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

    /// The next tick has to make the engine's contacts again, as after entering the tree.
    pub fn note_lost_contacts(&mut self) {
        self.memory.engine.is_stale = true;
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
    pub fn take_over(&mut self, until_jump: bool) -> bool {
        if self.is_taken_over() {
            return false;
        }
        self.memory.platform.carried = Vec3::ZERO;
        self.memory.wall.let_go();
        if self.holds_ledge() {
            self.let_go();
        }
        self.mode.free_flight();
        self.mode = Mode::Scripted(Scripted { until_jump, footing: self.mode.footing() });
        true
    }

    pub fn hand_back(&mut self) {
        if self.is_taken_over() {
            self.mode = self.mode.footing().into();
        }
    }
}
