//! Moved by the velocity that a script sets, after `take_over()`.

use glam::Vec3;

use super::air::Air;
use super::ground::Ground;
use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::Stride;
use crate::body::contact::Move;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::world::{Contacts, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scripted {
    /// The player may jump, which ends it.
    pub until_jump: bool,
    /// That jump needs a floor, grace, a wall or an air jump, as any other does.
    pub ordinary_jumps: bool,
    /// What the body goes back to. It lands and leaves floors meanwhile.
    pub footing: Footing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    Ground(Ground),
    Air(Air),
}

impl Footing {
    pub fn support(&self) -> Support {
        match self {
            Self::Ground(ground) => ground.support(),
            Self::Air(air) => air.support(),
        }
    }
}

impl Rules for Scripted {
    fn support(&self) -> Support {
        self.footing.support()
    }

    fn jumps(&self) -> Jumps {
        match (self.until_jump, self.ordinary_jumps) {
            (false, _) => Jumps::None,
            (true, false) => Jumps::AsFromFloor,
            (true, true) => Jumps::Ordinary,
        }
    }

    fn begin(&mut self, mover: &mut Mover<impl World>, _: &mut Memory) -> Next {
        if let Footing::Ground(ground) = &mut self.footing {
            ground.note_speed(mover);
        }
        Next::Same
    }

    fn plan(&mut self, mover: &mut Mover<impl World>, _: &mut Memory) -> Stride<Vec3> {
        Stride::steady(mover.motion.velocity)
    }

    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let mut made = Move { start, contacts, old_floor: self.support().floor(), is_own: false };
        made.forgive(mover, memory, None);
        made.meet_ceiling(mover);
        made.meet_floor_and_wall(mover, memory).map_or(Next::Air, Next::Floor)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::TakenOver
    }
}
