//! Climbing from a hang onto the ledge.

use glam::Vec3;

use super::ledge;
use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::Stride;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::vector::LARGEST;
use crate::window::Time;
use crate::world::{Contacts, World};

/// What is left of the way up and then forward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mantle {
    /// Of the wall under the ledge.
    pub normal: Vec3,
    pub rise: f32,
    pub forward: f32,
    pub time_left: Time,
}

impl Mantle {
    /// The way onto the ledge, if the body fits on top.
    pub fn find(mover: &Mover<impl World>, normal: Vec3) -> Option<Self> {
        Self::onto(mover, normal, 0.0)
    }

    /// The same, if the hands are at the wall's top or past it.
    pub fn from_climb(mover: &Mover<impl World>, normal: Vec3) -> Option<Self> {
        let extent = mover.world.extent(mover.setup.up, -normal);
        let (_, top) = ledge::find(mover, normal, extent, mover.pixel(), extent.above + extent.below)?;
        Self::onto(mover, normal, top)
    }

    /// `top` is the ledge's height over the hands.
    fn onto(mover: &Mover<impl World>, normal: Vec3, top: f32) -> Option<Self> {
        let (up, from) = (mover.setup.up, mover.motion.position);
        let extent = mover.world.extent(up, -normal);
        let forward = (extent.ahead + extent.behind) * 0.75;
        // The second height clears a top that slopes up from the edge.
        let height = top + extent.above + extent.below + mover.setup.margin * 2.0;
        let fits = |rise: &f32| {
            mover.cast(from, up * *rise).travel.dot(up) >= rise - mover.setup.margin
                && mover.is_clear(from + up * *rise, -normal * forward)
        };
        let rise = [height, height + forward].into_iter().find(fits)?;
        let time_left = Time::from_seconds(mover.tuning.mantle_time);
        Some(Self { normal, rise, forward, time_left })
    }
}

impl Rules for Mantle {
    fn support(&self) -> Support {
        Support::Ledge(self.normal)
    }

    fn jumps(&self) -> Jumps {
        Jumps::Granted
    }

    fn begin(&mut self, _: &mut Mover<impl World>, _: &mut Memory) -> Next {
        Next::Same
    }

    fn plan(&mut self, mover: &mut Mover<impl World>, _: &mut Memory) -> Stride<Vec3> {
        let (up, delta) = (mover.setup.up, mover.delta());
        self.time_left = self.time_left.min(Time::from_seconds(mover.tuning.mantle_time));
        let share = delta / (self.time_left.seconds() as f32).max(delta);
        let distance = (self.rise + self.forward).clamp(0.0, LARGEST) * share;
        let rise = distance.min(self.rise.max(0.0));
        // Cutting the corner would run into the wall, so a tick goes up or forward, not both.
        let forward = if rise > 0.0 { 0.0 } else { distance };
        self.rise -= rise;
        self.forward -= forward;
        self.time_left.count_down(Time::from_seconds(mover.tick.delta));
        Stride::steady((up * rise - self.normal * forward) / delta)
    }

    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, _: Vec3, contacts: Contacts) -> Next {
        let arrived = self.rise <= 0.0 && self.forward <= mover.pixel() * 0.01;
        ledge::settle(mover, memory, self.normal, contacts, arrived)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Mantle
    }
}
