//! The ready moves: a node each, which holds its settings and emits its signals. The body does the rest.

#[macro_use]
mod declare;
mod node;

use std::rc::Rc;

use coyote_core::move_settings;
use coyote_core::moves::{Kind, MoveEvent};
use coyote_core::tuning::{Dimension, Limits, Setting};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::link::Link;

move_settings! { dash, declare_move {
    /// Lets the body that it is a child of dash.
    ///
    /// Pick an `action`. A press is buffered, and a jump out of a dash on the floor keeps its speed.
    CoyoteDash is Dash
    members {
        /// The Input Map action that dashes. Empty takes presses from scripts only.
        #[export]
        action: StringName [] => set_action;
        /// The button as a level, for netcode: turning it on is a press.
        button_input: bool [] => set_button_input;
        /// Dashes left before the next refill.
        charges_left: i64 [no_set,];
    }
    special {
        /// A floor, a ladder or water has given charges back.
        refilled
    }
} }

#[godot_api(secondary)]
impl CoyoteDash {
    /// Presses the button from a script. It is seen on the next tick.
    #[func]
    fn press(&self) {
        self.link.press();
        self.link.release();
    }

    /// Gives all charges back.
    #[func]
    fn refill(&self) {
        self.link.refill();
    }
}

move_settings! { climb, declare_move {
    /// Lets the body that it is a child of climb ladders, vines and, if you like, any wall.
    ///
    /// Put an area in the group `ladder`, or give tiles a bool of that name as custom data. Up and down
    /// climb; in 3D, so does walking into it.
    CoyoteClimb is Climb
    members {
        /// The name of the areas' group or metadata, or of the tiles' custom data, that marks a ladder.
        #[export]
        tag: StringName [] => set_tag;
        /// The Input Map action that holds on to a wall. Without it, hold up and towards the wall.
        #[export]
        action: StringName [] => set_action;
        /// Holds the button from a script.
        button_input: bool [] => set_button_input;
        /// Seconds of `stamina` that are left.
        stamina_left: f64 [no_set,];
    }
    special {
        /// The body has run out of stamina, and lets go of the wall.
        exhausted
    }
} }

#[godot_api(secondary)]
impl CoyoteClimb {
    /// Gives all stamina back.
    #[func]
    fn refill(&self) {
        self.link.refill();
    }
}

move_settings! { swim, declare_move {
    /// Lets the body that it is a child of swim.
    ///
    /// Put an area in the group `water`, or give tiles a bool of that name as custom data. Up or a held
    /// jump rises, down dives, and a jump at the surface leaps out.
    CoyoteSwim is Swim
    members {
        /// The name of the areas' group or metadata, or of the tiles' custom data, that marks water.
        #[export]
        tag: StringName [] => set_tag;
    }
} }

move_settings! { crouch, declare_move {
    /// Lets the body that it is a child of crouch and, if you like, slide.
    ///
    /// It shrinks a copy of the body's tallest rectangle, box, capsule or cylinder. The move lasts for as
    /// long as the shape is low.
    CoyoteCrouch is Crouch
    members {
        /// The Input Map action that crouches. Empty means the body's "down".
        #[export]
        action: StringName [] => set_action;
        /// Holds the button from a script.
        button_input: bool [] => set_button_input;
    }
    special {
        /// The body has begun to slide.
        slide_started
    }
} }
