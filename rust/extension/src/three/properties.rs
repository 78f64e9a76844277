//! The properties and constants that only the 3D body has.

use coyote_core::tuning::Limits;
use godot::prelude::*;

use super::CoyoteBody;
use super::body::driver::Driver;
use super::body::driver::controls::Role;
use super::steering::RelativeTo;
use crate::refusal::accepts;

#[godot_api(secondary)]
impl CoyoteBody {
    /// Input is relative to the way the body looks.
    #[constant]
    const RELATIVE_TO_BODY: i64 = RelativeTo::Body as i64;
    /// Input is relative to the viewport's current camera.
    #[constant]
    const RELATIVE_TO_CAMERA: i64 = RelativeTo::Camera as i64;
    /// Input is relative to `movement_node`.
    #[constant]
    const RELATIVE_TO_NODE: i64 = RelativeTo::Node as i64;
    /// Input is along the world's axes: forward is -Z.
    #[constant]
    const RELATIVE_TO_WORLD: i64 = RelativeTo::World as i64;
}

impl Driver {
    action_property!(forward_action, set_forward_action, Role::Forward);
    action_property!(back_action, set_back_action, Role::Back);

    pub fn move_relative_to(&self) -> i64 {
        self.steering.relative_to.get() as i64
    }

    pub fn set_move_relative_to(&self, value: i64) {
        if accepts("move_relative_to", value as f64, Limits::choice(RelativeTo::ALL.len())) {
            self.steering.relative_to.set(RelativeTo::ALL[value as usize]);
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
