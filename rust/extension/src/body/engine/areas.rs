//! The areas that a body is in.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;
use smallvec::SmallVec;

use super::body::EngineBody;
use super::dim;
use super::query::{self, with_queries};
use crate::census::{Census, with_census};
use crate::modifier;

/// Looking at this many areas takes as long as one query.
const AREAS_PER_QUERY: usize = 64;
/// The engine makes room for as many as are asked for.
const USUAL_OVERLAPS: i32 = 8;
/// A crowd of coins must not hide the water that they are in.
const MOST_OVERLAPS: i32 = 256;

/// What the level's areas may hold.
#[derive(Clone, Copy, Default)]
pub struct Interest {
    pub gravity: bool,
    pub turned_gravity: bool,
    pub modifiers: bool,
}

#[derive(Default)]
struct Survey {
    /// The frame and the census's edition.
    made_at: Option<(u64, u64)>,
    askers: usize,
    interest: Interest,
    /// A rollback may turn on again what an area had a moment ago.
    has_seen_gravity: bool,
    /// No query finds an area that is on no layer.
    layerless: Vec<InstanceId>,
    layerless_edition: Option<u64>,
}

thread_local! {
    static SURVEY: RefCell<Survey> = RefCell::default();
}

impl Survey {
    fn update(&mut self, census: &mut Census) {
        let (areas, mark) = (&mut census.areas[dim::DIMENSION as usize], &census.mark);
        let now = Some((Engine::singleton().get_physics_frames(), census.edition));
        self.askers += 1;
        if std::mem::replace(&mut self.made_at, now) == now {
            return;
        }
        let has_modifiers = modifier::any_exists();
        let is_too_long = areas.len() > AREAS_PER_QUERY * std::mem::take(&mut self.askers);
        self.interest = Interest {
            gravity: is_too_long || self.has_seen_gravity,
            turned_gravity: is_too_long,
            modifiers: is_too_long && has_modifiers,
        };
        if is_too_long && self.layerless_edition == Some(census.edition) {
            return;
        }
        self.layerless.clear();
        self.has_seen_gravity &= self.layerless_edition.replace(census.edition) == Some(census.edition);
        areas.visit(|area: Gd<dim::Area>| {
            if area.get_gravity_space_override_mode().ord() != 0 {
                (self.has_seen_gravity, self.interest.gravity) = (true, true);
                self.interest.turned_gravity |= turns_gravity(&area);
            }
            self.interest.modifiers |= has_modifiers && area.has_meta(mark);
            self.layerless.extend((area.get_collision_layer() == 0).then(|| area.instance_id()));
        });
    }
}

fn turns_gravity(area: &dim::Area) -> bool {
    area.is_gravity_a_point()
        || !query::is_like_default(dim::to_core(area.get_gravity_direction()) * area.get_gravity())
}

#[inline]
pub fn interest() -> Interest {
    with_census(|census| (census.areas[dim::DIMENSION as usize].len() > 0).then(|| survey(census)))
        .flatten()
        .unwrap_or_default()
}

#[inline(never)]
fn survey(census: &mut Census) -> Interest {
    SURVEY.with_borrow_mut(|survey| {
        survey.update(census);
        survey.interest
    })
}

#[derive(Clone, Copy)]
pub struct Overlap {
    pub area: Rid,
    pub owner: Option<InstanceId>,
}

impl Overlap {
    pub fn node(&self) -> Option<Gd<dim::Area>> {
        Gd::try_from_instance_id(self.owner?).ok()
    }
}

type Overlaps = SmallVec<[Overlap; 8]>;

/// The areas on any layer that are within `margin` of the body, each once.
fn query(body: &EngineBody, margin: f32) -> Overlaps {
    let (mut server, rid, mut found) = (dim::Server::singleton(), body.node.get_rid(), Overlaps::new());
    let (Some(mut space), Some(shape)) = (query::space_of(&mut server, rid), body.shape_indices(&server).next()) else {
        return found;
    };
    query::index_changed_shapes(&mut server, rid);
    with_queries(|queries| {
        queries.areas.set_shape_rid(server.body_get_shape(rid, shape));
        queries.areas.set_transform(body.transform() * server.body_get_shape_transform(rid, shape));
        queries.areas.set_margin(margin);
        let mut ask = |most| space.intersect_shape_ex(queries.areas.pass()).max_results(most).done();
        let overlaps = Some(ask(USUAL_OVERLAPS))
            .filter(|few| few.len() < USUAL_OVERLAPS as usize)
            .unwrap_or_else(|| ask(MOST_OVERLAPS));
        let colliders = overlaps.iter_shared().filter_map(|overlap| queries.collider_of(&overlap));
        found
            .extend(colliders.map(|it| Overlap { area: Rid::new(it.body), owner: InstanceId::try_from_i64(it.owner) }));
    });
    found.sort_by_key(|overlap| overlap.area.to_u64());
    found.dedup_by_key(|overlap| overlap.area);
    found
}

fn layerless() -> SmallVec<[Gd<dim::Area>; 8]> {
    interest();
    SURVEY.with_borrow(|survey| {
        let areas = survey.layerless.iter().filter_map(|id| Gd::<dim::Area>::try_from_instance_id(*id).ok());
        areas.filter(|area| area.is_inside_tree() && area.get_collision_layer() == 0).collect()
    })
}

/// The areas that detect the body, and that it is in.
pub fn around(body: &EngineBody) -> Overlaps {
    let (mut found, server, layers) = (query(body, 0.0), dim::Server::singleton(), body.node.get_collision_layer());
    found.retain(|overlap| server.area_get_collision_mask(overlap.area) & layers != 0);
    let entered = layerless().into_iter().filter(|area| area.is_monitoring() && area.overlaps_body(&body.node));
    found.extend(entered.map(|area| Overlap { area: area.get_rid(), owner: Some(area.instance_id()) }));
    found
}

/// The area nodes that may be within `margin` of the body.
pub fn near(body: &EngineBody, margin: f32) -> impl Iterator<Item = Gd<dim::Area>> {
    let has_areas = with_census(|census| census.areas[dim::DIMENSION as usize].len() > 0) == Some(true);
    let (found, mut unseen) = if has_areas { (query(body, margin), layerless()) } else { Default::default() };
    unseen.retain(|area| area.get_viewport() == body.node.get_viewport());
    found.into_iter().filter_map(|overlap| overlap.node()).chain(unseen)
}
