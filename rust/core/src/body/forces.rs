//! What acts on a body from outside: gravity of any strength and direction, and wind.

use glam::Vec3;

use super::mover::Mover;
use crate::arc::{self, Stride};
use crate::world::{Gravity, Search, World};

impl<W: World> Mover<'_, W> {
    #[inline(always)]
    pub fn gravity(&self, search: Search) -> Gravity {
        let found = if self.tuning.gravity_areas_enabled { self.world.gravity(search) } else { Gravity::PLAIN };
        let scale = self.tuning.gravity_scale;
        Gravity { down: found.down * scale, sideways: found.sideways * self.setup.free_axes * scale as f32 }
    }

    /// What this tick's sideways gravity adds to a body that has `drift` from it already.
    #[cold]
    pub fn sideways_pull(&self, drift: Vec3) -> Stride<Vec3> {
        let Some(way) = self.tick.side_pull.try_normalize() else { return Stride::default() };
        let pull = self.tick.side_pull.length() * arc::gravity(self.tuning) as f32;
        let time = ((self.tuning.max_fall_speed as f32 - drift.dot(way)) / pull).clamp(0.0, self.delta());
        let end = way * pull * time;
        Stride { mean: end * (1.0 - time / self.delta() / 2.0), end }
    }

    /// Whether a standing body is lifted off its floor. One that gravity pulls along it gets a `side_pull`.
    pub fn weigh(&mut self) -> bool {
        let Gravity { down, sideways } = self.gravity(Search::Turned);
        if sideways != Vec3::ZERO && !self.is_floor((self.setup.up * down as f32 - sideways).normalize_or_zero()) {
            self.tick.side_pull = sideways;
        }
        // In a weaker wind a body would fall back at once.
        let lift = f64::from(self.rise(self.motion.wind));
        down < 0.0 || (lift > 0.0 && (lift > self.tuning.max_fall_speed || self.gravity(Search::Exact).down == 0.0))
    }
}
