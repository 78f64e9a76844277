//! The player's input, read once a tick for all bodies and actions.
//!
//! Polling alone sees presses that the UI consumed. Events alone miss `Input.action_press()` and
//! any release that something consumed. So a window's `window_input` signal reports each press
//! before anyone can consume it, a listener that hears unhandled input last confirms it, and
//! polling supplies the rest.

mod channel;
mod focus;
mod hub;
mod listener;
mod names;
mod watch;

pub use self::hub::{Hub, Moment, shut_down, with_hub};
pub use self::listener::listen_for;
pub use self::names::{offer_action_names, unknown_action_warning};
pub use self::watch::Watch;
