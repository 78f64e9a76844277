//! A 2D level as convex outlines, with no engine: the reach map's terrain.
//!
//! Each outline is grown by the body's shape, so that the body is a point and a cast is a ray. Each file uses only
//! those above it in this list.

mod hull;
mod piece;

mod ground;
mod view;

pub use self::ground::{MOST_PIECES, level};
pub use self::hull::{Corners, round_outline};
pub use self::piece::{OneWay, Piece, Role};
