//! Works the controls for one link, for an imagined body and a real one alike.
//!
//! A manoeuvre is a few cues, after which the pilot steers for the target as a player does in the air.

use glam::Vec2;
use smallvec::SmallVec;

use super::surface::Surface;
use super::terrain::Level;
use crate::body::{Body, Stance};
use crate::input::{Button, Input, MoveButtons};
use crate::tuning::Tuning;

/// The buttons of a cue, as bits. `JUMP` and `DASH` are pressed as it starts, and the others held.
pub mod keys {
    pub const JUMP: u8 = 1;
    pub const HOLD: u8 = 2;
    pub const UP: u8 = 4;
    pub const DOWN: u8 = 8;
    pub const DASH: u8 = 16;
    pub const CROUCH: u8 = 32;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steer {
    /// From -1 to 1.
    Hold(f32),
    /// To stop at this place along the floor.
    To(f32),
    Home,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Ticks(u32),
    Airborne,
    Wall,
    /// Or it has stopped rising.
    Above(f32),
    Below(f32),
    /// It climbs or swims.
    Held,
    /// It has most of this velocity.
    Launched(Vec2),
    Near(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub steer: Steer,
    pub keys: u8,
    pub until: Until,
}

pub const fn cue(steer: Steer, keys: u8, until: Until) -> Cue {
    Cue { steer, keys, until }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manoeuvre {
    pub cues: SmallVec<[Cue; 3]>,
    /// Afterwards the pilot may use air jumps, dashes and walls, where it needs them.
    pub extras: bool,
}

impl Manoeuvre {
    pub fn new(cues: &[Cue]) -> Self {
        Self { cues: cues.into(), extras: false }
    }

    pub fn is_timed(&self) -> bool {
        self.cues.iter().any(|cue| cue.keys & (keys::JUMP | keys::DASH) != 0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pilot {
    cue: usize,
    /// The ticks that the cue has had.
    age: u32,
    last_keys: u8,
    /// With no target, it goes on steering this way.
    last_stick: f32,
    /// The way that it has jumped off a wall.
    away: f32,
    was_on_wall: bool,
}

/// The stick that stops a body with this `speed` at `offset` from it, as soon as can be.
pub fn stick_to_stop(tuning: &Tuning, is_grounded: bool, speed: f32, offset: f32, delta: f32) -> f32 {
    let top = (tuning.speed as f32).max(f32::EPSILON);
    let (turn, stop) =
        if is_grounded { (tuning.turn_time, tuning.stop_time) } else { (tuning.air_turn_time, tuning.air_stop_time) };
    let (way, distance) = (offset.signum(), offset.abs());
    let left = (distance - (speed * way).max(0.0) * delta).max(distance / 2.0);
    let speed_for = |seconds: f64| (2.0 * left * top / (seconds as f32).max(delta)).sqrt();
    // Turning round flips the sprite, so on a floor it is kept for when letting go is not enough.
    let wanted = (speed_for(if is_grounded { stop } else { turn }) * 0.9).min(distance / delta / 2.0);
    let must_turn = speed * way > speed_for(if is_grounded { stop } else { turn.max(stop) }).max(wanted) * 1.1;
    if must_turn && turn < stop { -way } else { way * (wanted / top).min(1.0) }
}

/// Whether a running body is nearer to `along` than it will be after another tick.
pub fn has_passed(level: &Level, body: &Body, along: f32, side: f32) -> bool {
    let (place, velocity) =
        (level.chart().of(body.state.motion.position), level.chart().of(body.state.motion.velocity));
    velocity.x * side > 0.0 && (place.x + velocity.x * level.subject.delta as f32 / 2.0 - along) * side > 0.0
}

pub fn to_input(level: &Level, stick: f32, keys: u8) -> Input {
    let has = |key| keys & key != 0;
    Input {
        direction: level.chart().right * stick,
        down: has(keys::DOWN),
        up: has(keys::UP),
        button: Button { pressed: has(keys::JUMP), held: has(keys::HOLD), touch: false },
        moves: MoveButtons {
            dash: has(keys::DASH),
            grab: false,
            crouch: has(keys::CROUCH) || (has(keys::DOWN) && level.subject.crouches_on_down),
        },
        ..Input::default()
    }
}

impl Pilot {
    pub fn is_homing(&self, manoeuvre: &Manoeuvre) -> bool {
        self.cue >= manoeuvre.cues.len()
    }

    pub fn input(&mut self, level: &Level, body: &Body, manoeuvre: &Manoeuvre, target: Option<&Surface>) -> Input {
        let (chart, motion) = (level.chart(), &body.state.motion);
        let view = Sight { level, body, place: chart.of(motion.position), velocity: chart.of(motion.velocity) };
        if manoeuvre.cues.get(self.cue).is_some_and(|cue| self.age > 0 && self.is_over(cue.until, &view)) {
            (self.cue, self.age) = (self.cue + 1, 0);
        }
        let home = || target.map_or(self.last_stick, |target| view.stick_to_land(target));
        let (stick, keys) = match manoeuvre.cues.get(self.cue) {
            Some(cue) => {
                let stick = match cue.steer {
                    Steer::Hold(stick) => stick,
                    Steer::To(along) => view.stick_to(along),
                    Steer::Home => home(),
                };
                (stick, if self.age == 0 { cue.keys } else { cue.keys & !(keys::JUMP | keys::DASH) })
            }
            None => {
                let stick = home();
                let way = target.map_or(Vec2::Y * f32::MAX, |target| target.at(view.place.x) - view.place);
                self.home(&view, stick, way, manoeuvre.extras)
            }
        };
        (self.age, self.last_keys, self.last_stick) = (self.age + 1, keys, stick);
        self.was_on_wall = view.wall() != 0.0;
        to_input(level, stick, keys)
    }

    fn is_over(&self, until: Until, view: &Sight) -> bool {
        let state = &view.body.state;
        match until {
            Until::Ticks(ticks) => self.age >= ticks,
            Until::Airborne => !state.is_grounded(),
            Until::Wall => view.wall() != 0.0 && !self.was_on_wall,
            Until::Above(level) => view.place.y >= level || view.velocity.y <= 0.0,
            Until::Below(level) => view.place.y <= level,
            Until::Held => matches!(state.stance, Stance::Climb | Stance::Swim),
            Until::Launched(velocity) => view.velocity.dot(velocity) >= velocity.length_squared() * 0.8,
            Until::Near(place) => view.place.distance(place) < view.level.height(),
        }
    }

    /// `way` leads to the nearest point of the target.
    fn home(&mut self, view: &Sight, stick: f32, way: Vec2, extras: bool) -> (f32, u8) {
        let (Body { state, tuning, .. }, held) = (view.body, self.last_keys & keys::HOLD);
        let jump = if self.last_keys & keys::JUMP == 0 { keys::JUMP | keys::HOLD } else { held };
        let is_short = way.y > view.velocity.y.min(0.0) * view.level.subject.delta as f32 * 2.0;
        let (falls, facing) = (view.velocity.y <= 0.0, view.level.chart().of(state.facing()).x);
        self.away = if falls || !is_short { 0.0 } else { self.away };
        match state.stance {
            Stance::Hang if is_short => (facing, jump),
            Stance::Hang => (stick, keys::DOWN),
            Stance::Climb if is_short => (stick, keys::UP),
            Stance::Climb => (stick, if way.x == 0.0 { keys::DOWN } else { 0 }),
            Stance::Swim if is_short => (stick, keys::UP | jump),
            Stance::Swim => (stick, keys::DOWN),
            _ if !extras || !is_short || state.is_grounded() || state.stance == Stance::Dash => (stick, held),
            _ if view.wall() != 0.0 && tuning.climb.enabled && tuning.climb.walls_enabled => (-view.wall(), keys::UP),
            _ if view.wall() != 0.0 && tuning.wall_jump_enabled && (falls || self.away != 0.0) => {
                self.away = view.wall();
                (stick, jump)
            }
            _ if self.away != 0.0 && !tuning.single_wall_climb => (self.away, held),
            // With no gap left, it is landing.
            _ if !falls || (way.x == 0.0 && way.y <= 0.0) => (stick, held),
            _ if state.air_jumps_left(tuning) > 0 => (stick, jump),
            _ if tuning.dash.enabled && state.dashes_left(tuning) > 0 => {
                let up = if way.y > tuning.ledge_correction as f32 { keys::UP } else { 0 };
                (if way.x.abs() * 3.0 > way.y { way.x.signum() } else { 0.0 }, keys::DASH | up)
            }
            _ => (stick, held),
        }
    }
}

/// The body as the pilot sees it.
struct Sight<'a> {
    level: &'a Level,
    body: &'a Body,
    place: Vec2,
    velocity: Vec2,
}

impl Sight<'_> {
    /// The way out of the wall that it touches, or 0.
    fn wall(&self) -> f32 {
        self.level.chart().of(self.body.state.touches().1).x
    }

    fn stick_to(&self, along: f32) -> f32 {
        let Body { tuning, state, .. } = self.body;
        stick_to_stop(
            tuning,
            state.is_grounded(),
            self.velocity.x,
            along - self.place.x,
            self.level.subject.delta as f32,
        )
    }

    /// It goes flat out until it is well over the target, and brakes only not to pass it.
    fn stick_to_land(&self, target: &Surface) -> f32 {
        let side = (target.bounds.middle().x - self.place.x).signum();
        let inset = self.level.width().min((target.bounds.high.x - target.bounds.low.x) / 4.0);
        if (target.limit(-side, inset) - self.place.x) * side > 0.0 {
            return self.stick_to(target.limit(side, inset));
        }
        let heading = self.velocity.x.signum();
        Some(self.stick_to(target.limit(heading, inset))).filter(|stick| stick * heading < 0.0).unwrap_or(0.0)
    }
}
