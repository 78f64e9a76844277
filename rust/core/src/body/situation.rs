//! Describes the moment at which a window opens, for adaptive windows to set its length.

use glam::Vec3;

use super::memory::Memory;
use super::mover::Mover;
use crate::adaptive::{Situation, WindowKind};
use crate::world::World;

/// How many rays measure a platform.
const WIDTH_SAMPLES: u16 = 32;

pub fn adapt_window(mover: &Mover<impl World>, memory: &mut Memory, kind: WindowKind) {
    let Some(widest) = mover.policy.widest_platform() else { return };
    let run = mover.along(mover.motion.velocity);
    let (base, jump_duration) = match kind {
        WindowKind::Coyote => (mover.tuning.coyote_time, memory.last_air_time),
        WindowKind::Buffer => (mover.tuning.jump_buffer_time, memory.air_time),
    };
    let length = mover.policy.length(&Situation {
        kind,
        base,
        speed: run.length() / (mover.tuning.speed as f32).max(f32::EPSILON),
        acceleration: memory.acceleration,
        platform_width: (kind == WindowKind::Coyote && widest > 0.0)
            .then(|| width_behind(mover, run, memory.facing, widest)),
        jump_duration: jump_duration.seconds() as f32,
        touch: mover.tick.input.button.touch,
    });
    match kind {
        WindowKind::Coyote => memory.chance.grace.fix_length(length),
        WindowKind::Buffer => memory.chance.press.fix_length(length),
    }
}

/// The unbroken floor behind a body that has just run off it, up to `widest`.
fn width_behind(mover: &Mover<impl World>, run: Vec3, facing: Vec3, widest: f32) -> f32 {
    let up = mover.setup.up;
    let back = -run.normalize_or(facing);
    let extent = mover.world.extent(up, back);
    let spacing = widest / f32::from(WIDTH_SAMPLES);
    let lead = extent.ahead + run.length() * mover.delta() + mover.pixel();
    let reach = up * (spacing + extent.below.max(extent.ahead) / 2.0);
    let mut feet = mover.motion.position - up * extent.below + back * lead;
    let mut width = 0.0;
    for _ in 0..WIDTH_SAMPLES {
        let Some(floor) = mover.world.ray(feet + reach, feet - reach).filter(|hit| mover.is_floor(hit.normal)) else {
            break;
        };
        feet = floor.point + back * spacing;
        width += spacing;
    }
    width
}
