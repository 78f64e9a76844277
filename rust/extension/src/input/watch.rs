//! One node's view of one action.

use coyote_core::input::Button;
use coyote_core::net::packed::PressCounter;
use godot::prelude::*;

use super::hub::{Hub, Moment, with_hub};
use crate::clock::tick_rate;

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
    counter: Option<PressCounter>,
}

impl Watch {
    pub fn name(&self) -> StringName {
        self.name.clone()
    }

    pub fn is_named(&self) -> bool {
        self.channel.is_some()
    }

    /// A node outside the tree starts to watch when it enters.
    pub fn rename(&mut self, name: StringName, is_in_tree: bool) {
        if name != self.name {
            *self = Self { name, ..Self::default() };
            if is_in_tree {
                self.skip_to_now();
            }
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

    /// The button as it is, and its count of presses, for netcode. It takes nothing from the node itself.
    pub fn report(&mut self, frame: u64) -> (Button, u8) {
        let counter =
            self.counter.get_or_insert_with(|| PressCounter::after(self.taken - u64::from(self.button.pressed)));
        (self.button, counter.report(self.taken, frame, tick_rate()))
    }

    pub fn let_go(&mut self) {
        self.button = Button::default();
    }

    pub fn forget_press(&mut self) {
        self.button.pressed = false;
    }

    #[inline(always)]
    pub fn strength(&self, hub: &mut Hub, moment: Moment) -> f32 {
        self.channel.map_or(0.0, |index| hub.poll(index, moment).steering())
    }
}
