//! The player's input, read once a tick for all bodies and actions.
//!
//! Polling alone sees presses that the UI consumed. Events alone miss `Input.action_press()` and
//! any release that something consumed. So a window's `window_input` signal reports each press
//! before anyone can consume it, a listener that hears unhandled input last confirms it, and
//! polling supplies the rest.

mod channel;
mod listener;
mod names;
mod watch;

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;

pub use self::listener::listen_for;
pub use self::names::{offer_action_names, unknown_action_warning};
pub use self::watch::Watch;

#[derive(Default)]
pub struct Hub {
    channels: Vec<channel::Channel>,
    /// Numbers the presses of all actions, in the order they came.
    last_serial: u64,
    /// Viewports that have a listener.
    viewports: Vec<InstanceId>,
    /// The last button came from a touch screen.
    touch: bool,
}

thread_local! {
    static HUB: RefCell<Hub> = RefCell::default();
}

pub fn with_hub<R>(action: impl FnOnce(&mut Hub) -> R) -> R {
    HUB.with_borrow_mut(action)
}

pub fn shut_down() {
    HUB.take();
}

impl Hub {
    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}

/// When input is being read.
#[derive(Clone, Copy)]
pub struct Moment {
    pub frame: u64,
    /// Outside the node's own physics turn, where input may have changed within the frame.
    pub by_hand: bool,
}

impl Moment {
    pub fn now(by_hand: bool) -> Self {
        Self { frame: Engine::singleton().get_physics_frames(), by_hand }
    }
}
