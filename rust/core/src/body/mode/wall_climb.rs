//! Climbing a bare wall.

use glam::Vec3;

use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::Stride;
use crate::body::contact;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::window::Time;
use crate::world::{Contacts, Hit, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnWall {
    /// Along the floor.
    pub normal: Vec3,
    /// It lasts while the button is held. Otherwise it lasts until the body is steered away.
    pub by_button: bool,
}

fn has_stamina(mover: &Mover<impl World>, memory: &Memory) -> bool {
    let stamina = Time::from_seconds(mover.tuning.climb.stamina);
    stamina == Time::ZERO || !stamina.is_within(memory.moves.stamina_used)
}

impl OnWall {
    pub fn start(mover: &mut Mover<impl World>, memory: &mut Memory, is_grounded: bool) -> Option<Self> {
        let (input, by_button) = (mover.tick.input, mover.tick.input.moves.grab);
        let wants_to = by_button || (input.up && input.direction != Vec3::ZERO);
        if !mover.tuning.climb.walls_enabled || !wants_to || !has_stamina(mover, memory) {
            return None;
        }
        let mut climb = Self { normal: -input.direction.normalize_or(mover.tick.ahead), by_button };
        let wall = climb.close_in(mover, |climb, mover| !is_grounded || climb.effort(mover) > 0.0)?;
        memory.let_go();
        memory.platform.carried = Vec3::ZERO;
        memory.platform.anchor_to(mover, wall.collider);
        climb.hold(memory);
        Some(climb)
    }

    /// Puts the body against the wall, if that is in reach and `is_wanted`.
    fn close_in<W: World>(
        &mut self,
        mover: &mut Mover<W>,
        is_wanted: impl Fn(&Self, &Mover<W>) -> bool,
    ) -> Option<Hit> {
        let (inward, reach) = (-self.normal, (mover.tuning.climb.reach as f32).max(mover.pixel()));
        // At the foot of a wall, a cast may tell of the floor instead.
        let raised = || mover.wall_from(mover.motion.position + mover.setup.up * mover.pixel(), inward, reach);
        let (wall, distance) =
            mover.wall_towards(inward, reach).or_else(raised).filter(|(wall, _)| !mover.is_one_way(*wall))?;
        self.normal = mover.along(wall.normal).try_normalize()?;
        is_wanted(self, mover).then_some(())?;
        if distance > mover.tolerance() {
            mover.place(mover.motion.position + inward * distance);
        }
        Some(wall)
    }

    fn hold(&self, memory: &mut Memory) {
        memory.face(-self.normal);
        memory.wall.normal = self.normal;
        memory.wall.grace.open();
    }

    /// From -1 to 1. In 3D, pushing into the wall means "up" too.
    pub fn effort(&self, mover: &Mover<impl World>) -> f32 {
        let (input, push) = (mover.tick.input, -mover.tick.input.direction.dot(self.normal));
        let pushes = self.by_button && mover.tuning.dimension == Dimension::Three && push.abs() > 0.4;
        if input.vertical() == 0.0 && pushes { push } else { input.vertical() }
    }
}

impl Rules for OnWall {
    fn support(&self) -> Support {
        Support::Ledge(self.normal)
    }

    fn jumps(&self) -> Jumps {
        Jumps::OffWall(self.normal)
    }

    #[inline(never)]
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        self.hold(memory);
        let settings = mover.tuning.climb;
        let holds_on = if self.by_button { mover.tick.input.moves.grab } else { !mover.holds_towards(self.normal) };
        mover.tick.events.exhausted = !has_stamina(mover, memory);
        let may = settings.enabled && settings.walls_enabled && !mover.tick.events.exhausted;
        if may && holds_on && self.close_in(mover, |_, _| true).is_some() {
            return Next::Same;
        }
        mover.motion.velocity = Vec3::ZERO;
        memory.platform.leave(mover);
        memory.platform.anchor = None;
        Next::Air
    }

    #[inline(never)]
    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        memory.moves.stamina_used = memory.moves.stamina_used.plus(Time::from_seconds(mover.tick.delta));
        let way = mover.setup.up * self.effort(mover) + mover.tick.input.direction.flatten(self.normal);
        Stride::steady(way.clamp_length_max(1.0) * mover.tuning.climb.speed as f32)
    }

    #[inline(never)]
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        memory.engine.touches_floor = contacts.floor.is_some();
        mover.motion.velocity = (mover.motion.position - start) / mover.delta();
        if let Some(floor) = contacts.floor.filter(|_| self.effort(mover) <= 0.0) {
            contact::land(mover, memory, mover.setup.up, 0.0);
            return Next::Floor(floor);
        }
        let wall = || mover.wall_towards(-self.normal, mover.pixel()).map(|(wall, _)| wall.collider);
        if let Some(collider) = wall().or(memory.platform.collider()) {
            memory.platform.anchor_to(mover, collider);
        }
        Next::Same
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Climb
    }
}
