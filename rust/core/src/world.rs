//! What the rules ask of the engine.

use glam::{Affine3A, Vec3};

use crate::adaptive::Situation;

pub trait Flatten {
    /// Without its part along `normal`. A zero normal, which stands for "none", takes nothing away.
    fn flatten(self, normal: Self) -> Self;
}

impl Flatten for Vec3 {
    fn flatten(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }
}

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
}

/// The normals of what a move touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    pub floor: Option<Vec3>,
    pub wall: Option<Vec3>,
    pub ceiling: Option<Vec3>,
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
    /// The velocity that the engine would carry the body with, if that is a straight line.
    pub ride_velocity: Option<Vec3>,
}

pub trait World {
    fn position(&self) -> Vec3;
    fn set_position(&mut self, position: Vec3);
    fn velocity(&self) -> Vec3;
    fn set_velocity(&mut self, velocity: Vec3);
    fn up(&self) -> Vec3;
    /// The steepest floor, in radians.
    fn floor_max_angle(&self) -> f32;
    /// The gap that the engine keeps around the body.
    fn margin(&self) -> f32;
    fn extent(&self, up: Vec3, forward: Vec3) -> Extent;
    /// 1 for each world axis that the body may move along, 0 for a locked one.
    fn free_axes(&self) -> Vec3;

    fn slide(&mut self, slide: Slide) -> Contacts;
    /// Whether a slide with no velocity is known to change nothing, and to end with these contacts.
    fn rests_with(&mut self, contacts: Contacts) -> bool;
    /// How many times the last move hit something.
    fn slide_count(&self) -> i32;
    /// Pulls the body down onto a floor within `distance`, and returns its normal.
    fn snap(&mut self, distance: f32) -> Option<Vec3>;
    /// Makes the engine forget what the body touched, and find the given floor and wall again.
    fn reset_contacts(&mut self, on_floor: bool, wall: Vec3) -> Option<Vec3>;
    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast;
    /// Whether a cast would hit nothing, which is cheaper to ask.
    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool;
    /// A ray that starts inside a shape hits it with a zero normal.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit>;

    fn layers(&self, collider: Collider) -> u32;
    /// Whether the engine's own record of platforms and gravity is right for this tick: the body
    /// moved on the engine's last tick, and that tick was as long as this one.
    fn is_in_step(&self) -> bool;
    /// Whether the engine has had ticks without this body since its last.
    fn has_missed_ticks(&self) -> bool;
    /// Whether the game calls for ticks itself, and may move floors between them unseen by the engine.
    fn is_stepped_by_hand(&self) -> bool;
    /// What the engine saw of the floor of the last move.
    fn floor_velocity(&self) -> Vec3;
    /// `None` if the collider is gone or does not carry this body.
    fn surface(&self, collider: Collider, at: Vec3) -> Option<Surface>;
    fn inherits_platform_speed(&self) -> bool;
    /// `exact` looks the areas up instead of trusting the engine's last tick.
    fn gravity_scale(&self, exact: bool) -> f64;

    /// If windows adapt: the widest platform that matters to them, or 0.
    fn adaptive_width(&self) -> Option<f32>;
    fn window_length(&self, situation: &Situation) -> f64;
}
