//! What every mode has to answer.

use glam::Vec3;

use crate::arc::Stride;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::moves::Kind;
use crate::world::{Contacts, World};

/// What the body is doing, for animation. The numbers are public constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    WallSlide,
    Hang,
    Mantle,
    TakenOver,
    Dash,
    Climb,
    Swim,
    Crouch,
    Slide,
}

impl Stance {
    /// In the order of their numbers.
    pub const ALL: [Self; 13] = [
        Self::Idle,
        Self::Run,
        Self::Jump,
        Self::Fall,
        Self::WallSlide,
        Self::Hang,
        Self::Mantle,
        Self::TakenOver,
        Self::Dash,
        Self::Climb,
        Self::Swim,
        Self::Crouch,
        Self::Slide,
    ];

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Dash => Some(Kind::Dash),
            Self::Climb => Some(Kind::Climb),
            Self::Swim => Some(Kind::Swim),
            Self::Crouch | Self::Slide => Some(Kind::Crouch),
            _ => None,
        }
    }
}

/// Which jumps a press can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jumps {
    /// From the floor, in coyote time, off a wall or in the air, as the body's place allows.
    Ordinary,
    /// The same, with the mode itself counting as a floor.
    AsFromFloor,
    /// Off the ledge whose wall has this normal.
    OffLedge(Vec3),
    /// The same, with no mantle.
    OffWall(Vec3),
    /// Only one from a floor or in grace.
    Granted,
    None,
}

/// Where a part of the tick has left the body. A mode names no other mode; `Mode` picks the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    Same,
    /// With its normal.
    Floor(Vec3),
    Air,
    /// It goes on as it would by itself, on its floor or in the air.
    Over,
}

pub trait Rules {
    fn support(&self) -> Support;
    fn jumps(&self) -> Jumps;
    /// Starts the tick, before any jump.
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next;
    /// Decides the tick's velocity.
    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3>;
    /// Takes in the move that was made from `start`.
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next;
    fn stance(&self, mover: &Mover<impl World>, memory: &Memory) -> Stance;
}
