//! Finding the floor, and staying on it over slopes, crests and steps.

use glam::Vec3;

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::world::{Collider, Hit, World};

/// A round foot rests on a step's edge at a walkable angle only when it is well onto or off it.
/// These are the shares of its radius to try.
const EDGE_NUDGES: [f32; 4] = [0.0, 0.12, 0.24, 0.36];

/// In pixels: floors that are out of line by no more than this are one floor.
pub const LIP: f32 = 1.0;

/// The sine of a slope that is more than rounding, or a loose floor's wobble.
pub const UPHILL: f32 = 0.05;

/// Somewhere to stand.
#[derive(Clone, Copy)]
pub struct Foothold {
    pub place: Vec3,
    pub floor: Hit,
    /// Where a round foot first came to rest, if that was on the edge of the floor.
    pub on_edge: Option<Vec3>,
}

impl<W: World> Mover<'_, W> {
    /// The highest step that is walked up and down.
    pub fn step_height(&self) -> f32 {
        (self.tuning.step_height as f32).max(LIP * self.pixel())
    }

    /// Stands a round foot on a step's edge, which the engine takes for a wall.
    pub fn stand_on_edge(&mut self, place: Vec3) -> Vec3 {
        self.place(place);
        self.world.reset_contacts(true, Vec3::ZERO);
        self.setup.up
    }

    /// What the body would rest on at a `place`.
    pub fn hit_below(&self, place: Vec3) -> Option<Hit> {
        self.cast(place, -self.setup.up * self.pixel() * 2.0).hit
    }

    pub fn floor_below(&self) -> Option<Collider> {
        let hit = self.hit_below(self.motion.position)?;
        let beside = (self.rise(hit.normal) > 0.0).then_some(hit.collider);
        if self.is_floor(hit.normal) { beside } else { self.world.underfoot(None).or(beside) }
    }

    /// Where the body would stand after going `onward` and then down by at most `drop`. A round foot
    /// that meets an edge is moved further off it if `way` is 1, and further onto it if it is -1.
    pub fn find_footing(&self, from: Vec3, onward: Vec3, way: f32, drop: f32) -> Option<Foothold> {
        let (mut across_edge, mut on_edge) = (Vec3::ZERO, None);
        for share in EDGE_NUDGES {
            let onward = onward + across_edge * share;
            if onward != Vec3::ZERO && !self.is_clear(from, onward) {
                return None;
            }
            let down = self.cast(from + onward, -self.setup.up * drop);
            let hit = down.hit?;
            let place = from + onward + self.setup.up * self.rise(down.travel);
            if self.is_floor(hit.normal) {
                return Some(Foothold { place, floor: hit, on_edge });
            }
            on_edge = on_edge.or(Some(place));
            let direction = (self.along(hit.normal) * way).try_normalize()?;
            across_edge = direction * self.world.extent(self.setup.up, direction).ahead;
        }
        None
    }

    /// Takes a standing body the `rest` of the way that it is pushed or carried, if only a lip has stopped it.
    pub fn pass_lip(&mut self, rest: Vec3) -> bool {
        let (from, lift, rest) = (self.motion.position, LIP * self.pixel() + self.setup.margin * 2.0, self.along(rest));
        if rest.length() <= self.setup.margin || !self.is_clear(from, self.setup.up * lift) {
            return false;
        }
        let onward = rest.clamp_length_min(self.pixel() * 0.5);
        let found = self.find_footing(from + self.setup.up * lift, onward, 0.0, lift * 2.0);
        found.inspect(|found| self.place(found.place)).is_some()
    }

    /// Kept short of a right angle, where a slope would drop without end.
    fn steepest_floor(&self) -> f32 {
        (self.setup.floor_max_angle + 0.01).min(1.5)
    }

    /// How far a floor with this normal rises or falls over `distance`.
    pub fn slope_drop(&self, normal: Vec3, distance: f32) -> f32 {
        distance * self.rise(normal).clamp(-1.0, 1.0).acos().min(self.steepest_floor()).tan()
    }

    /// Follows a floor that fell away as a slope or a step, and not as a ledge.
    pub fn keep_floor(&mut self, start: Vec3, old_floor: Vec3) -> Option<Vec3> {
        let (up, run) = (self.setup.up, self.along(self.tick.mean) * self.delta());
        let from = self.motion.position;
        // Two lifts under a body both raise it, and it goes up twice as far.
        let thrown = (self.rise(from - start) - self.rise(self.tick.mean) * self.delta()).max(0.0);
        let step = self.step_height() + self.setup.margin * 2.0 + thrown;
        let distance = run.length().max(self.along(from - start).length());
        let steepest = distance * self.steepest_floor().tan();
        let way = f32::from(self.tuning.step_height > 0.0);
        // A foot exactly on a step's edge gets no clear answer from either 3D engine.
        let past_edge = run
            .try_normalize()
            .filter(|_| way > 0.0 || self.tuning.dimension == Dimension::Three)
            .map(|forward| (Vec3::ZERO, forward * self.pixel() * 0.5));
        // A one-way floor that is a lip higher has let the feet in from the side.
        let lip = up * (LIP * self.pixel() + self.setup.margin * 2.0);
        let over_lip = (self.tuning.dimension == Dimension::Two && run != Vec3::ZERO).then_some((lip, Vec3::ZERO));
        [(Vec3::ZERO, Vec3::ZERO)].into_iter().chain(past_edge).chain(over_lip).find_map(|(lift, onward)| {
            (lift == Vec3::ZERO || self.is_clear(from, lift)).then_some(())?;
            let found = self.find_footing(from + lift, onward, way, steepest * 2.0 + step + lift.length())?;
            let drop = self.rise(from - found.place);
            if drop > step + self.slope_drop(old_floor, distance) + self.slope_drop(found.floor.normal, distance) {
                return None;
            }
            if let Some(place) = found.on_edge.filter(|_| way > 0.0) {
                // The edge would push a standing body off, a margin at a time.
                let place = if run == Vec3::ZERO && place.distance(start) < self.tolerance() { start } else { place };
                return Some(self.stand_on_edge(place));
            }
            self.place(found.place + up * drop.max(self.setup.margin));
            let floor = self.snap(drop.max(0.0) + self.pixel());
            // Godot Physics now and then snaps a capsule deep into the floor.
            if self.rise(found.place - self.motion.position) > self.tolerance() {
                self.place(found.place);
            }
            floor
        })
    }

    /// A body that slid up over an edge or crest is thrown a little past the top. This sets it down,
    /// and returns the normal of the floor there.
    pub fn settle_after_edge(&mut self, start: Vec3, old_floor: Vec3, floor: Vec3) -> Option<Vec3> {
        let (from, margin) = (self.motion.position, self.setup.margin);
        let (risen, distance) = (self.rise(from - start), self.along(from - start).length());
        // On an even slope the normal stays, and in 2D the slide up it touches it a second time.
        let left_it = || self.tuning.dimension == Dimension::Two && self.world.slide_hits().nth(1).is_none();
        if risen <= margin || (floor.distance(old_floor) <= 0.01 && !left_it()) {
            return None;
        }
        let down = self.cast(from, -self.setup.up * (risen + distance * self.steepest_floor().tan()));
        let (below, drop) = (down.hit?.normal, -self.rise(down.travel));
        let is_due = drop > margin * 2.0 && drop <= risen + self.slope_drop(below, distance) && self.is_floor(below);
        is_due.then(|| self.place(from - self.setup.up * drop)).and(Some(below))
    }
}
