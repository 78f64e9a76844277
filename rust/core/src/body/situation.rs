//! Describes the moment at which a window opens, for adaptive windows to set its length.

use glam::Vec3;

use super::Step;
use crate::adaptive::{Situation, WindowKind};
use crate::world::World;

/// How many rays measure a platform.
const WIDTH_SAMPLES: u16 = 32;

impl<W: World> Step<'_, W> {
    pub(super) fn adapt_window(&mut self, kind: WindowKind) {
        let Some(widest) = self.world.adaptive_width() else { return };
        let run = self.along(self.state.velocity);
        let (base, jump_duration) = match kind {
            WindowKind::Coyote => (self.tuning.coyote_time, self.state.last_air_time),
            WindowKind::Buffer => (self.tuning.jump_buffer_time, self.state.air_time),
        };
        let length = self.world.window_length(&Situation {
            kind,
            base,
            speed: run.length() / (self.tuning.speed as f32).max(f32::EPSILON),
            acceleration: self.state.acceleration,
            platform_width: (kind == WindowKind::Coyote && widest > 0.0).then(|| self.width_behind(run, widest)),
            jump_duration: jump_duration.seconds() as f32,
            touch: self.tick.input.button.touch,
        });
        match kind {
            WindowKind::Coyote => self.state.chance.grace.fix_length(length),
            WindowKind::Buffer => self.state.chance.press.fix_length(length),
        }
    }

    /// The unbroken floor behind a body that has just run off it, up to `widest`.
    fn width_behind(&self, run: Vec3, widest: f32) -> f32 {
        let up = self.state.up;
        let back = -run.normalize_or(self.state.facing);
        let extent = self.world.extent(up, back);
        let spacing = widest / f32::from(WIDTH_SAMPLES);
        let lead = extent.ahead + run.length() * self.delta() + self.pixel();
        let reach = up * (spacing + extent.below.max(extent.ahead) / 2.0);
        let mut feet = self.state.position - up * extent.below + back * lead;
        let mut width = 0.0;
        for _ in 0..WIDTH_SAMPLES {
            let Some(floor) = self.world.ray(feet + reach, feet - reach).filter(|hit| self.is_floor(hit.normal)) else {
                break;
            };
            feet = floor.point + back * spacing;
            width += spacing;
        }
        width
    }
}
