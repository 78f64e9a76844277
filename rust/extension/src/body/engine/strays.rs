//! Bodies that have been moved by hand since the physics server last placed them.
//!
//! The server moves a kinematic body once a frame, so in a resimulation others would meet it where
//! it was. It places a static one at once. A body is static only for that moment, and only when
//! another one could run into it, so areas and rigid bodies see what they always do.

use std::cell::RefCell;

use godot::prelude::*;
use indexmap::IndexMap;

use super::dim;

#[derive(Default)]
struct Strays {
    /// With their collision layers.
    bodies: IndexMap<InstanceId, u32>,
    /// All of those together, so that bodies which ignore each other pay nothing.
    layers: u32,
}

thread_local! {
    static STRAYS: RefCell<Strays> = RefCell::default();
}

pub fn note(body: &Gd<dim::Body>) {
    let (id, layers) = (body.instance_id_unchecked(), body.get_collision_layer());
    STRAYS.with_borrow_mut(|strays| {
        if strays.bodies.last() != Some((&id, &layers)) {
            strays.bodies.insert(id, layers);
            strays.layers |= layers;
        }
    });
}

pub fn forget(body: &Gd<dim::Body>) {
    STRAYS.with_borrow_mut(|strays| strays.bodies.swap_remove(&body.instance_id_unchecked()));
}

/// Puts those that `body` could run into where their nodes are.
pub fn gather(body: &Gd<dim::Body>) {
    let (mask, own) = (body.get_collision_mask(), body.instance_id_unchecked());
    STRAYS.with_borrow_mut(|Strays { bodies, layers }| {
        if *layers & mask == 0 {
            return;
        }
        bodies.retain(|id, layers| {
            let stays = *id == own || *layers & mask == 0;
            if !stays && let Ok(other) = Gd::try_from_instance_id(*id) {
                place(&other);
            }
            stays
        });
        *layers = bodies.values().fold(0, |all, layers| all | layers);
    });
}

fn place(body: &Gd<dim::Body>) {
    let (mut server, rid) = (dim::Server::singleton(), body.get_rid());
    if !body.is_inside_tree() || server.body_get_mode(rid) != dim::BodyMode::KINEMATIC {
        return;
    }
    let transform = body.get_global_transform();
    let is_there = server.body_get_state(rid, dim::BodyFact::TRANSFORM) == transform.to_variant();
    if is_there || !dim::to_pose(transform).matrix3.determinant().is_normal() {
        return;
    }
    // The second time is where it is to go in the server's next step.
    for mode in [dim::BodyMode::STATIC, dim::BodyMode::KINEMATIC] {
        server.body_set_mode(rid, mode);
        server.body_set_state(rid, dim::BodyFact::TRANSFORM, &transform.to_variant());
    }
}
