//! Action names in the inspector. The editor's own Input Map is not the project's, so these read
//! the project settings.

use godot::classes::{InputMap, ProjectSettings};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

use crate::clock::is_editor;

/// Lets the inspector pick an action from a list: the project's own first, then Godot's.
pub fn offer_action_names(property: &mut PropertyInfo) {
    if !is_editor() {
        return;
    }
    let settings = ProjectSettings::singleton().get_property_list();
    let mut names: Vec<String> = settings
        .iter_shared()
        .filter_map(|setting| Some(setting.get("name")?.to_string().strip_prefix("input/")?.to_owned()))
        .filter(|name| !name.starts_with("ui_text_") && !name.contains(".macos"))
        .collect();
    names.sort_by_key(|name| name.starts_with("ui_"));
    property.hint_info =
        PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string: (&names.join(",")).into() };
}

pub fn unknown_action_warning(property: &str, action: &StringName) -> Option<String> {
    let is_known = if is_editor() {
        ProjectSettings::singleton().has_setting(&format!("input/{action}"))
    } else {
        InputMap::singleton().has_action(action)
    };
    (!is_known && !action.is_empty()).then(|| format!("{property} is \"{action}\", which is not in the Input Map."))
}
