//! Where a press meets the right to act. The jump and `CoyoteAction` both decide with this.

use std::fmt;

use crate::window::{Time, Window};

/// A press further than this from its chance was not aimed at it.
pub const NEAR_MISS: Time = Time::from_seconds(0.5);
/// A press this soon after another is mashing, and says nothing about the player's timing.
const MASHING: f64 = 0.2;

/// The lengths of both windows, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    pub coyote: f64,
    pub buffer: f64,
}

/// How a press lay to its chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    OnTime,
    Late(Time),
    Early(Time),
}

impl Timing {
    /// Seconds late, or negative for early.
    pub fn offset(self) -> f64 {
        match self {
            Self::OnTime => 0.0,
            Self::Late(time) => time.seconds(),
            Self::Early(time) => -time.seconds(),
        }
    }
}

/// What became of a press at or near a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub timing: Timing,
    pub acted: bool,
    pub mashed: bool,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let offset = self.timing.offset();
        let (fate, side) = (if self.acted { "saved" } else { "missed" }, if offset > 0.0 { "late" } else { "early" });
        write!(formatter, "{fate}, {:.0} ms {side}", offset.abs() * 1000.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance {
    /// Opened on every tick that has the right to act.
    pub grace: Window,
    /// Opened by a press, closed when it is spent.
    pub press: Window,
    /// Opened by a press, and left open when it is spent.
    pub any_press: Window,
    pub(crate) mashed: bool,
    pub(crate) excused: bool,
}

impl Chance {
    pub fn advance(&mut self, tick: Time) {
        self.grace.advance(tick);
        self.press.advance(tick);
        self.any_press.advance(tick);
    }

    /// Returns the press before this one, if that was a late miss that has not been reported.
    pub fn note_press(&mut self) -> Option<Verdict> {
        let replaced = self.lateness().map(|lateness| self.verdict(Timing::Late(lateness), false));
        self.mashed = self.any_press.is_open(MASHING);
        self.excused = false;
        self.any_press.open();
        self.press.open();
        replaced
    }

    pub fn verdict(&self, timing: Timing, acted: bool) -> Verdict {
        Verdict { timing, acted, mashed: self.mashed }
    }

    pub fn is_waiting(&self, windows: Windows) -> bool {
        self.press.is_open(windows.buffer)
    }

    /// The timing of the waiting press, if it may act now.
    pub fn meeting(&self, available: bool, windows: Windows) -> Option<Timing> {
        let waited = self.press.age().filter(|_| self.is_waiting(windows))?;
        if available {
            return Some(if waited == Time::ZERO { Timing::OnTime } else { Timing::Early(waited) });
        }
        self.grace.age().filter(|_| self.grace.is_open(windows.coyote)).map(Timing::Late)
    }

    pub fn spend(&mut self) {
        self.press.close();
        self.grace.close();
    }

    /// The game refused this press, so its timing is not to blame if it runs out.
    pub fn excuse(&mut self) {
        self.excused = true;
    }

    /// Reports, once, a press that ran out close to a chance. A late press is reported only when
    /// the buffer has failed to save it too.
    pub fn take_miss(&mut self, available: bool, windows: Windows) -> Option<Verdict> {
        let waited = self.press.age().filter(|_| !self.is_waiting(windows))?;
        let may_be_early = !self.excused && waited.is_within(NEAR_MISS);
        let timing = match self.lateness() {
            Some(lateness) => Some(Timing::Late(lateness)),
            None if may_be_early && !available => return None,
            None => may_be_early.then_some(Timing::Early(waited)),
        };
        self.press.close();
        timing.map(|timing| self.verdict(timing, false))
    }

    /// How long after the last chance the unspent press came, if that was near enough to be meant.
    fn lateness(&self) -> Option<Time> {
        let lateness = self.grace.age()?.minus(self.press.age()?);
        (!self.excused && lateness > Time::ZERO && lateness.is_within(NEAR_MISS)).then_some(lateness)
    }
}
