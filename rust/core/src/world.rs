//! What the rules ask of the geometry around a body.

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use crate::region::{Region, Zone};
use crate::setup::{Gait, Setup};
use crate::vector::Flatten;

/// A physics body and the object that owns it, as the engine numbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collider {
    pub body: u64,
    pub owner: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub normal: Vec3,
    pub point: Vec3,
    pub collider: Collider,
}

/// A trial move of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// Includes being pushed out of whatever it started in.
    pub travel: Vec3,
    pub hit: Option<Hit>,
}

impl Cast {
    /// How much of its `motion` it has made. Being pushed out of things is no part of that.
    pub fn share_of(&self, motion: Vec3) -> f32 {
        (self.travel.dot(motion) / motion.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }
}

/// A real move of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    pub velocity: Vec3,
    pub delta: f64,
    /// How far to reach down for the floor, beyond the body's own snap length.
    pub snap: f32,
    /// Lets the engine carry the body along with what it stands on.
    pub ride: bool,
    /// Nothing has to keep the body from creeping down a slope.
    pub cannot_creep: bool,
    /// Where the body is.
    pub from: Vec3,
}

/// The normals of what a move touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    pub floor: Option<Vec3>,
    pub wall: Option<Vec3>,
    pub ceiling: Option<Vec3>,
}

impl Contacts {
    pub fn any(&self) -> bool {
        self.floor.is_some() || self.is_hemmed_in()
    }

    pub fn is_hemmed_in(&self) -> bool {
        self.wall.is_some() || self.ceiling.is_some()
    }
}

/// What kind of thing a collider is, which says who gives way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nature {
    /// Static, and of many faces, such as a tile map. A body passes into it only while it is squeezed by it.
    Level,
    /// One solid piece, or anything that is moved as a platform.
    Block { velocity: Vec3 },
    /// Of two that stand on one point, the one that `yields` takes the other way out.
    Character {
        origin: Vec3,
        yields: bool,
        /// The velocity of the faster of the two.
        fastest: Vec3,
    },
    /// A rigid body.
    Loose,
}

/// How far the body's shapes reach from its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub below: f32,
    pub above: f32,
    pub ahead: f32,
    pub behind: f32,
}

/// A floor or ledge at one point, as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub pose: Affine3A,
    /// The speed of a conveyor belt, which its pose does not show.
    pub belt: Vec3,
    /// The angular velocity of a turntable, which its pose does not show either.
    pub belt_spin: Vec3,
    /// The velocity that the engine would carry the body with, if that is a straight line.
    pub ride_velocity: Option<Vec3>,
    /// How far a character is ahead of its pose, which the engine brings up to date a tick late.
    pub lead: Vec3,
    /// It is a rigid body, which its rider can shove.
    pub is_loose: bool,
}

impl Surface {
    /// It is still, so the engine has taken something else for the body's platform, such as a ball at its feet.
    pub fn is_mistaken(&self) -> bool {
        self.ride_velocity == Some(Vec3::ZERO)
    }
}

/// The pull at a place, in multiples of the body's own gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gravity {
    pub down: f64,
    pub sideways: Vec3,
}

impl Gravity {
    pub const PLAIN: Self = Self { down: 1.0, sideways: Vec3::ZERO };
}

/// How hard to look for gravity areas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// The engine's last tick will do.
    Recent,
    Exact,
    /// Only an area that points another way matters.
    Turned,
}

pub type Regions = SmallVec<[Region; 8]>;

pub trait World {
    fn gait(&self) -> Gait;

    fn position(&self) -> Vec3;
    fn set_position(&mut self, position: Vec3);
    fn extent(&self, up: Vec3, forward: Vec3) -> Extent;

    fn slide(&mut self, slide: Slide) -> Contacts;
    /// Whether a slide with no velocity is known to change nothing, and to end on this floor.
    fn rests_on(&mut self, floor: Vec3) -> bool;
    /// What the last move ran into, in order.
    fn slide_hits(&self) -> impl Iterator<Item = Hit>;
    /// How far the last move ended inside something, beyond the margin.
    fn slide_depth(&self) -> f32;
    /// The same for where the body is now, by a test of its own.
    fn trapped_depth(&self) -> f32;
    /// Whether the engine tells of a wall or ceiling.
    fn is_hemmed_in(&self) -> bool;
    /// Makes the engine tell of `travel`, up to here, as its last move, with only a floor in it.
    fn restate_move(&mut self, travel: Vec3, on_floor: bool);
    /// Pulls the body down onto a floor within `distance`, and returns its normal.
    fn snap(&mut self, distance: f32) -> Option<Vec3>;
    /// Makes the engine forget what the body touched, and find the given floor and wall again.
    fn reset_contacts(&mut self, on_floor: bool, wall: Vec3) -> Option<Vec3>;
    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast;
    /// How far the body would get if it were a hair smaller, as in a gap of its own size.
    fn slip(&self, from: Vec3, motion: Vec3) -> Vec3;
    /// Whether a cast would hit nothing, which is cheaper to ask.
    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool;
    /// A ray passes out of a shape that it starts in.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit>;
    /// What is right under the middle of the feet. `last` is known to be solid to the body.
    fn underfoot(&self, last: Option<Collider>) -> Option<Collider>;
    /// One of the things that the body would touch or be inside of at a place.
    fn touching(&self, at: Vec3) -> Option<Collider>;
    /// Lets the body pass through a collider until the tick ends, or stops that.
    fn set_passing(&mut self, collider: Collider, passes: bool);
    /// Speeds a loose body up along `direction`, by `impulse` and to `speed` at most. Returns its speed.
    fn push(&mut self, collider: Collider, direction: Vec3, speed: f32, impulse: f32) -> f32;

    fn nature(&self, collider: Collider) -> Nature;

    /// Quicker to tell than the whole nature.
    fn is_loose(&self, collider: Collider) -> bool {
        self.nature(collider) == Nature::Loose
    }

    fn layers(&self, collider: Collider) -> u32;
    /// What the engine saw of the floor of the last move.
    fn floor_velocity(&self) -> Vec3;
    /// `None` if the collider is gone or does not carry this body.
    fn surface(&self, collider: Collider, at: Vec3) -> Option<Surface>;
    fn gravity(&self, search: Search) -> Gravity;
    /// The pieces of a zone that are within `margin` of the body.
    fn regions(&self, zone: Zone, margin: f32) -> Regions;
    /// Makes the body this share of its full height, with its feet where they are. Returns the height
    /// that it lacks.
    fn shrink(&mut self, share: f32) -> f32;
}

/// A plain slide made of casts, for where the engine's own is not to be had.
pub fn slide_by_casts(world: &mut impl World, setup: &Setup, mut motion: Vec3, most_slides: i32) -> Contacts {
    let mut position = world.position();
    let mut contacts = Contacts::default();
    for _ in 0..most_slides {
        let cast = world.cast(position, motion, None);
        position += cast.travel;
        let Some(Hit { normal, .. }) = cast.hit else { break };
        let mut rest = motion - cast.travel;
        if setup.is_floor(normal) {
            contacts.floor = Some(normal);
            rest -= setup.up * setup.rise(rest).min(0.0);
        } else if setup.is_floor(-normal) {
            contacts.ceiling = Some(normal);
        } else {
            contacts.wall = Some(normal);
        }
        motion = rest.flatten(normal);
    }
    world.set_position(position);
    contacts
}
