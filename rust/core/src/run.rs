//! Motion along the floor: speeding up, stopping, turning, and the fade of excess speed.

use glam::Vec3;

use crate::arc::Stride;
use crate::tuning::Tuning;

/// Fading, braking and speeding up the other way can all fall in one tick.
const PHASES: usize = 3;
/// Speeds this close, as a share, count as equal.
const ROUNDING: f32 = 1e-4;

/// Steers `velocity` towards `direction` (at most 1 long) for one tick.
#[inline]
pub fn advance(tuning: &Tuning, on_floor: bool, velocity: Vec3, direction: Vec3, delta: f32) -> Stride<Vec3> {
    if velocity == direction * tuning.speed as f32 {
        Stride::steady(velocity)
    } else {
        change(tuning, on_floor, velocity, direction, delta)
    }
}

#[inline(never)]
fn change(tuning: &Tuning, on_floor: bool, mut velocity: Vec3, direction: Vec3, delta: f32) -> Stride<Vec3> {
    let top = tuning.speed as f32;
    let wanted = direction * top;
    let mut distance = Vec3::ZERO;
    let mut time_left = delta;
    let (start_time, stop_time, turn_time) = if on_floor {
        (tuning.acceleration_time, tuning.stop_time, tuning.turn_time)
    } else {
        (tuning.air_acceleration_time, tuning.air_stop_time, tuning.air_turn_time)
    };
    let heading = direction.normalize_or_zero();
    for _ in 0..PHASES {
        let speed = velocity.length();
        let along = velocity.dot(heading);
        let (goal, seconds_per_speed) = if speed > top * (1.0 + ROUNDING) {
            let steers = heading != Vec3::ZERO && along >= 0.0;
            (if steers { heading } else { velocity / speed } * top, 1.0 / tuning.overspeed_drag)
        } else if along < -top * ROUNDING {
            (velocity - heading * along, turn_time / tuning.speed)
        } else if speed > wanted.length() * (1.0 + ROUNDING) {
            (wanted, stop_time / tuning.speed)
        } else {
            (wanted, start_time / tuning.speed)
        };
        if goal == velocity {
            break;
        }
        let needed = goal.distance(velocity) * seconds_per_speed as f32;
        let (time, end) =
            if needed <= time_left { (needed, goal) } else { (time_left, velocity.lerp(goal, time_left / needed)) };
        distance += (velocity + end) * (time / 2.0);
        velocity = end;
        time_left -= time;
        if time_left <= 0.0 {
            break;
        }
    }
    Stride { mean: (distance + velocity * time_left) / delta, end: velocity }
}
