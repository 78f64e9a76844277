//! Where a platform's motion ends and its teleport begins.

use super::mover::Mover;
use crate::tuning::Tuning;
use crate::world::World;

/// How far a platform may get in `seconds`, beyond what its speed explains. One that goes farther has
/// been put somewhere else, and leaves its rider behind.
pub fn leap_in(tuning: &Tuning, seconds: f32) -> f32 {
    let speed = (tuning.speed * 2.0).max(tuning.max_platform_boost).max(f64::from(tuning.pixel()) * 100.0) as f32;
    speed * (seconds * 2.0).max(1.0 / 40.0)
}

pub fn longest_leap(mover: &Mover<impl World>) -> f32 {
    leap_in(mover.tuning, mover.delta())
}
