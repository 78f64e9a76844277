//! Both windows for any action whose availability the game decides.

use crate::chance::{Chance, Timing, Windows};
use crate::input::{Button, ScriptButton};
use crate::window::{Time, Window};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Action {
    pub script: ScriptButton,
    /// That of the last input that was fed.
    pub press_count: u8,
    pub(crate) chance: Chance,
    pub(crate) available: bool,
    /// Availability as this tick last saw it. It becomes grace when the next tick starts, so the
    /// game may set it before or after the action's own turn.
    pub(crate) seen_available: bool,
    /// Availability often lingers a tick or two after a trigger, as a floor does under a jump.
    /// Its end must not open grace for a second one.
    pub(crate) since_trigger: Window,
    /// Open from a trigger until a poll has been told of it, so that listening takes nothing from polling.
    pub(crate) unclaimed: Window,
    pub(crate) lock: Time,
    pub(crate) held: bool,
}

impl Action {
    pub fn start_tick(&mut self, delta: f64, windows: Windows, button: Button) {
        let tick = Time::from_seconds(delta);
        if self.seen_available && !self.since_trigger.is_open(windows.coyote) {
            self.chance.grace.open();
        }
        let press = self.chance.press;
        self.chance.advance(tick);
        self.since_trigger.advance(tick);
        self.unclaimed.advance(tick);
        if self.is_locked() {
            self.chance.press = press;
            self.lock.count_down(tick);
        }
        self.note_availability();
        self.held = button.held;
        if button.pressed {
            self.chance.note_press();
        }
    }

    pub fn is_available(&self) -> bool {
        self.available
    }

    pub fn set_available(&mut self, available: bool) {
        if available && !self.available {
            self.since_trigger.close();
        }
        self.available = available;
    }

    /// Makes the present availability count for the running tick.
    pub fn note_availability(&mut self) {
        self.seen_available = self.available && !self.is_locked();
    }

    pub fn meeting(&self, windows: Windows) -> Option<Timing> {
        self.chance.meeting(self.available, windows).filter(|_| !self.is_locked())
    }

    pub fn consume(&mut self, windows: Windows) -> Option<Timing> {
        let timing = self.meeting(windows)?;
        self.chance.spend();
        self.seen_available = false;
        self.since_trigger.open();
        self.unclaimed.close();
        Some(timing)
    }

    /// Spends the press for those who listen, and keeps the news for a poll.
    pub fn trigger(&mut self, windows: Windows) -> bool {
        let acts = self.consume(windows).is_some();
        if acts {
            self.unclaimed.open();
        }
        acts
    }

    pub fn is_unclaimed(&self, windows: Windows) -> bool {
        self.unclaimed.is_open(windows.buffer)
    }

    /// Tells a poll, once, of a press that has triggered.
    pub fn claim(&mut self, windows: Windows) -> bool {
        std::mem::take(&mut self.unclaimed).is_open(windows.buffer)
    }

    pub fn cancel(&mut self) {
        self.chance.press.close();
        self.unclaimed.close();
        self.script.forget_press();
    }

    pub fn cancel_grace(&mut self) {
        self.chance.grace.close();
        self.seen_available = false;
    }

    pub fn lock(&mut self, seconds: f64) {
        self.lock = Time::from_seconds(seconds);
        self.cancel_grace();
    }

    pub fn is_locked(&self) -> bool {
        self.lock > Time::ZERO
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    /// How long ago the waiting press was made.
    pub fn press_age(&self, windows: Windows) -> Option<Time> {
        self.chance.any_press.age().filter(|_| self.chance.is_waiting(windows) || self.is_unclaimed(windows))
    }

    pub fn buffer_left(&self, windows: Windows) -> f64 {
        self.chance.press.seconds_left(windows.buffer)
    }

    pub fn coyote_left(&self, windows: Windows) -> f64 {
        if self.available && !self.is_locked() {
            return windows.coyote;
        }
        self.chance.grace.seconds_left(windows.coyote)
    }
}
