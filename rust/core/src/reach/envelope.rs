//! How far a body could get at best, with nothing in its way. It says what is worth trying.

use glam::Vec2;

use super::chart::Bounds;
use super::terrain::{Aid, AidKind, Level, Trigger};
use crate::arc;
use crate::tuning::Tuning;

/// In pixels: a body that gravity does not bring down is taken to rise this far.
const HIGHEST: f32 = 2048.0;

#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// The top of all its jumps together.
    pub rise: f32,
    /// The part of that which it can still gain once it falls.
    pub second_wind: f32,
    pub gravity: f32,
    speed: f32,
    /// Until it falls for the last time.
    seconds: f32,
    /// What does not depend on the time in the air.
    distance: f32,
    fall_gravity: f32,
    fall_speed: f32,
}

impl Envelope {
    /// The best of the body and of each of the level's modifiers. `extras` are air jumps, dashes and walls.
    pub fn new(level: &Level, extras: bool) -> Self {
        let modified = level.terrain.modifiers().values().map(|modifier| level.subject.tuning_with([modifier]));
        let best =
            modified.map(|it| Self::of(level, &it, extras)).fold(Self::of(level, &level.tuning, extras), Self::or);
        Self { speed: best.speed + level.terrain.fastest_belt(), ..best }
    }

    fn of(level: &Level, tuning: &Tuning, extras: bool) -> Self {
        let count = |has: bool, count: i64| if has && extras { count as f64 } else { 0.0 };
        let weight = tuning.gravity_scale.max(1e-3);
        let gravity = arc::gravity(tuning) * weight;
        let height = |height: f64| (height * tuning.jump_scale / weight).min(f64::from(HIGHEST * level.pixel()));
        let rising = |height: f64| (2.0 * height / gravity).sqrt() + tuning.apex_hang_time;
        let (jump, air_jump) = (height(tuning.jump_height + tuning.run_jump_bonus), height(tuning.air_jump_height));
        let (air_jumps, dashes) = (count(true, tuning.air_jumps), count(tuning.dash.enabled, tuning.dash.charges));
        let walls = count(tuning.wall_jump_enabled, 2) * height(tuning.wall_jump_height);
        let grab = if tuning.ledge_grab_enabled { f64::from(level.height()) * 1.5 } else { 0.0 };
        let lift = if tuning.dash.eight_way { dashes * tuning.dash.distance } else { 0.0 };
        let second_wind = air_jumps * air_jump + lift + walls + grab + tuning.ledge_correction + tuning.step_height;
        let dash_speed = dashes.min(1.0) * tuning.dash.distance / tuning.dash.duration;
        Self {
            rise: (jump + second_wind) as f32,
            second_wind: second_wind as f32,
            gravity: gravity as f32,
            speed: tuning.speed.max(dash_speed) as f32,
            seconds: (tuning.coyote_time + rising(jump) + air_jumps * rising(air_jump) * 1.5 + level.subject.delta)
                as f32,
            distance: (dashes * tuning.dash.distance + tuning.corner_correction) as f32,
            fall_gravity: (gravity * tuning.fall_gravity_scale) as f32,
            fall_speed: (tuning.max_fall_speed as f32).max(level.pixel()),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            rise: self.rise.max(other.rise),
            second_wind: self.second_wind.max(other.second_wind),
            gravity: self.gravity.min(other.gravity),
            speed: self.speed.max(other.speed),
            seconds: self.seconds.max(other.seconds),
            distance: self.distance.max(other.distance),
            fall_gravity: self.fall_gravity.min(other.fall_gravity),
            fall_speed: self.fall_speed.min(other.fall_speed),
        }
    }

    /// How far along it gets to a place that is `gain` higher.
    pub fn reach(&self, gain: f32) -> Option<f32> {
        let drop = Some(self.rise - gain).filter(|drop| *drop >= 0.0)?;
        let free = (2.0 * drop / self.fall_gravity).sqrt().min(self.fall_speed / self.fall_gravity);
        let steady = (drop - self.fall_gravity * free * free / 2.0) / self.fall_speed;
        Some(self.speed * (self.seconds + free + steady) + self.distance)
    }

    pub fn covers(&self, from: &Bounds, to: &Bounds) -> bool {
        self.reach(to.low.y - from.high.y).is_some_and(|reach| from.gap(to) <= reach)
    }

    /// All that it covers, down to `drop` lower.
    pub fn around(&self, from: &Bounds, drop: f32) -> Bounds {
        let reach = self.reach(from.low.y - drop - from.high.y).unwrap_or_default();
        Bounds { low: from.low - Vec2::new(reach, drop), high: from.high + Vec2::new(reach, self.rise) }
    }

    /// Where an aid leaves the body.
    pub fn outlet(&self, level: &Level, aid: &Aid) -> Bounds {
        match aid.kind {
            AidKind::Ladder | AidKind::Water => aid.bounds,
            AidKind::Trigger(Trigger::Exit(place)) => Bounds::at(level.chart().of(place)),
            AidKind::Trigger(Trigger::Launch { velocity, .. }) => {
                let velocity = level.chart().of(velocity);
                let seconds = velocity.y.max(0.0) / self.gravity;
                let run = velocity.x.abs() * (seconds * 2.0 + self.seconds) + self.speed * seconds;
                let top = aid.bounds.high + Vec2::new(run, velocity.y * seconds / 2.0);
                Bounds { low: aid.bounds.low - Vec2::X * run, high: top }
            }
        }
    }
}
