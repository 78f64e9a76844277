//! Telling others what a tick did: signals, the timing report, the log and the overlay.

use coyote_core::body::{Stance, Tick};
use coyote_core::chance::{Timing, Verdict};
use godot::prelude::*;

use super::dim;
use super::fields::Driver;
use super::signals::Event;
use crate::overlay::CoyoteOverlay;
use crate::refusal::complain_of_vector;
use crate::report::CoyoteTimingReport;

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

    pub(super) fn observe(&self, tick: &Tick, new_stance: Option<Stance>, ends_playback: bool) {
        let events = &tick.events;
        if let Some(property) = events.refused {
            complain_of_vector(property);
        }
        if let Some(jump) = events.jumped {
            self.observer.last_jump_offset.set(jump.timing.offset());
        }
        if self.observer.muted.get() {
            return;
        }
        self.glide.advance(self.body.setup().up * events.jolt, tick.delta);
        events.verdicts().for_each(|verdict| self.judge(verdict));
        if self.observer.draws.get() {
            self.draw(tick);
        }
        let signals = [
            events.missed.map(|verdict| Event::JumpMissed(verdict.timing)),
            events.jumped.map(|jump| Event::Jumped(jump.kind)),
            events.landed.map(Event::Landed),
            events.crushed.then_some(Event::Crushed),
            new_stance.map(Event::StateChanged),
            ends_playback.then_some(Event::PlaybackFinished),
        ];
        signals.into_iter().flatten().for_each(|event| self.emit(event));
    }

    #[cold]
    fn judge(&self, verdict: Verdict) {
        if !self.tape.borrow().is_playing() {
            self.timing_report().bind_mut().report.record(verdict);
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
