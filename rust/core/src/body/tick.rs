//! What goes into one tick, and what comes out.

use glam::Vec3;

use crate::chance::{Timing, Verdict};
use crate::input::Input;
use crate::world::Surface;

/// How a tick lies to the engine's own, which says how far the engine's memory can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// The body moved on the engine's last tick, and that tick was as long as this one. The
    /// engine's record of platforms and gravity is right.
    InStep,
    #[default]
    OutOfStep,
    /// The engine has had ticks without the body.
    Resumed,
    /// The game calls for ticks itself, and may move floors between them unseen by the engine.
    ByHand,
}

/// The numbers are public constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    Floor,
    Coyote,
    Buffered,
    Wall,
    Air,
    /// These two spend a press as a jump does, so the game is asked about them too.
    Drop,
    Mantle,
    Bounce,
}

impl JumpKind {
    /// In the order of their numbers.
    pub const ALL: [Self; 8] =
        [Self::Floor, Self::Coyote, Self::Buffered, Self::Wall, Self::Air, Self::Drop, Self::Mantle, Self::Bounce];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub kind: JumpKind,
    pub timing: Timing,
    /// The wall's normal, or zero to go straight up.
    pub(super) away: Vec3,
}

/// What happened on a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    pub jumped: Option<Jump>,
    /// The timing of a jump from the floor, coyote and buffered ones included.
    pub made: Option<Verdict>,
    pub missed: Option<Verdict>,
    /// The impact speed.
    pub landed: Option<f32>,
    pub crushed: bool,
    pub dashed: bool,
    pub exhausted: bool,
    /// How far a step or a ledge moved the body up at once, for what glides over those.
    pub jolt: f32,
    /// The angle around "up" by which its platform has turned the body.
    pub turn: f32,
    /// A property that a script set to an impossible value, which has been put back.
    pub refused: Option<&'static str>,
}

impl Events {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.missed.into_iter().chain(self.made)
    }
}

/// What a tick knows between its parts, and forgets at its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub delta: f64,
    pub pace: Pace,
    pub input: Input,
    pub events: Events,
    /// The way that the body faces, along the floor. Only the ready moves need it.
    pub ahead: Vec3,
    /// Where the tick found the body.
    pub(super) origin: Vec3,
    /// The velocity that covers this tick's distance.
    pub(super) mean: Vec3,
    /// The speed along "up" before gravity acted.
    pub(super) first_rise: f32,
    /// How far the platform under the body has taken it, or will if the body `rides`.
    pub(super) carry: Vec3,
    /// The sideways gravity that acts on this tick, in multiples of the body's own.
    pub(super) side_pull: Vec3,
    /// The move went just as planned, and met nothing new.
    pub(super) is_uneventful: bool,
    pub(super) rides: bool,
    pub(super) ridden: Option<Surface>,
}

impl Tick {
    pub fn new(delta: f64, pace: Pace, input: Input) -> Self {
        Self { delta, pace, input, ..Self::default() }
    }

    /// The part of the `carry` that the move is still to make.
    pub(super) fn carry_by_engine(&self) -> Vec3 {
        if self.rides { self.carry } else { Vec3::ZERO }
    }
}
