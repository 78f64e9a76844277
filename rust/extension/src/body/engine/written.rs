//! Who has moved the body since its last tick: a script's write, a script's own move, or its parent.

use coyote_core::body::{Inherited, OwnMove, Written};
use coyote_core::vector::is_sane;
use glam::Vec3;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::body::EngineBody;
use super::dim;

impl EngineBody {
    /// What scripts have made of the body since we `left_it` there.
    pub fn written(&self, left_it: Vec3) -> Written {
        let position = self.position();
        let mut written = Written { position, velocity: self.velocity(), ..Written::default() };
        if position != left_it && self.in_tree.get() {
            written.own_move = self.own_move(position, left_it);
            written.inherited = is_main_thread().then(|| self.inherited(position, left_it)).flatten();
        }
        written
    }

    /// Only `move_and_slide()` changes the real velocity, and the start that the position delta counts from.
    fn own_move(&self, position: Vec3, left_it: Vec3) -> Option<OwnMove> {
        let (real, since_start) = (self.node.get_real_velocity(), dim::to_core(self.node.get_position_delta()));
        let travel = dim::to_core(real) * self.node.get_physics_process_delta_time() as f32;
        let is_last = since_start.distance(travel) <= travel.length() * 1e-3;
        let is_new = self.last_real_velocity.replace(real) != real || (is_last && since_start == position - left_it);
        (is_new && is_sane(travel) && is_sane(position)).then_some(OwnMove { travel, is_last })
    }

    fn inherited(&self, position: Vec3, left_it: Vec3) -> Option<Inherited> {
        let (then, local) = (self.last_local_position.get()?, dim::to_pose(self.node.get_transform()));
        let shift = if then == local.translation.into() {
            position - left_it
        } else {
            (dim::to_pose(self.transform()) * local.inverse()).transform_point3(then) - left_it
        };
        let rounding = self.pixel.get() * 0.01 + position.length() * f32::EPSILON * 8.0;
        (is_sane(shift) && shift.length() > rounding)
            .then(|| Inherited { shift, from_platform: self.is_inside_a_platform() })
    }

    pub fn is_inside_a_platform(&self) -> bool {
        let layers = self.node.get_collision_mask() & self.node.get_platform_floor_layers();
        let ancestors = std::iter::successors(self.node.get_parent(), |node| node.get_parent());
        ancestors.filter_map(|node| node.try_cast::<dim::PhysicsBody>().ok()).any(|body| {
            body.get_collision_layer() & layers != 0
                && dim::Server::singleton().body_get_mode(body.get_rid()) != dim::BodyMode::STATIC
        })
    }
}
