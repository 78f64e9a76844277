//! A straight rush over a set distance.

use glam::Vec3;

use super::air::Air;
use super::rules::{Jumps, Next, Rules, Stance};
use super::scripted::Footing;
use crate::arc::Stride;
use crate::body::contact::Move;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::tuning::Dimension;
use crate::window::Time;
use crate::world::{Contacts, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    pub direction: Vec3,
    /// How many of "sideways" and "up or down" were held for it. Letting go of one aims nothing.
    pub parts: u8,
    pub age: Time,
    /// The way so far, as planned and as walls allowed.
    pub planned: Vec3,
    pub made: Vec3,
    pub footing: Footing,
}

impl Dash {
    pub fn start(mover: &mut Mover<impl World>, memory: &mut Memory, footing: Footing) -> Self {
        let footing = if let Footing::Air(_) = footing { Footing::Air(Air::default()) } else { footing };
        let (direction, planned, made) = (mover.tick.ahead, Vec3::ZERO, Vec3::ZERO);
        let mut dash = Self { direction, parts: 0, age: Time::ZERO, planned, made, footing };
        memory.moves.dash_press.close();
        memory.moves.dashes_used = memory.moves.dashes_used.saturating_add(1);
        memory.platform.carried = Vec3::ZERO;
        memory.wall.let_go();
        mover.tick.events.dashed = true;
        dash.aim(mover, memory);
        dash.note_use(mover, memory, dash.nominal_velocity(mover));
        dash
    }

    fn nominal_velocity(&self, mover: &Mover<impl World>) -> Vec3 {
        self.direction * (mover.tuning.dash.distance / mover.tuning.dash.duration) as f32
    }

    fn note_use(&self, mover: &Mover<impl World>, memory: &mut Memory, velocity: Vec3) {
        memory.moves.momentum = mover.along(velocity);
        memory.moves.since_dash.open();
        memory.moves.cooldown = Time::from_seconds(mover.tuning.dash.cooldown + mover.tick.delta);
    }

    fn aim(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) {
        let (input, is_grounded) = (mover.tick.input, self.support().floor().is_some());
        let vertical = if mover.tuning.dash.eight_way { input.vertical() } else { 0.0 };
        let vertical = if is_grounded { vertical.max(0.0) } else { vertical };
        let sideways = Some(input.direction).filter(|way| vertical == 0.0 || way.length() > 0.4).unwrap_or_default();
        let parts = u8::from(sideways != Vec3::ZERO) + u8::from(vertical != 0.0);
        let Some(direction) = (sideways.normalize_or_zero() + mover.setup.up * vertical).try_normalize() else {
            return;
        };
        if parts >= self.parts && direction != self.direction {
            (self.direction, self.planned) = (direction, self.made);
        }
        self.parts = self.parts.max(parts);
        memory.face(mover.along(self.direction));
        if vertical > 0.0 {
            memory.let_go();
            self.footing = Footing::Air(Air::default());
        }
    }

    fn time_left(&self, mover: &Mover<impl World>) -> Time {
        let duration = Time::from_seconds(mover.tuning.dash.duration);
        if duration.is_within(self.age) { Time::ZERO } else { duration.minus(self.age) }
    }
}

impl Rules for Dash {
    fn support(&self) -> Support {
        self.footing.support()
    }

    fn jumps(&self) -> Jumps {
        Jumps::Granted
    }

    #[inline(never)]
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        let (settings, steering) = (mover.tuning.dash, mover.tick.input.direction);
        if !settings.enabled || self.time_left(mover) == Time::ZERO {
            let runs_on = steering.dot(self.direction) > 0.0;
            mover.motion.velocity = if runs_on { steering * mover.tuning.speed as f32 } else { Vec3::ZERO };
            return Next::Over;
        }
        if settings.aim_time > 0.0
            && self.age.is_within(Time::from_seconds(settings.aim_time.max(mover.tick.delta * 2.0)))
        {
            self.aim(mover, memory);
        }
        Next::Same
    }

    #[inline(never)]
    fn plan(&mut self, mover: &mut Mover<impl World>, _: &mut Memory) -> Stride<Vec3> {
        let rest = self.direction * mover.tuning.dash.distance as f32 - self.planned;
        let step = rest * (mover.tick.delta / self.time_left(mover).seconds()).min(1.0) as f32;
        self.planned += step;
        self.age = self.age.plus(Time::from_seconds(mover.tick.delta));
        let level = |velocity| if self.support().floor().is_some() { mover.along(velocity) } else { velocity };
        Stride { mean: level(step / mover.delta()), end: level(self.nominal_velocity(mover)) }
    }

    #[inline(never)]
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let mut made = Move { start, contacts, old_floor: self.support().floor(), is_own: false };
        made.forgive(mover, memory, None);
        if let Some(contacts) = mover.pass_side(start, made.contacts) {
            made.contacts = contacts;
            mover.note_place();
        }
        if made.old_floor.or(made.contacts.floor).is_none() && mover.tuning.dimension == Dimension::Two {
            made.contacts.floor = mover.pass_one_way_ledge(start, made.contacts, &mut false, None);
        }
        made.meet_ceiling(mover);
        let floor = made.meet_floor_and_wall(mover, memory);
        self.made += mover.motion.position - start;
        self.note_use(mover, memory, mover.motion.velocity);
        floor.map_or(Next::Air, Next::Floor)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Dash
    }
}
