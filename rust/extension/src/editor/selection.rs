//! The nodes that are selected in the editor.

use godot::classes::EditorInterface;
use godot::prelude::*;

pub fn selected<T: Inherits<Node>>() -> Vec<Gd<T>> {
    let nodes = EditorInterface::singleton().get_selection().map(|selection| selection.get_selected_nodes());
    nodes.unwrap_or_default().iter_shared().filter_map(|node| node.try_cast().ok()).collect()
}
