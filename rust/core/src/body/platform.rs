//! Riding moving floors and ledges, and taking their speed into a jump.
//!
//! A platform's motion is read from how its pose changed, not from its velocity. That stays right
//! through hit-stop, changes of time scale, rotation and resimulated ticks.

use glam::{Affine3A, Vec3};

use super::footing::UPHILL;
use super::leap::longest_leap;
use super::mover::Mover;
use super::tick::Pace;
use crate::tuning::Dimension;
use crate::vector::is_sane;
use crate::window::{Time, Window};
use crate::world::{Collider, Surface, World};

/// In pixels: how far from the feet to look for the platform of a state from another process.
const SEARCH: f32 = 16.0;
/// A platform that is animated on drawn frames stands still between them, for up to this long.
const LONGEST_FRAME: f64 = 0.05;
/// By now a body that walked off a platform has fallen clear of its edge.
const KEEP_AHEAD: Time = Time::from_seconds(0.15);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformMemory {
    pub anchor: Option<Anchor>,
    /// The platform's velocity when `moved` last opened.
    pub boost: Vec3,
    pub moved: Window,
    /// A platform's last tick before it stops is often a part of one, and must not cut the boost.
    pub slowed: bool,
    /// The part of the sideways velocity in the air that came from a platform. Steering leaves it be.
    pub carried: Vec3,
    /// The speed of the last tick's leap. A second one like it is only a fast platform.
    pub leap: f32,
}

/// One point, in the platform's space and as it was in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub collider: Option<Collider>,
    pub local: Vec3,
    pub world: Vec3,
    /// How far the body has been put ahead of the platform's pose.
    pub lead: Vec3,
    /// With `turn_with_platform`: the body's reference direction, in the platform's space.
    pub heading: Vec3,
}

/// What holds the body up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    Air,
    /// With its normal.
    Floor(Vec3),
    /// With the normal of the wall under it.
    Ledge(Vec3),
}

impl Support {
    pub fn floor(self) -> Option<Vec3> {
        if let Self::Floor(normal) = self { Some(normal) } else { None }
    }
}

/// Whether the rules need to know which floor this is, even if it stands still.
pub fn must_know_floor(mover: &Mover<impl World>) -> bool {
    let tuning = mover.tuning;
    mover.tick.pace == Pace::ByHand || tuning.turn_with_platform || tuning.no_grace_layers | tuning.no_jump_layers != 0
}

impl Anchor {
    fn new(mover: &Mover<impl World>, collider: Collider, pose: Affine3A) -> Option<Self> {
        let inverse = pose.inverse();
        let local = inverse.transform_point3(mover.motion.position);
        let heading = mover.tuning.turn_with_platform.then(|| inverse.transform_vector3(reference(mover)));
        is_sane(local).then(|| Self {
            collider: Some(collider),
            local,
            world: pose.transform_point3(local),
            lead: Vec3::ZERO,
            heading: heading.unwrap_or_default().normalize_or_zero(),
        })
    }

    /// The angle around "up" by which the platform has turned since.
    fn turn(&self, mover: &Mover<impl World>, surface: &Surface) -> f32 {
        if self.heading == Vec3::ZERO || mover.tuning.dimension == Dimension::Two {
            return 0.0;
        }
        let (then, now) = (reference(mover), surface.pose.transform_vector3(self.heading));
        let angle = mover.rise(then.cross(now)).atan2(then.dot(now)) + mover.rise(surface.belt_spin) * mover.delta();
        if angle.abs() > 1e-6 { angle } else { 0.0 }
    }
}

fn reference(mover: &Mover<impl World>) -> Vec3 {
    mover.setup.up.normalize_or(Vec3::Y).any_orthonormal_vector()
}

impl PlatformMemory {
    pub fn advance(&mut self, tick: Time) {
        self.moved.advance(tick);
    }

    pub fn is_under_way(&self) -> bool {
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

    pub fn collider(&self) -> Option<Collider> {
        self.anchor?.collider
    }

    pub fn anchor_to(&mut self, mover: &Mover<impl World>, collider: Collider) -> Option<Surface> {
        let surface = mover.world.surface(collider, mover.motion.position);
        self.anchor = surface.and_then(|surface| Anchor::new(mover, collider, surface.pose));
        self.anchor.and(surface)
    }

    /// Finding out which floor this is takes a query, so a still one is left to the engine.
    pub fn anchor_to_floor(&mut self, mover: &Mover<impl World>, floor: Vec3) {
        let known = self.anchor.take().and_then(|anchor| anchor.collider);
        let velocity = mover.world.floor_velocity();
        let must_know = must_know_floor(mover);
        if !must_know && velocity == Vec3::ZERO && (known.is_none() || !self.is_under_way()) {
            return;
        }
        // Of two level floors, a cast finds whichever the engine lists first, and a resimulation must not differ.
        let is_by_hand = mover.tick.pace == Pace::ByHand;
        let has_stayed = known.is_some() && mover.motion.position == mover.tick.origin;
        let find =
            || if has_stayed { known } else { (mover.rise(floor) > 0.9999).then(|| mover.world.underfoot(known))? };
        let underfoot = is_by_hand.then(find).flatten();
        let same_ride = mover
            .tick
            .ridden
            .filter(|surface| if must_know { underfoot == known } else { surface.ride_velocity == Some(velocity) });
        if let (Some(collider), Some(surface)) = (known, same_ride) {
            self.anchor = Anchor::new(mover, collider, surface.pose);
        } else if let Some(collider) = underfoot.or_else(|| mover.floor_below()).or(known) {
            // A move can end just past the floor that it touched; then it is the one from before.
            let surface = self.anchor_to(mover, collider);
            if known.is_none()
                && !must_know
                && surface.is_some_and(|surface| !surface.is_mistaken())
                && velocity.length() * mover.delta() <= longest_leap(mover)
            {
                self.note_velocity(velocity);
            }
        }
    }

    /// Moves the body as far as its platform went since the last tick.
    #[inline(never)]
    pub fn follow(&mut self, mover: &mut Mover<impl World>, anchor: Anchor, support: Support, air_time: Time) {
        if support == Support::Air {
            return self.keep_ahead_of(mover, anchor.collider, air_time);
        }
        let collider = anchor.collider.or_else(|| find_support(mover, support));
        let surface = collider.and_then(|collider| mover.world.surface(collider, mover.motion.position));
        let rides = std::mem::take(&mut mover.tick.rides);
        let Some(surface) = surface else { return self.anchor = None };
        let free = mover.setup.free_axes;
        let (moved, belt) =
            ((surface.pose.transform_point3(anchor.local) - anchor.world) * free, surface.belt * mover.delta() * free);
        let moved = if surface.is_loose { self.without_own_shove(mover, moved, support) } else { moved };
        let carry = moved + belt;
        let since_moved = self.moved.age().filter(|_| self.is_under_way());
        let velocity = carry / since_moved.map_or(0.0, |age| age.seconds() as f32).max(mover.delta());
        let speed = std::mem::take(&mut self.leap).max(if self.is_under_way() { self.boost.length() } else { 0.0 });
        let farthest = match anchor.collider {
            None => SEARCH * mover.pixel(),
            // What the platform did while the body was frozen, it did without it.
            Some(_) if mover.tick.pace == Pace::Resumed => self.boost.length() * mover.delta() * 1.5,
            Some(_) => speed * mover.delta() * 1.5 + longest_leap(mover),
        };
        if !is_sane(velocity) || carry.length() > farthest {
            self.leap = if is_sane(velocity) { velocity.length() } else { 0.0 };
            return self.anchor = None;
        }
        mover.tick.events.turn = anchor.turn(mover, &surface);
        if carry == Vec3::ZERO && anchor.lead == Vec3::ZERO {
            mover.tick.ridden = Some(surface).filter(|_| mover.tick.pace == Pace::ByHand);
            // Only the engine knows of a speed that a game has set on the physics server.
            return mover.tick.rides = rides && support.floor().is_some() && !surface.is_mistaken();
        }
        if carry != Vec3::ZERO {
            self.note_velocity(velocity);
        }
        mover.tick.carry = carry;
        mover.tick.ridden = Some(surface);
        let agrees = |ride: Vec3| (ride * mover.delta()).distance(carry) < mover.pixel() * 0.01;
        if rides && support.floor().is_some() && anchor.lead == Vec3::ZERO && surface.ride_velocity.is_some_and(agrees)
        {
            mover.tick.rides = true;
        } else {
            // A belt must stop at the walls of its own tile map. A moving map takes its walls along.
            shift(mover, moved - anchor.lead, collider);
            let goal = mover.motion.position + belt;
            shift(mover, belt, None);
            if belt != Vec3::ZERO && support.floor().is_some() {
                mover.pass_lip(goal - mover.motion.position);
            }
        }
    }

    /// A body that runs up a loose floor shoves it on, and would be carried ever faster by its own run.
    fn without_own_shove(&self, mover: &Mover<impl World>, moved: Vec3, support: Support) -> Vec3 {
        let way = mover.along(mover.motion.velocity).normalize_or_zero();
        if !support.floor().is_some_and(|floor| floor.dot(way) < -UPHILL) {
            return moved;
        }
        let before = if self.is_under_way() { self.boost.dot(way).max(0.0) * mover.delta() } else { 0.0 };
        moved - way * (moved.dot(way) - before).max(0.0)
    }

    /// Puts a body that stands on another character where that one is, and not where it was.
    #[inline(never)]
    pub fn keep_up_with_lead(&mut self, mover: &mut Mover<impl World>) {
        let lead = mover.setup.up * mover.tick.ridden.map_or(0.0, |surface| mover.rise(surface.lead));
        if let Some(anchor) =
            self.anchor.as_mut().filter(|_| lead.length() <= longest_leap(mover) && lead != Vec3::ZERO)
        {
            let from = mover.motion.position;
            shift(mover, lead, anchor.collider);
            anchor.lead = mover.motion.position - from;
        }
    }

    fn boost_in_force(&self, mover: &Mover<impl World>) -> Vec3 {
        if !self.moved.is_open(mover.tuning.momentum_time) || !mover.world.gait().inherits_platform_speed {
            return Vec3::ZERO;
        }
        let boost = mover.along(self.boost) + mover.setup.up * mover.rise(self.boost).max(0.0);
        boost.clamp_length_max(mover.tuning.max_platform_boost as f32)
    }

    /// Makes the platform's sideways speed the body's, and returns the upward speed for a jump.
    pub fn take_boost(&mut self, mover: &mut Mover<impl World>) -> f32 {
        let boost = self.boost_in_force(mover);
        let (sideways, rise) = (mover.along(boost), mover.rise(boost));
        if boost != Vec3::ZERO {
            self.carried = sideways;
        }
        if mover.tick.carry != Vec3::ZERO {
            // The carry has covered this tick's share of the boost. A sinking one is given back.
            mover.tick.mean -= sideways + mover.setup.up * mover.rise(mover.tick.carry) / mover.delta();
        }
        rise
    }

    /// Walking off a platform keeps its sideways speed, as a jump does.
    pub fn leave(&mut self, mover: &mut Mover<impl World>) {
        if mover.tick.carry != Vec3::ZERO {
            self.carried = mover.along(self.boost_in_force(mover));
            mover.motion.velocity += self.carried;
        }
    }

    /// The platform moves before the body does. A body that has just walked off its leading edge
    /// takes its own share of that motion first, or the edge would run into it and scoop it up.
    fn keep_ahead_of(&mut self, mover: &mut Mover<impl World>, platform: Option<Collider>, air_time: Time) {
        let carried = self.carried;
        if carried == Vec3::ZERO || air_time > KEEP_AHEAD {
            return self.anchor = None;
        }
        shift(mover, carried * mover.delta(), platform);
        mover.tick.mean -= carried;
    }
}

fn shift(mover: &mut Mover<impl World>, motion: Vec3, ignoring: Option<Collider>) {
    if motion != Vec3::ZERO {
        let (travel, _) = mover.carried(mover.motion.position, motion, ignoring);
        mover.place(mover.motion.position + travel);
    }
}

fn find_support(mover: &Mover<impl World>, support: Support) -> Option<Collider> {
    let reach = SEARCH * mover.pixel();
    let towards = if let Support::Ledge(wall) = support { -wall } else { -mover.setup.up };
    mover.cast(mover.motion.position - towards * reach, towards * reach * 2.0).hit.map(|hit| hit.collider)
}
