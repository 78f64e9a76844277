//! Fitting a body's lengths to its art.

use coyote_core::proportion::scaled_rows;
use godot::classes::EditorInterface;
use godot::prelude::*;

use super::fields::Driver;
use crate::clock::is_editor;
use crate::refusal::complain;

impl Driver {
    pub fn scale_lengths(&self, factor: f64) {
        match self.settings.get().scaled(factor) {
            Err(cause) => complain(&format!("cannot scale the lengths by {factor:?}: {cause}")),
            Ok(scaled) => {
                let mut node = self.body.node.clone();
                let (margin, snap) = (node.get_safe_margin(), node.get_floor_snap_length());
                node.set_safe_margin(margin * factor as f32);
                node.set_floor_snap_length(snap * factor as f32);
                self.retune(|tuning| *tuning = scaled);
            }
        }
    }

    pub fn fit_lengths(&self) -> Callable {
        self.body.node.callable("_fit_lengths_to_shape")
    }

    pub fn fit_lengths_to_shape(&self) {
        if self.height() == 0.0 {
            return complain("there is no collision shape to fit the lengths to.");
        }
        self.with_undo(|| self.scale_lengths(self.settings.get().factor_to_fit(self.height())));
    }

    fn with_undo(&self, change: impl FnOnce()) {
        let node = &self.body.node;
        let names = scaled_rows().map(|row| row.name).chain(["safe_margin", "floor_snap_length"]);
        let before: Vec<_> = names.map(|name| (name, node.get(name))).collect();
        change();
        let editor = is_editor().then(EditorInterface::singleton);
        let Some(mut history) = editor.and_then(|editor| editor.get_editor_undo_redo()) else { return };
        history.create_action("Fit Lengths to Shape");
        for (name, old) in before {
            history.add_do_property(node, name, &node.get(name));
            history.add_undo_property(node, name, &old);
        }
        history.commit_action();
    }
}
