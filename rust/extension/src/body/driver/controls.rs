//! Where a body's input comes from: the player's actions or a script.

use std::rc::Rc;

use coyote_core::bearing::Bearing;
use coyote_core::input::Button;
use glam::Vec2;
use godot::prelude::*;

use super::dim;
use crate::gate::Gate;
use crate::input::{Moment, Watch, unknown_action_warning, with_hub};

/// In the order of `dim::ACTIONS`, and then the buttons of the ready moves.
#[derive(Clone, Copy)]
pub enum Role {
    Left,
    Right,
    Forward,
    Back,
    Down,
    Jump,
    Up,
    Dash,
    Grab,
    Crouch,
}

const BUTTONS: [Role; 4] = [Role::Jump, Role::Dash, Role::Grab, Role::Crouch];
const PROPERTIES: [&str; 7] =
    ["left_action", "right_action", "forward_action", "back_action", "down_action", "jump_action", "up_action"];

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub stick: Vec2,
    pub down: bool,
    pub up: bool,
}

pub struct Controls {
    pub by_player: bool,
    pub gate: Rc<Gate>,
    pub script: Held,
    pub jump_level: bool,
    pub bearing: Bearing,
    /// The viewport hears presses for this body.
    pub is_heard: bool,
    player: Held,
    watches: [Watch; 10],
}

impl Default for Controls {
    fn default() -> Self {
        let idle = Held::default();
        Self {
            by_player: true,
            gate: Rc::default(),
            script: idle,
            jump_level: false,
            bearing: Bearing::default(),
            is_heard: false,
            player: idle,
            watches: std::array::from_fn(|role| Watch::new(dim::ACTIONS.get(role).unwrap_or(&""))),
        }
    }
}

impl Controls {
    pub fn names_action(property: &str) -> bool {
        PROPERTIES.contains(&property)
    }

    pub fn action(&self, role: Role) -> StringName {
        self.watches[role as usize].name()
    }

    pub fn has_action(&self, role: Role) -> bool {
        self.reads_player() && self.watches[role as usize].is_named()
    }

    pub fn set_action(&mut self, role: Role, name: StringName, is_in_tree: bool) {
        self.watches[role as usize].rename(name, is_in_tree);
    }

    pub fn reads_player(&self) -> bool {
        self.by_player && self.gate.is_open()
    }

    pub fn held(&self) -> Held {
        if self.reads_player() { self.player } else { self.script }
    }

    /// Nothing that was held carries over to the player, or comes back when a script takes over again.
    pub fn hand_over(&mut self, to_player: bool) {
        self.by_player = to_player;
        self.forget_player();
        if to_player {
            self.forget_script();
        }
    }

    pub fn forget_player(&mut self) {
        (self.player, self.bearing, self.is_heard) = Default::default();
        self.forget_press();
    }

    pub fn forget_script(&mut self) {
        (self.script, self.jump_level) = Default::default();
    }

    pub fn skip_to_now(&mut self) {
        self.watches.iter_mut().for_each(Watch::skip_to_now);
    }

    pub fn forget_press(&mut self) {
        BUTTONS.iter().for_each(|role| self.watches[*role as usize].forget_press());
    }

    pub fn listen(&mut self, moment: Moment) {
        if !self.reads_player() {
            return;
        }
        with_hub(|hub| {
            BUTTONS.iter().for_each(|role| self.watches[*role as usize].listen(hub, moment));
            let mut strength = |role: Role| self.watches[role as usize].strength(hub, moment);
            let stick =
                Vec2::new(strength(Role::Right) - strength(Role::Left), strength(Role::Back) - strength(Role::Forward));
            // A stick that is mostly sideways also leans a little up or down.
            let [down, up] = [Role::Down, Role::Up].map(strength).map(|part| part > 0.0 && part >= stick.x.abs() * 0.5);
            self.player = Held { stick, down, up };
        });
    }

    pub fn take_button(&mut self, role: Role) -> Button {
        if self.reads_player() { self.watches[role as usize].take() } else { Button::default() }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let in_use = self.watches.iter().zip(PROPERTIES).filter(|_| self.by_player);
        in_use.filter_map(|(watch, property)| unknown_action_warning(property, &watch.name()))
    }
}
