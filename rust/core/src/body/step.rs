//! Near misses of the feet: a step, a ledge, a one-way platform.
//!
//! Each starts from a move that was blocked, looks for the lift that frees it, and moves again.

use glam::Vec3;

use super::footing::{Foothold, LIP};
use super::mover::Mover;
use crate::world::{Contacts, Hit, World};

impl<W: World> Mover<'_, W> {
    /// Walks up the step whose side or edge, with the normal `face`, held up the move from `start`.
    #[inline(never)]
    pub fn climb_step(&mut self, start: Vec3, face: Vec3) -> Option<Contacts> {
        let (limit, stop) = (self.step_height(), self.motion.position);
        let inward = self.way_into(face)?;
        // Most faces are walls, and one test says so.
        let over = stop + self.setup.up * (limit + self.setup.margin * 2.0);
        let is_wall = || self.cast(over, inward * self.pixel() * 0.5).hit.is_some_and(|hit| !self.is_ramp(hit, inward));
        if self.tuning.step_height == 0.0 && is_wall() {
            return None;
        }
        let Some((found, lift)) = self.find_top(start, stop, face, limit) else {
            return self.step_onto_ramp(start, over, inward);
        };
        if self.world.is_loose(found.floor.collider) {
            return None;
        }
        if let Some(place) = found.on_edge {
            return Some(Contacts { floor: Some(self.stand_on_edge(place)), ..Contacts::default() });
        }
        let from = if self.is_clear(start, self.setup.up * lift) { start } else { stop };
        let contacts = self.step_onto(from + self.setup.up * (self.rise(stop - from) + lift), found, lift);
        Some(Contacts {
            floor: contacts.floor.map(|floor| self.tread(found.floor, inward).map_or(floor, |top| top.normal)),
            ..contacts
        })
    }

    /// Jolt rounds every edge, also the one that a ramp begins with.
    fn is_ramp(&self, hit: Hit, inward: Vec3) -> bool {
        let is_sloped = |top: Hit| self.rise(top.normal) < 0.999;
        self.is_floor(hit.normal) || (self.rise(hit.normal) > 0.05 && self.tread(hit, inward).is_some_and(is_sloped))
    }

    /// A ramp that begins with a step has no top to be found. The feet meet its slope from `over` that step.
    fn step_onto_ramp(&mut self, start: Vec3, over: Vec3, inward: Vec3) -> Option<Contacts> {
        // From a little higher, the move is past the edge when it meets the slope.
        let (stop, lift) = (self.motion.position, self.rise(over - self.motion.position) + self.pixel());
        let onward = self.rest_of_run(start, stop, inward, self.pixel() * 0.5);
        let reach = onward.length().max(self.pixel() * 2.0);
        let ramp = self.cast(over, inward * reach).hit.filter(|hit| self.is_ramp(*hit, inward))?;
        // A round foot would meet the edge of a higher step in the same way.
        let height = self.rise(ramp.point - over) + self.world.extent(self.setup.up, inward).below;
        let is_free = !self.world.is_loose(ramp.collider) && self.is_clear(stop, self.setup.up * lift);
        (height <= self.tolerance() && is_free).then(|| self.slide_lifted(stop + self.setup.up * lift, onward, lift))
    }

    /// What is left of the move along the floor at `stop`, and at `least` that far `inward`.
    fn rest_of_run(&self, start: Vec3, stop: Vec3, inward: Vec3, least: f32) -> Vec3 {
        let rest = self.along(self.tick.mean) * self.delta() - self.along(stop - start);
        rest + inward * (least - rest.dot(inward)).max(0.0)
    }

    /// Moves `onward` from a place that is `lift` over the floor, and back down.
    fn slide_lifted(&mut self, from: Vec3, onward: Vec3, lift: f32) -> Contacts {
        let contacts = self.slide_from(from, onward / self.delta(), lift);
        let floor = contacts.floor.or_else(|| self.world.snap(lift));
        self.note_place();
        Contacts { floor, ..contacts }
    }

    /// Rounding turns the normals of a slope from tick to tick, as an edge under a round foot does.
    pub fn is_on_even_slope(&self) -> bool {
        let has_tread = |hit: Hit| self.tread(hit, -self.along(hit.normal).normalize_or_zero()).is_some();
        let mut slopes = self.world.slide_hits().filter(|hit| self.rise(hit.normal) < 0.999).peekable();
        slopes.peek().is_some() && !slopes.any(has_tread)
    }

    /// The top of the step, where a round foot on its edge has another normal.
    pub fn tread(&self, foot: Hit, inward: Vec3) -> Option<Hit> {
        let (point, reach) = (foot.point + inward * self.pixel(), self.setup.up * self.pixel() * 2.0);
        let top = (self.rise(foot.normal) < 0.999).then(|| self.world.ray(point + reach, point - reach))??;
        (self.is_floor(top.normal) && top.normal.distance(foot.normal) > 0.05).then_some(top)
    }

    /// Lifts the feet onto a ledge whose side stopped a move through the air from `start`.
    #[inline(never)]
    pub fn pass_ledge(&mut self, start: Vec3, wall: Vec3, was_blocked: bool, ran_off: Option<f32>) -> Option<Contacts> {
        let limit = self.tuning.ledge_correction as f32;
        let inward = self.way_into(wall).filter(|_| limit > 0.0)?;
        let slides_down = was_blocked && self.tick.first_rise <= 0.0;
        if slides_down && self.along(self.motion.position - start).length() < self.pixel() * 0.1 {
            // The top was already too far on the tick before, and has only got farther.
            return None;
        }
        let stop = start + self.cast(start, self.tick.mean * self.delta()).travel;
        let (found, lift) = self.find_top(start, stop, wall, limit).filter(|(found, _)| {
            // Jolt rounds the edge, so the feet meet it below the top.
            let top = self.tread(found.floor, inward).unwrap_or(found.floor);
            !self.bridges(top.point + self.setup.up * self.world.extent(self.setup.up, Vec3::ZERO).below, ran_off)
        })?;
        Some(self.step_onto(stop + self.setup.up * lift, found, lift))
    }

    /// Whether lifting the body to `place` would undo its fall from the height that it `ran_off` at.
    fn bridges(&self, place: Vec3, ran_off: Option<f32>) -> bool {
        ran_off.is_some_and(|height| self.rise(place) > height - LIP * self.pixel() - self.tolerance())
    }

    /// The direction along the floor into a face, if the body means to go that way and is not rising.
    fn way_into(&self, face: Vec3) -> Option<Vec3> {
        let inward = -self.along(face).normalize_or_zero();
        let means_to = self.tick.mean.dot(inward) > 0.0 && !self.holds_towards(-inward);
        (means_to && self.rise(self.motion.velocity) <= 0.0).then_some(inward)
    }

    /// Where the rest of the move ends if the body is lifted by at most `limit` at `stop`, and that lift.
    fn find_top(&self, start: Vec3, stop: Vec3, face: Vec3, limit: f32) -> Option<(Foothold, f32)> {
        let (up, margin, inward) = (self.setup.up, self.setup.margin, self.way_into(face)?);
        let lift = self.cast(stop, up * (limit + margin * 2.0)).travel.dot(up);
        // A flat foot has to get some way over the edge. A round one is on it already.
        let least = if self.rise(face) > 0.05 { 0.0 } else { self.pixel() * 0.5 };
        // A fall that meets the very corner stops a hair above the top, and is told of a wall.
        let spare = if self.rise(start - stop) > self.tolerance() { self.tolerance() } else { 0.0 };
        let found = self.find_footing(
            stop + up * lift,
            self.rest_of_run(start, stop, inward, least),
            -1.0,
            lift + self.rise(stop - start).max(spare),
        )?;
        let height = self.rise(found.floor.point - stop) + self.world.extent(up, inward).below;
        let gain = self.rise(found.place - stop);
        // Godot Physics now and then stops a cast in the air above a mesh.
        (height <= limit + margin * 2.0
            && self.rise(found.place - start).max(gain) > -spare
            && gain <= height + self.tolerance())
        .then_some((found, lift))
    }

    fn step_onto(&mut self, from: Vec3, found: Foothold, lift: f32) -> Contacts {
        let mut contacts = self.slide_lifted(from, self.along(found.place - from), lift);
        if self.rise(self.motion.position - found.place) > self.pixel() {
            self.place(found.place);
            contacts.floor = Some(found.floor.normal);
            self.world.reset_contacts(true, Vec3::ZERO);
        }
        contacts
    }

    /// Lifts the feet onto a one-way platform that they entered from the side, or almost rose through.
    /// No contact tells of this, so it has to be looked for.
    #[inline(always)]
    pub fn pass_one_way_ledge(
        &mut self,
        start: Vec3,
        contacts: Contacts,
        dropping: &mut bool,
        ran_off: Option<f32>,
    ) -> Option<Vec3> {
        if self.tuning.ledge_correction == 0.0 || self.rise(self.motion.velocity) > 0.0 {
            return None;
        }
        // Against a wall the body trembles within its margin, which takes it nowhere.
        let tremble = if contacts.wall.is_some() { self.setup.margin } else { 0.0 };
        let may_enter =
            self.tick.first_rise > 0.0 || *dropping || self.along(self.motion.position - start).length() > tremble;
        may_enter.then_some(())?;
        self.probe_one_way_ledge(start, dropping, ran_off)
    }

    #[inline(never)]
    fn probe_one_way_ledge(&mut self, start: Vec3, dropping: &mut bool, ran_off: Option<f32>) -> Option<Vec3> {
        let (end, up, at_apex) = (self.motion.position, self.setup.up, self.tick.first_rise > 0.0);
        let limit = self.tuning.ledge_correction as f32 + self.setup.margin;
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
        let is_held_back = !at_apex && self.holds_towards(-self.along(end - start).normalize_or_zero());
        if *dropping
            || is_held_back
            || self.bridges(end + up * depth, ran_off)
            || !was_in_time
            || !self.is_clear(end, up * depth)
        {
            return None;
        }
        self.place(end + up * (depth + self.setup.margin));
        self.snap(self.pixel())
    }
}
