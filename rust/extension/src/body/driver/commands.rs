//! The calls that set a body flying.

use coyote_core::body::Lock;
use coyote_core::tuning::Limits;
use coyote_core::window::Time;

use super::dim;
use super::fields::Driver;
use crate::refusal::{accepts, accepts_vector, complain};

pub const UNTIL_LANDING: i64 = -1;

impl Driver {
    pub fn launch(&self, velocity: dim::Vector, lock_time: f64) {
        let until_landing = lock_time == UNTIL_LANDING as f64 || lock_time == f64::INFINITY;
        if accepts_vector("launch(velocity)", dim::to_core(velocity))
            && (until_landing || accepts("launch(lock_time)", lock_time, Limits::DURATION))
        {
            let time_left = if until_landing { Time::ZERO } else { Time::from_seconds(lock_time) };
            let mut body = self.caught_up();
            body.state.launch_with_lock(dim::to_core(velocity), body.setup.up, Lock { time_left, until_landing });
            self.check_in(&body.state);
        }
    }

    pub fn bounce(&self, low_height: f64, high_height: f64) {
        let heights = [("bounce(low_height)", low_height), ("bounce(high_height)", high_height)];
        if !heights.into_iter().all(|(name, height)| accepts(name, height, Limits::HOP)) {
            return;
        }
        if low_height > high_height {
            return complain(&format!("bounce() takes the low height first, not {low_height} and then {high_height}."));
        }
        let mut body = self.caught_up();
        body.bounce(low_height as f32, high_height as f32);
        self.check_in(&body.state);
    }
}
