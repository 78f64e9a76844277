//! The other bodies: what they are, and shoving them.

use coyote_core::world::{Collider, Nature};
use glam::Vec3;
use godot::prelude::*;

use super::{dim, query};

pub fn is_loose(mode: dim::BodyMode) -> bool {
    matches!(mode, dim::BodyMode::RIGID | dim::BodyMode::RIGID_LINEAR)
}

pub fn nature(body: &Gd<dim::Body>, collider: Collider) -> Nature {
    let (server, rid) = (dim::Server::singleton(), Rid::new(collider.body));
    let Some(state) = query::body_state(collider) else { return Nature::Level };
    let velocity = dim::to_core(state.get_linear_velocity());
    let own_velocity = || {
        dim::Server::singleton()
            .body_get_direct_state(body.get_rid())
            .map_or(Vec3::ZERO, |own| dim::to_core(own.get_linear_velocity()))
    };
    match server.body_get_mode(rid) {
        mode if is_loose(mode) => Nature::Loose,
        dim::BodyMode::STATIC => {
            let is_one_piece = server.body_get_shape_count(rid) == 1
                && dim::is_convex(server.shape_get_type(server.body_get_shape(rid, 0)))
                && query::owner::<dim::CollisionObject>(collider).is_some();
            if is_one_piece { Nature::Block { velocity: Vec3::ZERO } } else { Nature::Level }
        }
        _ => query::owner::<dim::Body>(collider).map_or(Nature::Block { velocity }, |other| Nature::Character {
            origin: dim::to_core(state.get_transform().origin),
            yields: goes_before(&other, body),
            fastest: std::cmp::max_by(velocity, own_velocity(), |a, b| a.length().total_cmp(&b.length())),
        }),
    }
}

/// Whether `first` takes its tick before `second`.
fn goes_before(first: &Gd<dim::Body>, second: &Gd<dim::Body>) -> bool {
    let order = first.get_physics_process_priority().cmp(&second.get_physics_process_priority());
    order.is_lt() || (order.is_eq() && first.is_inside_tree() && second.is_greater_than(first))
}

/// How far a character will be from `origin`, where the engine has it, when this frame ends.
pub fn lead(body: &Gd<dim::Body>, collider: Collider, origin: Vec3, last_step: Vec3) -> Vec3 {
    query::owner::<dim::Body>(collider).map_or(Vec3::ZERO, |other| {
        if goes_before(&other, body) { dim::to_core(other.get_global_position()) - origin } else { last_step }
    })
}

pub fn push(collider: Collider, direction: Vec3, speed: f32, impulse: f32) -> f32 {
    let Some(mut state) = query::body_state(collider) else { return 0.0 };
    let (had, inverse_mass) = (dim::to_core(state.get_linear_velocity()).dot(direction), state.get_inverse_mass());
    let gain = (speed - had).min(impulse * inverse_mass);
    if gain <= 0.0 {
        return had;
    }
    state.set_sleep_state(false);
    let velocity = state.get_linear_velocity() + dim::from_core(direction * gain);
    state.set_linear_velocity(velocity);
    had + gain
}
