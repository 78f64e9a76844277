//! Where a body can get to in a level, found by playing its real tick against a copy of the level.
//!
//! Nothing here knows the dimension. The body goes along one line and up, and a [`Terrain`] answers for the
//! geometry. Each file uses only those above it in this list.

pub mod chart;
pub mod terrain;

// One imagined body, and how it is played.
mod envelope;
pub(crate) mod surface;
mod trial;

pub(crate) mod pilot;
mod survey;

// Finding links.
mod attempt;
pub(crate) mod link;

mod direct;
mod flood;

pub(crate) mod map;
mod proof;

mod crew;

mod bake;
mod route;

mod navigator;

pub use self::bake::{Bake, MOST_SURFACES, TooLarge};
pub use self::link::{Link, LinkKind};
pub use self::map::Map;
pub use self::navigator::{Navigator, Progress};
pub use self::route::{Atlas, Spot, Standing};
pub use self::surface::Surface;
pub use self::terrain::{Double, Level, Subject, Terrain};
