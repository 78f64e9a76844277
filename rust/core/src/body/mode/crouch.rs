//! Low on a floor: creeping, or sliding.

use glam::Vec3;

use super::ground::Ground;
use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::{self, Stride};
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::world::{Contacts, World};

/// The share of top speed from which a crouch is a slide.
const RUN: f32 = 0.75;
/// The sine of a slope that is too gentle to be downhill.
const LEVEL: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crouch {
    pub ground: Ground,
    pub slides: bool,
}

impl Crouch {
    pub fn start(mover: &Mover<impl World>, memory: &Memory, ground: Ground) -> Self {
        let is_running = mover.motion.velocity.length() > mover.tuning.speed as f32 * RUN;
        Self { ground, slides: mover.tuning.crouch.slide_enabled && is_running && !memory.lock.is_on() }
    }

    fn goes_downhill(&self, mover: &Mover<impl World>) -> bool {
        mover.motion.velocity.normalize_or_zero().dot(self.ground.normal) > LEVEL
    }

    fn slide(&self, mover: &Mover<impl World>) -> Stride<Vec3> {
        let (tuning, start, normal) = (mover.tuning, mover.along(mover.motion.velocity), self.ground.normal);
        let gravity = (arc::gravity(tuning) * tuning.gravity_scale.max(0.0)) as f32;
        let lean = Some(mover.along(normal)).filter(|lean| lean.length() > LEVEL).unwrap_or_default();
        let pulled = start + lean * mover.setup.free_axes * mover.rise(normal) * gravity * mover.delta();
        let friction = if self.goes_downhill(mover) { 0.0 } else { (tuning.speed / tuning.crouch.slide_time) as f32 };
        let top_speed = start.length().max(tuning.crouch.max_slide_speed as f32);
        let end = pulled.normalize_or_zero() * (pulled.length() - friction * mover.delta()).clamp(0.0, top_speed);
        Stride { mean: start.midpoint(end), end }
    }
}

impl Rules for Crouch {
    fn support(&self) -> Support {
        self.ground.support()
    }

    /// Down is held for a slide, and must not make its jump a drop.
    fn jumps(&self) -> Jumps {
        if self.slides { Jumps::Granted } else { Jumps::Ordinary }
    }

    #[inline(never)]
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        let settings = mover.tuning.crouch;
        if self.slides {
            // The normal of a round foot's contact trembles.
            self.ground.normal = mover.floor_under_feet().unwrap_or(self.ground.normal);
        }
        let is_fast = f64::from(mover.motion.velocity.length()) > mover.tuning.speed * settings.speed_scale;
        self.slides &= settings.slide_enabled && (is_fast || self.goes_downhill(mover));
        self.ground.begin(mover, memory)
    }

    #[inline(never)]
    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        if self.slides {
            return self.slide(mover);
        }
        let held = mover.tick.input.direction;
        mover.tick.input.direction *= mover.tuning.crouch.speed_scale as f32;
        let stride = self.ground.plan(mover, memory);
        mover.tick.input.direction = held;
        stride
    }

    #[inline(never)]
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        self.ground.settle(mover, memory, start, contacts)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        if self.slides { Stance::Slide } else { Stance::Crouch }
    }
}
