//! Putting a body somewhere else in space or time: teleports and saved states.

use coyote_core::body::{Body, Pace, State};
use coyote_core::stored::{Extras, Snapshot};
use glam::{Affine3A, Mat3, Vec3};
use godot::global::Error;
use godot::prelude::*;

use super::dim;
use super::fields::{Driver, WaitingPlace};
use crate::input::Moment;
use crate::refusal::{Refusal, complain_of_vector, outcome};

impl Driver {
    pub fn teleport(&self, position: dim::Vector) {
        let mut state = self.caught_up().state;
        state.teleport(dim::to_core(position));
        self.put(state.motion.position, None);
        self.settle(state);
        self.glide.stop();
        if self.body.in_tree.get() {
            self.listen(Moment::now(true));
            self.body.node.clone().reset_physics_interpolation();
        }
        self.controls.borrow_mut().forget_press();
    }

    /// The body with all that scripts have written to it since its last tick.
    pub(super) fn caught_up(&self) -> Body {
        let mut body = self.check_out();
        let is_ticking = self.auto_step.get() && self.body.node.is_physics_processing();
        let written = self.written(&body.state, is_ticking);
        let refused = body.catch_up(&mut self.world(Pace::OutOfStep, 0.0), written, false);
        self.steering.notice_turn(&self.body).inspect(|look| body.state.face(*look));
        self.check_in(&body.state);
        refused.inspect(|property| complain_of_vector(property));
        body
    }

    fn basis(&self) -> Mat3 {
        dim::to_pose(self.body.transform()).matrix3.into()
    }

    /// Gives the node a global place, now or when it enters the tree.
    fn put(&self, position: Vec3, basis: Option<Mat3>) {
        // A node keeps a rotation that its basis cannot, as at scale 0.
        match basis.filter(|basis| *basis != self.basis()) {
            Some(basis) => self.body.set_transform(dim::from_pose(Affine3A::from_mat3_translation(basis, position))),
            None => self.body.set_position(position),
        }
        if !self.body.in_tree.get() {
            self.waiting_place
                .set(WaitingPlace { position: Some(position), basis: basis.or(self.waiting_place.get().basis) });
        }
    }

    /// A part that a script has written since is that script's.
    pub(super) fn take_waiting_place(&self) {
        let WaitingPlace { position: Some(position), basis } = self.waiting_place.take() else { return };
        let local = dim::to_pose(self.body.node.get_transform());
        let basis = basis.filter(|basis| *basis == local.matrix3.into());
        if position == local.translation.into() {
            let written = self.body.velocity();
            self.put(position, basis);
            self.settle(self.state.get());
            self.body.set_velocity(written);
            self.body.node.clone().reset_physics_interpolation();
        } else {
            self.put(self.body.position(), basis);
        }
    }

    /// Makes `state` the body's, once the node has been put in its place.
    fn settle(&self, mut state: State) {
        state.motion.position = self.body.position();
        self.body.read_setup();
        self.body.last_real_velocity.set(self.body.node.get_real_velocity());
        self.steering.notice_turn(&self.body);
        let can_move = self.body.obstacle().is_none() && self.body.has_size() && self.engine_delta() > 0.0;
        if can_move {
            self.fit_shape(&state, false);
            state.restore_contacts(&mut self.world(Pace::OutOfStep, self.engine_delta()));
        } else {
            state.note_lost_contacts();
        }
        self.check_in(&state);
        self.last_tick.take();
    }

    pub fn saved_state(&self) -> PackedByteArray {
        let mut state = self.caught_up().state;
        let name = |support| self.supports.borrow_mut().key_of(support, self.body.obstacle().is_none());
        let support_key = state.support().and_then(|support| support.and_then(name));
        Snapshot { state, basis: self.basis(), support_key, extras: Some(self.extras()) }.to_bytes(dim::STATE).into()
    }

    fn extras(&self) -> Extras {
        let settings = self.settings.get();
        let mut extras = Extras {
            gravity_scale: settings.gravity_scale,
            jump_scale: settings.jump_scale,
            input_enabled: self.controls.borrow().gate.is_open(),
            script_state: self.script_state.borrow().clone(),
            ..Extras::default()
        };
        self.stack.borrow_mut().save(&mut extras);
        extras
    }

    fn restore_extras(&self, extras: Extras) {
        self.stack.borrow_mut().load(&extras);
        self.switch_input(extras.input_enabled);
        self.retune(|own| (own.gravity_scale, own.jump_scale) = (extras.gravity_scale, extras.jump_scale));
        self.script_state.replace(extras.script_state);
    }

    /// Returns whether that is a change.
    pub fn switch_input(&self, is_enabled: bool) -> bool {
        let is_change = self.controls.borrow().gate.set_open(is_enabled);
        if is_change {
            self.controls.borrow_mut().forget_player();
            self.start_listening();
        }
        is_change
    }

    pub fn set_saved_state(&self, bytes: PackedByteArray) {
        self.load_state(&bytes);
    }

    pub fn load_state(&self, bytes: &PackedByteArray) -> Error {
        outcome("load the state", self.restore(bytes.as_slice(), false))
    }

    /// A recording that `is_replay`ed leaves it to the game whether the player has control afterwards.
    pub fn restore(&self, bytes: &[u8], is_replay: bool) -> Result<(), Refusal> {
        let Snapshot { mut state, basis, support_key, extras } = Snapshot::from_bytes(dim::STATE, bytes)?;
        if let Some(extras) = extras {
            let input_enabled = if is_replay { self.controls.borrow().gate.is_open() } else { extras.input_enabled };
            self.restore_extras(Extras { input_enabled, ..extras });
        }
        if let Some(support) = state.support() {
            *support = support_key.and_then(|key| self.supports.borrow().find(key, self.body.obstacle().is_none()));
        }
        self.put(state.motion.position, Some(basis));
        let up = dim::from_core(state.up);
        if up != self.body.node.get_up_direction() && !up.is_zero_approx() {
            self.body.node.clone().set_up_direction(up);
        }
        self.settle(state);
        Ok(())
    }
}
