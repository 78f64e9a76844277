//! The timing report as scripts see it.

use coyote_core::timing::{Histogram, Report, SIZE_LIMIT};
use godot::global::Error;
use godot::prelude::*;

use crate::files;
use crate::refusal::{Refusal, outcome};

/// How early and late a player presses jump, misses included.
///
/// Get it from a body's `get_timing_report()`. Only presses within half a second of a ledge or a
/// landing count, and mashing does not.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct CoyoteTimingReport {
    pub report: Report,
}

pub fn read(path: &GString) -> Result<Report, Refusal> {
    Ok(Report::from_json(files::read(path, SIZE_LIMIT)?.as_slice())?)
}

fn counts(histogram: &Histogram) -> PackedInt64Array {
    histogram.bins().iter().map(|count| i64::from(*count)).collect()
}

#[godot_api]
impl CoyoteTimingReport {
    /// Presses after a ledge, in 50 bins of 10 ms.
    #[func]
    fn get_late_histogram(&self) -> PackedInt64Array {
        counts(&self.report.late)
    }

    /// Presses before a landing, in 50 bins of 10 ms.
    #[func]
    fn get_early_histogram(&self) -> PackedInt64Array {
        counts(&self.report.early)
    }

    /// Jumps that needed no forgiveness.
    #[func]
    fn get_on_time_count(&self) -> i64 {
        self.report.on_time.into()
    }

    /// Jumps that coyote time or the buffer saved.
    #[func]
    fn get_saved_count(&self) -> i64 {
        self.report.saved.into()
    }

    /// Presses that came close and gave no jump.
    #[func]
    fn get_missed_count(&self) -> i64 {
        self.report.missed.into()
    }

    /// The `coyote_time` that would have caught 95% of the late presses, or 0 if there were none.
    #[func]
    fn get_suggested_coyote_time(&self) -> f64 {
        self.report.suggested_windows().coyote
    }

    /// The `jump_buffer_time` that would have caught 95% of the early presses, or 0 if there were none.
    #[func]
    fn get_suggested_buffer_time(&self) -> f64 {
        self.report.suggested_windows().buffer
    }

    /// Forgets every press.
    #[func]
    fn clear(&mut self) {
        self.report = Report::default();
    }

    /// Writes the report as a JSON profile.
    #[func]
    fn save_file(&self, path: GString) -> Error {
        outcome(&format!("save the timing profile \"{path}\""), files::write(&path, self.report.to_json().as_bytes()))
    }

    /// Reads a JSON profile of up to 64 KiB. A damaged one gives an error and changes nothing.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        outcome(&format!("load the timing profile \"{path}\""), read(&path).map(|report| self.report = report))
    }
}
