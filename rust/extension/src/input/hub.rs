//! The actions that anyone watches, and the order of their presses.

use std::sync::{Mutex, PoisonError};

use godot::classes::{Engine, Input, InputEvent};
use godot::prelude::*;

use super::channel::Channel;
use super::focus;
use crate::refusal::complain;

pub struct Hub {
    channels: Vec<Channel>,
    /// Numbers the presses of all actions, in the order they came.
    last_serial: u64,
    /// Viewports that have a listener.
    pub viewports: Vec<InstanceId>,
    /// The last button came from a touch screen.
    pub touch: bool,
    complaints: Vec<String>,
}

const EMPTY: Hub =
    Hub { channels: Vec::new(), last_serial: 0, viewports: Vec::new(), touch: false, complaints: Vec::new() };

/// One for all threads: a node may be built on one and run on another.
static HUB: Mutex<Hub> = Mutex::new(EMPTY);

pub fn with_hub<R>(action: impl FnOnce(&mut Hub) -> R) -> R {
    let mut hub = HUB.lock().unwrap_or_else(PoisonError::into_inner);
    let result = action(&mut hub);
    if !hub.complaints.is_empty() {
        let complaints = std::mem::take(&mut hub.complaints);
        // A game's logger may call back.
        drop(hub);
        complaints.iter().for_each(|message| complain(message));
    }
    result
}

pub fn shut_down() {
    with_hub(|hub| *hub = EMPTY);
}

/// When input is being read.
#[derive(Clone, Copy)]
pub struct Moment {
    pub frame: u64,
    /// Outside the node's own physics turn, where input may have changed within the frame.
    pub by_hand: bool,
}

impl Moment {
    pub fn now(by_hand: bool) -> Self {
        Self { frame: Engine::singleton().get_physics_frames(), by_hand }
    }
}

impl Hub {
    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    pub(super) fn channel_of(&mut self, name: &StringName) -> usize {
        self.channels.iter().position(|channel| channel.name == *name).unwrap_or_else(|| {
            self.channels.push(Channel::new(name.clone()));
            self.channels.len() - 1
        })
    }

    fn note_press(&mut self, index: usize, frame: u64) -> &mut Channel {
        let serial = self.next_serial();
        let channel = &mut self.channels[index];
        (channel.last_press, channel.press_frame) = (serial, frame);
        channel
    }

    #[inline]
    pub(super) fn poll(&mut self, index: usize, moment: Moment) -> &mut Channel {
        if moment.by_hand || self.channels[index].polled_frame != Some(moment.frame) {
            self.poll_engine(index, moment.frame);
        }
        &mut self.channels[index]
    }

    #[inline(never)]
    fn poll_engine(&mut self, index: usize, frame: u64) {
        let channel = &mut self.channels[index];
        let was_watched = channel.polled_frame.replace(frame).is_some_and(|last| last + 1 >= frame);
        if !channel.exists() {
            if !std::mem::replace(&mut channel.reported_missing, true) {
                self.complaints.push(format!("the action \"{}\" is not in the Input Map.", channel.name));
            }
            (channel.down, channel.strength) = (false, 0.0);
            return;
        }
        let input = Input::singleton();
        let down = channel.is_pressed(&input);
        let went_down = !std::mem::replace(&mut channel.down, down) && down;
        channel.strength = if down { input.get_action_strength(&channel.name) } else { 0.0 };
        let is_due = input.is_action_just_pressed(&channel.name) && Engine::singleton().is_in_physics_frame();
        let is_news = (is_due && channel.press_frame < frame) || (went_down && was_watched);
        if is_news {
            let channel = self.note_press(index, if is_due { frame } else { frame + 1 });
            if !focus::is_other_window_focused() {
                channel.hear();
            }
        }
    }

    /// Accounts for a press that is already down, so that it is not taken for a new one.
    pub(super) fn settle(&mut self, index: usize, frame: u64) -> &Channel {
        let channel = &mut self.channels[index];
        let down = channel.exists() && channel.is_pressed(&Input::singleton());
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
            if !channel.exists() || !channel.takes(event) {
                continue;
            }
            let down = channel.is_pressed(&input);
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
            if channel.exists() && channel.takes(event) {
                channel.hear();
            }
        }
    }
}
