//! What a game does to a body from outside, by a call or by a plain write.

use glam::Vec3;

use super::{Control, State};
use crate::arc::Flight;
use crate::format::vector::is_sane;
use crate::tuning::Tuning;
use crate::world::{Flatten, World};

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

impl State {
    /// Takes in a script's writes to position and velocity. An impossible value is put back and
    /// its property named.
    pub(super) fn notice_writes(&mut self, world: &mut impl World, tuning: &Tuning) -> Option<&'static str> {
        let mut refused = None;
        let (position, velocity) = (world.position(), world.velocity());
        if !is_sane(velocity) {
            world.set_velocity(self.velocity);
            refused = Some("velocity");
        } else if velocity != self.velocity {
            let (up, pixel) = (world.up(), tuning.dimension.pixel());
            let change = velocity - self.velocity;
            let (rise, gain) = (velocity.dot(up), change.dot(up));
            let is_drag = gain <= change.length() * 1e-3 && -gain <= rise * DRAG_SHARE + DRAG_SPEED * pixel;
            let knocks_off_ledge = self.ledge.hold.is_some() && change.length() > KNOCK_SPEED * pixel;
            if ((rise > 0.0 && !is_drag) || knocks_off_ledge) && self.control == Control::Own {
                self.launch(velocity, up);
            }
            self.accept_velocity(velocity, up);
        }
        if !is_sane(position) {
            world.set_position(self.position);
            refused = Some("position");
        } else if position != self.position {
            let step = self.velocity.length().max(tuning.speed as f32) * LONGEST_TICK;
            if position.distance(self.position) > step.max(SMALLEST_TELEPORT * tuning.dimension.pixel()) {
                self.leave_place(world);
            }
            self.position = position;
        }
        refused
    }

    /// A new sideways velocity is the whole of it, with no platform speed left inside. Drag or wind
    /// only adjusts it.
    pub(super) fn accept_velocity(&mut self, velocity: Vec3, up: Vec3) {
        if (velocity - self.velocity).flatten(up).length() > self.platform.carried.length() * 0.25 {
            self.platform.carried = Vec3::ZERO;
        }
        if velocity.dot(up) > velocity.length() * 1e-3 && self.is_grounded() {
            self.let_go();
        }
        self.velocity = velocity;
    }

    pub fn launch(&mut self, velocity: Vec3, up: Vec3) {
        let (floor, platform) = (self.floor, self.platform);
        if self.ledge.hold.is_some() {
            self.ledge.release();
        }
        self.let_go();
        if velocity.dot(up) <= 0.0 {
            (self.floor, self.platform.anchor) = (floor, platform.anchor.filter(|_| floor != Vec3::ZERO));
        }
        self.platform.carried = Vec3::ZERO;
        self.flight = Flight::Free;
        self.skidding = self.is_grounded();
        self.chance.excuse();
        self.velocity = velocity;
    }

    pub fn teleport(&mut self, world: &mut impl World, position: Vec3) {
        world.set_position(position);
        self.position = position;
        self.leave_place(world);
        self.chance.press.close();
        self.script.forget_press();
        world.reset_contacts(false, Vec3::ZERO);
    }

    fn leave_place(&mut self, world: &mut impl World) {
        self.teleported |= self.is_grounded();
        self.velocity -= std::mem::take(&mut self.platform.carried);
        world.set_velocity(self.velocity);
        self.let_go();
        self.wall = Default::default();
        self.touches_floor = false;
        self.dropping = false;
        self.contacts_stale = true;
    }

    /// Makes the engine agree with a state that has just been loaded.
    pub fn restore(&mut self, world: &mut impl World) {
        world.set_velocity(self.velocity);
        self.position = world.position();
        // The floor may not be back in its place yet. Then the next tick looks again.
        self.contacts_stale =
            world.reset_contacts(self.touches_floor, self.wall.contact).is_some() != self.touches_floor;
    }

    /// The engine forgets its contacts when a node enters the tree.
    pub fn note_lost_contacts(&mut self) {
        self.contacts_stale = true;
    }

    pub fn grant_grace(&mut self, seconds: Option<f64>) {
        self.chance.grace.open();
        if let Some(seconds) = seconds {
            self.chance.grace.fix_length(seconds);
        }
    }

    pub fn cancel_grace(&mut self) {
        self.chance.grace.close();
        self.wall.grace.close();
    }

    pub fn refill_air_jumps(&mut self) {
        self.air_jumps_used = 0;
    }

    /// Returns false if a script already has control.
    pub fn take_over(&mut self, until_jump: bool) -> bool {
        if self.control != Control::Own {
            return false;
        }
        self.control = if until_jump { Control::ScriptUntilJump } else { Control::Script };
        self.flight = Flight::Free;
        self.platform.carried = Vec3::ZERO;
        self.wall.let_go();
        if self.ledge.hold.is_some() {
            self.let_go();
        }
        true
    }

    pub fn hand_back(&mut self) {
        self.control = Control::Own;
    }
}
