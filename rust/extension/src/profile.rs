//! What has been learned of a player, and its file. Other resources and games may share the file.

use coyote_core::timing::Report;
use godot::classes::FileAccess;
use godot::global::Error;
use godot::prelude::*;

use crate::files;
use crate::refusal::{Refusal, complain, outcome};
use crate::report::{self, CoyoteTimingReport};

pub struct Profile {
    pub report: Gd<CoyoteTimingReport>,
    pub path: GString,
    /// The report as it was last read or written. The difference is what is still to be saved.
    saved: Report,
    /// The last read or write has failed, and said so.
    pub has_failed: bool,
}

impl Profile {
    pub fn open(path: GString) -> Self {
        let mut saved = Report::default();
        let found = read_or_set_aside(&path).map(|found| saved = found.unwrap_or_default());
        let has_failed = outcome(&format!("load the timing profile \"{path}\""), found) != Error::OK;
        Self { report: Gd::from_object(CoyoteTimingReport { report: saved.clone() }), path, saved, has_failed }
    }

    pub fn save(&mut self) -> Error {
        if self.path.is_empty() || self.report.bind().report == self.saved {
            return Error::OK;
        }
        let result = self.add_to_file();
        self.has_failed = result.is_err();
        outcome(&format!("save the timing profile \"{}\"", self.path), result)
    }

    fn add_to_file(&mut self) -> Result<(), Refusal> {
        let in_file = read_or_set_aside(&self.path)?;
        let merged = self.report.bind().report.merged(&self.saved, in_file.as_ref().unwrap_or(&self.saved));
        files::write(&self.path, merged.to_json().as_bytes())?;
        self.report.bind_mut().report.clone_from(&merged);
        self.saved = merged;
        Ok(())
    }
}

/// `None` if there is no file, or no longer one. A file from a later release stays, and is an error.
fn read_or_set_aside(path: &GString) -> Result<Option<Report>, Refusal> {
    if !FileAccess::file_exists(path) {
        return Ok(None);
    }
    match report::read(path) {
        Err(Refusal { code: Error::ERR_INVALID_DATA, cause }) => {
            let mut names = (1..).map(|number| GString::from(&format!("{path}.damaged{number}")));
            let aside = names.find(|name| !FileAccess::file_exists(name)).unwrap_or_default();
            files::rename(path, &aside).map_err(|failure| Refusal { cause: cause.clone(), ..failure })?;
            complain(&format!("the timing profile \"{path}\" has been set aside as \"{aside}\": {cause}."));
            Ok(None)
        }
        other => other.map(Some),
    }
}
