//! What the properties that are not settings read and write.

use coyote_core::moves::Kind;
use coyote_core::stored::MOST_SCRIPT_BYTES;
use coyote_core::tuning::Limits;
use glam::Vec2;
use godot::prelude::*;

use super::controls::Role;
use super::dim;
use super::fields::Driver;
use super::stack::{List, check_count};
use crate::adaptive::CoyoteAdaptiveWindows;
use crate::refusal::{accepts, accepts_vector, complain};

impl Driver {
    action_property!(left_action, set_left_action, Role::Left);
    action_property!(right_action, set_right_action, Role::Right);
    action_property!(down_action, set_down_action, Role::Down);
    action_property!(up_action, set_up_action, Role::Up);
    action_property!(jump_action, set_jump_action, Role::Jump);

    pub fn player_controlled(&self) -> bool {
        self.controls.borrow().by_player
    }

    pub fn set_player_controlled(&self, value: bool) {
        let was_fed = self.controls.borrow_mut().fed.take().is_some();
        if value != self.player_controlled() || was_fed {
            self.controls.borrow_mut().hand_over(value);
            if value {
                self.let_go_of_buttons();
            }
            self.start_listening();
            self.refresh_inspector(true);
        }
    }

    fn let_go_of_buttons(&self) {
        self.links.borrow().iter().for_each(|link| link.level.set(false));
        self.remember(|state| {
            state.script.reset();
            Kind::ALL.into_iter().for_each(|kind| state.button(kind).reset());
        });
    }

    pub fn move_input(&self) -> dim::MoveInput {
        if let Some(input) = self.played.get() {
            let part = |axis| self.steering.direction(&self.body, axis, None).dot(input.direction);
            return dim::from_stick(Vec2::new(part(Vec2::X), part(Vec2::Y)));
        }
        let controls = self.controls.borrow();
        dim::from_stick(controls.held().stick * controls.bearing.signs())
    }

    pub fn set_move_input(&self, value: dim::MoveInput) {
        let stick = dim::to_stick(value);
        // A normalised vector can come out a hair over 1.
        if stick
            .to_array()
            .into_iter()
            .all(|axis| (axis.abs() - 1.0).abs() < 1e-4 || accepts("move_input", axis.into(), Limits::AXIS))
        {
            self.controls.borrow_mut().script.stick = stick;
        }
    }

    pub fn down_input(&self) -> bool {
        self.played.get().map_or_else(|| self.controls.borrow().held().down, |input| input.down)
    }

    pub fn set_down_input(&self, value: bool) {
        self.controls.borrow_mut().script.down = value;
    }

    pub fn up_input(&self) -> bool {
        self.played.get().map_or_else(|| self.controls.borrow().held().up, |input| input.up)
    }

    pub fn set_up_input(&self, value: bool) {
        self.controls.borrow_mut().script.up = value;
    }

    pub fn input_enabled(&self) -> bool {
        self.controls.borrow().gate.is_open()
    }

    pub fn set_input_enabled(&self, value: bool) {
        if self.switch_input(value) {
            self.controls.borrow_mut().forget_script();
            self.let_go_of_buttons();
            self.remember(|state| {
                state.forget_presses();
                state.calls.interrupt |= !value && self.body.in_tree.get();
            });
        }
    }

    pub fn external_velocity(&self) -> dim::Vector {
        dim::from_core(self.state.get().motion.wind)
    }

    pub fn set_external_velocity(&self, value: dim::Vector) {
        if accepts_vector("external_velocity", dim::to_core(value)) {
            self.remember(|state| state.motion.wind = dim::to_core(value));
        }
    }

    pub fn script_state(&self) -> PackedByteArray {
        self.script_state.borrow().as_slice().into()
    }

    pub fn set_script_state(&self, value: PackedByteArray) {
        if value.len() > MOST_SCRIPT_BYTES {
            return complain(&format!("script_state holds at most {MOST_SCRIPT_BYTES} bytes, not {}.", value.len()));
        }
        value.as_slice().clone_into(&mut self.script_state.borrow_mut());
    }

    pub fn modifiers(&self) -> List {
        self.stack.borrow().list.clone()
    }

    pub fn set_modifiers(&self, value: List) {
        if check_count(value.len()).inspect_err(|cause| complain(cause)).is_ok() {
            self.stack.borrow_mut().assign(&value);
            self.retune(|_| {});
        }
    }

    pub fn jump_input(&self) -> bool {
        self.controls.borrow().jump_level
    }

    pub fn set_jump_input(&self, value: bool) {
        self.controls.borrow_mut().jump_level = value;
    }

    pub fn auto_step(&self) -> bool {
        self.auto_step.get()
    }

    pub fn set_auto_step(&self, value: bool) {
        if self.auto_step.replace(value) != value {
            self.refresh_inspector(true);
        }
    }

    pub fn set_adaptive_windows(&self, value: Option<Gd<CoyoteAdaptiveWindows>>) {
        self.save_profile();
        self.adaptive.replace(value);
        self.refresh_inspector(false);
    }

    pub fn smoothed_node(&self) -> Option<Gd<dim::Spatial>> {
        self.glide.node()
    }

    pub fn set_smoothed_node(&self, value: Option<Gd<dim::Spatial>>) {
        if value
            .as_ref()
            .is_some_and(|node| *node == self.body.node.clone().upcast() || node.is_ancestor_of(&self.body.node))
        {
            return complain("smoothed_node must not be the body or hold it: pick a child, such as a camera rig.");
        }
        self.glide.set_node(value);
    }

    pub fn animation_length(&self) -> f64 {
        self.animation_length.get()
    }

    pub fn set_animation_length(&self, value: f64) {
        if accepts("animation_length", value, Limits::DURATION) {
            self.animation_length.set(value);
        }
    }

    pub fn debug_overlay(&self) -> bool {
        self.observer.draws.get()
    }

    pub fn debug_log(&self) -> bool {
        self.observer.logs.get()
    }

    pub fn set_debug_log(&self, value: bool) {
        self.observer.logs.set(value);
    }

    pub fn signals_muted(&self) -> bool {
        self.observer.muted.get()
    }

    pub fn set_signals_muted(&self, value: bool) {
        self.observer.muted.set(value);
    }

    pub fn state(&self) -> i64 {
        self.state.get().stance as i64
    }

    pub fn facing(&self) -> dim::Facing {
        let turned = self.steering.turn_by_script(&self.body);
        dim::to_facing(turned.unwrap_or(self.state.get().facing()), &self.body.node)
    }

    pub fn set_facing(&self, value: dim::Facing) {
        let direction = dim::from_facing(value, dim::to_core(self.body.node.get_up_direction()));
        if accepts_vector("facing", direction) {
            self.steering.notice_turn(&self.body);
            self.remember(|state| state.face(direction));
        }
    }

    pub fn coyote_time_left(&self) -> f64 {
        self.state.get().coyote_time_left(&self.tuning())
    }

    pub fn jump_buffer_time_left(&self) -> f64 {
        self.state.get().buffer_time_left(&self.tuning())
    }

    pub fn wall_coyote_time_left(&self) -> f64 {
        self.state.get().wall_coyote_time_left(&self.tuning())
    }

    pub fn air_jumps_left(&self) -> i64 {
        self.state.get().air_jumps_left(&self.tuning())
    }

    pub fn last_jump_offset(&self) -> f64 {
        self.observer.last_jump_offset.get()
    }
}
