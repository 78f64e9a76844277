//! An action's tick, which starts with whatever first asks about it in a frame.

use std::rc::Rc;

use coyote_core::chance::Windows;
use coyote_core::input::Input;
use coyote_core::net::journal::Happening;
use godot::prelude::*;

use super::CoyoteAction;
use crate::bodies::as_host;
use crate::gate::Gate;
use crate::input::{Moment, with_hub};

impl CoyoteAction {
    pub(super) fn windows(&self) -> Windows {
        Windows { coyote: self.coyote_time, buffer: self.buffer_time }
    }

    pub(super) fn find_gate(&self) -> Option<Rc<Gate>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent())
            .find_map(as_host)
            .map(|body| body.gate())
    }

    /// Forgets the player's presses when the body's input has been switched, and says whether it is on.
    pub(super) fn heed_gate(&mut self) -> bool {
        let Some((gate, seen)) = &mut self.gate else { return true };
        let (is_news, is_open) = (std::mem::replace(seen, gate.switches()) != gate.switches(), gate.is_open());
        if is_news {
            self.state.cancel();
            self.watch.skip_to_now();
            self.watch.let_go();
        }
        is_open
    }

    pub(super) fn listen(&mut self, moment: Moment) {
        if !self.heed_gate() {
            return;
        }
        with_hub(|hub| self.watch.listen(hub, moment));
        self.press_serial = self.press_serial.max(self.watch.taken);
    }

    /// Starts this physics frame's tick if nothing has yet, and says whether one is running.
    pub(super) fn start_frame(&mut self) -> bool {
        self.heed_gate();
        if !self.auto_step || !self.engine.is_in_physics_frame() {
            return false;
        }
        let moment = Moment { frame: self.engine.get_physics_frames(), by_hand: false };
        if self.started_frame == Some(moment.frame) {
            return true;
        }
        let node = self.base();
        if !node.is_physics_processing() || !node.is_inside_tree() || !node.can_process() {
            return false;
        }
        let delta = node.get_physics_process_delta_time();
        drop(node);
        self.started_frame = (delta > 0.0).then_some(moment.frame);
        self.tick(delta, moment);
        delta > 0.0
    }

    pub(super) fn tick(&mut self, delta: f64, moment: Moment) {
        let is_puppet = self.heed_authority(moment.frame);
        self.listen(moment);
        let Some(delta) = (delta > 0.0 && !is_puppet).then(|| self.tape.due(delta)).flatten() else { return };
        let (own, fed) = (self.watch.take(), self.read_fed());
        let button = fed.unwrap_or(own).or(self.state.script.take(self.button_input));
        let (input, finished) = self.tape.pass(Input { button, ..Input::default() }, delta);
        self.state.start_tick(delta, self.windows(), input.button);
        self.herald.begin_tick(delta);
        self.tell_news();
        if finished {
            self.emit(|this| this.signals().playback_finished().emit());
        }
    }

    pub(super) fn take_turn(&mut self) {
        if self.start_frame() || !self.auto_step {
            self.trigger_if_connected();
        }
    }

    pub(super) fn trigger_if_connected(&mut self) {
        let is_due = !self.signals_muted && !self.was_puppet && self.state.meeting(self.windows()).is_some();
        if is_due && self.is_listened_to() && self.state.trigger(self.windows()) {
            self.herald.note(Happening::Triggered);
            self.tell_news();
        }
    }

    fn is_listened_to(&mut self) -> bool {
        let name = self.triggered_name.take().unwrap_or_else(|| self.signals().triggered().to_untyped().name());
        let is_connected = self.base().has_connections(&name);
        self.triggered_name = Some(name);
        is_connected
    }

    pub(super) fn emit(&mut self, signal: impl FnOnce(&mut Self)) {
        if !self.signals_muted && !self.lifeline.is_freed() {
            let lifeline = self.lifeline.clone();
            let _call = lifeline.calls.begin();
            signal(self);
        }
    }
}
