//! Whether a crouched body can stand up.

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::world::World;

impl<W: World> Mover<'_, W> {
    /// Gives the body its full height if there is room, here or a nudge away. Returns whether it did.
    pub fn stand_up(&mut self) -> bool {
        let growth = self.world.shrink(self.tuning.crouch.height_scale as f32);
        let (from, onward) = (self.motion.position, self.setup.up * growth);
        if self.rise(self.cast(from, onward).travel) < growth - self.setup.margin * 2.0 {
            let sides = self.compass().filter(|_| self.tuning.corner_correction > 0.0);
            let Some(nudge) = self.smallest_nudge(from, onward, sides) else { return false };
            self.place(from + nudge);
        }
        // In a gap as low as the body, Jolt may tell of the floor and miss the ceiling.
        let depth_before = (self.tuning.dimension == Dimension::Three).then(|| self.world.trapped_depth());
        self.world.shrink(1.0);
        let has_room = depth_before.is_none_or(|depth| self.world.trapped_depth() <= depth + self.tolerance());
        if !has_room {
            self.world.shrink(self.tuning.crouch.height_scale as f32);
            self.place(from);
        }
        has_room
    }
}
