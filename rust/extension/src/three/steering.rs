//! What a stick means in 3D, and turning to face the motion.

use coyote_core::world::Flatten;
use std::cell::Cell;

use coyote_core::tuning::Limits;
use glam::{Vec2, Vec3};
use godot::prelude::*;

use super::body::controls::Role;
use super::body::driver::Driver;
use super::{CoyoteBody, dim};
use crate::refusal::accepts;

pub struct Steering {
    relative_to: Cell<i64>,
    node: Cell<Option<InstanceId>>,
    face_motion: Cell<bool>,
    face_speed: Cell<f64>,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            relative_to: CoyoteBody::RELATIVE_TO_BODY.into(),
            node: None.into(),
            face_motion: false.into(),
            face_speed: 900.0.into(),
        }
    }
}

#[godot_api(secondary)]
impl CoyoteBody {
    /// Input is relative to the way the body looks.
    #[constant]
    const RELATIVE_TO_BODY: i64 = 0;
    /// Input is relative to the viewport's current camera.
    #[constant]
    const RELATIVE_TO_CAMERA: i64 = 1;
    /// Input is relative to `movement_node`.
    #[constant]
    const RELATIVE_TO_NODE: i64 = 2;
}

impl Steering {
    fn node(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.node.get()?).ok()
    }

    /// `None` means the world's axes.
    fn basis(&self, body: &dim::Body) -> Option<Basis> {
        match self.relative_to.get() {
            CoyoteBody::RELATIVE_TO_CAMERA => Some(body.get_viewport()?.get_camera_3d()?.get_global_basis()),
            CoyoteBody::RELATIVE_TO_NODE => {
                self.node().filter(|node| node.is_inside_tree()).map(|node| node.get_global_basis())
            }
            // Steering by its own heading, a turning body would run in circles.
            _ => (!self.face_motion.get()).then(|| body.get_global_basis()),
        }
    }

    pub fn direction(&self, body: &dim::Body, up: Vec3, stick: Vec2) -> Vec3 {
        let basis = self.basis(body).unwrap_or(Basis::IDENTITY);
        // A camera's right stays level when it looks straight down; its forward does not.
        let level_right = dim::to_core(basis.col_a()).flatten(up);
        let right = if level_right.length() > 0.01 { level_right } else { up.cross(dim::to_core(basis.col_c())) };
        let right = right.normalize_or_zero();
        // Locking comes first, so that along the one free line a diagonal is as fast as straight.
        ((right * stick.x + right.cross(up) * stick.y) * dim::free_axes(body)).clamp_length_max(1.0)
    }

    pub fn turn(&self, body: &mut Gd<dim::Body>, up: Vec3, facing: Vec3, delta: f64) {
        if !self.face_motion.get() || facing == Vec3::ZERO {
            return;
        }
        let basis = body.get_global_basis();
        let forward = -dim::to_core(basis.col_c()).flatten(up);
        let angle = forward.cross(facing).dot(up).atan2(forward.dot(facing));
        let most =
            if self.face_speed.get() > 0.0 { (self.face_speed.get() * delta).to_radians() as f32 } else { f32::MAX };
        if angle.abs() > 1e-4 {
            let turned = basis.orthonormalized().rotated(dim::from_core(up), angle.clamp(-most, most));
            body.set_global_basis(turned * Basis::from_scale(basis.get_scale().snapped(Vector3::splat(1e-4))));
        }
    }

    pub fn hides(&self, property: &str) -> bool {
        match property {
            "movement_node" => self.relative_to.get() != CoyoteBody::RELATIVE_TO_NODE,
            "face_speed" => !self.face_motion.get(),
            _ => false,
        }
    }

    pub fn warning(&self) -> Option<String> {
        (self.relative_to.get() == CoyoteBody::RELATIVE_TO_NODE && self.node().is_none())
            .then(|| "move_relative_to is Node, but movement_node is empty, so the world's axes are used.".into())
    }
}

impl Driver {
    action_property!(forward_action, set_forward_action, Role::Forward);
    action_property!(back_action, set_back_action, Role::Back);

    pub fn move_relative_to(&self) -> i64 {
        self.steering.relative_to.get()
    }

    pub fn set_move_relative_to(&self, value: i64) {
        if accepts("move_relative_to", value as f64, Limits::choice(3)) {
            self.steering.relative_to.set(value);
            self.refresh_inspector(true);
        }
    }

    pub fn movement_node(&self) -> Option<Gd<Node3D>> {
        self.steering.node()
    }

    pub fn set_movement_node(&self, value: Option<Gd<Node3D>>) {
        self.steering.node.set(value.map(|node| node.instance_id()));
        self.refresh_inspector(false);
    }

    pub fn face_motion(&self) -> bool {
        self.steering.face_motion.get()
    }

    pub fn set_face_motion(&self, value: bool) {
        self.steering.face_motion.set(value);
        self.refresh_inspector(true);
    }

    pub fn face_speed(&self) -> f64 {
        self.steering.face_speed.get()
    }

    pub fn set_face_speed(&self, value: f64) {
        if accepts("face_speed", value, Limits::TURN) {
            self.steering.face_speed.set(value);
        }
    }
}
