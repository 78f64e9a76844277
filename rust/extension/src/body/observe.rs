//! Telling others what a tick did: signals, the timing report, the log and the overlay.

use std::cell::{Cell, OnceCell, RefCell};

use coyote_core::body::{Stance, Tick};
use coyote_core::chance::{Timing, Verdict};
use godot::prelude::*;

use super::driver::Driver;
use super::tick::Turn;
use super::{CoyoteBody, dim};
use crate::overlay::CoyoteOverlay;
use crate::refusal::complain_of_vector;
use crate::report::CoyoteTimingReport;

/// Made once, and not on every tick.
pub struct SignalNames {
    pub jump_requested: StringName,
    pub before_move: StringName,
    pub after_move: StringName,
    jumped: StringName,
    landed: StringName,
    state_changed: StringName,
}

impl Default for SignalNames {
    fn default() -> Self {
        Self {
            jump_requested: "jump_requested".into(),
            before_move: "before_move".into(),
            after_move: "after_move".into(),
            jumped: "jumped".into(),
            landed: "landed".into(),
            state_changed: "state_changed".into(),
        }
    }
}

#[derive(Default)]
pub struct Observer {
    pub muted: Cell<bool>,
    pub logs: Cell<bool>,
    pub draws: Cell<bool>,
    pub last_jump_offset: Cell<f64>,
    overlay: RefCell<Option<Gd<CoyoteOverlay>>>,
    report: OnceCell<Gd<CoyoteTimingReport>>,
}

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

    pub(super) fn observe(&self, Turn { tick, state, .. }: &Turn, old_stance: Stance, ends_playback: bool) {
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
        events.verdicts().for_each(|verdict| self.judge(verdict));
        if self.observer.draws.get() {
            self.draw(tick);
        }

        let stance = state.stance;
        let emit = |signal: &StringName, arguments: &[Variant]| self.node.clone().emit_signal(signal, arguments);
        if let Some(Verdict { timing, .. }) = events.missed {
            let reason = if timing.offset() > 0.0 { CoyoteBody::MISS_TOO_LATE } else { CoyoteBody::MISS_TOO_EARLY };
            emit(&"jump_missed".into(), vslice![reason, timing.offset().abs()]);
        }
        if let Some(jump) = events.jumped {
            emit(&self.signals.jumped, vslice![jump.kind as i64]);
        }
        if let Some(impact_speed) = events.landed {
            emit(&self.signals.landed, vslice![impact_speed]);
        }
        if stance != old_stance {
            emit(&self.signals.state_changed, vslice![stance as i64]);
        }
        if ends_playback {
            emit(&"playback_finished".into(), &[]);
        }
    }

    fn judge(&self, verdict: Verdict) {
        if !self.tape.borrow().is_playing() {
            self.timing_report().bind_mut().report.record(verdict);
        }
        if self.observer.logs.get() && verdict.timing != Timing::OnTime {
            godot_print!("{}: {verdict}", self.node.get_name());
        }
    }

    fn draw(&self, tick: &Tick) {
        let known = self.observer.overlay.borrow().clone().filter(Gd::is_instance_valid);
        let mut overlay = known.unwrap_or_else(|| CoyoteOverlay::attach(self.node.clone().upcast(), dim::to_screen));
        overlay.bind_mut().note(&self.memory.get(), &self.tuning.get(), tick, self.timing_report());
        self.observer.overlay.replace(Some(overlay));
    }
}
