//! A body: what it remembers, and one tick of it.
//!
//! Each file uses only those above it in this list.

// The data of one tick, and the right to move the body.
mod mover;
mod tick;

mod leap;

// Geometry. These change the body's place and nothing else.
mod footing;
mod forces;
mod jam;
mod overlap;
mod slide;

mod corner;
mod headroom;
mod shove;
mod step;
mod zones;

mod loose;

// What outlasts a change of mode.
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod move_memory;
pub(crate) mod platform;
mod situation;
pub(crate) mod squeeze;
pub(crate) mod wall;

pub(crate) mod bounce;

// What the body is doing.
mod careful;
mod contact;
mod doubt;
pub(crate) mod mode;
mod state;
mod travel;

// What the game and the player ask of it.
mod moves;

mod commands;
mod jump;
mod writes;

mod order;

pub use self::lock::Lock;
pub use self::mode::rules::Stance;
pub use self::mover::Motion;
pub use self::order::{Game, Removed, Unscripted};
pub use self::state::{Body, State};
pub use self::tick::{Events, Jump, JumpKind, Pace, Tick};
pub use self::writes::{Inherited, OwnMove, Written};
