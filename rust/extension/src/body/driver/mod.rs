//! What the Godot class forwards to. Each file uses only those above it in this list.

pub mod controls;
mod glide;
pub mod signals;
mod supports;

mod fields;

mod inspector;
mod observe;

mod saving;
mod tick;

mod notifications;

mod properties;

pub use self::fields::Driver;
use super::{dim, engine, steering};
