//! Hanging from a ledge.

use glam::Vec3;

use super::ledge::{self, GRIP};
use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::{Flight, Stride};
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::window::Time;
use crate::world::{Contacts, World};

/// In seconds. On a shorter tick, a body that is held to a wall may not get far enough to touch it.
const SURE_CONTACT: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hang {
    /// Of the wall under the ledge.
    pub normal: Vec3,
}

impl Hang {
    /// Catches the top of the wall that a falling body has just touched.
    #[inline(never)]
    pub fn catch(mover: &mut Mover<impl World>, memory: &mut Memory, normal: Vec3) -> Option<Self> {
        let fall_speed = -mover.rise(mover.motion.velocity);
        let wants_to = mover.tuning.ledge_grab_enabled && mover.holds_towards(-normal) && !mover.tick.input.down;
        if !wants_to || fall_speed < 0.0 || memory.regrab > Time::ZERO {
            return None;
        }
        let slipped =
            memory.pull(mover, Flight::Free).fallen(fall_speed, mover.tuning.wall_coyote_time + mover.tick.delta);
        let reach = slipped + mover.pixel().max(mover.tuning.ledge_correction as f32);
        let extent = mover.world.extent(mover.setup.up, -normal);
        let shoulder = extent.ahead + fall_speed * mover.delta();
        let (top, height) = ledge::find(mover, normal, extent, reach, shoulder)?;
        let lift = mover.setup.up * height;
        // A round head or a fast fall loses touch with a thin ledge before the hands get to it, so that one is
        // caught ahead of time.
        let is_touched = |drop: f32| {
            !mover.is_clear(mover.motion.position - mover.setup.up * drop, -normal * mover.setup.margin * 3.0)
        };
        let unreported = fall_speed * (SURE_CONTACT - mover.delta()).max(0.0);
        let can_wait = height < 0.0
            && is_touched(extent.ahead * 0.25 - height + unreported)
            && is_touched(fall_speed * mover.delta());
        if can_wait || (mover.rise(mover.cast(mover.motion.position, lift).travel) - height).abs() > mover.pixel() * 0.5
        {
            return None;
        }
        mover.place(mover.motion.position + lift);
        memory.let_go();
        mover.motion.velocity = Vec3::ZERO;
        memory.platform.carried = Vec3::ZERO;
        memory.face(-normal);
        memory.wall.normal = normal;
        memory.platform.anchor_to(mover, top.collider);
        Some(Self { normal })
    }
}

impl Rules for Hang {
    fn support(&self) -> Support {
        Support::Ledge(self.normal)
    }

    fn jumps(&self) -> Jumps {
        Jumps::OffLedge(self.normal)
    }

    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        memory.wall.grace.open();
        let (normal, slack) = (self.normal, GRIP * mover.pixel());
        let wants_off = mover.tick.input.down || mover.holds_towards(normal) || !mover.tuning.ledge_grab_enabled;
        if wants_off || ledge::find(mover, normal, mover.world.extent(mover.setup.up, -normal), slack, slack).is_none()
        {
            ledge::release(mover, memory);
            return Next::Air;
        }
        Next::Same
    }

    fn plan(&mut self, _: &mut Mover<impl World>, _: &mut Memory) -> Stride<Vec3> {
        Stride::default()
    }

    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, _: Vec3, contacts: Contacts) -> Next {
        ledge::settle(mover, memory, self.normal, contacts, false)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Hang
    }
}
