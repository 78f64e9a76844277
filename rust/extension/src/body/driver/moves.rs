//! The body's side of the ready moves: their settings, buttons and signals.

use std::cell::RefCell;
use std::rc::Rc;

use coyote_core::body::{Events, Stance, State};
use coyote_core::input::{Input, MoveButtons};
use coyote_core::moves::{Kind, MoveEvent};
use coyote_core::net::journal::Happening;
use coyote_core::rows::Row;
use coyote_core::tuning::Tuning;
use godot::prelude::*;

use super::controls::Role;
use super::dim;
use super::engine::stature;
use super::fields::Driver;
use crate::gate::Gate;
use crate::link::{Host, Link};

const BUTTONS: [(Kind, Role); 3] = [(Kind::Dash, Role::Dash), (Kind::Climb, Role::Grab), (Kind::Crouch, Role::Crouch)];
/// A default length is out of proportion on a body whose own are scaled by more than this.
const FAR_OFF: f64 = 2.0;

impl Host for Driver {
    fn gate(&self) -> Rc<Gate> {
        self.controls.borrow().gate.clone()
    }

    fn settings(&self) -> Tuning {
        self.tuning()
    }

    fn with_state(&self, change: &mut dyn FnMut(&mut State)) {
        self.remember(change);
    }

    fn links(&self) -> &RefCell<Vec<Rc<Link>>> {
        &self.links
    }

    fn relink(&self) {
        let name = |kind, pick: fn(&Link) -> &RefCell<StringName>| {
            self.link(kind).map(|link| pick(&link).borrow().clone()).unwrap_or_default()
        };
        for (kind, role) in BUTTONS {
            self.controls.borrow_mut().set_action(role, name(kind, |link| &link.action), self.body.in_tree.get());
        }
        self.body.tags.replace([Kind::Climb, Kind::Swim].map(|kind| name(kind, |link| &link.tag)));
        self.retune(|settings| {
            for kind in Kind::ALL {
                let link = self.link(kind);
                for row in Row::of(kind) {
                    let default = || (row.get)(&Tuning::new(dim::DIMENSION));
                    (row.set)(settings, link.as_ref().map_or_else(default, |link| link.value_in(row, dim::DIMENSION)));
                }
            }
        });
    }

    fn warnings_for(&self, link: &Link) -> Vec<String> {
        let (controls, settings) = (self.controls.borrow(), self.settings.get());
        let lacks = |role| controls.by_player && controls.action(role).is_empty();
        let is_default =
            |row: &Row| row.limits.holds_a_length() && (row.get)(&settings) == (row.get)(&Tuning::new(dim::DIMENSION));
        let is_scaled = settings.art_scale.max(settings.art_scale.recip()) >= FAR_OFF;
        let faults = [
            (
                self.link(link.kind).is_some_and(|first| !std::ptr::eq(&*first, link)),
                "The body has another of these, and only the first counts.",
            ),
            (link.kind == Kind::Dash && lacks(Role::Dash), "action is empty, so only a script's press() dashes."),
            (
                link.kind == Kind::Crouch && lacks(Role::Crouch) && lacks(Role::Down),
                "action and the body's down_action are both empty, so the player cannot crouch.",
            ),
            (
                link.kind == Kind::Crouch && stature::holder_in(&self.body.node).is_none(),
                "The body has no rectangle, box, capsule or cylinder shape to shrink.",
            ),
            (
                link.kind == Kind::Climb && settings.climb.walls_enabled && lacks(Role::Grab) && lacks(Role::Up),
                "action and the body's up_action are both empty, so the player cannot take a wall.",
            ),
            (
                is_scaled && Row::of(link.kind).iter().any(is_default),
                "The body's lengths have been scaled, and some of these are still at their defaults.",
            ),
        ];
        faults.into_iter().filter(|(is_so, _)| *is_so).map(|(_, text)| text.into()).collect()
    }

    #[cfg(feature = "editor")]
    fn own_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

impl Driver {
    #[inline(never)]
    pub fn read_move_buttons(&self, state: &mut State, input: &Input) -> MoveButtons {
        let controls = &mut *self.controls.borrow_mut();
        let [dash, grab, crouch] = BUTTONS.map(|(kind, role)| {
            let level = self.link(kind).is_some_and(|link| link.level.get());
            controls.take_button(role).or(state.button(kind).take(level))
        });
        let (dash, grab) = (dash.pressed || input.moves.dash, grab.held || input.moves.grab);
        let crouch = crouch.held || input.moves.crouch || (input.down && !controls.has_action(Role::Crouch));
        MoveButtons { dash: dash && controls.gate.is_open(), grab, crouch }
    }

    /// Gives the shape the height that the state says, as after a load.
    #[inline(never)]
    pub fn fit_shape(&self, state: &State, may_swap: bool) {
        let (stature, crouch, is_low) = (&self.cache.stature, self.tuning.get().crouch, state.shows(Kind::Crouch));
        let is_due =
            if stature.has_own_shape() { is_low != stature.is_low() } else { may_swap && (crouch.enabled || is_low) };
        if is_due {
            stature.shrink(&self.body, if is_low { crouch.height_scale as f32 } else { 1.0 });
        }
    }

    #[inline(never)]
    pub fn note_moves(&self, before: &State, after: &State, events: &Events) {
        let tuning = self.tuning.get();
        let tell = |kind, event, is_due: bool| {
            if is_due && self.link(kind).is_some() {
                self.herald.borrow_mut().note(Happening::Move(kind, event));
            }
        };
        let is_new = |kind| (after.shows(kind) && !before.shows(kind)) || (kind == Kind::Dash && events.dashed);
        tell(Kind::Climb, MoveEvent::Special, events.exhausted);
        for kind in Kind::ALL {
            tell(kind, MoveEvent::Ended, before.shows(kind) && (!after.shows(kind) || is_new(kind)));
        }
        for kind in Kind::ALL {
            tell(kind, MoveEvent::Started, is_new(kind));
            tell(kind, MoveEvent::Ended, is_new(kind) && !after.shows(kind));
        }
        tell(Kind::Dash, MoveEvent::Special, after.dashes_left(&tuning) > before.dashes_left(&tuning));
        tell(Kind::Crouch, MoveEvent::Special, after.stance == Stance::Slide && before.stance != Stance::Slide);
    }
}
