//! Stretches of simulation time: the one type behind floor, wall, ledge and action windows.

/// Whole nanoseconds, so that a sum of ticks does not drift and a saved time is never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub(crate) u64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// More than a scene file's rounding of a window, far less than any tick.
    const ROUNDING: Self = Self(1_000);

    pub const fn from_seconds(seconds: f64) -> Self {
        // Through a signed number, which the processor converts to in one step.
        let nanoseconds = (seconds * 1e9 + 0.5) as i64;
        Self(if nanoseconds < 0 { 0 } else { nanoseconds as u64 })
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Whether this is at most `limit`, give or take rounding.
    pub fn is_within(self, limit: Self) -> bool {
        self == Self::ZERO || (limit > Self::ZERO && self <= limit.plus(Self::ROUNDING))
    }

    /// Counts a timer down, to exactly zero on the tick that its length divides into.
    pub fn count_down(&mut self, tick: Self) {
        *self = if self.is_within(tick) { Self::ZERO } else { self.minus(tick) };
    }
}

/// How many ticks of `delta` seconds fit in a window.
pub fn ticks_in(window: f64, delta: f64) -> u32 {
    ((window + Time::ROUNDING.seconds()) / delta) as u32
}

/// The time since something happened, to be held against how long it stays good.
///
/// The length is passed to each question, so a changed setting acts at once, unless the window
/// has been given a fixed length of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window(Option<Opened>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Opened {
    age: Time,
    fixed_length: Option<Time>,
}

impl Window {
    /// No setting reaches this far. Forgetting keeps saved states short.
    const MEMORY: Time = Time::from_seconds(30.0);

    pub(crate) fn from_parts(age: Option<Time>, fixed_length: Option<Time>) -> Self {
        Self(age.map(|age| Opened { age, fixed_length }))
    }

    pub(crate) fn fixed_length(&self) -> Option<Time> {
        self.0?.fixed_length
    }

    pub fn open(&mut self) {
        self.0 = Some(Opened::default());
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    pub fn fix_length(&mut self, seconds: f64) {
        if let Some(opened) = &mut self.0 {
            opened.fixed_length = Some(Time::from_seconds(seconds));
        }
    }

    pub fn advance(&mut self, tick: Time) {
        if let Some(opened) = &mut self.0 {
            opened.age = opened.age.plus(tick);
            if opened.age > Self::MEMORY {
                self.close();
            }
        }
    }

    /// The time since it opened, also once it has run out.
    pub fn age(&self) -> Option<Time> {
        self.0.map(|opened| opened.age)
    }

    pub fn is_open(&self, length: f64) -> bool {
        self.0.is_some_and(|opened| opened.age.is_within(opened.length(length)))
    }

    pub fn seconds_left(&self, length: f64) -> f64 {
        self.0.map_or(0.0, |opened| opened.length(length).minus(opened.age).seconds())
    }
}

impl Opened {
    fn length(&self, setting: f64) -> Time {
        self.fixed_length.unwrap_or_else(|| Time::from_seconds(setting))
    }
}
