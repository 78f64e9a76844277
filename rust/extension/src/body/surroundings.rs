//! Watches a resting body with a shape query, and asks those few things that the query cannot see.

use godot::prelude::*;
use smallvec::SmallVec;

use super::query::with_queries;
use super::rest::Settings;
use super::world::EngineWorld;
use super::{dim, query};
use crate::argument::Argument;
use crate::lookahead::Span;

/// With this many contacts, a new one might not fit in the query's answer.
const MOST_CONTACTS: i32 = 16;

/// Its lists are inline: with thousands of bodies, a tick's cost is its cache misses.
pub struct Surroundings {
    mask: u32,
    shape_count: i32,
    /// Whether each of the body's shape owners is disabled.
    shape_owners: SmallVec<[(u32, bool); 2]>,
    shape: (i32, Rid, dim::Transform),
    neighbours: SmallVec<[Neighbour; 1]>,
    /// Pairs of points, on the body and on what it touches.
    points: SmallVec<[dim::Vector; 8]>,
    server: Gd<dim::Server>,
}

struct Neighbour {
    body: Rid,
    /// A one-way shape can be flipped and still touch the body at the same points.
    transform: dim::Transform,
    /// Its node, its shape's owner, and where that lies if it is one-way. A tile map has no such
    /// node, and makes a new body when a tile changes.
    node: Option<(Gd<dim::PhysicsBody>, u32, Option<dim::Transform>)>,
}

impl Surroundings {
    pub fn find(world: &EngineWorld, settings: &Settings) -> Option<Self> {
        if *query::IS_THREADED {
            return None;
        }
        let (node, rid, server) = (&world.node, world.node.get_rid(), dim::Server::singleton());
        let [index] = world.shape_indices(&server).collect::<SmallVec<[_; 2]>>()[..] else { return None };
        let mut found = Self {
            mask: node.get_collision_mask(),
            shape_count: server.body_get_shape_count(rid),
            shape_owners: world.shape_owners().map(|owner| (owner, node.is_shape_owner_disabled(owner))).collect(),
            shape: (index, server.body_get_shape(rid, index), server.body_get_shape_transform(rid, index)),
            neighbours: SmallVec::new(),
            points: SmallVec::new(),
            server,
        };
        found.points = found.ask(rid, settings, touching_points)?.iter_shared().collect();
        let overlaps = found.ask(rid, settings, |space, query| space.intersect_shape(query.pass()))?;
        found.neighbours = overlaps.iter_shared().map(Neighbour::new).collect::<Option<_>>()?;
        // A body wedged between shapes is pushed about in whatever order the engine lists them.
        let is_shallow = |pair: &[dim::Vector]| pair[0].distance_to(pair[1]) < settings.margin * 4.0;
        let is_usable = (found.neighbours.len() == 1 || found.points.chunks_exact(2).all(is_shallow))
            && !found.neighbours.is_empty()
            && (1..MOST_CONTACTS as usize * 2).contains(&found.points.len());
        (is_usable && found.are_unchanged(node, settings)).then_some(found)
    }

    pub fn floor_span(&self) -> Span {
        self.neighbours[0].node.as_ref().map(|(node, ..)| Span::of_node(node)).unwrap_or_default()
    }

    pub fn are_unchanged(&self, node: &dim::Body, settings: &Settings) -> bool {
        let (rid, (index, shape, place)) = (node.get_rid(), self.shape);
        let mut server = self.server.clone();
        node.get_collision_mask() == self.mask
            && server.body_get_shape_count(rid) == self.shape_count
            && server.body_get_shape(rid, index) == shape
            && server.body_get_shape_transform(rid, index) == place
            && self.shape_owners.iter().all(|(owner, disabled)| node.is_shape_owner_disabled(*owner) == *disabled)
            && node.get_collision_exceptions().is_empty()
            && self.ask(rid, settings, touching_points).is_some_and(|now| is_same_set(&now, &self.points))
            && self.neighbours.iter().all(|neighbour| neighbour.is_inert(&mut server, settings.transform.origin))
    }

    /// Asks about whatever is within twice the body's margin.
    fn ask<R>(
        &self,
        body: Rid,
        settings: &Settings,
        question: impl FnOnce(&mut dim::SpaceState, &Argument<dim::ShapeQuery>) -> R,
    ) -> Option<R> {
        let (mut server, (_, shape, place)) = (self.server.clone(), self.shape);
        let mut space = query::space_of(&mut server, body)?;
        query::index_changed_shapes(&mut server, body);
        Some(with_queries(|queries| {
            let query = queries.surroundings_of(body);
            query.set_shape_rid(shape);
            query.set_transform(settings.transform * place);
            query.set_margin(settings.margin * 2.0);
            query.set_collision_mask(self.mask);
            question(&mut space, query)
        }))
    }
}

fn touching_points(space: &mut dim::SpaceState, query: &Argument<dim::ShapeQuery>) -> Array<dim::Vector> {
    space.collide_shape_ex(query.pass()).max_results(MOST_CONTACTS).done()
}

/// The engine reorders its index of shapes as it goes, and its answers with it.
fn is_same_set(now: &Array<dim::Vector>, then: &[dim::Vector]) -> bool {
    let now: SmallVec<[_; MOST_CONTACTS as usize * 2]> = now.iter_shared().collect();
    let count = |points: &[dim::Vector], point| points.iter().filter(|other| *other == point).count();
    *now == *then || (now.len() == then.len() && now.iter().all(|point| count(&now, point) == count(then, point)))
}

impl Neighbour {
    fn new(overlap: VarDictionary) -> Option<Self> {
        let collider = query::collider_of(&overlap)?;
        let shape = overlap.get("shape")?.to();
        let node = query::owner::<dim::PhysicsBody>(collider).map(|body| {
            let owner = body.shape_find_owner(shape);
            let one_way = dim::one_way_place(&body, owner);
            (body, owner, one_way)
        });
        Some(Self { body: Rid::new(collider.body), transform: query::body_state(collider)?.get_transform(), node })
    }

    /// Whether it is as it was, and would not carry a body at `position`.
    fn is_inert(&self, server: &mut dim::Server, position: dim::Vector) -> bool {
        server.body_get_direct_state(self.body).is_some_and(|state| {
            state.get_transform() == self.transform
                && state.get_velocity_at_local_position(position - self.transform.origin) == dim::Vector::ZERO
        }) && self.node.as_ref().is_none_or(|(node, owner, one_way)| {
            node.is_instance_valid()
                && dim::one_way_place(node, *owner) == *one_way
                && node.get_collision_exceptions().is_empty()
        })
    }
}
