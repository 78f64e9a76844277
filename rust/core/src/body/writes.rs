//! What a script means when it writes to the position, the velocity or the up direction.

use glam::Vec3;

use super::leap::leap_in;
use super::state::{Body, State};
use crate::arc;
use crate::vector::is_sane;
use crate::world::World;

/// The longest supported tick. A write is a teleport if it goes farther than the body could in this
/// time, and a launch if it does more than gravity. The same write then means the same at every rate.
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
    pub own_move: Option<OwnMove>,
    pub inherited: Option<Inherited>,
}

/// The part of a new position that comes from the body's parent having moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inherited {
    pub shift: Vec3,
    /// The parent is, or is inside, a moving platform that the body could stand on.
    pub from_platform: bool,
}

/// A `move_and_slide()` that a script made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnMove {
    pub travel: Vec3,
    /// The script has not written the position since.
    pub is_last: bool,
}

impl Body {
    /// Takes in what scripts wrote. An impossible value is put back, and its property named.
    #[inline]
    pub fn catch_up(&mut self, world: &mut impl World, written: Written, is_pressing: bool) -> Option<&'static str> {
        let State { motion, up, .. } = &self.state;
        let is_news = (written.position, written.velocity, self.setup.up) != (motion.position, motion.velocity, *up);
        is_news.then(|| self.take_in(world, written, is_pressing))?
    }

    #[inline(never)]
    fn take_in(&mut self, world: &mut impl World, written: Written, is_pressing: bool) -> Option<&'static str> {
        let written = written.own_move.map_or(written, |own| self.take_back(world, written, own, is_pressing));
        let written = written.inherited.map_or(written, |inherited| self.disown(world, written, inherited));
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

    /// Undoes a script's own move, and the running, gravity and jump that it was made with: the
    /// body has all three. A teleport and a spring still count.
    #[cold]
    fn take_back(&mut self, world: &mut impl World, written: Written, own: OwnMove, is_pressing: bool) -> Written {
        let (motion, before) = (self.state.motion, written.position - own.travel);
        let position = match (self.is_teleport(before), own.is_last) {
            (false, _) => motion.position,
            (true, true) => before,
            (true, false) => written.position,
        };
        world.set_position(position);
        self.state.note_lost_contacts();
        let is_own_jump = is_pressing || self.state.memory.chance.is_waiting(self.tuning.windows());
        let gain = self.setup.rise(written.velocity - motion.velocity);
        let is_spring = gain > 0.0 && self.is_launch(written.velocity) && !is_own_jump;
        let velocity = if is_spring || self.state.is_taken_over() { written.velocity } else { motion.velocity };
        Written { position, velocity, ..Written::default() }
    }

    /// A platform carries its rider by itself, so it must not do so again as its parent.
    #[cold]
    fn disown(
        &self,
        world: &mut impl World,
        written: Written,
        Inherited { shift, from_platform }: Inherited,
    ) -> Written {
        let platform = &self.state.memory.platform;
        let is_carried = from_platform || platform.is_under_way() || platform.carried != Vec3::ZERO;
        let farthest = platform.boost.length() * LONGEST_TICK + leap_in(&self.tuning, LONGEST_TICK);
        if !is_carried || self.state.is_taken_over() || shift.length() > farthest {
            return written;
        }
        let left_it = self.state.motion.position;
        world.set_position(if written.position - left_it == shift { left_it } else { written.position - shift });
        Written { position: world.position(), ..written }
    }

    /// Whether a write sets the body rising at a new speed. A force or drag only bends a rise.
    fn is_launch(&self, velocity: Vec3) -> bool {
        let (rise, gain) = (self.setup.rise(velocity), self.setup.rise(velocity - self.state.motion.velocity));
        let is_force = gain.abs() <= arc::gravity(&self.tuning) as f32 * LONGEST_TICK;
        let is_drag = gain <= 0.0 && -gain <= rise * DRAG_SHARE + DRAG_SPEED * self.tuning.pixel();
        rise > 0.0 && !is_force && !is_drag
    }

    #[cold]
    fn notice_velocity(&mut self, velocity: Vec3) {
        let change = velocity.distance(self.state.motion.velocity);
        let knocks_off_ledge = self.state.holds_ledge() && change > KNOCK_SPEED * self.tuning.pixel();
        if (self.is_launch(velocity) || knocks_off_ledge) && !self.state.is_taken_over() {
            self.state.launch(velocity, self.setup.up);
        }
        self.state.accept_velocity(velocity, self.setup.up);
    }

    /// Settles an upward push on a standing body: it lifts off, or gravity takes the push away within
    /// this tick. Returns true for the second.
    #[inline]
    pub(super) fn weighs_down(&mut self, delta: f64) -> bool {
        self.state.is_grounded() && self.setup.rise(self.state.motion.velocity) > 0.0 && self.settle_push(delta)
    }

    #[cold]
    fn settle_push(&mut self, delta: f64) -> bool {
        let velocity = self.state.motion.velocity;
        let rise = self.setup.rise(velocity);
        if rise <= velocity.length() * 1e-3 || self.state.is_taken_over() {
            return false;
        }
        let is_too_weak = f64::from(rise) <= arc::gravity(&self.tuning) * delta;
        if is_too_weak {
            self.state.motion.velocity = self.setup.along(velocity);
        } else {
            self.state.launch(velocity, self.setup.up);
        }
        is_too_weak
    }

    fn is_teleport(&self, position: Vec3) -> bool {
        let motion = self.state.motion;
        let step = motion.velocity.length().max(self.tuning.speed as f32) * LONGEST_TICK;
        position.distance(motion.position) > step.max(SMALLEST_TELEPORT * self.tuning.pixel())
    }

    fn notice_position(&mut self, position: Vec3) {
        if self.is_teleport(position) {
            self.state.leave_place();
        }
        self.state.motion.position = position;
    }

    /// A floor or wall that a new `up_direction` makes something else gives no jump.
    #[cold]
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
