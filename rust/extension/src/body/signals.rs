//! The driver's events as the class's signals.

use godot::prelude::*;

use super::CoyoteBody;
use super::driver::signals::{Emitter, Event, Outlet};

pub struct Signals {
    body: Gd<CoyoteBody>,
}

impl Signals {
    pub fn of(body: Gd<CoyoteBody>) -> Outlet {
        let hooks = [
            body.signals().jump_requested().to_untyped(),
            body.signals().before_move().to_untyped(),
            body.signals().after_move().to_untyped(),
            body.signals().jumped().to_untyped(),
            body.signals().landed().to_untyped(),
            body.signals().state_changed().to_untyped(),
        ];
        Outlet { hooks: hooks.map(|signal| signal.name()), emitter: Box::new(Self { body }) }
    }
}

impl Emitter for Signals {
    fn emit(&self, event: Event) {
        let mut signals = self.body.signals();
        match event {
            Event::JumpRequested(kind) => signals.jump_requested().emit(kind as i64),
            Event::BeforeMove(delta) => signals.before_move().emit(delta),
            Event::JumpMissed(offset) => {
                let reason = if offset > 0.0 { CoyoteBody::MISS_TOO_LATE } else { CoyoteBody::MISS_TOO_EARLY };
                signals.jump_missed().emit(reason, offset.abs());
            }
            Event::Jumped(kind) => signals.jumped().emit(kind as i64),
            Event::Landed(impact_speed) => signals.landed().emit(f64::from(impact_speed)),
            Event::Crushed => signals.crushed().emit(),
            Event::StateChanged(stance) => signals.state_changed().emit(stance as i64),
            Event::PlaybackFinished => signals.playback_finished().emit(),
            Event::AfterMove(delta) => signals.after_move().emit(delta),
        }
    }
}
