//! Fitting a body's lengths to its art.

use std::rc::Rc;

use coyote_core::moves::Kind;
use coyote_core::proportion::scaled_rows;
use coyote_core::rows::Row;
use godot::classes::EditorInterface;
use godot::prelude::*;

use super::fields::Driver;
use crate::clock::is_editor;
use crate::link::Link;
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
                for (link, row) in self.move_lengths() {
                    link.set(row, (row.get)(&scaled));
                }
            }
        }
    }

    fn move_lengths(&self) -> Vec<(Rc<Link>, &'static Row)> {
        let links = Kind::ALL.into_iter().filter_map(|kind| self.link(kind));
        let rows = links.flat_map(|link| Row::of(link.kind).iter().map(move |row| (link.clone(), row)));
        rows.filter(|(_, row)| row.limits.holds_a_length()).collect()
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
        let names = scaled_rows().map(|row| row.name).chain(["safe_margin", "floor_snap_length"]);
        let own = names.map(|name| (self.body.node.clone().upcast::<Node>(), name));
        let of_moves = self.move_lengths().into_iter().filter_map(|(link, row)| Some((link.node()?, row.short_name())));
        let before: Vec<_> = own.chain(of_moves).map(|(node, name)| (node.get(name), node, name)).collect();
        change();
        let editor = is_editor().then(EditorInterface::singleton);
        let Some(mut history) = editor.and_then(|editor| editor.get_editor_undo_redo()) else { return };
        history.create_action("Fit Lengths to Shape");
        for (old, node, name) in before {
            history.add_do_property(&node, name, &node.get(name));
            history.add_undo_property(&node, name, &old);
        }
        history.commit_action();
    }
}
