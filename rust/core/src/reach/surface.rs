//! The stretches that a body can stand on, and walk from end to end.

use glam::Vec2;

use super::chart::{Bounds, Index};

/// In pixels: the survey's step. A surface's line is right to within this, sideways.
pub const STRIDE: f32 = 4.0;
/// In pixels: how far off the line a body still stands on it.
const SLOP: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// Places of the body's origin, from left to right.
    points: Vec<Vec2>,
    pub bounds: Bounds,
}

impl Surface {
    pub fn new(points: Vec<Vec2>) -> Self {
        Self { bounds: Bounds::around(points.iter().copied()), points }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its point at `along`, or its nearer end.
    pub fn at(&self, along: f32) -> Vec2 {
        let next = self.points.partition_point(|point| point.x < along);
        let (left, right) = (self.points[next.saturating_sub(1)], self.points[next.min(self.points.len() - 1)]);
        if left.x < right.x { left.lerp(right, (along - left.x) / (right.x - left.x)).with_x(along) } else { left }
    }

    /// The end on `side`, less `inset`.
    pub fn end(&self, side: f32, inset: f32) -> Vec2 {
        self.at(self.limit(side, inset))
    }

    /// How far along that is.
    pub fn limit(&self, side: f32, inset: f32) -> f32 {
        self.bounds.middle().x + side * ((self.bounds.high.x - self.bounds.low.x) / 2.0 - inset).max(0.0)
    }

    /// The nearest place to `along` that is `inset` from both ends.
    pub fn within(&self, along: f32, inset: f32) -> f32 {
        along.min(self.limit(1.0, inset)).max(self.limit(-1.0, inset))
    }

    /// How far `place` is off the line, if it is near enough to stand on it.
    pub fn error(&self, place: Vec2, pixel: f32) -> Option<f32> {
        if !self.bounds.grown(SLOP * pixel).meets(&Bounds::at(place)) {
            return None;
        }
        let nearby = Bounds::around([-STRIDE, 0.0, STRIDE].map(|shift| self.at(place.x + shift * pixel)));
        nearby.grown(SLOP * pixel).meets(&Bounds::at(place)).then(|| self.at(place.x).distance(place))
    }
}

#[derive(Clone, Default)]
pub struct Surfaces {
    list: Vec<Surface>,
    index: Index,
}

impl std::ops::Deref for Surfaces {
    type Target = [Surface];

    fn deref(&self) -> &[Surface] {
        &self.list
    }
}

impl Surfaces {
    pub fn new(list: Vec<Surface>) -> Self {
        Self { index: Index::new(list.iter().map(|surface| surface.bounds)), list }
    }

    pub fn push(&mut self, surface: Surface) {
        self.index.push(surface.bounds);
        self.list.push(surface);
    }

    pub fn within(&self, bounds: Bounds) -> Vec<usize> {
        self.index.sorted_within(bounds)
    }

    fn best(&self, bounds: Bounds, error: impl Fn(&Surface) -> Option<f32>) -> Option<usize> {
        let errors = self.index.within(bounds).filter_map(|number| Some((error(&self[number])?, number)));
        errors.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, number)| number)
    }

    /// The one that a body at `place` stands on.
    pub fn under(&self, place: Vec2, pixel: f32) -> Option<usize> {
        self.best(Bounds::at(place).grown(SLOP * pixel), |surface| surface.error(place, pixel))
    }

    /// The nearest that is at most `slop` above or beside `place`, and at most `drop` below it.
    pub fn below(&self, place: Vec2, slop: f32, drop: f32) -> Option<usize> {
        let bounds = Bounds { low: place - Vec2::new(slop, drop), high: place + slop };
        self.best(bounds, |surface| {
            let point = surface.at(place.x);
            bounds.meets(&Bounds::at(point)).then(|| point.distance(place))
        })
    }
}
