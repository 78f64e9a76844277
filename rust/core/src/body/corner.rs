//! Near misses of geometry: a head on a ceiling corner, feet on a ledge, a step.
//!
//! Each starts from a move that was blocked, looks for the nudge that frees it, and moves again.

use glam::Vec3;

use super::Step;
use crate::world::{Contacts, World};

/// Halvings in the search for the smallest nudge.
const NUDGE_PRECISION: usize = 5;

impl<W: World> Step<'_, W> {
    /// Slides the head past a corner that stopped a rising move from `start`.
    pub(super) fn pass_corner(&mut self, start: Vec3, contacts: Contacts) -> Option<Contacts> {
        let up = self.state.up;
        let is_overhead = |normal: &Vec3| self.rise(*normal) < -0.01;
        contacts.ceiling.or(contacts.wall.filter(is_overhead))?;
        if self.tuning.corner_correction == 0.0 || self.rise(self.tick.mean) <= 0.0 {
            return None;
        }
        let motion = self.tick.mean * self.delta();
        let blocked = self.cast(start, motion);
        let normal = blocked.hit.map(|hit| hit.normal).filter(is_overhead)?;
        let (stop, rest) = (start + blocked.travel, motion - blocked.travel);
        // A round head is only past once its widest part is.
        let slant = self.along(normal).normalize_or_zero();
        let shoulder = if self.rise(normal) > -0.999 { self.world.extent(up, slant).ahead } else { 0.0 };
        let rise = up * (self.rise(rest).max(self.pixel()) + shoulder);
        let limit = self.tuning.corner_correction as f32 + self.world.margin();
        let frees = |nudge: Vec3| self.is_clear(stop, nudge) && self.is_clear(stop + nudge, rise);
        let smallest = |side: Vec3| {
            let (mut stuck, mut free) = (0.0, limit);
            for _ in 0..NUDGE_PRECISION {
                let middle = f32::midpoint(stuck, free);
                *(if frees(side * middle) { &mut free } else { &mut stuck }) = middle;
            }
            side * free
        };
        // In a gap barely wider than the body, the full nudge would hit the far side.
        let widest = |side: Vec3| side * (self.cast(stop, side * limit).travel.dot(side) - self.world.margin() * 0.25);
        let nudge = self
            .compass()
            .filter(|side| !self.holds_towards(-*side))
            .filter_map(|side| {
                let widest = widest(side);
                let nudge = self.is_clear(stop + widest, rise).then(|| smallest(side))?;
                Some(if nudge.length() < widest.length() { nudge } else { widest })
            })
            .min_by(|a, b| a.length().total_cmp(&b.length()))?;
        // Drifting back under the corner would undo the nudge.
        let side = nudge.normalize_or_zero();
        let rest = rest - side * rest.dot(side).min(0.0);
        Some(self.slide_from(stop + nudge, rest / self.delta(), 0.0))
    }

    /// Lifts the feet onto a ledge or step whose side stopped the move from `start`.
    pub(super) fn pass_ledge(&mut self, start: Vec3, contacts: Contacts) -> Option<Contacts> {
        let grounded = self.state.is_grounded();
        let limit = if grounded { self.tuning.step_height } else { self.tuning.ledge_correction } as f32;
        let (wall, up) = (contacts.wall?, self.state.up);
        let run = self.along(self.tick.mean) * self.delta();
        let inward = -self.along(wall).normalize_or_zero();
        if limit == 0.0 || run.dot(inward) <= 0.0 || self.rise(self.state.velocity) > 0.0 || self.holds_towards(-inward)
        {
            return None;
        }
        // On the floor the first thing in the way may be a slope, so measure where the move ended.
        let stop =
            if grounded { self.state.position } else { start + self.cast(start, self.tick.mean * self.delta()).travel };
        let margin = self.world.margin();
        let lift = self.cast(stop, up * (limit + margin * 2.0)).travel.dot(up);
        let rest = run - self.along(stop - start);
        let onward = rest + inward * (self.pixel() * 0.5 - rest.dot(inward)).max(0.0);
        let (landing, top) = self.find_footing(stop + up * lift, onward, inward, lift)?;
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
    pub(super) fn pass_one_way_ledge(&mut self, start: Vec3) -> Option<Vec3> {
        let limit = self.tuning.ledge_correction as f32;
        let (end, up) = (self.state.position, self.state.up);
        let run = self.along(end - start);
        let at_apex = self.tick.first_rise > 0.0;
        let may_enter = at_apex || run != Vec3::ZERO || self.state.dropping;
        if limit == 0.0 || self.rise(self.state.velocity) > 0.0 || !may_enter {
            return None;
        }
        let limit = limit + self.world.margin();
        let fall = self.rise(start - end).max(0.0);
        let depth_at = |position: Vec3, reach: f32| {
            let cast = self.cast(position + up * reach, -up * reach);
            cast.hit.filter(|hit| self.is_floor(hit.normal)).map(|_| reach + self.rise(cast.travel))
        };
        let Some(depth) = depth_at(end, limit + fall) else {
            self.state.dropping = false;
            return None;
        };
        let was_in_time = depth <= limit || {
            let last_chance = end.lerp(start, ((depth - limit) / fall).min(1.0));
            depth_at(last_chance, limit).is_some_and(|depth| depth <= limit + self.world.margin())
        };
        let is_held_back = !at_apex && self.holds_towards(-run.normalize_or_zero());
        if self.state.dropping || is_held_back || !was_in_time || !self.is_clear(end, up * depth) {
            return None;
        }
        self.place(end + up * (depth + self.world.margin()));
        self.world.snap(self.pixel())
    }
}
