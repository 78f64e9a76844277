//! The node: its place, its shapes, and what they would hit.

use std::cell::Cell;

use coyote_core::body::Written;
use coyote_core::setup::Setup;
use coyote_core::world::{Cast, Collider, Extent, Hit};
use glam::Vec3;
use godot::prelude::*;

use super::dim;
use super::query::with_queries;

pub struct EngineBody {
    pub node: Gd<dim::Body>,
    /// In the tree of a running game.
    pub in_tree: Cell<bool>,
    setup: Cell<Setup>,
}

fn setup_of(node: &dim::Body) -> Setup {
    Setup {
        up: dim::to_core(node.get_up_direction()),
        floor_max_angle: node.get_floor_max_angle(),
        margin: node.get_safe_margin(),
        free_axes: dim::free_axes(node),
        inherits_platform_speed: node.get_platform_on_leave() != dim::PlatformOnLeave::DO_NOTHING,
    }
}

impl EngineBody {
    pub fn new(mut node: Gd<dim::Body>) -> Self {
        node.set_safe_margin(dim::SAFE_MARGIN);
        Self { setup: setup_of(&node).into(), node, in_tree: false.into() }
    }

    /// To be called whenever a script may have run.
    pub fn read_setup(&self) -> Setup {
        self.setup.set(setup_of(&self.node));
        self.setup()
    }

    pub fn setup(&self) -> Setup {
        self.setup.get()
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

    pub fn velocity(&self) -> Vec3 {
        dim::to_core(self.node.get_velocity())
    }

    pub fn set_velocity(&self, velocity: Vec3) {
        self.node.clone().set_velocity(dim::from_core(velocity));
    }

    pub fn written(&self) -> Written {
        Written { position: self.position(), velocity: self.velocity() }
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

    pub fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        with_queries(|queries| queries.ray(&self.node, from, to))
    }
}
