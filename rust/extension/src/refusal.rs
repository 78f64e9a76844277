//! Turning bad input away with one error that names the cause.

use coyote_core::format::FormatError;
use coyote_core::tuning::Limits;
use coyote_core::vector::{self, LARGEST};
use glam::Vec3;
use godot::global::Error;
use godot::prelude::*;

pub struct Refusal {
    pub code: Error,
    pub cause: String,
}

impl From<FormatError> for Refusal {
    fn from(error: FormatError) -> Self {
        let code = if matches!(error, FormatError::Version { .. }) {
            Error::ERR_FILE_UNRECOGNIZED
        } else {
            Error::ERR_INVALID_DATA
        };
        Self { code, cause: error.to_string() }
    }
}

pub fn complain(message: &str) {
    godot::global::push_error(vslice![format!("Coyote: {message}")]);
}

/// The code for a script, after logging why `attempt` failed.
pub fn outcome(attempt: &str, result: Result<(), Refusal>) -> Error {
    result.map_or_else(
        |refusal| {
            complain(&format!("cannot {attempt}: {}.", refusal.cause));
            refusal.code
        },
        |()| Error::OK,
    )
}

pub fn accepts(name: &str, value: f64, limits: Limits) -> bool {
    limits.check(name, value).inspect_err(|message| complain(message)).is_ok()
}

pub fn accepts_vector(name: &str, value: Vec3) -> bool {
    let is_sane = vector::is_sane(value);
    if !is_sane {
        complain_of_vector(name);
    }
    is_sane
}

pub fn complain_of_vector(name: &str) {
    complain(&format!("{name} must be finite and within ±{LARGEST}."));
}
