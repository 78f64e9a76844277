//! The properties and signals that both bodies have beside their settings.

/// Declares the struct `CoyoteBody`. A property row is `name: Type [options] => setter;`, and
/// forwards to the `Driver` methods `name` and `setter`.
macro_rules! declare_body {
    ({ $($header:tt)* } input { $($input:tt)* }) => { coyote_core::settings! { assemble_body {
        { $($header)* }
        first {
            /// Sets the coyote, buffer and wall windows together: Tight is 0.07 s, Standard 0.1 s
            /// and Casual 0.15 s. It is not saved; the windows are.
            #[export]
            forgiveness_preset: i64
                [hint = ENUM, hint_string = "Custom,Off,Tight,Standard,Casual", usage_flags = [EDITOR],]
                => set_forgiveness_preset;
            /// Changes that are laid over the settings, in order. One that is saved as a file is a tuning
            /// that many scenes can share. At most 24.
            #[export]
            modifiers: Array<Option<Gd<CoyoteModifier>>> [] => set_modifiers;
            /// The inspector's button that calls `scale_lengths()` to suit the height of the collision shape.
            fit_lengths: Callable
                [no_set, hint = TOOL_BUTTON, hint_string = "Fit Lengths to Shape,ToolScale", usage_flags = [EDITOR],];
        }
        forgiveness {
            /// Makes the coyote and buffer windows follow the situation and the player. Empty is off.
            #[export]
            adaptive_windows: Option<Gd<CoyoteAdaptiveWindows>> [] => set_adaptive_windows;
            /// A child, such as a camera rig or sprite, that glides where the body is moved up or down
            /// at once: over steps, onto ledges and in late catches.
            #[export]
            smoothed_node: Option<Gd<dim::Spatial>> [] => set_smoothed_node;
        }
        after {
            /// Reads the actions below. Turn it off to drive the body with `move_input` and `press_jump()`.
            #[export_group(name = "Input")]
            #[export]
            player_controlled: bool [] => set_player_controlled;
            /// Turn it off for a cutscene: the player's input is ignored, also by the nodes under the body,
            /// and waiting presses are forgotten. Scripts can still steer, with `move_input` and the rest.
            #[export]
            input_enabled: bool [] => set_input_enabled;
            /// The action that runs left. Empty turns it off.
            #[export]
            left_action: StringName [] => set_left_action;
            /// The action that runs right. Empty turns it off.
            #[export]
            right_action: StringName [] => set_right_action;
            /// The action that `up_input` reads. Empty turns it off.
            #[export]
            up_action: StringName [] => set_up_action;
            /// The action that lets go of a ledge and, with jump, drops through a one-way platform.
            /// Empty turns it off.
            #[export]
            down_action: StringName [] => set_down_action;
            /// The action that jumps. Empty turns it off. While `ui_accept` has no gamepad button,
            /// the bottom one counts as it.
            #[export]
            jump_action: StringName [] => set_jump_action;
            $($input)*
            /// Takes a tick on every physics frame. Turn it off to call `step()` yourself.
            #[export]
            auto_step: bool [] => set_auto_step;
            /// When the body is a puppet, which reads no input and only follows the states that it is
            /// given: one of the `PUPPET_` constants.
            #[export]
            puppet_mode: i64 [hint = ENUM, hint_string = PuppetMode::HINT,] => set_puppet_mode;
            /// The way the body last steered, or starts out: -1 or 1 in 2D, a unit vector in 3D.
            facing: dim::Facing [] => set_facing;

            /// Draws the trail, the stretches of coyote time, both windows, each saved or missed press and the
            /// timing report over the running game.
            #[export_group(name = "Debug")]
            #[export]
            debug_overlay: bool [] => set_debug_overlay;
            /// Prints each saved or missed jump, with how late or early it was.
            #[export]
            debug_log: bool [] => set_debug_log;

            /// `coyote_time` in physics ticks.
            #[export_group(name = "Figures")]
            #[export]
            coyote_ticks: i64 [no_set, usage_flags = [EDITOR, READ_ONLY],];
            /// `jump_buffer_time` in physics ticks.
            #[export]
            jump_buffer_ticks: i64 [no_set, usage_flags = [EDITOR, READ_ONLY],];
            /// The gravity on the way up that `jump_height` and `time_to_apex` give.
            #[export]
            jump_gravity: f64 [no_set, usage_flags = [EDITOR, READ_ONLY],];
            /// The upward speed at the start of a held jump.
            #[export]
            take_off_speed: f64 [no_set, usage_flags = [EDITOR, READ_ONLY],];
            /// How far the best-timed jump goes over level ground at top speed. The width of
            /// the collision shape adds to it.
            #[export]
            widest_gap: f64 [no_set, usage_flags = [EDITOR, READ_ONLY],];

            /// Where to run while `player_controlled` is off, from -1 to 1. In 3D, x is right and
            /// y is back. While it is on, this reads the player's input, as the body's own left and right.
            move_input: dim::MoveInput [] -> set_move_input;
            /// Holds "down" while `player_controlled` is off. While it is on, this reads the player's input.
            down_input: bool [] -> set_down_input;
            /// Holds "up" while `player_controlled` is off. While it is on, this reads the player's input.
            up_input: bool [] -> set_up_input;
            /// Wind or a current. It moves the body on top of `velocity` until it is set back to zero.
            external_velocity: dim::Vector [] => set_external_velocity;
            /// Up to 256 bytes of the game's own, which are saved and loaded with the body. Assign it whole.
            script_state: PackedByteArray [] => set_script_state;
            /// The jump button as a level, for netcode: turning it on is a press.
            jump_input: bool [] -> set_jump_input;
            /// `save_state()` and `load_state()` as a property, for netcode.
            saved_state: PackedByteArray [] => set_saved_state;
            /// Holds back event signals, the timing report and debug output, for resimulated ticks.
            /// An event that only those find is emitted after them. `jump_requested`, `before_move` and
            /// `after_move` still run.
            signals_muted: bool [] => set_signals_muted;
            /// Seconds that the current animation lasts, for `adaptive_windows`. A script sets it.
            animation_length: f64 [] => set_animation_length;
            /// What the body is doing: one of the `STATE_` constants.
            state: i64 [no_set,];
            /// Seconds of coyote time left; all of it on the floor.
            coyote_time_left: f64 [no_set,];
            /// Seconds for which the waiting jump press is still good, or 0.
            jump_buffer_time_left: f64 [no_set,];
            /// Seconds left to jump off the wall or ledge last held.
            wall_coyote_time_left: f64 [no_set,];
            /// Air jumps left before the next landing.
            air_jumps_left: i64 [no_set,];
            /// How many seconds late the last jump was pressed; negative if early.
            last_jump_offset: f64 [no_set,];
        }
        signals {
            /// The body jumped. `kind` is one of the `JUMP_` constants.
            #[signal]
            fn jumped(kind: i64);
            /// The body came down on a floor at `impact_speed`.
            #[signal]
            fn landed(impact_speed: f64);
            /// Something solid has squeezed the body against a floor, wall or ceiling. It is emitted
            /// once, until the body is free again.
            #[signal]
            fn crushed();
            /// `state` changed to another of the `STATE_` constants.
            #[signal]
            fn state_changed(state: i64);
            /// A press came close and gave no jump. `reason` is one of the `MISS_` constants, and
            /// `seconds` the window that would have caught it.
            #[signal]
            fn jump_missed(reason: i64, seconds: f64);
            /// A press is about to be spent on this kind of jump, or on a drop or mantle. Call
            /// `veto_jump()` to refuse it.
            #[signal]
            fn jump_requested(kind: i64);
            /// `velocity` is decided and the body is about to move. Change it here.
            #[signal]
            fn before_move(delta: f64);
            /// The tick is over: the body has moved and its events are out.
            #[signal]
            fn after_move(delta: f64);
            /// The last tick of a recording has played.
            #[signal]
            fn playback_finished();
        }
    } } };
}
