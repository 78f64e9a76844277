//! Watches a resting body with a shape query, and asks those few things that the query cannot see.

use coyote_core::setup::Setup;
use godot::classes::Engine;
use godot::prelude::*;
use smallvec::SmallVec;

use super::body::EngineBody;
use super::query::with_queries;
use super::{dim, query};
use crate::argument::Argument;

/// With this many contacts, a new one might not fit in the query's answer.
const MOST_CONTACTS: i32 = 16;

/// What a move depends on in the body itself.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    transform: dim::Transform,
    setup: Setup,
    motion_mode: i32,
}

impl Settings {
    pub fn of(body: &EngineBody) -> Self {
        Self { transform: body.transform(), setup: body.setup(), motion_mode: body.node.get_motion_mode().ord() }
    }
}

/// Its lists are inline: with thousands of bodies, a tick's cost is its cache misses.
pub struct Surroundings {
    mask: u32,
    /// Whether each of the body's shape owners is disabled.
    shape_owners: SmallVec<[(u32, bool); 2]>,
    shape: BodyShape,
    neighbours: SmallVec<[Neighbour; 1]>,
    /// Pairs of points, on the body and on what it touches.
    points: SmallVec<[dim::Vector; 8]>,
    /// For whatever is within twice the body's margin. Filling in a shared one would take a tenth of the tick.
    query: Argument<dim::ShapeQuery>,
    server: Gd<dim::Server>,
}

/// The query tells points and not whose they are. So all that could swap this shape for another in
/// the same place is watched, and all that could flip it if it is one-way.
struct Neighbour {
    shape: BodyShape,
    transform: dim::Transform,
    layers: u32,
    /// Its node, its shape's owner, and their switches. A tile map has no such node, and makes a
    /// new body when a tile changes.
    node: Option<(Gd<dim::PhysicsBody>, u32, Switches)>,
}

/// Whether a shape is disabled, and whether it is one-way.
type Switches = (bool, bool);

/// One shape of a body, as the physics server has it.
#[derive(Clone, Copy)]
struct BodyShape {
    body: Rid,
    index: i32,
    count: i32,
    rid: Rid,
    place: dim::Transform,
}

impl Surroundings {
    pub fn find(body: &EngineBody, settings: &Settings) -> Option<Self> {
        if *query::IS_THREADED {
            return None;
        }
        let (node, server) = (&body.node, dim::Server::singleton());
        let [index] = body.shape_indices(&server).collect::<SmallVec<[_; 2]>>()[..] else { return None };
        let (shape, mask) = (BodyShape::new(&server, node.get_rid(), index), node.get_collision_mask());
        let mut query = dim::ShapeQuery::new_gd();
        query.set_shape_rid(shape.rid);
        query.set_transform(settings.transform * shape.place);
        query.set_margin(settings.setup.margin * 2.0);
        query.set_collision_mask(mask);
        query.set_exclude(&array![shape.body]);
        let mut found = Self {
            mask,
            shape_owners: body.shape_owners().map(|owner| (owner, node.is_shape_owner_disabled(owner))).collect(),
            shape,
            query: Argument::new(query),
            neighbours: SmallVec::new(),
            points: SmallVec::new(),
            server,
        };
        found.points = found.touching_points()?.iter_shared().collect();
        let overlaps = found.space()?.intersect_shape(found.query.pass());
        found.neighbours =
            overlaps.iter_shared().map(|overlap| Neighbour::new(&overlap, &found.server)).collect::<Option<_>>()?;
        // A body wedged between shapes is pushed about in whatever order the engine lists them.
        let is_shallow = |pair: &[dim::Vector]| pair[0].distance_to(pair[1]) < settings.setup.margin * 4.0;
        let is_usable = (found.neighbours.len() == 1 || found.points.chunks_exact(2).all(is_shallow))
            && !found.neighbours.is_empty()
            && (1..MOST_CONTACTS as usize * 2).contains(&found.points.len());
        (is_usable && quietly(|| found.are_unchanged(node, settings))).then_some(found)
    }

    pub fn are_unchanged(&self, node: &dim::Body, settings: &Settings) -> bool {
        let mut server = self.server.clone();
        node.get_collision_mask() == self.mask
            && self.shape.is_unchanged(&server)
            && self.shape_owners.iter().all(|(owner, disabled)| node.is_shape_owner_disabled(*owner) == *disabled)
            && node.get_collision_exceptions().is_empty()
            && self.touching_points().is_some_and(|now| is_same_set(&now, &self.points))
            && self.neighbours.iter().all(|neighbour| neighbour.is_inert(&mut server, settings.transform.origin))
    }

    fn space(&self) -> Option<Gd<dim::SpaceState>> {
        let mut server = self.server.clone();
        let space = query::space_of(&mut server, self.shape.body)?;
        query::index_changed_shapes(&mut server, self.shape.body);
        Some(space)
    }

    fn touching_points(&self) -> Option<Array<dim::Vector>> {
        Some(self.space()?.collide_shape_ex(self.query.pass()).max_results(MOST_CONTACTS).done())
    }
}

/// Listing a body's collision exceptions logs an error for each one that has been freed. Such a body
/// never sleeps, so only the first look can meet one that is not new.
fn quietly<R>(look: impl FnOnce() -> R) -> R {
    let mut engine = Engine::singleton();
    let prints = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let result = look();
    engine.set_print_error_messages(prints);
    result
}

/// The engine reorders its index of shapes as it goes, and its answers with it.
fn is_same_set(now: &Array<dim::Vector>, then: &[dim::Vector]) -> bool {
    let now: SmallVec<[_; MOST_CONTACTS as usize * 2]> = now.iter_shared().collect();
    let count = |points: &[dim::Vector], point| points.iter().filter(|other| *other == point).count();
    *now == *then || (now.len() == then.len() && now.iter().all(|point| count(&now, point) == count(then, point)))
}

fn switches(node: &dim::CollisionObject, owner: u32) -> Switches {
    (node.is_shape_owner_disabled(owner), dim::is_one_way(node, owner))
}

impl Neighbour {
    fn new(overlap: &VarDictionary, server: &dim::Server) -> Option<Self> {
        let collider = with_queries(|queries| queries.collider_of(overlap))?;
        let shape = BodyShape::new(server, Rid::new(collider.body), overlap.get("shape")?.try_to().ok()?);
        let node = query::owner::<dim::PhysicsBody>(collider).map(|node| {
            let owner = node.shape_find_owner(shape.index);
            let switches = switches(&node, owner);
            (node, owner, switches)
        });
        let transform = query::body_state(collider)?.get_transform();
        Some(Self { layers: server.body_get_collision_layer(shape.body), shape, transform, node })
    }

    /// Whether it is as it was, and would not carry a body at `position`.
    fn is_inert(&self, server: &mut dim::Server, position: dim::Vector) -> bool {
        let Some(state) = server.body_get_direct_state(self.shape.body) else { return false };
        state.get_transform() == self.transform
            && state.get_velocity_at_local_position(position - self.transform.origin) == dim::Vector::ZERO
            && server.body_get_collision_layer(self.shape.body) == self.layers
            && self.shape.is_unchanged(server)
            && self.node.as_ref().is_none_or(|(node, owner, then)| {
                node.is_instance_valid()
                    && switches(node, *owner) == *then
                    && node.get_collision_exceptions().is_empty()
            })
    }
}

impl BodyShape {
    fn new(server: &dim::Server, body: Rid, index: i32) -> Self {
        let (rid, place) = (server.body_get_shape(body, index), server.body_get_shape_transform(body, index));
        Self { body, index, count: server.body_get_shape_count(body), rid, place }
    }

    fn is_unchanged(&self, server: &dim::Server) -> bool {
        server.body_get_shape_count(self.body) == self.count
            && server.body_get_shape(self.body, self.index) == self.rid
            && server.body_get_shape_transform(self.body, self.index) == self.place
    }
}
