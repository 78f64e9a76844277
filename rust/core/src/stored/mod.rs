//! What is saved, in types of its own, so that the live ones may change freely.

mod action;
mod body;
mod recording;
mod values;
mod version_1;
mod wire;

pub use self::body::Snapshot;
