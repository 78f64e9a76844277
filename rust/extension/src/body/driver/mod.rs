//! What the Godot class forwards to. Each file uses only those above it in this list.

pub mod controls;
mod glide;
pub mod signals;
pub mod stack;
mod supports;

mod fields;

mod modifiers;

mod inspector;
mod observe;

mod moves;

mod saving;

mod feeding;
mod puppet;
mod scaling;
mod tick;

mod notifications;

mod commands;
mod properties;

pub use self::commands::UNTIL_LANDING;
pub use self::fields::Driver;
use super::{dim, engine, steering};
