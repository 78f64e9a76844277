//! Tight places, where the engine stops reporting a floor or refuses to move the body at all.

use std::cell::LazyCell;

use glam::Vec3;

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::world::{Contacts, World};

/// In pixels: distances to try for getting out of a jam, or past a one-way platform's margin.
const SKIPS: [f32; 5] = [1.5, 3.0, 5.0, 9.0, 17.0];
/// A move that made less than this share of its way was stopped.
const STALLED: f32 = 0.25;

/// In pixels: a body that can slip down this far is not wedged.
const SHAFT: f32 = 4.0;

impl<W: World> Mover<'_, W> {
    /// The nearest place a little way in `direction` from which the body moves on freely. It is
    /// less than half the body away, so nothing solid can lie in between.
    #[cold]
    pub fn skip_towards(&self, direction: Vec3) -> Option<Vec3> {
        let extent = self.world.extent(self.setup.up, direction);
        let onward = direction * self.pixel() * 0.1;
        // A solid pushes a body that is sunk into it back out. A one-way floor lets it be.
        let is_free = |place: &Vec3| {
            let cast = self.cast(*place, onward);
            cast.hit.is_none() && cast.travel.distance(onward) < self.setup.margin * 2.0
        };
        let skips = SKIPS.into_iter().map(|skip| skip * self.pixel());
        let skips = skips.take_while(|skip| *skip < (extent.ahead + extent.behind) / 2.0);
        skips.map(|skip| self.motion.position + direction * skip).find(is_free)
    }

    /// A body jams in the mouth of a gap as large as itself, and the engine then refuses every move.
    /// This takes it on the way that it was going.
    #[inline(never)]
    pub fn work_loose(&mut self, start: Vec3, contacts: Contacts) -> bool {
        let (wanted, from) = (self.tick.mean * self.delta(), self.motion.position);
        let way_out = |part: Vec3| {
            let direction =
                ((from - start).dot(part) < part.length_squared() * STALLED).then(|| part.try_normalize())??;
            let mut faces = [contacts.floor, contacts.wall, contacts.ceiling].into_iter().flatten();
            if part.length() <= self.setup.margin || faces.any(|face| face.dot(direction) < -0.1) {
                return None;
            }
            let is_stuck = || [direction, -direction].iter().all(|way| !self.is_clear(from, *way * self.pixel()));
            // Godot Physics can stop every move along two walls, and still let some casts pass.
            let is_grazing = self.tuning.dimension == Dimension::Three && contacts.is_hemmed_in();
            let is_carried = || contacts.floor.is_none() && self.world.floor_velocity() != Vec3::ZERO;
            let slipped = || {
                let way = self.world.slip(from, part).dot(direction);
                (way > self.setup.margin * 2.0).then_some(from + direction * way)
            };
            let is_open = |place: &Vec3| !self.crosses_a_face(*place, direction);
            if is_stuck() {
                slipped().or_else(|| self.skip_towards(direction).filter(is_open))
            } else {
                (is_grazing && !is_carried()).then(slipped)?.filter(is_open)
            }
        };
        let place = way_out(self.setup.up * self.rise(wanted)).or_else(|| way_out(self.along(wanted)));
        place.map(|place| self.place(place)).is_some()
    }

    /// A mesh is hollow, so it does not push back a body that has skipped far enough into it.
    fn crosses_a_face(&self, place: Vec3, direction: Vec3) -> bool {
        let extent = self.world.extent(self.setup.up, direction);
        let middle = self.setup.up * (extent.above - extent.below) / 2.0;
        let front = middle + direction * (extent.ahead + extent.behind) / 2.0;
        self.world.ray(self.motion.position + middle, place + front).is_some()
    }

    /// The normal to stand by, if something holds the body up although the move found no floor.
    /// Before the move, the body `stood` by our account and `touched` a floor by the engine's.
    #[inline(always)]
    pub fn unreported_floor(&self, start: Vec3, contacts: Contacts, stood: bool, touched: bool) -> Option<Vec3> {
        let is_hemmed_in = contacts.is_hemmed_in();
        if stood {
            let may_stand = is_hemmed_in || !touched;
            return may_stand.then(|| self.floor_under_feet().or_else(|| self.wedge()))?;
        }
        let planned = self.rise(self.tick.mean) * self.delta();
        let fallen = self.rise(self.motion.position - start);
        if !is_hemmed_in || planned >= 0.0 {
            None
        } else if fallen > planned * STALLED {
            self.wedge().or_else(|| self.floor_under_feet())
        } else {
            let is_cut_short = self.tuning.dimension == Dimension::Three && fallen - planned > self.pixel();
            is_cut_short.then(|| self.floor_within(self.tolerance()))?
        }
    }

    /// A cast reports one face only, and beside a wall that may be the wall. A ray sees past it.
    #[cold]
    pub fn floor_under_feet(&self) -> Option<Vec3> {
        self.floor_within(self.pixel() * 2.0)
    }

    fn floor_within(&self, depth: f32) -> Option<Vec3> {
        let up = self.setup.up;
        let feet = self.motion.position - up * self.world.extent(up, Vec3::ZERO).below;
        let floor = self.world.ray(feet + up * self.pixel() * 2.0, feet - up * depth)?;
        self.is_floor(floor.normal).then_some(floor.normal)
    }

    /// Godot Physics now and then lets a cast miss the floor that a capsule is on.
    pub fn is_just_above_floor(&self) -> bool {
        let reach = self.setup.margin * 2.0;
        !self.is_clear(self.motion.position, -self.setup.up * reach)
            || (self.tuning.dimension == Dimension::Three && self.floor_within(reach).is_some())
    }

    /// "Up", if faces too steep to be floors hold the body between them.
    #[cold]
    fn wedge(&self) -> Option<Vec3> {
        let (from, down) = (self.motion.position, -self.setup.up * self.pixel());
        let first = self.cast(from, down);
        let face = first.hit?.normal;
        let along_face = down.flatten(face);
        let second = self.cast(from + first.travel, along_face);
        let other = second.hit?.normal;
        let are_opposed = self.along(other).dot(self.along(face)) < 0.0;
        let holds = match self.tuning.dimension {
            Dimension::Two => are_opposed || second.travel.dot(along_face) < along_face.length_squared() * STALLED,
            // The body slides down a gully whose crease is itself too steep.
            Dimension::Three => {
                let crease = face.cross(other).normalize_or(self.setup.up);
                are_opposed && self.is_floor(self.setup.up.flatten(crease).normalize_or_zero())
            }
        };
        (holds && !self.is_in_shaft()).then_some(self.setup.up)
    }

    /// The sides of a shaft as wide as the body stop a cast too, but hold nothing up.
    pub fn is_in_shaft(&self) -> bool {
        // A ray is the cheaper, and Godot Physics lets a cast through the middle of a large box.
        self.floor_under_feet().is_none()
            && self.world.slip(self.motion.position, -self.setup.up * self.pixel() * SHAFT).length()
                > self.pixel() * (SHAFT - 0.1)
    }

    /// The engine spends its slides between the walls of a narrow corner, and the rise or fall with them.
    /// Says whether this has moved the body.
    pub fn finish_rise(&mut self, start: Vec3, contacts: Contacts) -> bool {
        let Some(wall) = contacts.wall.filter(|_| contacts.ceiling.is_none()) else { return false };
        let (planned, end) = (self.rise(self.tick.mean) * self.delta(), self.motion.position);
        let missing = |place: Vec3| planned - self.rise(place - start);
        let is_in_the_air = contacts.floor.is_none() || planned.min(missing(end)) > 0.0;
        // A wall may also carry the body, through `platform_wall_layers`.
        if !is_in_the_air || missing(end).abs() <= self.setup.margin * 0.25 || self.world.floor_velocity() != Vec3::ZERO
        {
            return false;
        }
        let falls_in_3d = planned < 0.0 && self.tuning.dimension == Dimension::Three;
        let is_sheer = |wall: Vec3| self.rise(wall).abs() < 0.05;
        let is_seam = LazyCell::new(|| falls_in_3d && self.is_in_shaft());
        let is_caught = || missing(end) / planned > 1.0 - STALLED && *is_seam;
        // Jolt can leave a body a little way into a mesh floor, and a cast from there goes on through it.
        let has_arrived =
            || falls_in_3d && missing(end) < -self.tolerance() && self.floor_within(self.tolerance()).is_some();
        if !(is_sheer(wall) || is_caught()) || has_arrived() {
            return false;
        }
        let finish = |from: Vec3| {
            let motion = self.setup.up * missing(from);
            let cast = self.cast(from, motion);
            let is_held_by_wall = cast.hit.is_some_and(|hit| is_sheer(hit.normal) || *is_seam);
            let travel = if is_held_by_wall { self.world.slip(from, motion) } else { cast.travel };
            (from + self.setup.up * self.rise(travel), is_held_by_wall)
        };
        let (place, is_held_by_wall) = finish(end);
        // Godot Physics can end a move too deep in the corner to go on from.
        let is_jammed = is_held_by_wall && missing(place).abs() > self.tolerance();
        let afresh = is_jammed.then(|| finish(start).0).filter(|afresh| missing(*afresh).abs() < self.tolerance());
        self.place(afresh.unwrap_or(place));
        self.motion.position.distance(end) > self.tolerance()
    }

    /// In such a shaft, the engine adds the two sides of a seam up to a floor. This falls on past it.
    pub fn pass_seam(&mut self, start: Vec3, contacts: Contacts) -> bool {
        let met_floor_alone =
            || !contacts.is_hemmed_in() && self.world.slide_hits().next().is_some_and(|hit| self.is_floor(hit.normal));
        let is_seam = self.tuning.dimension == Dimension::Three && !met_floor_alone() && self.is_in_shaft();
        if is_seam {
            let (from, rest) = (self.motion.position, self.tick.mean * self.delta() - (self.motion.position - start));
            self.place(from + self.world.slip(from, self.setup.up * self.rise(rest).min(0.0)));
            self.world.reset_contacts(false, Vec3::ZERO);
        }
        is_seam
    }
}
