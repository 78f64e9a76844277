//! The time after a launch in which the player has no control.

use crate::window::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    pub time_left: Time,
    pub until_landing: bool,
}

impl Lock {
    pub fn is_on(&self) -> bool {
        self.until_landing || self.time_left > Time::ZERO
    }

    /// How much of a tick of `delta` seconds is locked, from 0 to 1.
    pub fn share_of(&self, delta: f64) -> f32 {
        if !self.is_on() {
            0.0
        } else if self.until_landing || Time::from_seconds(delta).is_within(self.time_left) {
            1.0
        } else {
            (self.time_left.seconds() / delta) as f32
        }
    }

    pub fn end_tick(&mut self, delta: f64, is_on_floor: bool) {
        self.time_left.count_down(Time::from_seconds(delta));
        self.until_landing &= !is_on_floor;
    }
}
