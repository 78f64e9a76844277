//! A body at rest skips its move for as long as nothing that the move depends on has changed.
//!
//! A move with no velocity that changed nothing will change nothing again. What it depends on is
//! the body's own settings, the shapes within its margin, which one query finds, and those few
//! things about their owners that the query cannot see.

use std::cell::{Cell, RefCell};

use coyote_core::world::{Contacts, Slide, World};
use glam::Vec3;
use godot::prelude::*;
use smallvec::SmallVec;

use super::query::with_queries;
use super::world::EngineWorld;
use super::{dim, query};

/// Moves in a row that must change nothing first, so that a brief stop costs no queries.
const STILL_TICKS: u8 = 3;
/// With this many contacts, a new one might not fit in the query's answer.
const MOST_CONTACTS: i32 = 16;

/// Pairs of points, on the body and on what it touches.
type Points = SmallVec<[dim::Vector; 8]>;

#[derive(Default)]
pub struct Rest {
    /// Where sleep fails, this wraps around before the next try.
    still_ticks: Cell<u8>,
    sleep: RefCell<Option<Sleep>>,
}

/// Its lists are inline: with thousands of bodies, a tick's cost is its cache misses.
struct Sleep {
    settings: Settings,
    contacts: Contacts,
    /// Whether each of the body's shape owners is disabled.
    shape_owners: SmallVec<[(u32, bool); 2]>,
    shape: (i32, Rid, dim::Transform),
    neighbours: SmallVec<[Neighbour; 1]>,
    points: Points,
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
    body: Rid,
    /// From its origin to the body's.
    arm: dim::Vector,
    /// Its node, its shape's owner, and whether that is one-way. A tile map has no such node, and
    /// makes a new body when a tile changes.
    node: Option<(Gd<dim::PhysicsBody>, u32, bool)>,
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
            rest.sleep.replace(Sleep::begin(self, contacts));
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
        if *query::IS_THREADED {
            return None;
        }
        let (node, server) = (&world.node, dim::Server::singleton());
        let settings = Settings::of(world, &server);
        let shape_owners = world.shape_owners().map(|owner| (owner, node.is_shape_owner_disabled(owner))).collect();
        let [index] = world.shape_indices(&server).collect::<SmallVec<[_; 2]>>()[..] else { return None };
        let shape = (
            index,
            server.body_get_shape(node.get_rid(), index),
            server.body_get_shape_transform(node.get_rid(), index),
        );

        let (neighbours, points) = Default::default();
        let mut sleep = Self { settings, contacts, shape_owners, shape, neighbours, points, server };
        sleep.points = sleep.ask(node, touching_points)?.iter_shared().collect();
        let overlaps = sleep.ask(node, |space, query| space.intersect_shape(query))?;
        let neighbours = overlaps.iter_shared().map(|overlap| Neighbour::new(&overlap, settings.transform.origin));
        sleep.neighbours = neighbours.collect::<Option<_>>()?;
        // A body wedged between shapes is pushed about in whatever order the engine lists them.
        let is_shallow = |pair: &[dim::Vector]| pair[0].distance_to(pair[1]) < settings.margin * 4.0;
        let is_usable = (sleep.neighbours.len() == 1 || sleep.points.chunks_exact(2).all(is_shallow))
            && !sleep.neighbours.is_empty()
            && (1..MOST_CONTACTS as usize * 2).contains(&sleep.points.len());
        (is_usable && sleep.is_undisturbed(world)).then_some(sleep)
    }

    /// Asks about whatever is within twice the body's margin.
    fn ask<R>(
        &mut self,
        node: &dim::Body,
        question: impl FnOnce(&mut dim::SpaceState, &Gd<dim::ShapeQuery>) -> R,
    ) -> Option<R> {
        let (rid, (_, shape, place)) = (node.get_rid(), self.shape);
        let mut space = query::space_of(&mut self.server, rid)?;
        query::index_changed_shapes(&mut self.server, rid);
        Some(with_queries(|queries| {
            let query = queries.surroundings_of(rid);
            query.set_shape_rid(shape);
            query.set_transform(self.settings.transform * place);
            query.set_margin(self.settings.margin * 2.0);
            query.set_collision_mask(self.settings.mask);
            question(&mut space, query)
        }))
    }

    fn is_undisturbed(&mut self, world: &EngineWorld) -> bool {
        let (node, rid, (index, shape, place)) = (&world.node, world.node.get_rid(), self.shape);
        Settings::of(world, &self.server) == self.settings
            && self.server.body_get_shape(rid, index) == shape
            && self.server.body_get_shape_transform(rid, index) == place
            && self.shape_owners.iter().all(|(owner, disabled)| node.is_shape_owner_disabled(*owner) == *disabled)
            && node.get_collision_exceptions().is_empty()
            && self.ask(node, touching_points).is_some_and(|now| is_same_set(&now, &self.points))
            && self.neighbours.iter().all(|neighbour| neighbour.is_inert(&mut self.server))
    }
}

fn touching_points(space: &mut dim::SpaceState, query: &Gd<dim::ShapeQuery>) -> Array<dim::Vector> {
    space.collide_shape_ex(query).max_results(MOST_CONTACTS).done()
}

/// The engine reorders its index of shapes as it goes, and its answers with it.
fn is_same_set(now: &Array<dim::Vector>, then: &[dim::Vector]) -> bool {
    let now: SmallVec<[_; MOST_CONTACTS as usize * 2]> = now.iter_shared().collect();
    let count = |points: &[dim::Vector], point| points.iter().filter(|other| *other == point).count();
    *now == *then || (now.len() == then.len() && now.iter().all(|point| count(&now, point) == count(then, point)))
}

impl Neighbour {
    fn new(overlap: &VarDictionary, position: dim::Vector) -> Option<Self> {
        let collider = query::collider_of(overlap)?;
        let shape = overlap.get("shape")?.to();
        let node = query::owner::<dim::PhysicsBody>(collider).map(|body| {
            let owner = body.shape_find_owner(shape);
            let is_one_way = dim::is_one_way(&body, owner);
            (body, owner, is_one_way)
        });
        Some(Self {
            body: Rid::new(collider.body),
            arm: position - query::body_state(collider)?.get_transform().origin,
            node,
        })
    }

    fn is_inert(&self, server: &mut dim::Server) -> bool {
        let state = server.body_get_direct_state(self.body);
        state.is_some_and(|state| state.get_velocity_at_local_position(self.arm) == dim::Vector::ZERO)
            && self.node.as_ref().is_none_or(|(node, owner, was_one_way)| {
                node.is_instance_valid()
                    && dim::is_one_way(node, *owner) == *was_one_way
                    && node.get_collision_exceptions().is_empty()
            })
    }
}
