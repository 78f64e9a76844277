//! The physics bodies of a tile map. Tiles that are near each other and alike share one.

use coyote_core::world::Collider;
use glam::Vec3;
use godot::classes::{PhysicsServer2D, TileMapLayer};
use godot::prelude::*;

use super::{dim, query};

/// The map, and a cell of it that this body holds.
pub fn cell_of(collider: Collider) -> Option<(Gd<TileMapLayer>, Vector2i)> {
    let tiles = query::owner::<TileMapLayer>(collider).filter(|tiles| tiles.get_tile_set().is_some())?;
    let (mut server, body) = (PhysicsServer2D::singleton(), Rid::new(collider.body));
    let pose = server.body_get_direct_state(body).filter(|_| server.body_get_shape_count(body) > 0)?.get_transform();
    let corners: PackedVector2Array = server.shape_get_data(server.body_get_shape(body, 0)).try_to().ok()?;
    let middle = corners.as_slice().iter().sum::<Vector2>() / corners.len() as f32;
    // The middle of several tiles is often on the border of two.
    let cell = tiles.local_to_map(tiles.to_local(pose * (middle + Vector2::splat(0.01))));
    Some((tiles, cell))
}

/// The speed of conveyor tiles at `arm` from their body. With `use_kinematic_bodies` the server
/// adds the map's own motion to it, so it is read from the tile.
pub fn belt(collider: Collider, arm: Vec3) -> Option<Vec3> {
    let (tiles, cell) = cell_of(collider)?;
    let (set, tile) = (tiles.get_tile_set()?, tiles.get_cell_tile_data(cell)?);
    let layers = dim::Server::singleton().body_get_collision_layer(Rid::new(collider.body));
    let layer = (0..set.get_physics_layers_count()).find(|layer| {
        set.get_physics_layer_collision_layer(*layer) == layers && tile.get_collision_polygons_count(*layer) > 0
    })?;
    let (linear, spin) = (tile.get_constant_linear_velocity(layer), tile.get_constant_angular_velocity(layer));
    Some(Vec3::new(linear.x, linear.y, 0.0) + (Vec3::Z * spin).cross(arm))
}
