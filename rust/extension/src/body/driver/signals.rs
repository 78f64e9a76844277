//! What the driver tells scripts. The class turns each into its signal.

use coyote_core::body::{JumpKind, Stance};

use godot::builtin::StringName;

pub enum Event {
    JumpRequested(JumpKind),
    BeforeMove(f64),
    /// With the seconds by which it was late, or early if negative.
    JumpMissed(f64),
    Jumped(JumpKind),
    Landed(f32),
    Crushed,
    StateChanged(Stance),
    PlaybackFinished,
    AfterMove(f64),
}

/// The signals that cost a tick time, which is spared unless they are connected.
#[derive(Clone, Copy)]
pub enum Hook {
    JumpRequested,
    BeforeMove,
    AfterMove,
    Jumped,
    Landed,
    StateChanged,
}

pub struct Outlet {
    /// In the order of `Hook`. They are asked about often, so they are made once.
    pub hooks: [StringName; 6],
    pub emitter: Box<dyn Emitter>,
}

pub trait Emitter {
    fn emit(&self, event: Event);
}
