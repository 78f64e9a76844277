//! `CoyoteBody3D`: the shared body on 3D engine types.

#[path = "../body/mod.rs"]
pub mod body;
pub mod dim;
mod properties;
mod steering;

use godot::classes::{CharacterBody3D, ICharacterBody3D};

use self::body::prelude::*;

declare_body! {
    {
        /// A first- or third-person character with fair controls: coyote time, jump buffering and more.
        ///
        /// Give it a collision shape and press Play. It runs, jumps and moves itself, so a script
        /// on it needs no `move_and_slide()`.
        CoyoteBody3D extends CharacterBody3D, ICharacterBody3D
    }
    input {
        /// The action that runs forward. Empty turns it off.
        #[export]
        forward_action: StringName [] => set_forward_action;
        /// The action that runs back. Empty turns it off.
        #[export]
        back_action: StringName [] => set_back_action;
        /// Whose "forward" the input means: the body's, the current camera's, `movement_node`'s or
        /// the world's.
        /// A body with `face_motion` on uses the world's in place of its own.
        #[export]
        move_relative_to: i64 [hint = ENUM, hint_string = "Body,Camera,Node,World",] => set_move_relative_to;
        /// The node whose "forward" the input means, when `move_relative_to` is Node.
        #[export]
        movement_node: Option<Gd<Node3D>> [] => set_movement_node;
        /// Turns the body to look the way it steers.
        #[export]
        face_motion: bool [] => set_face_motion;
        /// Degrees a second at which `face_motion` turns. 0 is instant.
        #[export]
        face_speed: f64 [hint = RANGE, hint_string = &Limits::TURN.hint(dim::DIMENSION),] => set_face_speed;
    }
}

trait LayersHint {
    const LAYERS: PropertyHint = PropertyHint::LAYERS_3D_PHYSICS;
}

impl LayersHint for PropertyHint {}
