//! What a body or action needs to be played on several machines.

pub mod follower;
pub mod herald;
pub mod journal;
pub mod packed;
pub mod puppet;
mod teller;
