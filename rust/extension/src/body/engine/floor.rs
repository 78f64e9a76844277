//! Which floor a body stands on, and which tile of it.

use coyote_core::world::Hit;
use glam::Vec3;
use godot::classes::{TileData, TileMapLayer};
use godot::prelude::*;

use super::body::EngineBody;
use super::query;

/// In pixels. A long cast can miss the end of a one-way shape, and a short one a platform that has sunk.
const REACHES: [f32; 2] = [2.0, 16.0];

#[derive(Clone, Copy)]
pub struct Floor(Hit);

impl EngineBody {
    /// The floor under the middle of the body or, where there is none, under its edge.
    pub fn floor(&self) -> Option<Floor> {
        let (setup, position, pixel) = (self.setup(), self.position(), self.pixel.get());
        let edge = REACHES.into_iter().find_map(|reach| self.cast(position, -setup.up * pixel * reach, None).hit)?;
        let (middle, reach) = (position + setup.up * setup.rise(edge.point - position), setup.up * pixel * 2.0);
        self.last_solid.set(Some(edge.collider));
        let under_middle = self.ray(middle + reach, middle - reach);
        let Hit { point, normal, collider } = under_middle.unwrap_or(edge);
        let outward = if under_middle.is_some() { Vec3::ZERO } else { (point - middle).normalize_or_zero() };
        Some(Floor(Hit { point: point + (outward * 0.25 - normal * 0.5) * pixel, normal, collider }))
    }
}

impl Floor {
    pub fn node(&self) -> Option<Gd<Node>> {
        query::owner(self.0.collider)
    }

    pub fn tile(&self) -> Option<Gd<TileData>> {
        let tiles = query::owner::<TileMapLayer>(self.0.collider)?;
        tiles.get_tile_set()?;
        tiles.get_cell_tile_data(tiles.local_to_map(tiles.to_local(Vector2::new(self.0.point.x, self.0.point.y))))
    }
}
