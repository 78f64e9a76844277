//! How strongly gravity areas pull a body, against the project's default.

use std::sync::LazyLock;

use glam::Vec3;
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::body::EngineBody;
use super::dim::{self, AreaParameter, AreaSpaceOverrideMode as Mode};
use super::query::with_queries;

/// Keeps every speed finite, whatever an area is set to.
const STRONGEST: f32 = 1000.0;

/// The ticks that the engine takes to notice the areas around a body that was just placed.
pub const ENGINE_LAG: u8 = 3;

static DEFAULT: LazyLock<f32> = LazyLock::new(|| {
    let settings = ProjectSettings::singleton();
    let strength: f32 = settings.get_setting(dim::DEFAULT_GRAVITY).try_to_relaxed().unwrap_or_default();
    let direction = settings.get_setting(&format!("{}_vector", dim::DEFAULT_GRAVITY)).try_to().unwrap_or_default();
    (dim::to_core(direction) * strength).length()
});

pub fn scale(body: &EngineBody, exact: bool) -> f64 {
    let gravity = if exact { look_up(body) } else { Some(dim::to_core(body.node.get_gravity())) };
    let ratio = gravity.map_or(1.0, |gravity| gravity.length() / *DEFAULT);
    if ratio.is_finite() { ratio.min(STRONGEST).into() } else { 1.0 }
}

/// Combines the overlapping areas as the engine does once a frame.
fn look_up(body: &EngineBody) -> Option<Vec3> {
    let mut server = dim::Server::singleton();
    let rid = body.node.get_rid();
    let space = server.body_get_space(rid);
    let shape = body.shape_indices(&server).next().filter(|_| space.is_valid())?;
    let found = with_queries(|queries| {
        queries.areas.set_shape_rid(server.body_get_shape(rid, shape));
        queries.areas.set_transform(body.transform() * server.body_get_shape_transform(rid, shape));
        Some(server.space_get_direct_state(space)?.intersect_shape(&queries.areas))
    })?;
    let mode = |area| {
        server
            .area_get_param(area, AreaParameter::GRAVITY_OVERRIDE_MODE)
            .try_to()
            .ok()
            .and_then(Mode::try_from_ord)
            .unwrap_or(Mode::DISABLED)
    };
    let mut areas: Vec<Rid> = found.iter_shared().filter_map(|overlap| overlap.get("rid")?.try_to().ok()).collect();
    areas.retain(|area| {
        mode(*area) != Mode::DISABLED && server.area_get_collision_mask(*area) & body.node.get_collision_layer() != 0
    });
    areas.sort_by_key(|area| {
        (-server.area_get_param(*area, AreaParameter::PRIORITY).try_to_relaxed::<i64>().unwrap_or(0), area.to_u64())
    });
    areas.dedup();

    let mut gravity = Vec3::ZERO;
    for area in areas {
        let mode = mode(area);
        let replaces = mode == Mode::REPLACE || mode == Mode::REPLACE_COMBINE;
        gravity = pull_of(area, body.position()) + if replaces { Vec3::ZERO } else { gravity };
        if mode == Mode::REPLACE || mode == Mode::COMBINE_REPLACE {
            return Some(gravity);
        }
    }
    Some(gravity + pull_of(space, body.position()))
}

fn pull_of(area: Rid, position: Vec3) -> Vec3 {
    let server = dim::Server::singleton();
    let number = |parameter| server.area_get_param(area, parameter).try_to_relaxed::<f32>().unwrap_or_default();
    let vector = dim::to_core(server.area_get_param(area, AreaParameter::GRAVITY_VECTOR).try_to().unwrap_or_default());
    if !server.area_get_param(area, AreaParameter::GRAVITY_IS_POINT).booleanize() {
        return vector * number(AreaParameter::GRAVITY);
    }
    let to_centre = dim::to_pose(server.area_get_transform(area)).transform_point3(vector) - position;
    let unit_distance = number(AreaParameter::GRAVITY_POINT_UNIT_DISTANCE);
    let falloff = if unit_distance > 0.0 { unit_distance.powi(2) / to_centre.length_squared() } else { 1.0 };
    to_centre.normalize_or_zero() * number(AreaParameter::GRAVITY) * falloff
}
