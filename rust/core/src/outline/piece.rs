//! One convex part of a level, and what it is to the body.

use glam::Vec2;

use super::hull::Corners;
use crate::reach::terrain::{ModifierKey, Trigger, digest};
use crate::region::Zone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneWay {
    /// It stops what moves this way.
    pub direction: Vec2,
    /// A body that is deeper in it than this passes.
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solid {
        layers: u32,
        one_way: Option<OneWay>,
        belt: Vec2,
        modifier: ModifierKey,
    },
    Hazard,
    /// It moves, or does what the map cannot follow. No link goes through one that `bars`.
    Unknown {
        bars: bool,
    },
    /// A parallelogram.
    Zone(Zone),
    Modifier {
        key: ModifierKey,
        priority: i32,
    },
    Trigger(Trigger),
}

/// In the world's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub corners: Corners,
    pub role: Role,
}

/// Coarse enough that two platforms agree on a turned or round shape.
pub fn coarse(vector: Vec2) -> [i32; 2] {
    (vector * 32.0).round().as_ivec2().to_array()
}

impl Piece {
    pub fn digest(&self) -> u32 {
        let none = [0; 2];
        let role = match self.role {
            Role::Solid { layers, one_way, belt, modifier } => {
                let one_way = one_way.map_or(none, |it| coarse(it.direction * (1.0 + it.depth)));
                (0, [layers, modifier], [one_way, coarse(belt)])
            }
            Role::Hazard => (1, [0; 2], [none; 2]),
            Role::Unknown { bars } => (2, [bars.into(), 0], [none; 2]),
            Role::Zone(zone) => (3, [zone as u32, 0], [none; 2]),
            Role::Modifier { key, priority } => (4, [key, priority as u32], [none; 2]),
            Role::Trigger(Trigger::Launch { velocity, keeps_run }) => {
                (5, [keeps_run.into(), 0], [coarse(velocity.truncate()), none])
            }
            Role::Trigger(Trigger::Exit(place)) => (6, [0; 2], [coarse(place.truncate()), none]),
        };
        digest(&(role, self.corners.iter().copied().map(coarse).collect::<smallvec::SmallVec<[_; 4]>>()))
    }
}
