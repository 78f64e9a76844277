//! Rigid bodies in the way: they are pushed, and not climbed.

use glam::Vec3;

use super::mover::Mover;
use crate::vector::Flatten;
use crate::world::{Contacts, Hit, World};

impl<W: World> Mover<'_, W> {
    /// If the wall is a loose body, pushes it, and returns the velocity at which the body can follow.
    pub fn push_loose_body(&mut self, wall: Vec3) -> Option<Vec3> {
        let inward = -self.along(wall).try_normalize()?;
        let speed = self.motion.velocity.dot(inward);
        if speed <= 0.0 || self.tuning.push_force == 0.0 {
            return None;
        }
        // In 3D a flat wall is met at four points.
        let mut last = None;
        let walls = self.world.slide_hits().filter(|hit| hit.normal.dot(inward) < -0.1).map(|hit| hit.collider);
        let loose = walls.filter(|wall| last.replace(*wall) != Some(*wall)).find(|wall| self.world.is_loose(*wall))?;
        let impulse = (self.tuning.push_force * self.tick.delta) as f32;
        Some(inward * self.world.push(loose, inward, speed, impulse).clamp(0.0, speed))
    }

    /// A round foot rolls up a ball, or the edge of a loose plank. This takes that back, and makes it a wall.
    pub fn stop_at_loose_body(&mut self, start: Vec3, floor: Vec3, contacts: Contacts) -> Option<Contacts> {
        // A move that ends just as it meets the edge has not risen yet, but has that for its floor.
        let is_new = |new: Vec3| new.distance(floor) > 0.05;
        if (self.motion.position - start).dot(floor) <= self.setup.margin && !contacts.floor.is_some_and(is_new) {
            return None;
        }
        let is_loose = |hit: &Hit| self.world.is_loose(hit.collider);
        let side = |hit: &Hit| self.along(hit.normal).normalize_or_zero();
        let is_slope = |hit: &Hit| self.is_floor(hit.normal) && self.tread(*hit, -side(hit)).is_none();
        let is_met = |hit: &Hit| side(hit).dot(self.tick.mean) < 0.0 && is_new(hit.normal);
        let is_climbed = |hit: &Hit| is_met(hit) && is_loose(hit) && !is_slope(hit);
        // Godot Physics may tell of no hit, and leave the body on top.
        let under = || self.hit_below(self.motion.position).filter(is_climbed);
        let hit = self.world.slide_hits().find(is_climbed).or_else(under);
        let wall = side(&hit?);
        // From one loose floor it may walk onto the next, as on a rope bridge.
        if self.hit_below(start).is_some_and(|hit| !is_new(hit.normal) && is_loose(&hit)) {
            return None;
        }
        let motion = (self.tick.mean * self.delta()).flatten(floor);
        let stop = start + motion * self.cast(start, motion).share_of(motion);
        self.place(stop + self.cast(stop, (start + motion - stop).flatten(wall)).travel.flatten(floor));
        self.world.reset_contacts(true, wall);
        Some(Contacts { floor: Some(floor), wall: Some(wall), ceiling: None })
    }
}
