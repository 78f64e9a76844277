//! The side view that the search works in: how far along, and how far up.

use glam::{Vec2, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chart {
    pub right: Vec3,
    pub up: Vec3,
}

impl Chart {
    pub fn of(&self, vector: Vec3) -> Vec2 {
        Vec2::new(vector.dot(self.right), vector.dot(self.up))
    }

    pub fn to_world(&self, vector: Vec2) -> Vec3 {
        self.right * vector.x + self.up * vector.y
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vec2::MAX, high: Vec2::MIN };

    pub fn at(point: Vec2) -> Self {
        Self { low: point, high: point }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::joined)
    }

    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.low.cmple(other.low).all() && other.high.cmple(self.high).all()
    }

    pub fn middle(&self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    /// The distance along the floor between the two, or 0.
    pub fn gap(&self, other: &Self) -> f32 {
        (other.low.x - self.high.x).max(self.low.x - other.high.x).max(0.0)
    }
}

/// Finds the numbers of the things that meet some bounds.
#[derive(Clone, Default)]
pub struct Index(RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>);

fn entry((number, bounds): (usize, Bounds)) -> GeomWithData<Rectangle<[f32; 2]>, usize> {
    GeomWithData::new(Rectangle::from_corners(bounds.low.into(), bounds.high.into()), number)
}

impl Index {
    pub fn new(all: impl IntoIterator<Item = Bounds>) -> Self {
        Self(RTree::bulk_load(all.into_iter().enumerate().map(entry).collect()))
    }

    pub fn push(&mut self, bounds: Bounds) {
        self.0.insert(entry((self.0.size(), bounds)));
    }

    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        self.0
            .locate_in_envelope_intersecting(AABB::from_corners(bounds.low.into(), bounds.high.into()))
            .map(|it| it.data)
    }

    /// In the order of their numbers, which does not depend on how the index was built.
    pub fn sorted_within(&self, bounds: Bounds) -> Vec<usize> {
        let mut found: Vec<_> = self.within(bounds).collect();
        found.sort_unstable();
        found
    }
}
