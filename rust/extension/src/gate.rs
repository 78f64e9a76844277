//! A body's `input_enabled`, as the nodes under it see it.

use std::cell::Cell;

/// Counts the switches, so that one that is undone within a frame is still noticed.
#[derive(Default)]
pub struct Gate(Cell<u32>);

impl Gate {
    pub fn is_open(&self) -> bool {
        self.0.get().is_multiple_of(2)
    }

    pub fn switches(&self) -> u32 {
        self.0.get()
    }

    /// Returns whether that is a change.
    pub fn set_open(&self, is_open: bool) -> bool {
        let is_change = is_open != self.is_open();
        self.0.set(self.0.get().wrapping_add(is_change.into()));
        is_change
    }
}
