//! Near misses of geometry: a head on a ceiling corner, feet on a ledge, a step.
//!
//! Each starts from a move that was blocked, looks for the nudge that frees it, and moves again.

use glam::Vec3;

use super::mover::Mover;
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

    /// Moves again after the smallest nudge to one of `sides` that clears the way `ahead`.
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
        let nudge = nudges.min_by(|a, b| a.length().total_cmp(&b.length()))?;
        // Drifting back under the corner would undo the nudge.
        let side = nudge.normalize_or_zero();
        let rest = rest - side * rest.dot(side).min(0.0);
        Some(self.slide_from(stop + nudge, rest / self.delta(), 0.0))
    }

    /// Lifts the feet onto a ledge or step whose side stopped the move from `start`.
    pub fn pass_ledge(
        &mut self,
        start: Vec3,
        contacts: Contacts,
        grounded: bool,
        was_blocked: bool,
    ) -> Option<Contacts> {
        let limit = if grounded { self.tuning.step_height } else { self.tuning.ledge_correction } as f32;
        let (wall, up) = (contacts.wall?, self.setup.up);
        let run = self.along(self.tick.mean) * self.delta();
        let inward = -self.along(wall).normalize_or_zero();
        if limit == 0.0
            || run.dot(inward) <= 0.0
            || self.rise(self.motion.velocity) > 0.0
            || self.holds_towards(-inward)
        {
            return None;
        }
        let slides_down = !grounded && was_blocked && self.tick.first_rise <= 0.0;
        if slides_down && self.along(self.motion.position - start).length() < self.pixel() * 0.1 {
            // The top was already too far on the tick before, and has only got farther.
            return None;
        }
        // On the floor the first thing in the way may be a slope, so measure where the move ended.
        let stop = if grounded {
            self.motion.position
        } else {
            start + self.cast(start, self.tick.mean * self.delta()).travel
        };
        let margin = self.setup.margin;
        let lift = self.cast(stop, up * (limit + margin * 2.0)).travel.dot(up);
        let rest = run - self.along(stop - start);
        let onward = rest + inward * (self.pixel() * 0.5 - rest.dot(inward)).max(0.0);
        let (landing, top) = self.find_footing(stop + up * lift, onward, -1.0, lift)?;
        let feet = self.rise(stop) - self.world.extent(up, inward).below;
        if self.rise(top.point) - feet > limit + margin * 2.0 || self.rise(landing - stop) <= 0.0 {
            return None;
        }
        let from = if grounded && self.is_clear(start, up * lift) { start } else { stop };
        let from = from + up * (self.rise(stop - from) + lift);
        let mut contacts = self.slide_from(from, self.along(landing - from) / self.delta(), lift);
        contacts.floor = contacts.floor.or_else(|| self.world.snap(lift));
        Some(contacts)
    }

    /// Lifts the feet onto a one-way platform that they entered from the side, or almost rose through.
    /// No contact tells of this, so it has to be looked for.
    pub fn pass_one_way_ledge(&mut self, start: Vec3, contacts: Contacts, dropping: &mut bool) -> Option<Vec3> {
        let limit = self.tuning.ledge_correction as f32;
        let (end, up) = (self.motion.position, self.setup.up);
        let run = self.along(end - start);
        let at_apex = self.tick.first_rise > 0.0;
        // Against a wall the body trembles within its margin, which takes it nowhere.
        let tremble = if contacts.wall.is_some() { self.setup.margin } else { 0.0 };
        let may_enter = at_apex || run.length() > tremble || *dropping;
        if limit == 0.0 || self.rise(self.motion.velocity) > 0.0 || !may_enter {
            return None;
        }
        let limit = limit + self.setup.margin;
        let fall = self.rise(start - end).max(0.0);
        let depth_at = |position: Vec3, reach: f32| {
            let cast = self.cast(position + up * reach, -up * reach);
            cast.hit.filter(|hit| self.is_floor(hit.normal)).map(|_| reach + self.rise(cast.travel))
        };
        let reach = limit + fall;
        let is_in_open_air = self.is_clear(end + up * reach, -up * reach);
        let Some(depth) = (!is_in_open_air).then(|| depth_at(end, reach)).flatten() else {
            *dropping = false;
            return None;
        };
        let was_in_time = depth <= limit || {
            let last_chance = end.lerp(start, ((depth - limit) / fall).min(1.0));
            depth_at(last_chance, limit).is_some_and(|depth| depth <= limit + self.setup.margin)
        };
        let is_held_back = !at_apex && self.holds_towards(-run.normalize_or_zero());
        if *dropping || is_held_back || !was_in_time || !self.is_clear(end, up * depth) {
            return None;
        }
        self.place(end + up * (depth + self.setup.margin));
        self.snap(self.pixel())
    }
}
