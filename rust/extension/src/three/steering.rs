//! What a stick means in 3D, and turning to face the motion.

use std::cell::Cell;

use coyote_core::setup::Setup;
use coyote_core::vector::Flatten;
use glam::{Vec2, Vec3};
use godot::prelude::*;

use super::body::engine::EngineBody;
use super::dim;

/// The numbers are public constants.
#[derive(Clone, Copy, PartialEq)]
pub enum RelativeTo {
    Body,
    Camera,
    Node,
}

impl RelativeTo {
    pub const ALL: [Self; 3] = [Self::Body, Self::Camera, Self::Node];
}

pub struct Steering {
    pub relative_to: Cell<RelativeTo>,
    pub node: Cell<Option<InstanceId>>,
    pub face_motion: Cell<bool>,
    pub face_speed: Cell<f64>,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            relative_to: RelativeTo::Body.into(),
            node: None.into(),
            face_motion: false.into(),
            face_speed: 900.0.into(),
        }
    }
}

impl Steering {
    pub fn node(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.node.get()?).ok()
    }

    /// `None` means the world's axes.
    fn basis(&self, body: &dim::Body) -> Option<Basis> {
        match self.relative_to.get() {
            RelativeTo::Camera => Some(body.get_viewport()?.get_camera_3d()?.get_global_basis()),
            RelativeTo::Node => self.node().filter(|node| node.is_inside_tree()).map(|node| node.get_global_basis()),
            // Steering by its own heading, a turning body would run in circles.
            RelativeTo::Body => (!self.face_motion.get()).then(|| body.get_global_basis()),
        }
    }

    pub fn direction(&self, body: &EngineBody, stick: Vec2) -> Vec3 {
        let Setup { up, free_axes, .. } = body.setup();
        let basis = self.basis(&body.node).unwrap_or(Basis::IDENTITY);
        // A camera's right stays level when it looks straight down; its forward does not.
        let level_right = dim::to_core(basis.col_a()).flatten(up);
        let right = if level_right.length() > 0.01 { level_right } else { up.cross(dim::to_core(basis.col_c())) };
        let right = right.normalize_or_zero();
        // Locking comes first, so that along the one free line a diagonal is as fast as straight.
        ((right * stick.x + right.cross(up) * stick.y) * free_axes).clamp_length_max(1.0)
    }

    pub fn turn(&self, body: &EngineBody, facing: Vec3, delta: f64) {
        if !self.face_motion.get() || facing == Vec3::ZERO {
            return;
        }
        let (mut body, up) = (body.node.clone(), body.setup().up);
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
            "movement_node" => self.relative_to.get() != RelativeTo::Node,
            "face_speed" => !self.face_motion.get(),
            _ => false,
        }
    }

    pub fn warning(&self) -> Option<String> {
        (self.relative_to.get() == RelativeTo::Node && self.node().is_none())
            .then(|| "move_relative_to is Node, but movement_node is empty, so the world's axes are used.".into())
    }
}
