//! Putting a body somewhere else in space or time: teleports and saved states.

use coyote_core::body::{Pace, State};
use coyote_core::stored::Snapshot;
use glam::Affine3A;
use godot::global::Error;
use godot::prelude::*;

use super::dim;
use super::fields::Driver;
use crate::input::Moment;
use crate::refusal::{Refusal, complain_of_vector, outcome};

impl Driver {
    pub fn teleport(&self, position: dim::Vector) {
        if !self.body.in_tree.get() {
            return self.body.node.clone().set_position(position);
        }
        let mut state = self.caught_up();
        state.teleport(dim::to_core(position));
        self.body.set_position(state.motion.position);
        self.settle(state);
        self.listen(Moment::now(true));
        self.controls.borrow_mut().forget_press();
        self.body.node.clone().reset_physics_interpolation();
    }

    /// The body with all that scripts have written to it since its last tick.
    fn caught_up(&self) -> State {
        let mut body = self.check_out();
        let refused = body.catch_up(&mut self.world(Pace::OutOfStep, 0.0), self.body.written());
        self.check_in(&body.state);
        refused.inspect(|property| complain_of_vector(property));
        body.state
    }

    /// Makes `state` the body's, once the node has been put in its place.
    fn settle(&self, mut state: State) {
        let engine_delta = self.engine_delta();
        state.motion.position = self.body.position();
        self.body.read_setup();
        state.restore_contacts(&mut self.world(Pace::OutOfStep, engine_delta));
        if engine_delta == 0.0 {
            state.note_lost_contacts();
        }
        self.check_in(&state);
        self.last_tick.take();
    }

    pub fn saved_state(&self) -> PackedByteArray {
        let waiting = self.waiting_snapshot.borrow().as_deref().copied();
        waiting.unwrap_or_else(|| self.snapshot()).to_bytes(dim::STATE).into()
    }

    fn snapshot(&self) -> Snapshot {
        let mut state = self.caught_up();
        let support_key = state.support().and_then(|support| self.supports.borrow_mut().key_of((*support)?));
        Snapshot { state, basis: dim::to_pose(self.body.transform()).matrix3.into(), support_key }
    }

    pub fn set_saved_state(&self, bytes: PackedByteArray) {
        self.load_state(&bytes);
    }

    pub fn load_state(&self, bytes: &PackedByteArray) -> Error {
        outcome("load the state", self.restore(bytes.as_slice()))
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<(), Refusal> {
        let snapshot = Snapshot::from_bytes(dim::STATE, bytes)?;
        if self.body.in_tree.get() {
            self.apply(snapshot);
        } else {
            self.waiting_snapshot.replace(Some(Box::new(snapshot)));
        }
        Ok(())
    }

    pub fn apply(&self, snapshot: Snapshot) {
        let mut state: State = snapshot.state;
        if let Some(support) = state.support() {
            *support = snapshot.support_key.and_then(|key| self.supports.borrow().find(key));
        }
        let (mut node, up) = (self.body.node.clone(), dim::from_core(state.up));
        node.set_global_transform(dim::from_pose(Affine3A::from_mat3_translation(
            snapshot.basis,
            state.motion.position,
        )));
        if up != node.get_up_direction() && !up.is_zero_approx() {
            node.set_up_direction(up);
        }
        self.settle(state);
    }
}
