//! The one hidden node in a viewport that hears which presses nobody consumed.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    InputEvent, InputEventJoypadButton, InputEventKey, InputEventMouseButton, InputEventScreenTouch, Viewport, Window,
};
use godot::prelude::*;

use super::focus::LISTENER;
use super::hub::with_hub;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct CoyoteInputListener {
    /// A sub-viewport's container consumes every click, so only the inside knows if one was used.
    clicks_only: bool,
    viewport: Option<InstanceId>,
    base: Base<Node>,
}

#[godot_api]
impl INode for CoyoteInputListener {
    fn on_notification(&mut self, what: NodeNotification) {
        // Games clear out a viewport's children, this one too.
        if what == NodeNotification::UNPARENTED
            && let Some(id) = self.viewport.take()
        {
            with_hub(|hub| hub.viewports.retain(|known| *known != id));
            if let Ok(viewport) = Gd::<Viewport>::try_from_instance_id(id)
                && viewport.is_inside_tree()
            {
                provide(&viewport);
            }
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if !self.clicks_only || event.is_dynamic_class_of::<InputEventMouseButton>() {
            with_hub(|hub| hub.confirm(&event));
        }
    }
}

#[godot_api]
impl CoyoteInputListener {
    #[func]
    fn preview(&self, event: Gd<InputEvent>) {
        if self.viewport.is_none() {
            return;
        }
        with_hub(|hub| {
            if event.is_dynamic_class_of::<InputEventScreenTouch>() {
                hub.touch = true;
            } else if event.is_dynamic_class_of::<InputEventKey>()
                || event.is_dynamic_class_of::<InputEventJoypadButton>()
            {
                hub.touch = false;
            }
            if event.is_action_type() {
                hub.preview(&event);
            }
        });
    }
}

/// Makes sure that presses are heard for `node`, which is in the tree.
pub fn listen_for(node: &Gd<Node>) {
    let windows = [node.get_tree().get_root(), node.get_window()].map(|window| window.map(Gd::upcast));
    windows.iter().chain([&node.get_viewport()]).flatten().for_each(provide);
}

fn provide(viewport: &Gd<Viewport>) {
    let id = viewport.instance_id();
    if with_hub(|hub| hub.viewports.contains(&id)) {
        return;
    }
    with_hub(|hub| {
        hub.viewports.retain(|known| known.lookup_validity());
        hub.viewports.push(id);
    });
    // The viewport may be busy adding the very scene that asks for this.
    Callable::from_fn("add_coyote_listener", move |_| add_listener(id)).call_deferred(&[]);
}

fn add_listener(viewport: InstanceId) {
    let Ok(mut viewport) = Gd::<Viewport>::try_from_instance_id(viewport) else { return };
    let mut listener = CoyoteInputListener::new_alloc();
    let is_window = viewport.is_dynamic_class_of::<Window>();
    listener.bind_mut().clicks_only = !is_window;
    listener.bind_mut().viewport = Some(viewport.instance_id());
    listener.set_name(LISTENER);
    listener.set_process_mode(ProcessMode::ALWAYS);
    if is_window {
        viewport.connect("window_input", &listener.callable("preview"));
    }
    // Input runs through the tree backwards, so the front hears it last.
    viewport.add_child_ex(&listener).internal(InternalMode::FRONT).done();
}
