//! The ladders and the water near a body: marked areas, and marked tiles.

use std::cell::LazyCell;

use coyote_core::region::{Region, Zone};
use coyote_core::tuning::Dimension;
use coyote_core::world::Regions;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::areas;
use super::body::{EngineBody, shapes_of};
use super::dim;
use crate::census::with_census;
use crate::tag::is_tagged;

/// A body that covers more cells than this to a side is not looked for in that map.
const MOST_CELLS: u32 = 64;

fn region(pose: Affine3A, (low, high): (Vec3, Vec3)) -> Region {
    let upright = Region::upright(low, high);
    Region { centre: pose.transform_point3(upright.centre), half_axes: Mat3::from(pose.matrix3) * upright.half_axes }
}

fn to_flat(point: Vec3) -> Vector2 {
    Vector2::new(point.x, point.y)
}

fn from_flat(point: Vector2) -> Vec3 {
    Vec3::new(point.x, point.y, 0.0)
}

impl EngineBody {
    pub fn regions(&self, zone: Zone, margin: f32) -> Regions {
        let (tag, mut found) = (self.tags.borrow()[zone as usize].clone(), Regions::new());
        if tag.is_empty() {
            return found;
        }
        let bounds = LazyCell::new(|| self.bounds(margin));
        for area in areas::near(self, margin) {
            if is_tagged(&area, &tag) {
                let pose = dim::to_pose(area.get_global_transform());
                let pieces =
                    shapes_of(&area).map(|(shape, place)| region(pose * dim::to_pose(place), dim::bounds(&shape)));
                found.extend(pieces.filter(|piece| overlap(piece, &bounds)));
            }
        }
        if dim::DIMENSION == Dimension::Two {
            with_census(|census| census.tile_layers.visit(|tiles| self.add_tiles(&tiles, &tag, &bounds, &mut found)));
        }
        found
    }

    fn bounds(&self, margin: f32) -> Region {
        let [flat, deep] = [Vec3::X, Vec3::Z].map(|forward| self.extent(Vec3::Y, forward));
        let (low, high) =
            (Vec3::new(flat.behind, flat.below, deep.behind), Vec3::new(flat.ahead, flat.above, deep.ahead));
        Region::upright(self.position() - low - margin, self.position() + high + margin)
    }

    fn add_tiles(
        &self,
        tiles: &Gd<TileMapLayer>,
        tag: &StringName,
        bounds: &LazyCell<Region, impl FnOnce() -> Region>,
        found: &mut Regions,
    ) {
        let Some(set) = tiles.get_tile_set() else { return };
        let layer = set.get_custom_data_layer_by_name(&GString::from(tag));
        let place = tiles.get_global_transform();
        if layer < 0
            || !tiles.is_enabled()
            || place.determinant() == 0.0
            || tiles.get_viewport() != self.node.get_viewport()
        {
            return;
        }
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| {
            tiles.local_to_map(tiles.to_local(to_flat(bounds.centre + bounds.half_axes * Vec3::new(x, y, 0.0))))
        });
        let [low, high] =
            [Vector2i::coord_min, Vector2i::coord_max].map(|pick| corners.into_iter().fold(corners[0], pick));
        if high.x.abs_diff(low.x).max(high.y.abs_diff(low.y)) > MOST_CELLS {
            return;
        }
        let half = set.get_tile_size().to_vector2() / 2.0;
        let half_axes = Mat3::from_cols(from_flat(place.a * half.x), from_flat(place.b * half.y), Vec3::ZERO);
        let cells = (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| Vector2i::new(x, y)));
        let is_marked = |cell: &Vector2i| {
            tiles.get_cell_tile_data(*cell).is_some_and(|tile| tile.get_custom_data_by_layer_id(layer).booleanize())
        };
        found.extend(
            cells
                .filter(is_marked)
                .map(|cell| Region { centre: from_flat(place * tiles.map_to_local(cell)), half_axes }),
        );
    }
}

fn overlap(first: &Region, second: &Region) -> bool {
    Vec3::AXES.into_iter().all(|axis| {
        let (first, second) = (first.span(axis), second.span(axis));
        first.0 <= second.1 && second.0 <= first.1
    })
}
