//! The engine, as the core's rules see it.

use coyote_core::adaptive::Situation;
use coyote_core::world::{Cast, Collider, Contacts, Extent, Hit, Slide, Surface, World};
use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;

use super::driver::Driver;
use super::query::{self, with_queries};
use super::{dim, gravity};

/// How a tick lies to the engine's own.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// It follows one of the same length, given here, on the frame before.
    InStep(f64),
    OutOfStep,
    /// The body was paused or frozen before it.
    Resumed,
    ByHand,
}

pub struct EngineWorld<'a> {
    pub node: Gd<dim::Body>,
    pub driver: &'a Driver,
    pub pace: Pace,
}

impl<'a> EngineWorld<'a> {
    pub fn new(driver: &'a Driver, pace: Pace) -> Self {
        Self { node: driver.node.clone(), driver, pace }
    }

    pub fn transform(&self) -> dim::Transform {
        if self.driver.in_tree.get() { self.node.get_global_transform() } else { self.node.get_transform() }
    }

    pub fn transform_at(&self, position: Vec3) -> dim::Transform {
        let mut transform = self.transform();
        transform.origin = dim::from_core(position);
        transform
    }

    /// The delta that `move_and_slide()` will use.
    pub fn engine_delta(&self) -> f64 {
        match self.pace {
            Pace::InStep(delta) => delta,
            _ if Engine::singleton().is_in_physics_frame() => self.node.get_physics_process_delta_time(),
            _ => self.node.get_process_delta_time(),
        }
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

    /// A rider asks on every tick, and finding out a node's class is slow.
    fn static_body_of(&self, collider: Collider) -> Option<Gd<dim::StaticBody>> {
        let mut last = self.driver.last_static_body.borrow_mut();
        let is_same = |body: &Gd<dim::StaticBody>| {
            body.instance_id_unchecked().to_i64() == collider.owner && body.is_instance_valid()
        };
        if !last.as_ref().is_some_and(is_same) {
            *last = query::owner(collider);
        }
        last.clone()
    }

    /// The body's enabled shapes, each with its place in the body.
    fn shapes(&self) -> impl Iterator<Item = (Gd<dim::Shape>, dim::Transform)> {
        self.shape_owners().filter(|owner| !self.node.is_shape_owner_disabled(*owner)).flat_map(move |owner| {
            let shapes = (0..self.node.shape_owner_get_shape_count(owner))
                .filter_map(move |index| self.node.shape_owner_get_shape(owner, index));
            shapes.map(move |shape| (shape, self.node.shape_owner_get_transform(owner)))
        })
    }
}

impl World for EngineWorld<'_> {
    fn position(&self) -> Vec3 {
        dim::to_core(self.transform().origin)
    }

    fn set_position(&mut self, position: Vec3) {
        if self.driver.in_tree.get() {
            self.node.set_global_position(dim::from_core(position));
        } else {
            self.node.set_position(dim::from_core(position));
        }
    }

    fn velocity(&self) -> Vec3 {
        dim::to_core(self.node.get_velocity())
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        self.node.set_velocity(dim::from_core(velocity));
    }

    fn up(&self) -> Vec3 {
        dim::to_core(self.node.get_up_direction())
    }

    fn floor_max_angle(&self) -> f32 {
        self.node.get_floor_max_angle()
    }

    fn margin(&self) -> f32 {
        self.node.get_safe_margin()
    }

    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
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

    fn free_axes(&self) -> Vec3 {
        dim::free_axes(&self.node)
    }

    fn slide(&mut self, slide: Slide) -> Contacts {
        self.move_unless_at_rest(slide)
    }

    fn rests_with(&mut self, contacts: Contacts) -> bool {
        self.driver.rest.contacts() == Some(contacts) && self.stays_asleep()
    }

    fn slide_count(&self) -> i32 {
        self.node.get_slide_collision_count()
    }

    fn snap(&mut self, distance: f32) -> Option<Vec3> {
        self.with_longer_snap(distance, |node| node.apply_floor_snap());
        self.floor()
    }

    fn reset_contacts(&mut self, on_floor: bool, wall: Vec3) -> Option<Vec3> {
        // With no time to divide by, a move would leave NaN in `get_real_velocity()`.
        if self.engine_delta() > 0.0 {
            self.find_contacts(on_floor, wall);
        }
        self.floor()
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        with_queries(|queries| queries.cast(&self.node, self.transform_at(from), motion, ignoring))
    }

    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        let mut node = self.node.clone();
        !node.test_move_ex(self.transform_at(from), dim::from_core(motion)).safe_margin(self.margin()).done()
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        with_queries(|queries| queries.ray(&self.node, from, to))
    }

    fn layers(&self, collider: Collider) -> u32 {
        query::body_state(collider)
            .map_or(0, |_| dim::Server::singleton().body_get_collision_layer(Rid::new(collider.body)))
    }

    fn is_in_step(&self) -> bool {
        matches!(self.pace, Pace::InStep(_))
    }

    fn has_missed_ticks(&self) -> bool {
        self.pace == Pace::Resumed
    }

    fn is_stepped_by_hand(&self) -> bool {
        self.pace == Pace::ByHand
    }

    fn floor_velocity(&self) -> Vec3 {
        dim::to_core(self.node.get_platform_velocity())
    }

    fn surface(&self, collider: Collider, at: Vec3) -> Option<Surface> {
        let (state, rid, server) = (query::body_state(collider)?, Rid::new(collider.body), dim::Server::singleton());
        if server.body_get_collision_layer(rid) & self.node.get_platform_floor_layers() == 0 {
            return None;
        }
        let pose = dim::to_pose(state.get_transform());
        let arm = at - Vec3::from(pose.translation);
        let velocity = dim::to_core(state.get_velocity_at_local_position(dim::from_core(arm)));
        let belt = match self.static_body_of(collider) {
            Some(body) => {
                dim::to_core(body.get_constant_linear_velocity())
                    + dim::spin(body.get_constant_angular_velocity()).cross(arm)
            }
            None if server.body_get_mode(rid) == dim::BodyMode::STATIC => velocity,
            None => Vec3::ZERO,
        };
        let is_straight = dim::spin(state.get_angular_velocity()) == Vec3::ZERO;
        let is_ridden = || self.floor_velocity() != Vec3::ZERO;
        Some(Surface { pose, belt, ride_velocity: (is_straight && is_ridden()).then_some(velocity) })
    }

    fn inherits_platform_speed(&self) -> bool {
        self.node.get_platform_on_leave() != dim::PlatformOnLeave::DO_NOTHING
    }

    fn gravity_scale(&self, exact: bool) -> f64 {
        gravity::scale(self, exact)
    }

    fn adaptive_width(&self) -> Option<f32> {
        self.driver.adaptive.borrow().as_ref().map(|windows| windows.bind().widest_platform())
    }

    fn window_length(&self, situation: &Situation) -> f64 {
        let length = |mut windows: Gd<crate::adaptive::CoyoteAdaptiveWindows>| {
            windows.bind_mut().length(situation, self.driver.animation_length())
        };
        self.driver.adaptive_windows().map_or(situation.base, length)
    }
}
