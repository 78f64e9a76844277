//! In water, and afloat on it.

use glam::Vec3;

use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::Stride;
use crate::body::contact::Move;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::body::wall::Grip;
use crate::body::zones::Water;
use crate::world::{Contacts, World};

/// Shares of the body's height that are under water. The gaps between them keep the state steady.
const LEAVES: f32 = 0.5;
const ENTERS: f32 = 0.6;
const FLOATS: f32 = 0.7;
const CAN_JUMP: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swim {
    /// How deep the feet are, and would be afloat.
    pub depth: f32,
    pub draught: f32,
}

impl Swim {
    pub fn start(mover: &mut Mover<impl World>, memory: &mut Memory) -> Option<Self> {
        let water = mover.water().filter(|water| water.depth >= water.body_height * ENTERS)?;
        memory.let_go();
        memory.platform.carried = Vec3::ZERO;
        Some(Self::in_water(water))
    }

    fn in_water(water: Water) -> Self {
        Self { depth: water.depth, draught: water.body_height * FLOATS }
    }
}

impl Rules for Swim {
    fn support(&self) -> Support {
        Support::Air
    }

    fn jumps(&self) -> Jumps {
        if self.depth <= self.draught * CAN_JUMP / FLOATS { Jumps::AsFromFloor } else { Jumps::None }
    }

    #[inline(never)]
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        let water = mover.tuning.swim.enabled.then(|| mover.water()).flatten();
        let Some(water) = water.filter(|water| water.depth >= water.body_height * LEAVES) else {
            let floor = memory.engine.touches_floor.then(|| mover.snap(mover.pixel())).flatten();
            return floor.map_or(Next::Air, Next::Floor);
        };
        *self = Self::in_water(water);
        memory.rest(mover.tuning);
        Next::Same
    }

    #[inline(never)]
    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        let (settings, input, up) = (mover.tuning.swim, mover.tick.input, mover.setup.up);
        let spare = self.depth - self.draught;
        let stroke = if input.button.held && !input.down { 1.0 } else { input.vertical() };
        let is_afloat = spare < mover.tolerance() && stroke >= 0.0;
        let steering = (input.direction + up * if is_afloat { 0.0 } else { stroke }).clamp_length_max(1.0);
        let drift = match stroke {
            _ if spare < -mover.tolerance() && stroke >= 0.0 => -1.0,
            0.0 => settings.buoyancy as f32,
            _ => f32::from(is_afloat),
        };
        memory.face(input.direction);
        let goal = (steering + up * drift) * settings.speed as f32;
        let (excess, fading) = (mover.motion.velocity - goal, (settings.drag * mover.tick.delta) as f32);
        let mut stride =
            Stride { mean: goal - excess * (-fading).exp_m1() / fading, end: goal + excess * (-fading).exp() };
        // It stops at the surface from below, and from above too unless it is diving.
        let (rise, to_surface) = (mover.rise(stride.mean), spare / mover.delta());
        let is_settling = spare < 0.0 && stroke >= 0.0 && -rise <= settings.speed as f32 && settings.buoyancy >= 0.0;
        if (rise > 0.0 && rise > to_surface) || (is_settling && rise < to_surface) {
            let rise = if spare < 0.0 { to_surface.max(rise.min(0.0)) } else { to_surface };
            stride = Stride { mean: mover.along(stride.mean) + up * rise, end: mover.along(stride.end) };
        }
        stride
    }

    #[inline(never)]
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let contacts = contacts.wall.and_then(|wall| mover.climb_step(start, wall)).unwrap_or(contacts);
        Move { start, contacts, old_floor: None, is_own: false }.meet_ceiling(mover);
        if contacts.floor.is_some() && mover.rise(mover.motion.velocity) < 0.0 {
            mover.motion.velocity = mover.along(mover.motion.velocity);
        }
        memory.engine.touches_floor = contacts.floor.is_some();
        memory.wall.meet(mover, contacts.wall, &mut memory.platform.carried, Grip::None);
        self.depth -= mover.rise(mover.motion.position - start);
        Next::Same
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Swim
    }
}
