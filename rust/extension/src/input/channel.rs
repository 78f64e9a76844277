//! What is known of one Input Map action.

use godot::classes::{Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputMap};
use godot::global::JoyButton;
use godot::prelude::*;

use super::focus;

#[derive(Default)]
pub struct Channel {
    pub name: StringName,
    pub down: bool,
    pub strength: f32,
    /// The serial of the last press, and of the last one that nobody consumed.
    pub last_press: u64,
    pub last_heard: u64,
    /// The physics frames in which those two are due.
    pub press_frame: u64,
    pub heard_frame: u64,
    /// The event now on its way through the tree is a press of this action.
    pub awaited: bool,
    pub polled_frame: Option<u64>,
    pub reported_missing: bool,
    /// The gamepad whose bottom button last stood in for the action.
    stand_in: Option<i32>,
    /// The serial of a consumed press, and whether it went into a text box or dialog.
    typed: Option<(u64, bool)>,
}

impl Channel {
    pub fn new(name: StringName) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn exists(&self) -> bool {
        InputMap::singleton().has_action(&self.name)
    }

    pub fn hear(&mut self) {
        (self.last_heard, self.heard_frame) = (self.last_press, self.press_frame);
    }

    pub fn is_pressed(&self, input: &Input) -> bool {
        input.is_action_pressed(&self.name)
            || self.stand_in.is_some_and(|pad| input.is_joy_button_pressed(pad, JoyButton::A))
    }

    pub fn takes(&mut self, event: &Gd<InputEvent>) -> bool {
        let is_bottom = |button: Gd<InputEventJoypadButton>| button.get_button_index() == JoyButton::A;
        let is_bottom = event.clone().try_cast().is_ok_and(is_bottom);
        let stands_in = is_bottom && self.lacks_a_gamepad();
        if is_bottom && event.is_pressed() {
            self.stand_in = stands_in.then(|| event.get_device());
        }
        stands_in || event.is_action(&self.name)
    }

    /// A new project's `ui_accept` has no gamepad button. Adding one would change the game's menus.
    fn lacks_a_gamepad(&self) -> bool {
        let is_of_a_pad = |event: Gd<InputEvent>| {
            event.is_dynamic_class_of::<InputEventJoypadButton>()
                || event.is_dynamic_class_of::<InputEventJoypadMotion>()
        };
        self.name == "ui_accept" && !InputMap::singleton().action_get_events(&self.name).iter_shared().any(is_of_a_pad)
    }

    /// How far the action is held, unless its key went into a text box or dialog.
    #[inline]
    pub fn steering(&mut self) -> f32 {
        if self.down && self.last_heard != self.last_press && self.is_typed() { 0.0 } else { self.strength }
    }

    #[cold]
    fn is_typed(&mut self) -> bool {
        self.typed.take_if(|(press, _)| *press != self.last_press);
        let (_, is_typed) = *self.typed.get_or_insert_with(|| (self.last_press, focus::is_in_the_ui()));
        is_typed
    }
}
