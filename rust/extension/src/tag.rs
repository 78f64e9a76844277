//! How a game marks a node as a ladder, water or a hazard: by a group, or by true metadata.

use godot::prelude::*;

pub fn is_tagged(node: &Node, tag: &StringName) -> bool {
    !tag.is_empty() && (node.is_in_group(tag) || (node.has_meta(tag) && node.get_meta(tag).booleanize()))
}
