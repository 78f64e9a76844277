//! What the body is doing: one mode at a time, and the ways from one to another.

pub mod air;
pub mod crouch;
pub mod dash;
pub mod ground;
pub mod hang;
pub mod ladder;
pub mod ledge;
pub mod mantle;
pub mod rules;
pub mod scripted;
pub mod swim;
pub mod wall_climb;

use glam::Vec3;

use self::air::Air;
use self::crouch::Crouch;
use self::dash::Dash;
use self::ground::Ground;
use self::hang::Hang;
use self::ladder::OnLadder;
use self::mantle::Mantle;
use self::rules::{Jumps, Next, Rules, Stance};
use self::scripted::{Footing, Scripted};
use self::swim::Swim;
use self::wall_climb::OnWall;
use super::memory::Memory;
use super::mover::Mover;
use super::platform::Support;
use crate::arc::Stride;
use crate::world::{Contacts, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Ground(Ground),
    Air(Air),
    Hang(Hang),
    Mantle(Mantle),
    Scripted(Scripted),
    Dash(Dash),
    Ladder(OnLadder),
    WallClimb(OnWall),
    Swim(Swim),
    Crouch(Crouch),
}

/// Keeps a rare mode's code out of the plain tick's.
#[cold]
#[inline(never)]
fn aside<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Asks whichever mode it is.
macro_rules! ask {
    ($mode:expr, $($question:tt)*) => {
        match $mode {
            Mode::Ground(mode) => mode.$($question)*,
            Mode::Air(mode) => mode.$($question)*,
            Mode::Hang(mode) => aside(|| mode.$($question)*),
            Mode::Mantle(mode) => aside(|| mode.$($question)*),
            Mode::Scripted(mode) => aside(|| mode.$($question)*),
            Mode::Dash(mode) => aside(|| mode.$($question)*),
            Mode::Ladder(mode) => aside(|| mode.$($question)*),
            Mode::WallClimb(mode) => aside(|| mode.$($question)*),
            Mode::Swim(mode) => aside(|| mode.$($question)*),
            Mode::Crouch(mode) => aside(|| mode.$($question)*),
        }
    };
}

impl Default for Mode {
    fn default() -> Self {
        Self::Air(Air::default())
    }
}

impl From<Footing> for Mode {
    fn from(footing: Footing) -> Self {
        match footing {
            Footing::Ground(ground) => Self::Ground(ground),
            Footing::Air(air) => Self::Air(air),
        }
    }
}

impl Mode {
    #[inline(always)]
    pub fn support(&self) -> Support {
        ask!(self, support())
    }

    pub fn jumps(&self) -> Jumps {
        ask!(self, jumps())
    }

    pub fn stance(&self, mover: &Mover<impl World>, memory: &Memory) -> Stance {
        ask!(self, stance(mover, memory))
    }

    pub fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) {
        let next = ask!(self, begin(mover, memory));
        self.go(next);
    }

    pub fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        ask!(self, plan(mover, memory))
    }

    pub fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) {
        let next = ask!(self, settle(mover, memory, start, contacts));
        match (&*self, next) {
            (Self::Ground(_) | Self::Crouch(_), Next::Air) => {
                *self = Self::Air(Air { ran_off: Some(mover.rise(start)), ..Air::default() })
            }
            _ => self.go(next),
        }
        if let Self::Ground(ground) = *self
            && memory.moves.is_low
        {
            *self = Self::Crouch(Crouch::start(mover, memory, ground));
        }
        if memory.wall.touching
            && let Some(hang) = Hang::catch(mover, memory, memory.wall.contact)
        {
            *self = Self::Hang(hang);
        }
    }

    /// What the body would be doing if left to itself.
    pub fn footing(&self) -> Footing {
        match *self {
            Self::Ground(ground) => Footing::Ground(ground),
            Self::Air(air) => Footing::Air(air),
            Self::Hang(_) | Self::Mantle(_) | Self::Ladder(_) | Self::WallClimb(_) | Self::Swim(_) => {
                Footing::Air(Air::default())
            }
            Self::Dash(dash) => dash.footing,
            Self::Crouch(crouch) => Footing::Ground(crouch.ground),
            Self::Scripted(scripted) => scripted.footing,
        }
    }

    /// Puts the body on a floor or in the air. That ends any mode that cannot be there.
    pub fn set_footing(&mut self, footing: Footing) {
        match (self, footing) {
            (Self::Scripted(Scripted { footing: own, .. }) | Self::Dash(Dash { footing: own, .. }), _) => {
                *own = footing
            }
            (Self::Crouch(crouch), Footing::Ground(ground)) => crouch.ground = ground,
            (this, _) => *this = footing.into(),
        }
    }

    #[inline(always)]
    pub fn go(&mut self, next: Next) {
        match next {
            Next::Same => {}
            Next::Over => *self = self.footing().into(),
            Next::Floor(normal) => self.set_footing(Footing::Ground(match self.footing() {
                Footing::Ground(ground) => Ground { normal, ..ground },
                Footing::Air(_) => Ground::new(normal),
            })),
            Next::Air => self.set_footing(Footing::Air(match self.footing() {
                Footing::Ground(_) => Air::default(),
                Footing::Air(air) => air,
            })),
        }
    }

    /// Whether it would take the body again at once if it were left.
    pub fn clings(&self) -> bool {
        matches!(self, Self::Ladder(_) | Self::WallClimb(_) | Self::Swim(_))
    }

    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Scripted(_))
    }

    /// Makes a jump that is under way deaf to its button, and a fall no longer one from an edge.
    pub fn free_flight(&mut self) {
        if let Self::Air(air) = self {
            (air.flight, air.ran_off, air.bounce, air.coasts) = Default::default();
        }
    }
}
