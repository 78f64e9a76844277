//! The engine's side of a body. Each file uses only those above it in this list.

pub mod query;

pub mod body;

mod probe;

pub mod areas;
pub mod floor;
mod gravity;
mod one_way;
mod others;
mod scenery;
mod slide;
pub mod stature;
pub mod strays;
mod surroundings;
pub mod tiles;
mod written;
mod zones;

mod rest;

mod world;

pub use self::body::EngineBody;
pub use self::world::{Cache, EngineWorld};
use super::dim;
