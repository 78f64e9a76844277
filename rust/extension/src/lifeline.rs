//! Lets a signal handler free the node that is emitting.
//!
//! The engine touches an object after its handlers return, so checks on our side cannot make that
//! safe. The node loses its parent and children at once, as asked, and the rest of it goes when the
//! frame's calls have returned.

use std::cell::Cell;

use godot::prelude::*;

/// Counts calls that are under way. A panic ends one as a return does.
#[derive(Default)]
pub struct Calls(Cell<u32>);

pub struct Call<'a>(&'a Calls);

impl Calls {
    pub fn begin(&self) -> Call<'_> {
        self.0.set(self.0.get() + 1);
        Call(self)
    }

    pub fn any(&self) -> bool {
        self.0.get() > 0
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.0.0.set(self.0.0.get() - 1);
    }
}

#[derive(Default)]
pub struct Lifeline {
    pub calls: Calls,
    is_freed: Cell<bool>,
}

impl Lifeline {
    /// Whether the game has freed the node, which then emits nothing more.
    pub fn is_freed(&self) -> bool {
        self.is_freed.get()
    }

    pub fn on_predelete(&self, mut node: Gd<Node>) {
        if self.calls.any() {
            self.is_freed.set(true);
            node.cancel_free();
            // Its script has been told of the deletion, and must not be told twice.
            node.call_deferred("set_script", &[Variant::nil()]);
            node.queue_free();
        }
    }
}
