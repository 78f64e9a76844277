//! A body in either dimension. `dim` and `steering` hold all that differs.
//!
//! The Godot class (`api`, `signals`) uses the driver, which uses the engine's world.

mod api;
pub mod driver;
pub mod engine;
mod signals;

use super::{CoyoteBody, dim, steering};

/// What `declare_body!` needs in scope.
pub mod prelude {
    pub use std::rc::Rc;

    pub use coyote_core::tuning::{Limits, Setting};
    pub use godot::prelude::*;
    pub use godot::register::info::{PropertyHint, PropertyInfo};

    pub use super::driver::Driver;
    pub use super::signals::Signals;
    pub use crate::adaptive::CoyoteAdaptiveWindows;
    pub use crate::modifier::CoyoteModifier;
    pub use crate::refusal::accepts;
    pub use crate::session::PuppetMode;
}
