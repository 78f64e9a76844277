//! Telling others what a tick did: signals, the timing report, the log and the overlay.

use coyote_core::body::{Pace, Stance, State, Tick};
use coyote_core::chance::{Timing, Verdict};
use coyote_core::net::journal::{Happening, Happenings};
use godot::prelude::*;

use super::dim;
use super::fields::Driver;
use super::signals::{Event, Hook};
use crate::overlay::CoyoteOverlay;
use crate::refusal::complain_of_vector;
use crate::report::CoyoteTimingReport;
use crate::session::this_frame;

impl Driver {
    pub fn timing_report(&self) -> Gd<CoyoteTimingReport> {
        let learned = self.adaptive_windows().and_then(|mut windows| windows.bind_mut().learned_report());
        learned.unwrap_or_else(|| self.observer.report.get_or_init(CoyoteTimingReport::new_gd).clone())
    }

    pub fn save_profile(&self) {
        if let Some(mut windows) = self.adaptive_windows() {
            windows.bind_mut().save_profile();
        }
    }

    pub fn set_debug_overlay(&self, value: bool) {
        self.observer.draws.set(value);
        if !value && let Some(overlay) = self.observer.overlay.take() {
            CoyoteOverlay::remove(&overlay);
        }
    }

    pub(super) fn note_teleport(&self, state: &mut State) {
        if std::mem::take(&mut state.has_teleported) {
            self.herald.borrow_mut().note(Happening::Teleported);
        }
    }

    pub(super) fn note_tick(&self, Tick { events, delta, .. }: &Tick, new_stance: Option<Stance>) {
        let herald = &mut *self.herald.borrow_mut();
        herald.begin_tick(*delta);
        let mut note = |what: Option<Happening>| what.map(|what| herald.note(what));
        note(events.missed.map(|verdict| Happening::Missed(verdict.timing.offset() as f32)));
        note(events.jumped.map(|jump| Happening::Jumped(jump.kind)));
        note(events.landed.map(Happening::Landed));
        note(events.crushed.then_some(Happening::Crushed));
        note(new_stance.map(Happening::Became));
    }

    pub(super) fn observe(&self, tick: &Tick, ends_playback: bool) {
        let events = &tick.events;
        if let Some(property) = events.refused {
            complain_of_vector(property);
        }
        if let Some(jump) = events.jumped {
            self.observer.last_jump_offset.set(jump.timing.offset());
        }
        if self.observer.muted.get() {
            return self.herald.borrow_mut().hold_back();
        }
        self.glide.advance(self.body.setup().up * events.jolt, tick.delta);
        events.verdicts().for_each(|verdict| self.judge(verdict));
        if self.observer.draws.get() {
            self.draw(tick);
        }
        if self.herald.borrow_mut().has_news() {
            self.tell_news(tick.pace);
        }
        if ends_playback {
            self.emit(Event::PlaybackFinished);
        }
    }

    #[inline(never)]
    fn tell_news(&self, pace: Pace) {
        let is_shared = || {
            let id = self.seat.peer_id(&self.body.node, this_frame());
            id.is_some_and(|id| pace == Pace::ByHand || id != self.body.node.get_multiplayer_authority())
        };
        let news = self.herald.borrow_mut().tell(Some(self.state.get().stance), is_shared);
        self.tell(news);
    }

    pub(super) fn tell(&self, news: Happenings) {
        for what in news {
            match what {
                Happening::Missed(offset) => self.emit(Event::JumpMissed(offset.into())),
                Happening::Jumped(_) if !self.is_connected(Hook::Jumped) => {}
                Happening::Landed(_) if !self.is_connected(Hook::Landed) => {}
                Happening::Became(_) if !self.is_connected(Hook::StateChanged) => {}
                Happening::Jumped(kind) => self.emit(Event::Jumped(kind)),
                Happening::Landed(speed) => self.emit(Event::Landed(speed)),
                Happening::Crushed => self.emit(Event::Crushed),
                Happening::Became(stance) => self.emit(Event::StateChanged(stance)),
                Happening::Move(kind, event) => _ = self.link(kind).inspect(|link| link.emit(event)),
                Happening::Teleported | Happening::Triggered => {}
            }
        }
    }

    #[cold]
    fn judge(&self, verdict: Verdict) {
        if !self.tape.borrow().is_playing() {
            self.timing_report().bind_mut().report.record(verdict);
            // A page that is closed gets no time to write.
            if let Some(mut windows) = self.adaptive_windows().filter(|_| cfg!(target_family = "wasm")) {
                windows.bind_mut().save_after_press();
            }
        }
        if self.observer.logs.get() && verdict.timing != Timing::OnTime {
            godot_print!("{}: {verdict}", self.body.node.get_name());
        }
    }

    #[cold]
    fn draw(&self, tick: &Tick) {
        let known = self.observer.overlay.borrow().clone().filter(Gd::is_instance_valid);
        let mut overlay =
            known.unwrap_or_else(|| CoyoteOverlay::attach(self.body.node.clone().upcast(), dim::to_screen));
        // Adding a child runs the game's handlers.
        if overlay.is_instance_valid() {
            overlay.bind_mut().note(&self.state.get(), &self.tuning.get(), tick, self.timing_report());
            self.observer.overlay.replace(Some(overlay));
        }
    }
}
