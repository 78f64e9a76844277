//! The Godot classes: read the world, ask the core, move, emit.
//!
//! `body/` is written once and compiled twice, inside `two` and inside `three`. Each of those
//! gives it a `dim` module with that dimension's engine types under common names.
#![allow(clippy::duplicate_mod)]

#[macro_use]
mod class;

mod action;
mod adaptive;
#[cfg(feature = "count-allocations")]
mod allocations;
mod argument;
mod bodies;
mod census;
mod clock;
#[cfg(feature = "editor")]
mod editor;
mod entry;
mod files;
mod gate;
mod input;
mod lifeline;
mod link;
mod modifier;
mod moves;
mod overlay;
mod profile;
mod reach;
mod recording;
mod refusal;
mod report;
mod session;
mod tag;
mod three;
mod two;
