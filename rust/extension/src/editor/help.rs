//! Hands out the F1 help, so that the manual's reference is made from the same text.

use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = RefCounted)]
struct CoyoteHelp;

#[godot_api]
impl CoyoteHelp {
    #[func]
    fn class_xml() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }
}
