//! An action in a multiplayer session.

use coyote_core::input::{Button, Input};
use coyote_core::net::follower::Follower;
use coyote_core::net::journal::{Happening, Happenings};
use coyote_core::net::packed::Packed;
use coyote_core::stored::ActionSnapshot;
use godot::prelude::*;

use super::CoyoteAction;
use crate::input::Moment;
use crate::refusal::Refusal;
use crate::session::{PuppetMode, this_frame};

impl CoyoteAction {
    pub(super) fn is_puppet_in(&self, frame: u64) -> bool {
        let inherited = self.gate.as_ref().filter(|_| self.own_mode == PuppetMode::default());
        let mode = inherited.map_or(self.own_mode, |(gate, _)| gate.puppet_mode.get());
        mode.makes_a_puppet(self.watch.is_named() && self.fed.is_none(), || self.is_remote(frame))
    }

    fn is_remote(&self, frame: u64) -> bool {
        self.seat.is_remote(&self.base(), frame)
    }

    /// Takes in a change of owner, and says whether the action is a puppet now.
    pub(super) fn heed_authority(&mut self, frame: u64) -> bool {
        let is_puppet = self.is_puppet_in(frame);
        if std::mem::replace(&mut self.was_puppet, is_puppet) != is_puppet {
            self.watch.forget_press();
            self.state.cancel();
            if let Some(follower) = self.follower.take() {
                self.load(follower.newest().clone());
            }
        }
        is_puppet
    }

    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let (snapshot, frame) = (ActionSnapshot::from_bytes(bytes)?, this_frame());
        let is_puppet = self.heed_authority(frame);
        if is_puppet || self.is_remote(frame) {
            self.base_mut().set_physics_process_internal(true);
        }
        match &mut self.follower {
            Some(follower) => follower.receive(snapshot),
            None if is_puppet => self.follower = Some(Box::new(Follower::new(snapshot))),
            None => self.load(snapshot),
        }
        Ok(())
    }

    fn load(&mut self, ActionSnapshot { action, journal }: ActionSnapshot) {
        self.heed_gate();
        self.state = action;
        self.herald.load(journal, None);
    }

    pub(super) fn restore_for_replay(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let ActionSnapshot { action, journal } = ActionSnapshot::from_bytes(bytes)?;
        self.heed_gate();
        self.state = action;
        self.herald.replace(journal);
        Ok(())
    }

    /// The tick of an action that another peer simulates.
    pub(super) fn follow(&mut self) {
        let (frame, delta) = (this_frame(), self.base().get_physics_process_delta_time());
        self.heed_authority(frame);
        if let Some(follower) = &mut self.follower {
            let events = follower.advance(delta).events;
            let shown = follower.view().shown();
            self.state = shown.action;
            self.herald.replace(shown.journal.clone());
            self.tell(events);
        } else if !self.is_remote(frame) {
            self.base_mut().set_physics_process_internal(false);
        } else if !self.signals_muted {
            let news = self.herald.tell_received(None);
            self.tell(news);
        }
    }

    pub(super) fn tell_news(&mut self) {
        if self.signals_muted {
            self.herald.hold_back();
        } else if self.herald.has_news() {
            let (frame, is_by_hand) = (this_frame(), !self.auto_step);
            let is_shared = self.seat.peer_id(&self.base(), frame).is_some() && (is_by_hand || self.is_remote(frame));
            let news = self.herald.tell(None, || is_shared);
            self.tell(news);
        }
    }

    fn tell(&mut self, news: Happenings) {
        for _ in news.into_iter().filter(|what| *what == Happening::Triggered) {
            self.emit(|this| this.signals().triggered().emit());
        }
    }

    pub(super) fn report_input(&mut self) -> i64 {
        let moment = Moment::now(true);
        self.listen(moment);
        let (button, count) = self.watch.report(moment.frame);
        let counts = self.heed_gate().then_some([count, 0]);
        Packed { held: Input { button, ..Input::default() }, counts }.to_number()
    }

    /// The fed button of this tick, which is up while the body's input is off.
    pub(super) fn read_fed(&mut self) -> Option<Button> {
        let mut counts = [self.state.press_count, 0];
        let button = self.fed?.read(&mut counts).button;
        self.state.press_count = counts[0];
        Some(if self.heed_gate() { button } else { Button::default() })
    }
}
