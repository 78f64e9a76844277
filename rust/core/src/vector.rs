//! What the rules need of a vector beyond the library's own.

use glam::Vec3;

/// No coordinate or speed is larger, which leaves room to square it.
pub const LARGEST: f32 = 1e9;

pub fn is_sane(value: Vec3) -> bool {
    value.abs().cmple(Vec3::splat(LARGEST)).all()
}

pub trait Flatten {
    /// Without its part along `normal`. A zero normal, which stands for "none", takes nothing away.
    fn flatten(self, normal: Self) -> Self;
}

impl Flatten for Vec3 {
    fn flatten(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }
}
