//! The right to look at the world and move the body through it, for the length of a tick.

use glam::Vec3;

use super::tick::Tick;
use crate::adaptive::WindowPolicy;
use crate::setup::Setup;
use crate::tuning::Tuning;
use crate::world::{Cast, Collider, Contacts, Slide, World};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Moves the body as well, and is no part of its `velocity`.
    pub wind: Vec3,
}

/// It cannot reach the body's mode or memory. Code that changes those is handed them as well.
pub struct Mover<'a, W> {
    pub world: &'a mut W,
    pub motion: &'a mut Motion,
    pub tick: &'a mut Tick,
    pub tuning: &'a Tuning,
    pub setup: &'a Setup,
    pub policy: &'a dyn WindowPolicy,
}

impl<W: World> Mover<'_, W> {
    pub fn delta(&self) -> f32 {
        self.tick.delta as f32
    }

    pub fn pixel(&self) -> f32 {
        self.tuning.pixel()
    }

    /// Lengths below this are the engine's own trembling, and no sign of anything.
    pub fn tolerance(&self) -> f32 {
        self.pixel() * 0.25 + self.setup.margin * 2.0
    }

    pub fn rise(&self, vector: Vec3) -> f32 {
        self.setup.rise(vector)
    }

    pub fn along(&self, vector: Vec3) -> Vec3 {
        self.setup.along(vector)
    }

    pub fn is_floor(&self, normal: Vec3) -> bool {
        self.setup.is_floor(normal)
    }

    pub fn is_on_layers(&self, collider: Collider, layers: i64) -> bool {
        layers != 0 && i64::from(self.world.layers(collider)) & layers != 0
    }

    pub fn place(&mut self, position: Vec3) {
        self.world.set_position(position);
        self.note_place();
    }

    /// Takes in where the world has left the body.
    pub fn note_place(&mut self) {
        self.motion.position = self.world.position();
    }

    /// Pulls the body down onto a floor within `distance`, and returns its normal.
    pub fn snap(&mut self, distance: f32) -> Option<Vec3> {
        let floor = self.world.snap(distance);
        self.note_place();
        floor
    }

    /// Makes this tick's move again from another start.
    pub fn slide_from(&mut self, start: Vec3, velocity: Vec3, snap: f32) -> Contacts {
        self.place(start);
        self.world.slide(Slide { velocity, delta: self.tick.delta, snap, from: start, ..Slide::default() })
    }

    pub fn holds_towards(&self, direction: Vec3) -> bool {
        self.tick.input.direction.dot(direction) > 0.1
    }

    pub fn cast(&self, from: Vec3, motion: Vec3) -> Cast {
        self.world.cast(from, motion, None)
    }

    pub fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        self.world.is_clear(from, motion)
    }

    /// Directions along the floor to search in: left and right in 2D, eight in 3D.
    pub fn compass(&self) -> impl Iterator<Item = Vec3> + use<W> {
        let (first, second) = self.setup.up.any_orthonormal_pair();
        let (free, up) = (self.setup.free_axes, self.setup.up);
        let straight = [Vec3::X, Vec3::Y, Vec3::Z]
            .into_iter()
            .find(|axis| free.dot(*axis) == 0.0)
            .map(|locked| locked.cross(up).normalize_or_zero());
        let (first, count) = straight.map_or((first, 4), |only| (only, 1));
        let lines = [first, second, (first + second).normalize_or_zero(), (first - second).normalize_or_zero()];
        lines.into_iter().take(count).flat_map(|line| [line, -line])
    }
}
