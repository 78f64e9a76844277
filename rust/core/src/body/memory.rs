//! What a body remembers whatever its mode.

use glam::Vec3;

use super::lock::Lock;
use super::move_memory::MoveMemory;
use super::mover::Mover;
use super::platform::PlatformMemory;
use super::squeeze::Squeeze;
use super::wall::WallMemory;
use crate::arc::{Flight, Pull, Stride};
use crate::chance::Chance;
use crate::run;
use crate::tuning::Tuning;
use crate::window::Time;
use crate::world::{Collider, Gravity, Search, World};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Memory {
    /// The last direction steered in; zero before the first.
    pub facing: Vec3,
    pub chance: Chance,
    pub air_jumps_used: u32,
    pub air_time: Time,
    pub last_air_time: Time,
    /// In top speeds gained per second.
    pub acceleration: f32,
    /// Until a ledge may be caught again.
    pub regrab: Time,
    pub lock: Lock,
    pub moves: MoveMemory,
    pub platform: PlatformMemory,
    pub wall: WallMemory,
    pub squeeze: Option<Squeeze>,
    pub engine: EngineContacts,
}

/// How the engine's record of what the body touches lies to ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineContacts {
    /// Its `is_on_floor()`, which is also true while rising out of a floor.
    pub touches_floor: bool,
    /// The body is new, or a script moved it off a floor, so whether it is on one is not known yet.
    pub may_stand: bool,
    /// The record is not that of this state.
    pub is_stale: bool,
}

impl Default for EngineContacts {
    fn default() -> Self {
        Self { touches_floor: false, may_stand: true, is_stale: false }
    }
}

impl Memory {
    pub fn advance(&mut self, tick: Time) {
        self.chance.advance(tick);
        self.platform.advance(tick);
        self.wall.advance(tick);
        self.regrab.count_down(tick);
    }

    pub fn face(&mut self, direction: Vec3) {
        if direction != Vec3::ZERO && direction != self.facing {
            self.facing = direction.normalize_or(self.facing);
        }
    }

    /// Forgets every floor, wall and ledge, and leaves no grace.
    pub fn let_go(&mut self) {
        self.chance.grace.close();
        self.platform = PlatformMemory { carried: self.platform.carried, ..PlatformMemory::default() };
        self.wall.let_go();
        self.moves.forget_momentum();
    }

    /// A ladder or water gives back what a landing does.
    pub fn rest(&mut self, tuning: &Tuning) {
        (self.air_jumps_used, self.moves.stamina_used) = Default::default();
        if tuning.dash.refill_on_landing {
            self.moves.dashes_used = 0;
        }
    }

    /// Whether the floor under a standing body is on one of `layers`.
    #[inline]
    pub fn stands_on(&self, mover: &Mover<impl World>, layers: i64) -> bool {
        layers != 0 && self.floor(mover).is_some_and(|floor| mover.is_on_layers(floor, layers))
    }

    #[cold]
    fn floor(&self, mover: &Mover<impl World>) -> Option<Collider> {
        self.platform.collider().or_else(|| mover.floor_below())
    }

    pub fn gravity(&self, mover: &Mover<impl World>) -> Gravity {
        // A resting body is asleep to the engine, which then stops watching its gravity.
        mover.gravity(if self.air_time == Time::ZERO { Search::Exact } else { Search::Recent })
    }

    pub fn pull(&self, mover: &Mover<impl World>, flight: Flight) -> Pull {
        Pull::new(mover.tuning, flight, self.gravity(mover).down)
    }

    /// This tick's motion along the floor, as the input steers it.
    #[inline]
    pub fn steer(&mut self, mover: &mut Mover<impl World>, on_floor: bool) -> Stride<Vec3> {
        let is_free = self.wall.lost_run.is_none() && self.wall.steering_lock == Time::ZERO && !self.lock.is_on();
        if is_free && (self.platform.carried, mover.tick.side_pull) == (Vec3::ZERO, Vec3::ZERO) {
            self.run(mover, on_floor, mover.along(mover.motion.velocity), 1.0)
        } else {
            self.steer_against_forces(mover, on_floor)
        }
    }

    #[inline(never)]
    fn steer_against_forces(&mut self, mover: &mut Mover<impl World>, on_floor: bool) -> Stride<Vec3> {
        self.wall.regain_run_speed(mover);
        let carried = self.platform.carried;
        let own = mover.along(mover.motion.velocity) - carried;
        self.wall.steering_lock = self.wall.steering_lock.min(Time::from_seconds(mover.tuning.wall_jump_lock_time));
        let locked = self.lock.share_of(mover.tick.delta);
        let run = if self.wall.steering_lock > Time::ZERO || locked == 1.0 {
            self.acceleration = 0.0;
            Stride::steady(own)
        } else {
            let free = self.run(mover, on_floor, own, 1.0 - locked);
            Stride { mean: free.mean + (own - free.mean) * locked, end: free.end }
        };
        let pulled = if mover.tick.side_pull == Vec3::ZERO { Stride::default() } else { mover.sideways_pull(carried) };
        self.platform.carried += pulled.end;
        Stride { mean: run.mean + carried + pulled.mean, end: run.end + self.platform.carried }
    }

    /// Steers the body's `own` velocity for a `share` of the tick.
    #[inline(always)]
    fn run(&mut self, mover: &Mover<impl World>, on_floor: bool, own: Vec3, share: f32) -> Stride<Vec3> {
        let direction = mover.tick.input.direction;
        self.face(direction);
        let run = run::advance(mover.tuning, on_floor, own, direction, mover.delta() * share);
        let top_speed = || mover.tuning.speed.max(f64::EPSILON) as f32;
        self.acceleration =
            if run.end == own { 0.0 } else { (run.end.length() - own.length()) / top_speed() / mover.delta() };
        run
    }
}
