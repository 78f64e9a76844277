//! A piece of a ladder or of water.

use glam::{Mat3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Ladder,
    Water,
}

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub centre: Vec3,
    /// From the centre to three of its faces.
    pub half_axes: Mat3,
}

impl Region {
    pub fn upright(low: Vec3, high: Vec3) -> Self {
        Self { centre: low.midpoint(high), half_axes: Mat3::from_diagonal((high - low) / 2.0) }
    }

    /// The lowest and the highest level along `direction`.
    pub fn span(&self, direction: Vec3) -> (f32, f32) {
        let (middle, half) = (self.centre.dot(direction), (self.half_axes.transpose() * direction).abs().element_sum());
        (middle - half, middle + half)
    }

    /// The way from `point` to the nearest one inside. Across a side that is at most `narrow` long,
    /// it is the way to the middle.
    pub fn way_in(&self, point: Vec3, narrow: f32) -> Vec3 {
        let part = |axis: Vec3| {
            let (direction, half) = axis.normalize_and_length();
            let offset = (point - self.centre).dot(direction);
            let slack = if half * 2.0 <= narrow { 0.0 } else { half };
            if half > 0.0 { direction * (offset.clamp(-slack, slack) - offset) } else { Vec3::ZERO }
        };
        part(self.half_axes.x_axis) + part(self.half_axes.y_axis) + part(self.half_axes.z_axis)
    }
}
