//! A bounce off something, which the jump button makes higher.

use glam::Vec3;

use super::memory::Memory;
use super::mover::Mover;
use super::tick::{Jump, JumpKind};
use crate::arc::{self, Flight};
use crate::chance::Timing;
use crate::window::Time;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounce {
    /// Both are levels along "up", and not distances.
    pub low: f32,
    pub high: f32,
    /// Since its first tick, once it has had that.
    pub age: Option<Time>,
}

impl Bounce {
    /// Sets the rising speed, and returns what is left of the bounce while a press can still raise it.
    #[cold]
    pub fn follow_button(self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Option<Self> {
        let (tuning, button, chance) = (mover.tuning, mover.tick.input.button, &mut memory.chance);
        let age = self.age.map_or(Time::ZERO, |age| age.plus(Time::from_seconds(mover.tick.delta)));
        if !age.is_within(Time::from_seconds(tuning.coyote_time)) {
            return None;
        }
        let is_first = self.age.is_none();
        let was_pressed = chance.is_waiting(tuning.windows()) || chance.any_press.is_open(tuning.jump_buffer_time);
        let is_high = button.pressed || (is_first && (button.held || was_pressed));
        if is_high {
            chance.spend();
        }
        if is_first {
            mover.tick.events.jumped = Some(Jump { kind: JumpKind::Bounce, timing: Timing::OnTime, away: Vec3::ZERO });
        }
        if is_first || is_high {
            let height = (if is_high { self.high } else { self.low } - mover.rise(mover.motion.position)).max(0.0);
            let speed = memory.pull(mover, Flight::Free).speed_for(height);
            let rise = speed.unwrap_or_else(|| arc::speed_for(tuning, height.into()) as f32);
            mover.motion.velocity = mover.along(mover.motion.velocity) + mover.setup.up * rise;
        }
        (!is_high).then_some(Self { age: Some(age), ..self })
    }
}
