//! An action's state, and the part of it that a body shares, to and from the wire.

use super::{version_1, wire};
use crate::action::Action;
use crate::chance::Chance;
use crate::format::{self, FormatError, Kind};
use crate::input::{Button, ScriptButton};
use crate::net::journal::Journal;
use crate::window::{Time, Window};

pub fn age(window: Window) -> Option<u64> {
    window.age().map(|age| age.0)
}

pub fn window(age: Option<u64>, fixed_length: Option<u64>) -> Window {
    Window::from_parts(age.map(Time), fixed_length.map(Time))
}

impl wire::Press {
    pub fn new(chance: Chance, script: ScriptButton) -> Self {
        let Chance { grace, press, any_press, mashed, excused } = chance;
        Self {
            grace_age: age(grace),
            grace_length: grace.fixed_length().map(|length| length.0),
            unspent_age: age(press),
            unspent_length: press.fixed_length().map(|length| length.0),
            last_age: age(any_press),
            mashed,
            excused,
            script_pressed: script.called.pressed,
            script_held: script.called.held,
            script_level: script.last_level,
        }
    }

    pub fn chance(&self) -> Chance {
        Chance {
            grace: window(self.grace_age, self.grace_length),
            press: window(self.unspent_age, self.unspent_length),
            any_press: window(self.last_age, None),
            mashed: self.mashed,
            excused: self.excused,
        }
    }

    pub fn script(&self) -> ScriptButton {
        let called = Button { pressed: self.script_pressed, held: self.script_held, touch: false };
        ScriptButton { called, last_level: self.script_level }
    }
}

/// An action's saved state.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionSnapshot {
    pub action: Action,
    pub journal: Journal,
}

impl AsRef<Journal> for ActionSnapshot {
    fn as_ref(&self) -> &Journal {
        &self.journal
    }
}

impl ActionSnapshot {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Action { script, press_count, chance, available, seen_available, since_trigger, unclaimed, lock, held } =
            self.action;
        let (press, trigger_age) = (wire::Press::new(chance, script), age(since_trigger));
        format::encode(
            Kind::Action,
            &wire::Action {
                press,
                available,
                seen_available,
                trigger_age,
                lock: lock.0,
                held,
                unclaimed_age: age(unclaimed),
                journal: self.journal.store(),
                press_count,
            },
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let stored = format::decode::<wire::Action, version_1::Action>(Kind::Action, bytes)?;
        let action = Action {
            press_count: stored.press_count,
            script: stored.press.script(),
            chance: stored.press.chance(),
            available: stored.available,
            seen_available: stored.seen_available,
            since_trigger: window(stored.trigger_age, None),
            unclaimed: window(stored.unclaimed_age, None),
            lock: Time(stored.lock),
            held: stored.held,
        };
        Ok(Self { action, journal: Journal::load(&stored.journal)? })
    }
}
