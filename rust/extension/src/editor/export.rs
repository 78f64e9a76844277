//! Tells of a Web preset with which the game would not start.

use godot::classes::editor_export_platform::ExportMessageType;
use godot::classes::{EditorExportPlugin, IEditorExportPlugin};
use godot::prelude::*;

const OPTION: &str = "variant/extensions_support";
const CURE: &str = "This game will not start: turn on Variant > Extensions Support in the Web export preset.";

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
pub struct CoyoteExportCheck {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for CoyoteExportCheck {
    fn get_name(&self) -> GString {
        "Coyote".into()
    }

    fn export_begin(&mut self, features: PackedStringArray, _is_debug: bool, _path: GString, _flags: u32) {
        let lacks_support = features.contains("web") && !self.base().get_option(OPTION).booleanize();
        if let Some(mut platform) = self.base().get_export_platform().filter(|_| lacks_support) {
            platform.add_message(ExportMessageType::ERROR, "Coyote", CURE);
        }
    }

    // The bindings ask for these three, which the engine calls only for a plugin that customises.
    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }
}
