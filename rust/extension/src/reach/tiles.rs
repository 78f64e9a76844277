//! Reads a tile map's layer into pieces.

use std::collections::HashMap;

use coyote_core::outline::{Corners, Role};
use godot::classes::{Geometry2D, TileData, TileMapLayer, TileSet, TileSetAtlasSource as Atlas};
use godot::prelude::*;

use super::scan::{Scan, Solid, ZONES};
use super::shapes::{box_of, corners_of, placed};
use crate::modifier::MARK;

fn custom_data(tile: &TileData, name: &StringName) -> Variant {
    let name = GString::from(name);
    if tile.has_custom_data(&name) { tile.get_custom_data(&name) } else { Variant::nil() }
}

/// How a cell's flags turn its tile.
fn turn_of(alternative: i32) -> Transform2D {
    let sign = |flag: i32| if alternative & flag == 0 { 1.0 } else { -1.0 };
    let flip = Vector2::new(sign(Atlas::TRANSFORM_FLIP_H), sign(Atlas::TRANSFORM_FLIP_V));
    let (a, b) = (Vector2::RIGHT * flip, Vector2::DOWN * flip);
    let (a, b) = if alternative & Atlas::TRANSFORM_TRANSPOSE == 0 { (a, b) } else { (b, a) };
    Transform2D::from_cols(a, b, Vector2::ZERO)
}

impl Scan<'_> {
    pub fn add_tiles(&mut self, tiles: &Gd<TileMapLayer>, moves: bool) {
        let Some(set) = tiles.get_tile_set().filter(|_| tiles.is_enabled()) else { return };
        let (place, mut kinds) = (tiles.get_global_transform(), HashMap::new());
        let moves = moves || tiles.is_using_kinematic_bodies();
        for cell in tiles.get_used_cells().iter_shared() {
            let Some(tile) = tiles.get_cell_tile_data(cell) else { continue };
            let alternative = tiles.get_cell_alternative_tile(cell);
            let kind = kinds.entry((tile.instance_id_unchecked(), alternative));
            let parts = kind.or_insert_with(|| self.parts_of(tiles, &set, &tile, turn_of(alternative), moves));
            for (outline, role) in parts {
                self.add(outline, place.translated_local(tiles.map_to_local(cell)), *role);
            }
            if self.is_full() {
                return;
            }
        }
    }

    fn parts_of(
        &mut self,
        tiles: &Gd<TileMapLayer>,
        set: &TileSet,
        tile: &TileData,
        turn: Transform2D,
        moves: bool,
    ) -> Vec<(Corners, Role)> {
        let own = self.key_in(&custom_data(tile, &MARK.into()));
        let (modifier, mut parts) = (if own == 0 { self.key_on(tiles) } else { own }, Vec::new());
        let is_marked = custom_data(tile, &self.legend.hazard_group).booleanize();
        for layer in (0..set.get_physics_layers_count()).filter(|_| tiles.is_collision_enabled()) {
            let (layers, belt) =
                (set.get_physics_layer_collision_layer(layer), tile.get_constant_linear_velocity(layer));
            let moves = moves || tile.get_constant_angular_velocity(layer) != 0.0;
            for index in 0..tile.get_collision_polygons_count(layer) {
                let is_one_way = tile.is_collision_polygon_one_way(layer, index);
                let one_way_margin = is_one_way.then(|| tile.get_collision_polygon_one_way_margin(layer, index));
                let solid = Solid { layers, one_way_margin, belt, moves, modifier };
                let role =
                    self.role_of(&solid, is_marked || self.is_hazard(tiles, layers), tiles.get_global_transform());
                let points = tile.get_collision_polygon_points(layer, index);
                if let Some(role) = role.filter(|_| points.len() > 2) {
                    let convex = Geometry2D::singleton().decompose_polygon_in_convex(&points);
                    parts.extend(convex.iter_shared().map(|it| (placed(&corners_of(it.as_slice()), turn), role)));
                }
            }
        }
        let size = set.get_tile_size().to_vector2();
        let zones = ZONES.into_iter().filter(|zone| custom_data(tile, &self.body.tags[*zone as usize]).booleanize());
        // A hazard with no shape is its whole cell.
        let is_bare_hazard = parts.is_empty() && (is_marked || self.is_hazard(tiles, 0));
        let whole = zones.map(Role::Zone).chain(is_bare_hazard.then_some(Role::Hazard));
        parts.extend(whole.map(|role| (box_of(Rect2::new(-size / 2.0, size)), role)));
        parts
    }
}
