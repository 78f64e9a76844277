//! Numbers and vectors as they are stored. Reading refuses what a body cannot hold.

use glam::Vec3;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use crate::vector::is_sane;

/// A finite number. A whole one is written as an integer, which is shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub struct Number(pub f32);

impl TryFrom<f32> for Number {
    type Error = &'static str;

    fn try_from(value: f32) -> Result<Self, Self::Error> {
        value.is_finite().then_some(Self(value)).ok_or("not finite")
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i16;
        if f32::from(whole) == self.0 { serializer.serialize_i16(whole) } else { serializer.serialize_f32(self.0) }
    }
}

/// A vector of sane size, written without its trailing zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "SmallVec<[f32; 3]>")]
pub struct Vector(pub Vec3);

impl TryFrom<SmallVec<[f32; 3]>> for Vector {
    type Error = &'static str;

    fn try_from(parts: SmallVec<[f32; 3]>) -> Result<Self, Self::Error> {
        let value = Vec3::from_array([0, 1, 2].map(|index| parts.get(index).copied().unwrap_or(0.0)));
        (parts.len() <= 3 && is_sane(value)).then_some(Self(value)).ok_or("out of range")
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = self.0.to_array().map(Number);
        parts[..parts.iter().rposition(|part| part.0 != 0.0).map_or(0, |last| last + 1)].serialize(serializer)
    }
}

/// A vector of length 1, or zero for "none".
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vector", into = "Vector")]
pub struct Direction(pub Vec3);

impl TryFrom<Vector> for Direction {
    type Error = &'static str;

    fn try_from(Vector(value): Vector) -> Result<Self, Self::Error> {
        (value == Vec3::ZERO || (value.length() - 1.0).abs() < 0.01).then_some(Self(value)).ok_or("not a direction")
    }
}

impl From<Direction> for Vector {
    fn from(direction: Direction) -> Self {
        Self(direction.0)
    }
}
