//! A body at rest skips its move for as long as nothing that the move depends on has changed.
//!
//! A move with no velocity that changed nothing will change nothing again. What it depends on is
//! the body's own settings, the shapes within its margin, which one query finds, and those few
//! things about their owners that the query cannot see.

use std::cell::{Cell, RefCell};

use coyote_core::world::{Collider, Contacts, Slide, World};
use glam::Vec3;
use godot::prelude::*;

use super::world::EngineWorld;
use super::{dim, query};

/// Moves in a row that must change nothing first, so that a brief stop costs no queries.
const STILL_TICKS: u8 = 3;
/// With this many contacts, a new one might not fit in the query's answer.
const MOST_CONTACTS: i32 = 16;

#[derive(Default)]
pub struct Rest {
    /// Where sleep fails, this wraps around before the next try.
    still_ticks: Cell<u8>,
    sleep: RefCell<Option<Box<Sleep>>>,
}

struct Sleep {
    settings: Settings,
    contacts: Contacts,
    /// Whether each of the body's shape owners is disabled.
    shape_owners: Vec<(u32, bool)>,
    shape: (i32, Rid, dim::Transform),
    neighbours: Vec<Neighbour>,
    query: Gd<dim::ShapeQuery>,
    points: Array<dim::Vector>,
    server: Gd<dim::Server>,
}

#[derive(Clone, Copy, PartialEq)]
struct Settings {
    transform: dim::Transform,
    up: Vec3,
    margin: f32,
    floor_max_angle: f32,
    motion_mode: i32,
    stops_on_slope: bool,
    mask: u32,
    shape_count: i32,
}

struct Neighbour {
    collider: Collider,
    /// From its origin to the body's.
    arm: dim::Vector,
    /// Its shape's owner, and whether that is one-way. A tile map makes a new body when a tile changes.
    shape_owner: Option<(u32, bool)>,
}

impl Rest {
    pub fn wake(&self) {
        if self.still_ticks.take() > 0 {
            self.sleep.take();
        }
    }
}

impl EngineWorld<'_> {
    pub fn move_unless_at_rest(&mut self, slide: Slide) -> Contacts {
        let rest = &self.driver.rest;
        if slide.velocity != Vec3::ZERO || !slide.ride {
            rest.wake();
            return self.move_and_slide(slide);
        }
        let undisturbed =
            rest.sleep.borrow_mut().as_mut().map(|sleep| sleep.is_undisturbed(self).then_some(sleep.contacts));
        match undisturbed {
            Some(Some(contacts)) => return contacts,
            Some(None) => rest.wake(),
            None => {}
        }
        let before = self.transform();
        let contacts = self.move_and_slide(slide);
        let is_still = contacts.floor.is_some() && self.floor_velocity() == Vec3::ZERO && self.transform() == before;
        rest.still_ticks.set(if is_still { rest.still_ticks.get().wrapping_add(1) } else { 0 });
        if rest.still_ticks.get() == STILL_TICKS {
            rest.sleep.replace(Sleep::begin(self, contacts).map(Box::new));
        }
        contacts
    }
}

impl Settings {
    fn of(world: &EngineWorld, server: &dim::Server) -> Self {
        Self {
            transform: world.transform(),
            up: world.up(),
            margin: world.margin(),
            floor_max_angle: world.floor_max_angle(),
            motion_mode: world.node.get_motion_mode().ord(),
            stops_on_slope: world.node.is_floor_stop_on_slope_enabled(),
            mask: world.node.get_collision_mask(),
            shape_count: server.body_get_shape_count(world.node.get_rid()),
        }
    }
}

impl Sleep {
    fn begin(world: &EngineWorld, contacts: Contacts) -> Option<Self> {
        let (node, server) = (&world.node, dim::Server::singleton());
        let settings = Settings::of(world, &server);
        let owners = node.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
        let shape_owners: Vec<_> = owners.map(|owner| (owner, node.is_shape_owner_disabled(owner))).collect();
        let is_enabled = |index: &i32| !node.is_shape_owner_disabled(node.shape_find_owner(*index));
        let [index] = (0..settings.shape_count).filter(is_enabled).collect::<Vec<_>>()[..] else { return None };
        let shape = (
            index,
            server.body_get_shape(node.get_rid(), index),
            server.body_get_shape_transform(node.get_rid(), index),
        );

        let mut query = dim::ShapeQuery::new_gd();
        query.set_shape_rid(shape.1);
        query.set_transform(settings.transform * shape.2);
        query.set_margin(settings.margin * 2.0);
        query.set_collision_mask(settings.mask);
        query.set_exclude(&array![node.get_rid()]);
        let mut space = query::space_of(node)?;
        let points = space.collide_shape_ex(&query).max_results(MOST_CONTACTS).done();
        let overlaps = space.intersect_shape(&query);
        let neighbours = overlaps.iter_shared().map(|overlap| Neighbour::new(&overlap, settings.transform.origin));
        let neighbours: Vec<_> = neighbours.collect::<Option<_>>()?;
        // A body wedged into something is pushed about in whatever order the engine lists shapes.
        let is_shallow = |pair: usize| points.at(pair * 2).distance_to(points.at(pair * 2 + 1)) < settings.margin * 4.0;
        let is_usable = (0..points.len() / 2).all(is_shallow)
            && !neighbours.is_empty()
            && (1..MOST_CONTACTS as usize * 2).contains(&points.len());
        let mut sleep = Self { settings, contacts, shape_owners, shape, neighbours, query, points, server };
        (is_usable && sleep.is_undisturbed(world)).then_some(sleep)
    }

    fn is_undisturbed(&mut self, world: &EngineWorld) -> bool {
        let (node, rid, (index, shape, place)) = (&world.node, world.node.get_rid(), self.shape);
        let space = self.server.body_get_space(rid);
        Settings::of(world, &self.server) == self.settings
            && self.server.body_get_shape(rid, index) == shape
            && self.server.body_get_shape_transform(rid, index) == place
            && self.shape_owners.iter().all(|(owner, disabled)| node.is_shape_owner_disabled(*owner) == *disabled)
            && node.get_collision_exceptions().is_empty()
            && space.is_valid()
            && self.server.space_get_direct_state(space).is_some_and(|mut space| {
                is_same_set(&space.collide_shape_ex(&self.query).max_results(MOST_CONTACTS).done(), &self.points)
            })
            && self.neighbours.iter().all(|neighbour| neighbour.is_inert(&mut self.server))
    }
}

/// The engine reorders its index of shapes as it goes, and its answers with it.
fn is_same_set(now: &Array<dim::Vector>, then: &Array<dim::Vector>) -> bool {
    now == then || (now.len() == then.len() && now.iter_shared().all(|point| now.count(point) == then.count(point)))
}

impl Neighbour {
    fn new(overlap: &VarDictionary, position: dim::Vector) -> Option<Self> {
        let collider = query::collider_of(overlap)?;
        let shape = overlap.get("shape")?.to();
        let shape_owner = query::owner::<dim::PhysicsBody>(collider).map(|body| {
            let owner = body.shape_find_owner(shape);
            (owner, dim::is_one_way(&body, owner))
        });
        Some(Self { collider, arm: position - query::body_state(collider)?.get_transform().origin, shape_owner })
    }

    fn is_inert(&self, server: &mut dim::Server) -> bool {
        let state = server.body_get_direct_state(Rid::new(self.collider.body));
        state.is_some_and(|state| state.get_velocity_at_local_position(self.arm) == dim::Vector::ZERO)
            && self.shape_owner.is_none_or(|(owner, one_way)| {
                query::owner::<dim::PhysicsBody>(self.collider).is_some_and(|body| {
                    dim::is_one_way(&body, owner) == one_way && body.get_collision_exceptions().is_empty()
                })
            })
    }
}
