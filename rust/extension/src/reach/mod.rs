//! The reach map and the navigator, in 2D. Each file uses only those above it in this list.

mod pointer;
mod shapes;
mod subject;

mod link;

mod double;
mod scan;
mod tiles;

pub mod baker;
pub mod map;

mod navigator;
