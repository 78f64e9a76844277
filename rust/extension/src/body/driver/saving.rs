//! Putting a body somewhere else in space or time: teleports and saved states.

use coyote_core::body::{Body, Pace, State};
use coyote_core::stored::{Extras, Snapshot};
use glam::{Affine3A, Mat3, Vec3};

use godot::init::is_main_thread;
use godot::prelude::*;

use super::dim;
use super::engine::strays;
use super::fields::{Driver, WaitingPlace};
use crate::input::Moment;
use crate::refusal::{Refusal, complain_of_vector};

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
        let is_ticking =
            self.auto_step.get() && !self.controls.borrow().is_puppet && self.body.node.is_physics_processing();
        let written = self.written(&body.state, is_ticking);
        let refused = body.catch_up(&mut self.world(Pace::OutOfStep, 0.0), written, false);
        self.steering.notice_turn(&self.body).inspect(|look| body.state.face(*look));
        self.note_teleport(&mut body.state);
        self.check_in(&body.state);
        refused.inspect(|property| complain_of_vector(property));
        body
    }

    fn basis(&self) -> Mat3 {
        dim::to_pose(self.body.transform()).matrix3.into()
    }

    /// Gives the node a global place, now or when it enters the tree.
    pub(super) fn put(&self, position: Vec3, basis: Option<Mat3>) {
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

    /// Others that are stepped within this frame have to meet the body where it is now.
    pub(super) fn note_move_by_hand(&self) {
        if !self.auto_step.get() && self.body.in_tree.get() && is_main_thread() {
            strays::note(&self.body.node);
        }
    }

    /// Makes `state` the body's, once the node has been put in its place.
    pub(super) fn settle(&self, mut state: State) {
        state.motion.position = self.body.position();
        self.body.read_setup();
        self.body.last_real_velocity.set(self.body.node.get_real_velocity());
        self.steering.notice_turn(&self.body);
        let can_move = self.body.obstacle().is_none() && self.body.has_size() && self.engine_delta() > 0.0;
        if can_move {
            self.refresh_tuning();
            self.fit_shape(&state, false);
            // The engine also remembers the platform, which only its own ticks ride.
            let (is_by_hand, (on_floor, wall)) = (!self.auto_step.get(), state.touches());
            if is_by_hand && on_floor == state.is_grounded() && self.body.touches_only(state.floor(), wall) {
                state.keep_contacts();
            } else {
                if is_by_hand {
                    strays::gather(&self.body.node);
                }
                state.restore_contacts(&mut self.world(Pace::OutOfStep, self.engine_delta()));
            }
        } else {
            state.note_lost_contacts();
        }
        self.check_in(&state);
        self.last_tick.take();
        self.note_move_by_hand();
    }

    pub fn saved_state(&self) -> PackedByteArray {
        self.body.straighten();
        let mut state = self.caught_up().state;
        let name = |support| self.supports.borrow_mut().key_of(support, self.body.obstacle().is_none());
        let support_key = state.support().and_then(|support| support.and_then(name));
        let journal = self.herald.borrow().journal.clone();
        Snapshot { state, basis: self.basis(), support_key, extras: Some(self.extras()), journal }
            .to_bytes(dim::STATE)
            .into()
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

    pub(super) fn restore_extras(&self, extras: Extras) {
        self.stack.borrow_mut().load(&extras);
        self.switch_input(extras.input_enabled);
        let (scales, own) = ((extras.gravity_scale, extras.jump_scale), self.settings.get());
        if scales != (own.gravity_scale, own.jump_scale) {
            self.retune(|own| (own.gravity_scale, own.jump_scale) = scales);
        }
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

    /// The start of a recording leaves it to the game whether the player has control afterwards.
    pub fn restore_for_replay(&self, bytes: &[u8]) -> Result<(), Refusal> {
        let mut snapshot = Snapshot::from_bytes(dim::STATE, bytes)?;
        if let Some(extras) = &mut snapshot.extras {
            extras.input_enabled = self.controls.borrow().gate.is_open();
        }
        self.herald.borrow_mut().replace(std::mem::take(&mut snapshot.journal));
        self.restore(snapshot);
        Ok(())
    }

    /// Takes all but the journal.
    pub(super) fn restore(&self, Snapshot { mut state, basis, support_key, extras, journal: _ }: Snapshot) {
        extras.into_iter().for_each(|extras| self.restore_extras(extras));
        self.put(state.motion.position, Some(basis));
        self.turn_up(state.up);
        if let Some(support) = state.support() {
            *support = support_key.and_then(|key| self.supports.borrow_mut().find(key, &self.body));
        }
        self.settle(state);
    }

    pub(super) fn turn_up(&self, up: Vec3) {
        let up = dim::from_core(up);
        if up != self.body.node.get_up_direction() && !up.is_zero_approx() {
            self.body.node.clone().set_up_direction(up);
        }
    }
}
