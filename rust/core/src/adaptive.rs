//! Window lengths that follow the situation and the player.

use crate::timing::Histogram;

/// Fewer near misses than this are luck, not a habit.
const ENOUGH_TO_LEARN: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowKind {
    Coyote,
    Buffer,
}

/// What the body was doing when a window opened.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub kind: WindowKind,
    /// The length that the body's own setting gives.
    pub base: f64,
    /// Sideways speed as a share of top speed.
    pub speed: f32,
    /// The gain in that share per second; negative while braking.
    pub acceleration: f32,
    /// Of the platform just left, if it was asked for.
    pub platform_width: Option<f32>,
    /// Seconds in the air: of this flight for the buffer, of the last one for coyote time.
    pub jump_duration: f32,
    pub touch: bool,
}

/// Gives a window its length as it opens.
pub trait WindowPolicy {
    /// If windows adapt at all: the widest platform that matters to them, or 0.
    fn widest_platform(&self) -> Option<f32>;
    fn length(&self, situation: &Situation) -> f64;
}

/// What the designer's curves and the player's history make of a situation.
#[derive(Clone, Copy, Debug)]
pub struct Adaptation<'a> {
    pub history: Option<&'a Histogram>,
    pub scale: f64,
    pub bonus: f64,
    pub min: f64,
    pub max: f64,
}

impl Adaptation<'_> {
    /// Learning only ever widens a window, and one that is off stays off.
    pub fn length(&self, base: f64) -> f64 {
        if base == 0.0 {
            return 0.0;
        }
        let history = self.history.filter(|history| history.total() >= ENOUGH_TO_LEARN);
        let learned = history.map_or(0.0, Histogram::suggested_window);
        // The history already holds this player's touch delay, so the bonus is not added to it.
        (base * self.scale + self.bonus).max(learned * self.scale).max(self.min).min(self.max)
    }
}
