//! What a stick means in 3D, and turning to face the motion.

use std::cell::Cell;

use coyote_core::bearing::{Bearing, View, sign_of};
use coyote_core::body::Tick;
use coyote_core::setup::Setup;
use coyote_core::vector::Flatten;
use glam::{Quat, Vec2, Vec3};
use godot::builtin::math::FloatExt;
use godot::prelude::*;

use super::body::engine::EngineBody;
use super::dim;

/// The numbers are public constants.
#[derive(Clone, Copy, PartialEq)]
pub enum RelativeTo {
    Body,
    Camera,
    Node,
    World,
}

impl RelativeTo {
    pub const ALL: [Self; 4] = [Self::Body, Self::Camera, Self::Node, Self::World];
}

pub struct Steering {
    pub relative_to: Cell<RelativeTo>,
    pub node: Cell<Option<InstanceId>>,
    pub face_motion: Cell<bool>,
    pub face_speed: Cell<f64>,
    /// The way that `face_motion` last left the body looking. A difference is a script's turn.
    look: Cell<Option<Vec3>>,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            relative_to: RelativeTo::Body.into(),
            node: None.into(),
            face_motion: false.into(),
            face_speed: 900.0.into(),
            look: None.into(),
        }
    }
}

fn camera_basis(body: &dim::Body) -> Option<Basis> {
    Some(body.get_viewport()?.get_camera_3d()?.get_global_basis())
}

fn look_of(body: &EngineBody) -> Vec3 {
    -dim::to_core(body.transform().basis.col_c()).normalize_or_zero()
}

impl Steering {
    pub fn node(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.node.get()?).ok()
    }

    /// `None` means the world's axes.
    fn basis(&self, body: &dim::Body) -> Option<Basis> {
        match self.relative_to.get() {
            RelativeTo::World => None,
            RelativeTo::Camera => camera_basis(body),
            RelativeTo::Node => self.node().filter(|node| node.is_inside_tree()).map(|node| node.get_global_basis()),
            // Steering by its own heading, a turning body would run in circles.
            RelativeTo::Body => (!self.face_motion.get()).then(|| body.get_global_basis()),
        }
    }

    /// The player's stick has a `bearing`.
    pub fn direction(&self, body: &EngineBody, stick: Vec2, bearing: Option<&mut Bearing>) -> Vec3 {
        let Setup { up, free_axes, .. } = body.setup();
        let basis = self.basis(&body.node).unwrap_or(Basis::IDENTITY);
        // A camera's right stays level when it looks straight down; its forward does not.
        let level_right = dim::to_core(basis.col_a()).flatten(up);
        let right = if level_right.length() > 0.01 { level_right } else { up.cross(dim::to_core(basis.col_c())) };
        let right = right.normalize_or_zero();
        let stick = bearing.map_or(stick, |bearing| {
            let screen = camera_basis(&body.node).unwrap_or(basis);
            let top = |basis: Basis| dim::to_core(basis.col_b()).normalize_or_zero();
            let axes = [right, right.cross(up)].map(|axis| dim::to_core(screen.transposed() * dim::from_core(axis)));
            // Upside down on the screen, right is mirrored. Upside down to its floor, forward is.
            let signs = Vec2::new(sign_of(top(basis).dot(top(screen))), sign_of(top(basis).dot(up)));
            bearing.follow(stick, up, View { axes, signs })
        });
        // Locking comes first, so that along the one free line a diagonal is as fast as straight.
        ((right * stick.x + right.cross(up) * stick.y) * free_axes).clamp_length_max(1.0)
    }

    /// The way that a script has turned the body to look, if it has since `face_motion` last did.
    pub fn turn_by_script(&self, body: &EngineBody) -> Option<Vec3> {
        let last = self.look.get().filter(|_| self.face_motion.get())?;
        let look = look_of(body);
        look.flatten(body.setup().up).try_normalize().filter(|_| look.distance(last) > 1e-4)
    }

    /// The same, and that turn is no news from now on.
    pub fn notice_turn(&self, body: &EngineBody) -> Option<Vec3> {
        let turned = self.turn_by_script(body);
        self.look.set(self.face_motion.get().then(|| look_of(body)));
        turned
    }

    /// Turns the body with its platform, and towards `facing`.
    pub fn turn(&self, body: &EngineBody, facing: Vec3, tick: &Tick) {
        let faces = self.face_motion.get() && facing != Vec3::ZERO;
        if !faces && tick.events.turn == 0.0 {
            return;
        }
        let (basis, up) = (body.transform().basis, body.setup().up);
        // A child of its platform has been turned already.
        let carried = if tick.events.turn != 0.0 && body.is_inside_a_platform() { 0.0 } else { tick.events.turn };
        let forward = Quat::from_axis_angle(up, carried) * -dim::to_core(basis.col_c()).flatten(up);
        let angle = if faces { forward.cross(facing).dot(up).atan2(forward.dot(facing)) } else { 0.0 };
        let speed = self.face_speed.get();
        let most = if speed > 0.0 { (speed * tick.delta).to_radians() as f32 } else { f32::MAX };
        // The bindings refuse to straighten a basis that is nearly flat.
        if (angle.abs() > 1e-4 || carried != 0.0) && !basis.determinant().is_zero_approx() {
            let turned = basis.orthonormalized().rotated(dim::from_core(up), carried + angle.clamp(-most, most));
            body.node
                .clone()
                .set_global_basis(turned * Basis::from_scale(basis.get_scale().snapped(Vector3::splat(1e-4))));
            self.look.set(Some(look_of(body)));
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
