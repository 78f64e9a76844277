//! The engine's own properties of a body, as the rules read them at the start of a tick.

use glam::Vec3;

use crate::vector::Flatten;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub up: Vec3,
    /// The steepest floor, in radians.
    pub floor_max_angle: f32,
    /// The gap that the engine keeps around the body.
    pub margin: f32,
    /// 1 for each world axis that the body may move along, 0 for a locked one.
    pub free_axes: Vec3,
    pub stops_on_slope: bool,
    /// Whether the body is pulled down to a floor that falls away under it.
    pub snaps: bool,
}

impl Setup {
    /// Godot's defaults.
    pub const fn new(up: Vec3, margin: f32, free_axes: Vec3) -> Self {
        Self { up, floor_max_angle: std::f32::consts::FRAC_PI_4, margin, free_axes, stops_on_slope: true, snaps: true }
    }

    pub fn rise(&self, vector: Vec3) -> f32 {
        vector.dot(self.up)
    }

    pub fn along(&self, vector: Vec3) -> Vec3 {
        vector.flatten(self.up)
    }

    pub fn is_floor(&self, normal: Vec3) -> bool {
        // The engine allows the same hundredth of a radian.
        normal == self.up || self.rise(normal) >= (self.floor_max_angle + 0.01).cos()
    }
}

/// The properties that few ticks need, and that are read only then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub snap_length: f32,
    /// A slope takes no speed away.
    pub keeps_speed: bool,
    pub inherits_platform_speed: bool,
    pub slides_on_ceiling: bool,
}

impl Default for Gait {
    /// Godot's defaults in 2D.
    fn default() -> Self {
        Self { snap_length: 1.0, keeps_speed: false, inherits_platform_speed: true, slides_on_ceiling: true }
    }
}
