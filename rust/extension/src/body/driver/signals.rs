//! What the driver tells scripts. The class turns each into its signal.

use coyote_core::body::{JumpKind, Stance};
use coyote_core::chance::Timing;

pub enum Event {
    JumpRequested(JumpKind),
    BeforeMove(f64),
    JumpMissed(Timing),
    Jumped(JumpKind),
    Landed(f32),
    Crushed,
    StateChanged(Stance),
    PlaybackFinished,
    AfterMove(f64),
}

/// The signals that cost a tick time when they are connected.
#[derive(Clone, Copy)]
pub enum Hook {
    JumpRequested,
    BeforeMove,
    AfterMove,
}

pub trait Emitter {
    fn is_connected(&self, hook: Hook) -> bool;
    fn emit(&self, event: Event);
}
