//! A body's `input_enabled` and `puppet_mode`, as the nodes under it see them.

use std::cell::Cell;

use crate::session::PuppetMode;

#[derive(Default)]
pub struct Gate {
    /// Counted, so that one that is undone within a frame is still noticed.
    switches: Cell<u32>,
    pub puppet_mode: Cell<PuppetMode>,
}

impl Gate {
    pub fn is_open(&self) -> bool {
        self.switches.get().is_multiple_of(2)
    }

    pub fn switches(&self) -> u32 {
        self.switches.get()
    }

    /// Returns whether that is a change.
    pub fn set_open(&self, is_open: bool) -> bool {
        let is_change = is_open != self.is_open();
        self.switches.set(self.switches.get().wrapping_add(is_change.into()));
        is_change
    }
}
