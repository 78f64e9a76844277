//! What is saved, in types of its own, so that the live ones may change freely.

mod action;
mod body;
mod extras;
mod journal;
mod mode;
mod reach;
mod recording;
mod values;
mod version_1;
mod wire;

pub use self::action::ActionSnapshot;
pub use self::body::Snapshot;
pub use self::extras::{Extras, MOST_MODIFIERS, MOST_SCRIPT_BYTES, NamedModifier};
pub(crate) use self::wire::{pack, unpack};
