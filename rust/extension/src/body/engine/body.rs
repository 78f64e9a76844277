//! The node: its place, its shapes, and what they would hit.

use std::cell::Cell;

use coyote_core::body::{OwnMove, Written};
use coyote_core::setup::Setup;
use coyote_core::vector::{Flatten, is_sane};
use coyote_core::world::{Cast, Collider, Extent, Hit};
use glam::Vec3;
use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::prelude::*;
use smallvec::SmallVec;

use super::dim;
use super::query::{self, MOST_PASSED, with_queries};

pub struct EngineBody {
    pub node: Gd<dim::Body>,
    /// In the tree of a running game.
    pub in_tree: Cell<bool>,
    setup: Cell<Setup>,
    /// The engine's `get_real_velocity()` after our last move.
    pub last_real_velocity: Cell<dim::Vector>,
    /// The last body that a ray hit and that is known to stop this one.
    last_solid: Cell<Option<Collider>>,
}

fn setup_of(node: &dim::Body) -> Setup {
    Setup {
        up: dim::to_core(node.get_up_direction()),
        floor_max_angle: node.get_floor_max_angle(),
        margin: node.get_safe_margin(),
        free_axes: dim::free_axes(node),
        inherits_platform_speed: node.get_platform_on_leave() != dim::PlatformOnLeave::DO_NOTHING,
        stops_on_slope: node.is_floor_stop_on_slope_enabled(),
        slides_on_ceiling: node.is_slide_on_ceiling_enabled(),
        snaps: node.get_floor_snap_length() > 0.0,
    }
}

impl EngineBody {
    pub fn new(mut node: Gd<dim::Body>) -> Self {
        node.set_safe_margin(dim::SAFE_MARGIN);
        Self {
            setup: setup_of(&node).into(),
            node,
            in_tree: false.into(),
            last_real_velocity: Cell::default(),
            last_solid: None.into(),
        }
    }

    /// To be called whenever a script may have run.
    pub fn read_setup(&self) -> Setup {
        self.last_solid.take();
        self.setup.set(setup_of(&self.node));
        self.setup()
    }

    pub fn setup(&self) -> Setup {
        self.setup.get()
    }

    /// Why the physics server cannot be asked about the body now, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        if !self.in_tree.get() {
            Some("the body is not in the tree of a running game")
        } else if !is_main_thread() {
            Some("it was called from a thread, such as that of a sub-thread process group")
        } else if *query::IS_THREADED && !Engine::singleton().is_in_physics_frame() {
            Some("physics runs on a separate thread, so it has to be called from _physics_process()")
        } else if !dim::Server::singleton().body_get_space(self.node.get_rid()).is_valid() {
            Some("the body is disabled, which has taken it out of the physics world")
        } else {
            None
        }
    }

    /// The engine can do nothing with a body at scale 0, as at the start of a spawn tween.
    pub fn has_size(&self) -> bool {
        dim::to_pose(self.transform()).matrix3.determinant().is_normal()
    }

    /// Changes are queued for a physics thread, and motion tests do not wait for them. A question does.
    pub fn flush_changes(&self) {
        if *query::IS_THREADED {
            dim::Server::singleton().body_get_space(self.node.get_rid());
        }
    }

    pub fn transform(&self) -> dim::Transform {
        if self.in_tree.get() { self.node.get_global_transform() } else { self.node.get_transform() }
    }

    pub fn transform_at(&self, position: Vec3) -> dim::Transform {
        let mut transform = self.transform();
        transform.origin = dim::from_core(position);
        transform
    }

    pub fn position(&self) -> Vec3 {
        dim::to_core(self.transform().origin)
    }

    pub fn set_position(&self, position: Vec3) {
        if self.in_tree.get() {
            self.node.clone().set_global_position(dim::from_core(position));
        } else {
            self.node.clone().set_position(dim::from_core(position));
        }
    }

    pub fn set_transform(&self, transform: dim::Transform) {
        if self.in_tree.get() {
            self.node.clone().set_global_transform(transform);
        } else {
            self.node.clone().set_transform(transform);
        }
    }

    pub fn velocity(&self) -> Vec3 {
        dim::to_core(self.node.get_velocity())
    }

    pub fn set_velocity(&self, velocity: Vec3) {
        self.node.clone().set_velocity(dim::from_core(velocity));
    }

    /// What scripts have made of the body since we `left_it` there.
    pub fn written(&self, left_it: Vec3) -> Written {
        let position = self.position();
        let own_move = (position != left_it && self.in_tree.get()).then(|| self.own_move(position, left_it)).flatten();
        Written { position, velocity: self.velocity(), own_move }
    }

    /// Only `move_and_slide()` changes the real velocity, and the start that the position delta counts from.
    fn own_move(&self, position: Vec3, left_it: Vec3) -> Option<OwnMove> {
        let (real, since_start) = (self.node.get_real_velocity(), dim::to_core(self.node.get_position_delta()));
        let travel = dim::to_core(real) * self.node.get_physics_process_delta_time() as f32;
        let is_last = since_start.distance(travel) <= travel.length() * 1e-3;
        let is_new = self.last_real_velocity.replace(real) != real || (is_last && since_start == position - left_it);
        (is_new && is_sane(travel) && is_sane(position)).then_some(OwnMove { travel, is_last })
    }

    pub fn shape_owners(&self) -> impl Iterator<Item = u32> + use<> {
        let owners = self.node.get_shape_owners();
        (0..owners.len()).map(move |index| owners[index] as u32)
    }

    /// The physics server's indices of the body's enabled shapes.
    pub fn shape_indices(&self, server: &dim::Server) -> impl Iterator<Item = i32> {
        let is_enabled = |index: &i32| !self.node.is_shape_owner_disabled(self.node.shape_find_owner(*index));
        (0..server.body_get_shape_count(self.node.get_rid())).filter(is_enabled)
    }

    /// The body's enabled shapes, each with its place in the body.
    fn shapes(&self) -> impl Iterator<Item = (Gd<dim::Shape>, dim::Transform)> {
        self.shape_owners().filter(|owner| !self.node.is_shape_owner_disabled(*owner)).flat_map(move |owner| {
            let shapes = (0..self.node.shape_owner_get_shape_count(owner))
                .filter_map(move |index| self.node.shape_owner_get_shape(owner, index));
            shapes.map(move |shape| (shape, self.node.shape_owner_get_transform(owner)))
        })
    }

    pub fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        let turn = dim::to_pose(self.transform()).matrix3;
        let mut extent = Extent::default();
        for (index, (shape, place)) in self.shapes().enumerate() {
            let ((low, high), place) = (dim::bounds(&shape), dim::to_pose(place));
            let is_round = dim::is_round(&shape);
            let reach = |direction: Vec3| {
                let local = (turn * place.matrix3).transpose() * direction;
                let corner = Vec3::select(local.cmpgt(Vec3::ZERO), high, low);
                let centre = low.midpoint(high);
                let spread = if is_round { ((corner - centre) * local).length() } else { (corner - centre).dot(local) };
                (turn * place.transform_point3(centre)).dot(direction) + spread
            };
            let widen =
                |old: f32, direction: Vec3| if index == 0 { reach(direction) } else { old.max(reach(direction)) };
            extent = Extent {
                below: widen(extent.below, -up),
                above: widen(extent.above, up),
                ahead: widen(extent.ahead, forward),
                behind: widen(extent.behind, -forward),
            };
        }
        extent
    }

    pub fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        with_queries(|queries| queries.cast(&self.node, &self.setup(), self.transform_at(from), motion, ignoring))
    }

    pub fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        let mut node = self.node.clone();
        !node.test_move_ex(self.transform_at(from), dim::from_core(motion)).safe_margin(self.setup().margin).done()
    }

    /// A ray knows nothing of collision exceptions, and the engine's list of them logs an error for
    /// each body that has been freed. So a motion test, which does know, confirms each hit.
    pub fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let mut passed = SmallVec::<[Rid; 4]>::from_slice(&[self.node.get_rid()]);
        while passed.len() <= MOST_PASSED {
            let hit = with_queries(|queries| queries.ray(&self.node, from, to, &passed))?;
            if self.last_solid.get() == Some(hit.collider)
                || self.has_touched(hit.collider)
                || self.is_stopped_by(hit, to - from)
            {
                self.last_solid.set(Some(hit.collider));
                return Some(hit);
            }
            passed.push(Rid::new(hit.collider.body));
        }
        None
    }

    fn has_touched(&self, collider: Collider) -> bool {
        let last = self.node.clone().get_last_slide_collision();
        last.is_some_and(|collision| collision.get_collider_rid().to_u64() == collider.body)
    }

    /// Moves the middle of the body onto the hit's point, along the ray.
    fn is_stopped_by(&self, hit: Hit, way: Vec3) -> bool {
        let (setup, way) = (self.setup(), way.normalize_or_zero());
        let extent = self.extent(setup.up, way);
        let middle = setup.up.flatten(way) * (extent.above - extent.below) / 2.0;
        let lead = extent.ahead + dim::DIMENSION.pixel();
        let from = self.transform_at(hit.point - middle - way * lead);
        let motion = way * (lead + (extent.behind - extent.ahead) / 2.0);
        with_queries(|queries| queries.meets(&self.node, from, motion, hit.collider))
    }
}
