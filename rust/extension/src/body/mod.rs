//! A body in either dimension. `dim` holds all that differs.

mod api;
pub mod controls;
pub mod driver;
mod gravity;
mod inspector;
mod observe;
mod properties;
pub mod query;
mod rest;
mod saving;
mod slide;
mod surroundings;
mod tick;
mod world;

use super::{CoyoteBody, dim};

/// What `declare_body!` needs in scope.
pub mod prelude {
    pub use std::rc::Rc;

    pub use coyote_core::tuning::{Limits, Setting};
    pub use godot::prelude::*;
    pub use godot::register::info::{PropertyHint, PropertyInfo};

    pub use super::driver::Driver;
    pub use crate::adaptive::CoyoteAdaptiveWindows;
    pub use crate::refusal::accepts;
}
