//! Riding moving floors and ledges, and taking their speed into a jump.
//!
//! A platform's motion is read from how its pose changed, not from its velocity. That stays right
//! through hit-stop, changes of time scale, rotation and resimulated ticks.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Control, Step};
use crate::format::vector;
use crate::window::{Time, Window};
use crate::world::{Collider, World};

/// In pixels a second. A platform that goes faster has been put somewhere else, and leaves its
/// rider behind.
const FASTEST_PLATFORM: f32 = 6400.0;
/// In pixels: how far from the feet to look for the platform of a state from another process.
const SEARCH: f32 = 16.0;
/// A platform that is animated on drawn frames stands still between them, for up to this long.
const LONGEST_FRAME: f64 = 0.05;
/// By now a body that walked off a platform has fallen clear of its edge.
const KEEP_AHEAD: Time = Time::from_seconds(0.15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PlatformMemory {
    pub anchor: Option<Anchor>,
    /// The platform's velocity when `moved` last opened.
    #[serde(with = "vector")]
    pub boost: Vec3,
    pub moved: Window,
    /// A platform's last tick before it stops is often a part of one, and must not cut the boost.
    pub slowed: bool,
    /// The part of the sideways velocity in the air that came from a platform. Steering leaves it be.
    #[serde(with = "vector")]
    pub carried: Vec3,
}

/// One point, in the platform's space and as it was in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Anchor {
    #[serde(skip)]
    pub collider: Option<Collider>,
    #[serde(with = "vector")]
    local: Vec3,
    #[serde(with = "vector")]
    world: Vec3,
}

impl Anchor {
    fn new(collider: Collider, pose: Affine3A, position: Vec3) -> Option<Self> {
        let local = pose.inverse().transform_point3(position);
        vector::is_sane(local).then(|| Self { collider: Some(collider), local, world: pose.transform_point3(local) })
    }
}

impl PlatformMemory {
    pub fn advance(&mut self, tick: Time) {
        self.moved.advance(tick);
    }

    fn is_under_way(&self) -> bool {
        self.moved.is_open(LONGEST_FRAME)
    }

    fn note_velocity(&mut self, velocity: Vec3) {
        let slows =
            self.is_under_way() && velocity.dot(self.boost) > 0.0 && velocity.length() < self.boost.length() * 0.9;
        self.slowed = slows && !self.slowed;
        if !self.slowed {
            self.boost = velocity;
        }
        self.moved.open();
    }
}

impl<W: World> Step<'_, W> {
    pub(super) fn anchor_to(&mut self, collider: Collider) {
        let pose = self.world.surface(collider, self.state.position).map(|surface| surface.pose);
        self.state.platform.anchor = pose.and_then(|pose| Anchor::new(collider, pose, self.state.position));
    }

    pub(super) fn must_know_floor(&self) -> bool {
        self.world.is_stepped_by_hand() || self.tuning.no_grace_layers | self.tuning.no_jump_layers != 0
    }

    /// Finding out which floor this is takes a query, so a still one is left to the engine.
    pub(super) fn anchor_to_floor(&mut self) {
        let known = self.state.platform.anchor.take().and_then(|anchor| anchor.collider);
        let velocity = self.world.floor_velocity();
        let must_know = self.must_know_floor();
        if !must_know && velocity == Vec3::ZERO && (known.is_none() || !self.state.platform.is_under_way()) {
            return;
        }
        let same_ride = self.tick.ridden.filter(|surface| !must_know && surface.ride_velocity == Some(velocity));
        if let (Some(collider), Some(surface)) = (known, same_ride) {
            self.state.platform.anchor = Anchor::new(collider, surface.pose, self.state.position);
        } else if let Some(collider) = self.floor_below().or(known) {
            // A move can end just past the floor that it touched; then it is the one from before.
            self.anchor_to(collider);
            if known.is_none() && !must_know && self.state.platform.anchor.is_some() && vector::is_sane(velocity) {
                self.state.platform.note_velocity(velocity);
            }
        }
    }

    /// Moves the body as far as its platform went since the last tick.
    pub(super) fn follow_platform(&mut self) {
        let (state, windows) = (&*self.state, self.tuning.windows());
        // The engine's own carry keeps `get_real_velocity()` whole, so it is used where it is right.
        self.tick.rides = self.world.is_in_step()
            && !state.contacts_stale
            && state.touches_floor == state.is_grounded()
            && !state.chance.is_waiting(windows);
        let Some(anchor) = state.platform.anchor else { return };
        if !state.is_grounded() && state.ledge.hold.is_none() {
            return self.keep_ahead_of(anchor.collider);
        }
        let collider = anchor.collider.or_else(|| self.find_support());
        let surface = collider.and_then(|collider| self.world.surface(collider, state.position));
        let rides = std::mem::take(&mut self.tick.rides);
        let Some(surface) = surface else { return self.state.platform.anchor = None };
        let free = self.world.free_axes();
        let (moved, belt) =
            ((surface.pose.transform_point3(anchor.local) - anchor.world) * free, surface.belt * self.delta() * free);
        let carry = moved + belt;
        let since_moved = state.platform.moved.age().filter(|_| state.platform.is_under_way());
        let velocity = carry / since_moved.map_or(0.0, |age| age.seconds() as f32).max(self.delta());
        let farthest = match anchor.collider {
            None => SEARCH,
            // What the platform did while the body was frozen, it did without it.
            Some(_) if self.world.has_missed_ticks() => {
                state.platform.boost.length() / self.pixel() * self.delta() * 1.5
            }
            Some(_) => FASTEST_PLATFORM * self.delta(),
        };
        if !vector::is_sane(velocity) || carry.length() > farthest * self.pixel() {
            return self.state.platform.anchor = None;
        }
        if carry == Vec3::ZERO {
            // Only the engine knows the belt speed of a tile that is also kinematic.
            return self.tick.rides = rides && self.state.is_grounded();
        }
        self.state.platform.note_velocity(velocity);
        self.tick.carry = carry;
        self.tick.ridden = Some(surface);
        let agrees = |ride: Vec3| (ride * self.delta()).distance(carry) < self.pixel() * 0.01;
        if rides && self.state.is_grounded() && surface.ride_velocity.is_some_and(agrees) {
            self.tick.rides = true;
        } else {
            // A belt must stop at the walls of its own tile map. A moving map takes its walls along.
            self.shift(moved, collider);
            self.shift(belt, None);
        }
    }

    fn shift(&mut self, motion: Vec3, ignoring: Option<Collider>) {
        if motion != Vec3::ZERO {
            self.place(self.state.position + self.world.cast(self.state.position, motion, ignoring).travel);
        }
    }

    fn find_support(&self) -> Option<Collider> {
        let reach = SEARCH * self.pixel();
        let towards = self.state.ledge.hold.map_or(-self.state.up, |hold| -hold.normal);
        self.cast(self.state.position - towards * reach, towards * reach * 2.0).hit.map(|hit| hit.collider)
    }

    fn platform_boost(&self) -> Vec3 {
        let platform = &self.state.platform;
        if !platform.moved.is_open(self.tuning.momentum_time) || !self.world.inherits_platform_speed() {
            return Vec3::ZERO;
        }
        let boost = self.along(platform.boost) + self.state.up * self.rise(platform.boost).max(0.0);
        boost.clamp_length_max(self.tuning.max_platform_boost as f32)
    }

    /// Makes the platform's sideways speed the body's, and returns the upward speed for a jump.
    pub(super) fn take_platform_boost(&mut self) -> f32 {
        let boost = self.platform_boost();
        let (sideways, rise) = (self.along(boost), self.rise(boost));
        if boost != Vec3::ZERO {
            self.state.platform.carried = sideways;
        }
        if self.tick.carry != Vec3::ZERO {
            // The carry has covered this tick's share of the boost. A sinking one is given back.
            self.tick.mean -= sideways + self.state.up * self.rise(self.tick.carry) / self.delta();
        }
        rise
    }

    /// Walking off a platform keeps its sideways speed, as a jump does.
    pub(super) fn leave_platform(&mut self) {
        if self.tick.carry != Vec3::ZERO && self.state.control == Control::Own {
            self.state.platform.carried = self.along(self.platform_boost());
            self.state.velocity += self.state.platform.carried;
        }
    }

    /// The platform moves before the body does. A body that has just walked off its leading edge
    /// takes its own share of that motion first, or the edge would run into it and scoop it up.
    fn keep_ahead_of(&mut self, platform: Option<Collider>) {
        let carried = self.state.platform.carried;
        if carried == Vec3::ZERO || self.state.air_time > KEEP_AHEAD {
            return self.state.platform.anchor = None;
        }
        self.shift(carried * self.delta(), platform);
        self.tick.mean -= carried;
    }
}
