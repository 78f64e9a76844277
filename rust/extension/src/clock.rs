//! How fast the game ticks, as seen from the game or from the editor.

use godot::classes::{Engine, Node, ProjectSettings};
use godot::prelude::*;

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

pub fn tick_rate() -> u32 {
    // The editor keeps the rate that it started with when the setting changes.
    let rate = if is_editor() {
        ProjectSettings::singleton().get_setting("physics/common/physics_ticks_per_second").try_to().unwrap_or(60)
    } else {
        Engine::singleton().get_physics_ticks_per_second()
    };
    rate.max(1) as u32
}

pub fn tick_length() -> f64 {
    1.0 / f64::from(tick_rate())
}

/// The delta that `move_and_slide()` would use now.
pub fn move_delta(engine: &Engine, node: &Node) -> f64 {
    if engine.is_in_physics_frame() { node.get_physics_process_delta_time() } else { node.get_process_delta_time() }
}
