//! One node's view of one action.

use coyote_core::input::Button;
use godot::classes::{LineEdit, TextEdit};
use godot::prelude::*;

use super::{Hub, Moment, with_hub};

#[derive(Default)]
pub struct Watch {
    name: StringName,
    /// `None` for an empty name, and until the node first listens.
    channel: Option<usize>,
    /// Presses up to this serial are not news.
    seen: u64,
    /// The serial of the last press that was handed on.
    pub taken: u64,
    button: Button,
}

impl Watch {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn name(&self) -> StringName {
        self.name.clone()
    }

    pub fn rename(&mut self, name: StringName) {
        if name != self.name {
            *self = Self { name, ..Self::default() };
            self.skip_to_now();
        }
    }

    /// Ignores the presses made so far, such as the one that closed a pause menu.
    pub fn skip_to_now(&mut self) {
        if self.name.is_empty() {
            return;
        }
        with_hub(|hub| {
            let index = *self.channel.get_or_insert_with(|| hub.channel_of(&self.name));
            self.seen = hub.settle(index, Moment::now(true).frame).last_press;
        });
    }

    /// Keeps a new press until it is taken, so that none is lost while time stands still.
    pub fn listen(&mut self, hub: &mut Hub, moment: Moment) {
        let Some(index) = self.channel else { return };
        let channel = hub.poll(index, moment);
        let (heard, is_due) = (channel.last_heard, channel.heard_frame >= moment.frame);
        let held = channel.down.then_some(channel.last_press);
        if heard > self.seen {
            self.seen = heard;
            if is_due {
                self.taken = heard;
                self.button.pressed = true;
            }
        }
        self.button.touch = hub.touch;
        // Any later press, even a consumed one, means that ours was released.
        self.button.held = held == Some(self.taken);
    }

    pub fn take(&mut self) -> Button {
        self.button.take()
    }

    pub fn forget_press(&mut self) {
        self.button.pressed = false;
    }

    /// How far the action is held, unless its key went into a text box.
    pub fn strength(&self, hub: &mut Hub, moment: Moment, node: &Node) -> f32 {
        let Some(index) = self.channel else { return 0.0 };
        let channel = hub.poll(index, moment);
        let was_consumed = channel.down && channel.last_heard != channel.last_press;
        if was_consumed && is_typing(node) { 0.0 } else { channel.strength }
    }
}

fn is_typing(node: &Node) -> bool {
    let viewports = [node.get_viewport(), node.get_window().map(Gd::upcast)];
    let mut focused = viewports.into_iter().flatten().filter_map(|viewport| viewport.gui_get_focus_owner());
    focused.any(|control| control.is_dynamic_class_of::<LineEdit>() || control.is_dynamic_class_of::<TextEdit>())
}
