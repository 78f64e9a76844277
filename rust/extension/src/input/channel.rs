//! What is known of one Input Map action.

use godot::classes::{Engine, Input, InputEvent, InputMap};
use godot::prelude::*;

use super::{Hub, Moment, listener};
use crate::refusal::complain;

#[derive(Default)]
pub struct Channel {
    pub name: StringName,
    pub down: bool,
    pub strength: f32,
    /// The serial of the last press, and of the last one that nobody consumed.
    pub last_press: u64,
    pub last_heard: u64,
    /// The physics frames in which those two are due.
    press_frame: u64,
    pub heard_frame: u64,
    /// The event now on its way through the tree is a press of this action.
    awaited: bool,
    polled_frame: Option<u64>,
    reported_missing: bool,
}

impl Channel {
    fn exists(&self) -> bool {
        InputMap::singleton().has_action(&self.name)
    }

    fn hear(&mut self) {
        (self.last_heard, self.heard_frame) = (self.last_press, self.press_frame);
    }
}

impl Hub {
    pub(super) fn channel_of(&mut self, name: &StringName) -> usize {
        self.channels.iter().position(|channel| channel.name == *name).unwrap_or_else(|| {
            self.channels.push(Channel { name: name.clone(), ..Channel::default() });
            self.channels.len() - 1
        })
    }

    fn note_press(&mut self, index: usize, frame: u64) -> &mut Channel {
        let serial = self.next_serial();
        let channel = &mut self.channels[index];
        (channel.last_press, channel.press_frame) = (serial, frame);
        channel
    }

    pub(super) fn poll(&mut self, index: usize, moment: Moment) -> &Channel {
        if moment.by_hand || self.channels[index].polled_frame != Some(moment.frame) {
            self.poll_engine(index, moment.frame);
        }
        &self.channels[index]
    }

    fn poll_engine(&mut self, index: usize, frame: u64) {
        let channel = &mut self.channels[index];
        let was_watched = channel.polled_frame.replace(frame).is_some_and(|last| last + 1 >= frame);
        if !channel.exists() {
            if !std::mem::replace(&mut channel.reported_missing, true) {
                complain(&format!("the action \"{}\" is not in the Input Map.", channel.name));
            }
            (channel.down, channel.strength) = (false, 0.0);
            return;
        }
        let input = Input::singleton();
        let down = input.is_action_pressed(&channel.name);
        let went_down = !std::mem::replace(&mut channel.down, down) && down;
        channel.strength = if down { input.get_action_strength(&channel.name) } else { 0.0 };
        let is_due = input.is_action_just_pressed(&channel.name) && Engine::singleton().is_in_physics_frame();
        let is_news = (is_due && channel.press_frame < frame) || (went_down && was_watched);
        if is_news {
            let channel = self.note_press(index, if is_due { frame } else { frame + 1 });
            if !listener::is_other_window_focused() {
                channel.hear();
            }
        }
    }

    /// Accounts for a press that is already down, so that it is not taken for a new one.
    pub(super) fn settle(&mut self, index: usize, frame: u64) -> &Channel {
        let channel = &mut self.channels[index];
        let down = channel.exists() && Input::singleton().is_action_pressed(&channel.name);
        if !std::mem::replace(&mut channel.down, down) && down {
            self.note_press(index, frame + 1).hear();
        }
        &self.channels[index]
    }

    /// Sees an event before anything can consume it.
    pub(super) fn preview(&mut self, event: &Gd<InputEvent>) {
        let (input, frame) = (Input::singleton(), Engine::singleton().get_physics_frames() + 1);
        for index in 0..self.channels.len() {
            let channel = &mut self.channels[index];
            channel.awaited = false;
            if !channel.exists() || !event.is_action(&channel.name) {
                continue;
            }
            let down = input.is_action_pressed(&channel.name);
            let was_down = std::mem::replace(&mut channel.down, down);
            // A release that made no event, as when the window lost focus, leaves `was_down` stale.
            let is_unwatched = channel.polled_frame.is_none_or(|last| last + 1 < frame);
            let is_fresh = is_unwatched && channel.press_frame != frame && input.is_action_just_pressed(&channel.name);
            if down && !event.is_echo() && (!was_down || is_fresh) {
                self.note_press(index, frame).awaited = true;
            }
        }
    }

    /// Sees an event that nothing consumed.
    pub(super) fn confirm(&mut self, event: &Gd<InputEvent>) {
        for channel in self.channels.iter_mut().filter(|channel| channel.awaited) {
            if event.is_action(&channel.name) {
                channel.hear();
            }
        }
    }
}
