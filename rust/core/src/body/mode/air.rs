//! Rising, falling and sliding down a wall.

use glam::Vec3;

use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::{Flight, Pull, Stride};
use crate::body::bounce::Bounce;
use crate::body::contact::Move;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::tuning::{Dimension, Tuning};
use crate::world::{Contacts, World};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Air {
    pub flight: Flight,
    /// Still inside the one-way platform that it dropped through.
    pub dropping: bool,
    /// The `max_fall_speed` of the last tick. A launch may be faster than the limit, so only a
    /// change of it tells that a fall has to be slowed.
    pub fall_limit: f32,
    /// The height at which it left the floor without a jump. No correction lifts it back up there.
    pub ran_off: Option<f32>,
    pub bounce: Option<Bounce>,
    /// It jumped out of a dash or slide, and keeps that speed until it is steered back or stopped.
    pub coasts: bool,
}

impl Air {
    /// Lets `change` set the rising speed of a jump that is still held.
    pub fn reshape_jump(&mut self, mover: &mut Mover<impl World>, change: fn(&mut Flight, &Tuning, f32) -> f32) {
        if self.flight != Flight::Free {
            let rise = mover.rise(mover.motion.velocity);
            mover.motion.velocity += mover.setup.up * (change(&mut self.flight, mover.tuning, rise) - rise);
        }
    }

    fn fall(&mut self, mover: &Mover<impl World>, memory: &Memory, gravity: f64) -> Stride<f32> {
        let (rise, pull) = (mover.rise(mover.motion.velocity), Pull::new(mover.tuning, self.flight, gravity));
        let limit = mover.tuning.max_fall_speed as f32;
        let rise = if limit < std::mem::replace(&mut self.fall_limit, limit) { rise.max(-limit) } else { rise };
        if memory.wall.is_sliding(mover) {
            let top_speed = mover.tuning.wall_slide_speed;
            return pull.with_top_speed(top_speed).advance(rise.max(-top_speed as f32), mover.tick.delta);
        }
        pull.advance(rise, mover.tick.delta)
    }
}

impl Rules for Air {
    fn support(&self) -> Support {
        Support::Air
    }

    fn jumps(&self) -> Jumps {
        if self.bounce.is_some() { Jumps::None } else { Jumps::Ordinary }
    }

    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        self.bounce = self.bounce.and_then(|bounce| bounce.follow_button(mover, memory));
        Next::Same
    }

    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        let gravity = memory.gravity(mover);
        mover.tick.side_pull = gravity.sideways;
        let speed = mover.along(mover.motion.velocity);
        self.coasts =
            self.coasts && speed.length() > mover.tuning.speed as f32 && mover.tick.input.direction.dot(speed) >= 0.0;
        let run = if self.coasts { Stride::steady(speed) } else { memory.steer(mover, false) };
        let fall = self.fall(mover, memory, gravity.down);
        Stride { mean: run.mean + mover.setup.up * fall.mean, end: run.end + mover.setup.up * fall.end }
    }

    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let mut made = Move { start, contacts, old_floor: None, is_own: true };
        made.forgive(mover, memory, self.ran_off);
        if made.contacts.floor.is_none() && mover.tuning.dimension == Dimension::Two {
            made.contacts.floor = mover.pass_one_way_ledge(start, made.contacts, &mut self.dropping, self.ran_off);
        }
        if made.meet_ceiling(mover) {
            self.flight = Flight::Free;
        }
        made.meet_floor_and_wall(mover, memory).map_or(Next::Same, Next::Floor)
    }

    fn stance(&self, mover: &Mover<impl World>, memory: &Memory) -> Stance {
        if mover.rise(mover.motion.velocity) > 0.0 {
            Stance::Jump
        } else if memory.wall.is_sliding(mover) {
            Stance::WallSlide
        } else {
            Stance::Fall
        }
    }
}
