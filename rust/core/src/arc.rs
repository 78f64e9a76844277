//! Motion along "up": take-off, the cut on release, apex hang and the fall.
//!
//! Each tick is integrated in closed form, so heights do not depend on the tick rate.

use crate::tuning::Tuning;

/// The share of fall gravity that acts during apex hang.
const HANG_GRAVITY: f64 = 0.25;
/// A release keeps this much of the remaining rise, per unit of `min_jump_height / jump_height`.
/// Small enough that a tap of one tick at 30 Hz is still the lowest hop.
const RELEASE_SOFTNESS: f64 = 0.45;

/// Why the body is moving through the air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flight {
    /// A fall, a launch or a released jump: the button has no say.
    #[default]
    Free,
    /// A jump whose button is still down.
    Held {
        /// The squared speed that separates this jump from the lowest hop.
        spare: f32,
        /// The gravity that the speed was worked out for.
        gravity: f32,
    },
}

/// Gravity on the way up.
pub fn gravity(tuning: &Tuning) -> f64 {
    2.0 * tuning.jump_height / (tuning.time_to_apex * tuning.time_to_apex)
}

/// The speed that rises `height`.
pub fn speed_for(tuning: &Tuning, height: f64) -> f64 {
    (2.0 * gravity(tuning) * height).sqrt()
}

/// The speed and flight of a jump of `height` from a floor that rises at `boost`. Neither the jump
/// nor its release takes away from the speed `kept`. On a floor that the run takes up at `climb`, the lowest
/// hop is that much faster, to clear it, but no faster than the full jump.
pub fn take_off(tuning: &Tuning, height: f64, boost: f32, kept: f32, climb: f32) -> (f32, Flight) {
    let speed = |height| (speed_for(tuning, height) as f32 + boost).max(kept);
    let full = speed(height);
    let lowest = (speed((tuning.min_jump_height * tuning.jump_scale).min(height)) + climb).min(full);
    (full, Flight::Held { spare: full * full - lowest * lowest, gravity: gravity(tuning) as f32 })
}

impl Flight {
    /// The rising speed that still reaches the same height after the settings changed gravity.
    pub fn retune(&mut self, tuning: &Tuning, rise: f32) -> f32 {
        let Self::Held { spare, gravity: old } = self else { return rise };
        let new = gravity(tuning) as f32;
        if new == *old || rise <= 0.0 {
            return rise;
        }
        let ratio = (new / std::mem::replace(old, new)).clamp(1e-3, 1e3);
        *spare *= ratio;
        rise * ratio.sqrt()
    }

    /// The rising speed that is left once the button is up.
    pub fn release(&mut self, tuning: &Tuning, rise: f32) -> f32 {
        match std::mem::take(self) {
            Self::Held { spare, .. } if rise > 0.0 => {
                let kept =
                    RELEASE_SOFTNESS * (tuning.min_jump_height / (tuning.jump_height + tuning.run_jump_bonus)).min(1.0);
                let squared = rise * rise;
                (squared - spare.max(0.0)).max(squared * kept as f32).sqrt()
            }
            _ => rise,
        }
    }
}

/// The pull on a body for one tick.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    rising: f64,
    falling: f64,
    hang_speed: f64,
    top_speed: f64,
}

/// One tick of motion: the velocity that covers its distance, and the one that it ends with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride<T> {
    pub mean: T,
    pub end: T,
}

impl<T: Copy> Stride<T> {
    pub fn steady(velocity: T) -> Self {
        Self { mean: velocity, end: velocity }
    }
}

impl Pull {
    pub fn new(tuning: &Tuning, flight: Flight, scale: f64) -> Self {
        let rising = gravity(tuning) * scale;
        let falling = rising * tuning.fall_gravity_scale;
        let hang_time = if flight == Flight::Free { 0.0 } else { tuning.apex_hang_time };
        Self { rising, falling, hang_speed: falling * HANG_GRAVITY * hang_time, top_speed: tuning.max_fall_speed }
    }

    /// The speed that rises `height`, if anything pulls down.
    pub fn speed_for(&self, height: f32) -> Option<f32> {
        (self.rising > 0.0).then(|| (2.0 * self.rising * f64::from(height.max(0.0))).sqrt() as f32)
    }

    pub fn with_top_speed(self, top_speed: f64) -> Self {
        Self { top_speed: top_speed.min(self.top_speed), ..self }
    }

    /// How far a body now falling at `speed` has come in the last `seconds`, since its apex at most.
    pub fn fallen(&self, speed: f32, seconds: f64) -> f32 {
        let speed = f64::from(speed);
        let seconds = seconds.min(speed / self.falling.max(f64::MIN_POSITIVE));
        (speed * seconds - self.falling * seconds * seconds / 2.0) as f32
    }

    pub fn advance(&self, rise: f32, delta: f64) -> Stride<f32> {
        if self.rising < 0.0 {
            let mut path = Path { speed: -f64::from(rise), distance: 0.0, time_left: delta };
            path.pull_to(-self.top_speed, -self.rising);
            return Stride {
                mean: -((path.distance + path.speed * path.time_left) / delta) as f32,
                end: -path.speed as f32,
            };
        }
        let mut path = Path { speed: f64::from(rise), distance: 0.0, time_left: delta };
        path.pull_to(0.0, self.rising);
        let apex = path.distance;
        path.pull_to(-self.hang_speed.min(self.top_speed), self.falling * HANG_GRAVITY);
        path.pull_to(-self.top_speed, self.falling);
        path.distance += path.speed * path.time_left;
        // The tick that holds the apex stops there, so the full height is really reached.
        let distance = if rise > 0.0 && path.speed <= 0.0 { apex } else { path.distance };
        Stride { mean: (distance / delta) as f32, end: path.speed as f32 }
    }
}

struct Path {
    speed: f64,
    distance: f64,
    time_left: f64,
}

impl Path {
    fn pull_to(&mut self, goal: f64, gravity: f64) {
        if self.speed <= goal || gravity <= 0.0 || self.time_left <= 0.0 {
            return;
        }
        let end = (self.speed - gravity * self.time_left).max(goal);
        let time = if end > goal { self.time_left } else { (self.speed - goal) / gravity };
        self.distance += (self.speed + end) / 2.0 * time;
        self.speed = end;
        self.time_left -= time;
    }
}
