//! Coyote's rules, with no engine in them.
//!
//! Vectors are always three-dimensional; a 2D body keeps `z` at zero. Rules speak of "up" and
//! "along the floor" only, so both dimensions share every one of them.

pub mod action;
pub mod adaptive;
pub mod arc;
pub mod bearing;
pub mod body;
pub mod boxes;
pub mod chance;
pub mod format;
pub mod ghost;
pub mod input;
mod limits;
pub mod modifier;
pub mod moves;
pub mod net;
pub mod outline;
pub mod preview;
pub mod proportion;
pub mod reach;
pub mod recording;
pub mod region;
pub mod rows;
pub mod run;
pub mod setup;
pub mod stored;
pub mod timing;
pub mod tuning;
pub mod vector;
pub mod window;
pub mod world;
