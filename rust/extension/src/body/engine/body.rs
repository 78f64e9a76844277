//! The node: its place and its shapes.

use std::cell::{Cell, RefCell};

use coyote_core::setup::Setup;
use coyote_core::tuning::Dimension;
use coyote_core::world::{Collider, Extent};
use glam::{Affine3A, Mat3A, Vec3};
use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::dim;
use super::query;
use crate::clock::is_editor;

pub struct EngineBody {
    pub node: Gd<dim::Body>,
    /// In the tree of a running game.
    pub in_tree: Cell<bool>,
    setup: Cell<Setup>,
    /// The length that plays the part of one pixel.
    pub pixel: Cell<f32>,
    /// What marks each `Zone`.
    pub tags: RefCell<[StringName; 2]>,
    /// The engine's `get_real_velocity()` after our last move.
    pub last_real_velocity: Cell<dim::Vector>,
    /// Its place in its parent when we last left it, if it has had the same parent since.
    pub last_local_position: Cell<Option<Vec3>>,
    /// The last body that a ray hit and that is known to stop this one.
    pub last_solid: Cell<Option<Collider>>,
    /// The middle of its feet in its own space, when that was last worked out.
    pub last_feet: Cell<Vec3>,
}

/// The enabled shapes of a body or area, each with its place in it.
pub fn shapes_of(node: &dim::CollisionObject) -> impl Iterator<Item = (Gd<dim::Shape>, dim::Transform)> {
    owners_of(node).filter(|owner| !node.is_shape_owner_disabled(*owner)).flat_map(move |owner| {
        let shapes = (0..node.shape_owner_get_shape_count(owner))
            .filter_map(move |index| node.shape_owner_get_shape(owner, index));
        shapes.map(move |shape| (shape, node.shape_owner_get_transform(owner)))
    })
}

fn owners_of(node: &dim::CollisionObject) -> impl Iterator<Item = u32> + use<> {
    let owners = node.get_shape_owners();
    (0..owners.len()).map(move |index| owners[index] as u32)
}

fn setup_of(node: &dim::Body) -> Setup {
    Setup {
        up: dim::to_core(node.get_up_direction()),
        floor_max_angle: node.get_floor_max_angle(),
        margin: node.get_safe_margin(),
        free_axes: dim::free_axes(node),
        stops_on_slope: node.is_floor_stop_on_slope_enabled(),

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
            tags: RefCell::default(),
            pixel: dim::DIMENSION.pixel().into(),
            last_real_velocity: Cell::default(),
            last_local_position: None.into(),
            last_solid: None.into(),
            last_feet: Cell::default(),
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

    pub fn is_being_edited(&self) -> bool {
        is_editor() && self.node.is_inside_tree()
    }

    /// Whether it has a global place.
    fn is_placed(&self) -> bool {
        self.in_tree.get() || self.is_being_edited()
    }

    pub fn transform(&self) -> dim::Transform {
        if self.is_placed() { self.node.get_global_transform() } else { self.node.get_transform() }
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
        if self.is_placed() {
            self.node.clone().set_global_position(dim::from_core(position));
        } else {
            self.node.clone().set_position(dim::from_core(position));
        }
        self.straighten();
    }

    /// A write to a 2D position makes the basis anew from its angles, which on the Web leaves a plain one a hair
    /// skewed. That would make states longer, and the order of contacts matter.
    pub fn straighten(&self) {
        if dim::DIMENSION == Dimension::Two {
            let Affine3A { matrix3, translation } = dim::to_pose(self.node.get_transform());
            if matrix3 != Mat3A::IDENTITY && matrix3.abs_diff_eq(Mat3A::IDENTITY, f32::EPSILON * 2.0) {
                self.node.clone().set_transform(dim::from_pose(Affine3A::from_translation(translation.into())));
            }
        }
    }

    pub fn set_transform(&self, transform: dim::Transform) {
        if self.is_placed() {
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

    /// Whether the engine tells of just this floor and wall.
    pub fn touches_only(&self, floor: Option<Vec3>, wall: Vec3) -> bool {
        let node = &self.node;
        let own_floor = node.is_on_floor().then(|| dim::to_core(node.get_floor_normal()));
        let own_wall = if node.is_on_wall() { dim::to_core(node.get_wall_normal()) } else { Vec3::ZERO };
        own_floor == floor && own_wall == wall && !node.is_on_ceiling()
    }

    pub fn shape_owners(&self) -> impl Iterator<Item = u32> + use<> {
        owners_of(&self.node)
    }

    /// The physics server's indices of the body's enabled shapes.
    pub fn shape_indices(&self, server: &dim::Server) -> impl Iterator<Item = i32> {
        let is_enabled = |index: &i32| !self.node.is_shape_owner_disabled(self.node.shape_find_owner(*index));
        (0..server.body_get_shape_count(self.node.get_rid())).filter(is_enabled)
    }

    pub fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        let turn = dim::to_pose(self.transform()).matrix3;
        let mut extent = Extent::default();
        for (index, (shape, place)) in shapes_of(&self.node).enumerate() {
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
}
