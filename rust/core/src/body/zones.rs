//! How the body lies to the ladders and the water around it.

use glam::Vec3;

use super::mover::Mover;
use crate::region::{Region, Zone};
use crate::world::{Regions, World};

/// In pixels: a ladder that ends this close to the feet still reaches them.
const SLACK: f32 = 2.0;

pub struct Ladder {
    regions: Regions,
    /// The way to where the body would be on it properly.
    pub pull: Vec3,
    /// How far its ends are above the feet.
    pub top: f32,
    pub bottom: f32,
    pub body_height: f32,
}

impl Ladder {
    /// Whether a body at `place` has its middle on the ladder.
    pub fn covers(&self, mover: &Mover<impl World>, place: Vec3) -> bool {
        self.regions.iter().any(|region| mover.along(region.way_in(place, 0.0)).length() < mover.tolerance())
    }
}

/// How deep the feet are.
#[derive(Clone, Copy)]
pub struct Water {
    pub depth: f32,
    pub body_height: f32,
}

impl<W: World> Mover<'_, W> {
    /// The ladder that the body can take.
    pub fn ladder(&self) -> Option<Ladder> {
        self.ladder_within(SLACK * self.pixel())
    }

    /// The one that it stays on, which may end a one-way floor's thickness below the feet.
    pub fn held_ladder(&self) -> Option<Ladder> {
        let extent = self.world.extent(self.setup.up, Vec3::ZERO);
        self.ladder_within((extent.above + extent.below) * 0.6)
    }

    fn ladder_within(&self, slack: f32) -> Option<Ladder> {
        let (up, position, reach) = (self.setup.up, self.motion.position, self.tuning.climb.reach as f32);
        let mut regions = self.world.regions(Zone::Ladder, reach + slack);
        let extent = (!regions.is_empty()).then(|| self.world.extent(up, self.compass().next().unwrap_or_default()))?;
        let (feet, head) = (self.rise(position) - extent.below, self.rise(position) + extent.above);
        let width = extent.ahead + extent.behind;
        let way = |region: &Region, narrow| self.along(region.way_in(position, narrow)) * self.setup.free_axes;
        regions.retain(|region| {
            let (low, high) = region.span(up);
            low < head && high > feet - slack && way(region, 0.0).length() <= width / 2.0 + reach
        });
        let pull =
            regions.iter().map(|region| way(region, width * 2.0)).min_by(|a, b| a.length().total_cmp(&b.length()))?;
        let spans = regions.iter().map(|region| region.span(up));
        let (low, high) = spans.fold((f32::MAX, f32::MIN), |all, span| (all.0.min(span.0), all.1.max(span.1)));
        Some(Ladder { regions, pull, top: high - feet, bottom: low - feet, body_height: head - feet })
    }

    pub fn water(&self) -> Option<Water> {
        let (up, position) = (self.setup.up, self.motion.position);
        let regions = self.world.regions(Zone::Water, 0.0);
        let extent = (!regions.is_empty()).then(|| self.world.extent(up, Vec3::ZERO))?;
        let (feet, body_height) = (self.rise(position) - extent.below, extent.above + extent.below);
        let around =
            regions.iter().filter(|region| self.along(region.way_in(position, 0.0)).length() < self.tolerance());
        let spans = around.map(|region| region.span(up));
        let (low, high) = spans.reduce(|all, span| (all.0.min(span.0), all.1.max(span.1)))?;
        (low < feet + body_height / 2.0).then_some(Water { depth: high - feet, body_height })
    }
}
