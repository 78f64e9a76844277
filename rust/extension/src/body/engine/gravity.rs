//! How gravity areas pull a body, against the project's default.

use coyote_core::world::{Gravity, Search};
use glam::Vec3;
use godot::prelude::*;
use smallvec::SmallVec;

use super::areas;
use super::body::EngineBody;
use super::dim::{self, AreaParameter, AreaSpaceOverrideMode as Mode};
use super::query::{DEFAULT_GRAVITY, is_like_default};

/// Keeps every speed finite, whatever an area is set to.
const STRONGEST: f32 = 1000.0;

/// The ticks that the engine takes to notice the areas around a body that was just placed.
pub const ENGINE_LAG: u8 = 3;

/// `is_known` says that the engine's own figure for the body is up to date.
pub fn find(body: &EngineBody, search: Search, is_known: bool) -> Gravity {
    let (interest, by_engine) = (areas::interest(), || dim::to_core(body.node.get_gravity()));
    let pull = match search {
        Search::Turned if !interest.turned_gravity => return Gravity::PLAIN,
        // The engine's figure lags, which is worse where it changes its direction.
        Search::Recent if is_known && !interest.turned_gravity => by_engine(),
        _ if !interest.gravity && by_engine() == *DEFAULT_GRAVITY => return Gravity::PLAIN,
        _ => look_up(body),
    };
    if pull == *DEFAULT_GRAVITY { Gravity::PLAIN } else { in_shares(body, pull) }
}

#[cold]
fn in_shares(body: &EngineBody, pull: Vec3) -> Gravity {
    let (share, setup) = ((pull / DEFAULT_GRAVITY.length()).clamp_length_max(STRONGEST), body.setup());
    if !share.is_finite() {
        Gravity::PLAIN
    } else if is_like_default(pull) {
        // The project's way is the body's own "down", wherever that points.
        Gravity { down: share.length().into(), sideways: Vec3::ZERO }
    } else {
        let sideways = Some(setup.along(share)).filter(|part| part.length() > share.length() * 1e-3);
        Gravity { down: (-setup.rise(share)).into(), sideways: sideways.unwrap_or_default() }
    }
}

/// Combines the overlapping areas as the engine does once a frame.
#[cold]
fn look_up(body: &EngineBody) -> Vec3 {
    let server = dim::Server::singleton();
    let space = server.body_get_space(body.node.get_rid());
    if !space.is_valid() {
        return *DEFAULT_GRAVITY;
    }
    let mode = |area| {
        server
            .area_get_param(area, AreaParameter::GRAVITY_OVERRIDE_MODE)
            .try_to()
            .ok()
            .and_then(Mode::try_from_ord)
            .unwrap_or(Mode::DISABLED)
    };
    let mut areas: SmallVec<[Rid; 8]> = areas::around(body).iter().map(|overlap| overlap.area).collect();
    areas.retain(|area| mode(*area) != Mode::DISABLED);
    areas.sort_by_key(|area| {
        (-server.area_get_param(*area, AreaParameter::PRIORITY).try_to_relaxed::<i64>().unwrap_or(0), area.to_u64())
    });

    let mut gravity = Vec3::ZERO;
    for area in areas {
        let mode = mode(area);
        let replaces = mode == Mode::REPLACE || mode == Mode::REPLACE_COMBINE;
        gravity = pull_of(area, body.position()) + if replaces { Vec3::ZERO } else { gravity };
        if mode == Mode::REPLACE || mode == Mode::COMBINE_REPLACE {
            return gravity;
        }
    }
    gravity + pull_of(space, body.position())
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
