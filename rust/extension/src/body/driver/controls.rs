//! Where a body's input comes from: the player's actions or a script.

use std::num::NonZero;
use std::rc::Rc;

use coyote_core::bearing::Bearing;
use coyote_core::input::Button;
use coyote_core::net::packed::Packed;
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
const DIRECTIONS: [Role; 6] = [Role::Left, Role::Right, Role::Forward, Role::Back, Role::Down, Role::Up];
const PROPERTIES: [&str; 7] =
    ["left_action", "right_action", "forward_action", "back_action", "down_action", "jump_action", "up_action"];

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub stick: Vec2,
    pub down: bool,
    pub up: bool,
}

#[repr(C)]
pub struct Controls {
    pub by_player: bool,
    pub gate: Rc<Gate>,
    pub script: Held,
    pub jump_level: bool,
    pub bearing: Bearing,
    /// As of the last look.
    pub is_puppet: bool,
    /// Netcode takes the player's input from this body, whoever steers it.
    pub is_tapped: bool,
    /// What netcode gives in place of the player's input.
    pub fed: Option<Packed>,
    /// The viewport hears presses for this body.
    pub is_heard: bool,
    player: Held,
    /// Those that have an action, as bits. Most have none, and are not looked at.
    named: u16,
    watches: [Watch; 10],
}

impl Default for Controls {
    fn default() -> Self {
        let (gate, script, jump_level, bearing, is_heard, player, named, watches) = Default::default();
        let mut controls = Self {
            by_player: true,
            is_puppet: false,
            is_tapped: false,
            fed: None,
            gate,
            script,
            jump_level,
            bearing,
            is_heard,
            player,
            named,
            watches,
        };
        dim::ACTIONS.into_iter().enumerate().for_each(|(index, name)| controls.rename(index, name.into(), false));
        controls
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
        self.named >> role as usize & 1 == 1
    }

    pub fn set_action(&mut self, role: Role, name: StringName, is_in_tree: bool) {
        self.rename(role as usize, name, is_in_tree);
    }

    fn rename(&mut self, index: usize, name: StringName, is_in_tree: bool) {
        self.named = self.named & !(1 << index) | u16::from(!name.is_empty()) << index;
        self.watches[index].rename(name, is_in_tree);
    }

    /// The indices of those `roles` that have an action.
    fn named_among(&self, roles: &[Role]) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.named & roles.iter().fold(0, |bits, role| bits | 1 << *role as usize);
        std::iter::from_fn(move || {
            let index = NonZero::new(left)?.trailing_zeros();
            left &= left - 1;
            Some(index as usize)
        })
    }

    pub fn reads_player(&self) -> bool {
        self.by_player && self.gate.is_open() && !self.is_puppet && self.fed.is_none()
    }

    pub fn hears_player(&self) -> bool {
        self.reads_player() || (self.is_tapped && self.gate.is_open())
    }

    pub fn held_by_player(&self) -> Held {
        self.player
    }

    pub fn report(&mut self, frame: u64) -> [(Button, u8); 4] {
        BUTTONS.map(|role| self.watches[role as usize].report(frame))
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
        if !self.hears_player() {
            return;
        }
        with_hub(|hub| {
            self.named_among(&BUTTONS).for_each(|index| self.watches[index].listen(hub, moment));
            let mut strengths = [0.0; PROPERTIES.len()];
            self.named_among(&DIRECTIONS)
                .for_each(|index| strengths[index] = self.watches[index].strength(hub, moment));
            let strength = |role: Role| strengths[role as usize];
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
