//! Standing and running on a floor.

use glam::Vec3;

use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::{self, Stride};
use crate::body::contact::Move;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::run;
use crate::tuning::Tuning;
use crate::world::{Contacts, World};

/// The sine of a slope that is only rounding.
const LEVEL: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub normal: Vec3,
    /// Launched along the floor and still faster than it can run, so an edge gives no grace.
    pub skidding: bool,
}

impl Ground {
    pub fn new(normal: Vec3) -> Self {
        Self { normal, skidding: false }
    }

    pub fn note_speed(&mut self, mover: &Mover<impl World>) {
        self.skidding = self.skidding && mover.motion.velocity.length() > mover.tuning.speed as f32 * 1.001;
    }

    /// With `floor_stop_on_slope` off, gravity takes an unsteered body downhill, up to its top speed.
    fn slip(&self, mover: &Mover<impl World>) -> Option<Stride<Vec3>> {
        if mover.setup.stops_on_slope || mover.tick.input.direction != Vec3::ZERO {
            return None;
        }
        let (lean, tuning) = (mover.along(self.normal), mover.tuning);
        let downhill = (lean * mover.setup.free_axes).try_normalize().filter(|_| lean.length() > LEVEL)?;
        let pull = arc::gravity(tuning) * f64::from(lean.dot(downhill) * mover.rise(self.normal).max(LEVEL));
        let sliding = Tuning { acceleration_time: tuning.speed / pull, turn_time: tuning.stop_time, ..*tuning };
        Some(run::advance(&sliding, true, mover.along(mover.motion.velocity), downhill, mover.delta()))
    }
}

impl Rules for Ground {
    fn support(&self) -> Support {
        Support::Floor(self.normal)
    }

    fn jumps(&self) -> Jumps {
        Jumps::Ordinary
    }

    fn begin(&mut self, mover: &mut Mover<impl World>, _: &mut Memory) -> Next {
        self.note_speed(mover);
        if mover.weigh() { Next::Air } else { Next::Same }
    }

    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        self.slip(mover).filter(|_| !memory.lock.is_on()).unwrap_or_else(|| memory.steer(mover, true))
    }

    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let mut made = Move { start, contacts, old_floor: Some(self.normal), is_own: true };
        made.forgive(mover, memory, None);
        made.meet_ceiling(mover);
        made.meet_floor_and_wall(mover, memory).map_or(Next::Air, Next::Floor)
    }

    fn stance(&self, mover: &Mover<impl World>, _: &Memory) -> Stance {
        if mover.motion.velocity == Vec3::ZERO && mover.tick.input.direction == Vec3::ZERO {
            Stance::Idle
        } else {
            Stance::Run
        }
    }
}
