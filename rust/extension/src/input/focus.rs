//! Where the keyboard's input goes, when that is not to the game.

use godot::classes::{DisplayServer, Engine, LineEdit, SceneTree, TextEdit, Viewport, Window};
use godot::init::is_main_thread;
use godot::prelude::*;

/// The name of the node that a viewport with a player in it has.
pub const LISTENER: &str = "CoyoteInputListener";

/// Keys typed into another native window of the game reach `Input`, but none of our listeners.
pub fn is_other_window_focused() -> bool {
    let display = DisplayServer::singleton();
    let has_listener = |window: Gd<Window>| window.has_node(LISTENER);
    is_main_thread()
        && display.get_window_list().as_slice().iter().any(|id| {
            let window =
                InstanceId::try_from_i64(display.window_get_attached_instance_id_ex().window_id(*id).done() as i64)
                    .and_then(|id| Gd::<Window>::try_from_instance_id(id).ok());
            *id != DisplayServer::MAIN_WINDOW_ID
                && display.window_is_focused_ex().window_id(*id).done()
                && !window.is_some_and(has_listener)
        })
}

/// Whether a text box anywhere, or a dialog or menu, has the keyboard. It searches the whole tree.
pub fn is_in_the_ui() -> bool {
    let tree = Engine::singleton().get_main_loop().and_then(|main| main.try_cast::<SceneTree>().ok());
    let Some(root) = tree.filter(|_| is_main_thread()).and_then(|tree| tree.get_root()) else { return false };
    let inner = root.find_children_ex("*").type_("Viewport").owned(false).done();
    is_typed_in(&root)
        || inner.iter_shared().filter_map(|node| node.try_cast::<Viewport>().ok()).any(|viewport| {
            let is_dialog =
                |window: Gd<Window>| window.is_visible() && window.has_focus() && !window.has_node(LISTENER);
            is_typed_in(&viewport) || viewport.try_cast().is_ok_and(is_dialog)
        })
}

fn is_typed_in(viewport: &Viewport) -> bool {
    viewport.gui_get_focus_owner().is_some_and(|control| {
        (control.is_dynamic_class_of::<LineEdit>() || control.is_dynamic_class_of::<TextEdit>())
            && control.is_visible_in_tree()
    })
}
