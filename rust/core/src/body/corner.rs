//! Corners: a head on one, a foot that glances off one, the end of a one-way shape.
//!
//! Each starts from a move that was blocked, looks for the nudge that frees it, and moves again.

use glam::Vec3;

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::world::{Contacts, World};

/// Halvings in the search for the smallest nudge.
const NUDGE_PRECISION: usize = 5;

impl<W: World> Mover<'_, W> {
    /// Slides the head past a corner that stopped a rising move from `start`.
    pub fn pass_corner(&mut self, start: Vec3, contacts: Contacts) -> Option<Contacts> {
        let is_overhead = contacts.ceiling.is_some() || contacts.wall.is_some_and(|wall| self.rise(wall) < -0.01);
        if !is_overhead || self.rise(self.tick.mean) <= 0.0 {
            return None;
        }
        self.nudge_past(start, self.setup.up, self.compass())
    }

    /// Ducks the head under a corner that stopped a level move.
    pub fn pass_lintel(&mut self, start: Vec3, contacts: Contacts) -> Option<Contacts> {
        let is_level = self.rise(self.tick.mean).abs() < self.pixel() && contacts.floor.is_none();
        if !is_level {
            return None;
        }
        self.nudge_past(start, self.tick.mean.try_normalize()?, [-self.setup.up].into_iter())
    }

    /// In 3D, slips the shoulder past a corner that stopped a level move.
    pub fn pass_side(&mut self, start: Vec3, contacts: Contacts) -> Option<Contacts> {
        let ahead = contacts.wall.and(self.along(self.tick.mean).try_normalize())?;
        let side = (ahead.cross(self.setup.up) * self.setup.free_axes).try_normalize()?;
        self.nudge_past(start, ahead, [side, -side].into_iter())
    }

    /// Moves again after the smallest nudge to one of `sides` that clears the way `ahead`.
    #[cold]
    fn nudge_past(&mut self, start: Vec3, ahead: Vec3, sides: impl Iterator<Item = Vec3>) -> Option<Contacts> {
        if self.tuning.corner_correction == 0.0 {
            return None;
        }
        let motion = self.tick.mean * self.delta();
        let blocked = self.cast(start, motion);
        let normal = blocked.hit.map(|hit| hit.normal).filter(|normal| normal.dot(ahead) < -0.01)?;
        let (stop, rest) = (start + blocked.travel, motion - blocked.travel);
        // A round head is only past once its widest part is.
        let radius = || self.world.extent(self.setup.up, self.along(normal).normalize_or_zero()).ahead;
        let shoulder = if normal.dot(ahead) > -0.999 { radius() } else { 0.0 };
        let onward = ahead * (rest.dot(ahead).max(self.pixel()) + shoulder);
        let nudge = self.smallest_nudge(stop, onward, sides)?;
        // Drifting back under the corner would undo the nudge.
        let side = nudge.normalize_or_zero();
        let rest = rest - side * rest.dot(side).min(0.0);
        Some(self.slide_from(stop + nudge, rest / self.delta(), 0.0))
    }

    /// The shortest way from `stop` to one of `sides` after which the way `onward` is clear.
    #[cold]
    pub fn smallest_nudge(&self, stop: Vec3, onward: Vec3, sides: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        let margin = self.setup.margin;
        let limit = self.tuning.corner_correction as f32 + margin;
        let smallest = |side: Vec3| {
            // In a gap barely wider than the body, the full nudge would hit the far side.
            let (mut stuck, mut free) = (0.0, self.cast(stop, side * limit).travel.dot(side) - margin * 0.25);
            self.is_clear(stop + side * free, onward).then(|| {
                for _ in 0..NUDGE_PRECISION {
                    let middle = f32::midpoint(stuck, free);
                    *(if self.is_clear(stop + side * middle, onward) { &mut free } else { &mut stuck }) = middle;
                }
                side * free
            })
        };
        let nudges = sides.filter(|side| !self.holds_towards(-*side)).filter_map(smallest);
        nudges.min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// Makes the move again through the side or corner of a one-way shape that stopped it.
    pub fn pass_one_way_wall(&mut self, start: Vec3, wall: Vec3) -> Option<Contacts> {
        if self.tuning.dimension != Dimension::Two || self.rise(wall) <= 1e-4 {
            return None;
        }
        let hit = self.world.slide_hits().find(|hit| hit.normal == wall)?;
        if !self.is_one_way(hit) {
            return None;
        }
        self.world.set_passing(hit.collider, true);
        let contacts = self.slide_from(start, self.tick.mean, 0.0);
        self.world.set_passing(hit.collider, false);
        Some(contacts)
    }

    /// A round foot that glances off a corner is flung aside for the rest of the tick, out of reach of
    /// the wall that it holds towards. This takes it back, and returns that wall.
    pub fn return_to_wall(&mut self, start: Vec3, corner: Vec3) -> Option<Vec3> {
        let inward = -self.along(corner).try_normalize()?;
        let flung = -(self.motion.position - start).dot(inward);
        let is_due = self.tuning.with_walls_or_ledges() && self.holds_towards(inward) && flung > self.tolerance();
        let cast = is_due.then(|| self.cast(self.motion.position, inward * flung))?;
        self.place(self.motion.position + inward * cast.travel.dot(inward).max(0.0));
        cast.hit.map(|hit| hit.normal).filter(|normal| !self.is_floor(*normal))
    }
}
