//! What the body would hit: casts and rays.

use coyote_core::world::{Cast, Collider, Hit};
use glam::{Affine3A, Mat3, Vec3};
use godot::prelude::*;
use smallvec::SmallVec;

use super::body::{EngineBody, shapes_of};
use super::dim;
use super::query::with_queries;

/// How many bodies one question looks past.
const MOST_PASSED: usize = 32;
/// The cosine of how far rounding can turn a contact's normal, far from the origin.
const BLUR: f32 = 0.8;

/// The scale of the body that tries whether something is solid to it.
const SMALL: f32 = 0.25;

impl EngineBody {
    pub fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        let mut cast =
            with_queries(|queries| queries.cast(&self.node, &self.setup(), self.transform_at(from), motion, ignoring));
        if let Some(hit) = cast.hit.as_mut().filter(|_| self.is_blurred(from)) {
            hit.normal = self.true_floor(*hit).unwrap_or(hit.normal);
        }
        cast
    }

    pub fn slip(&self, from: Vec3, motion: Vec3) -> Vec3 {
        let setup = self.setup();
        let extent = self.extent(setup.up, setup.up.any_orthonormal_vector() * setup.free_axes);
        let (height, width) = (extent.above + extent.below, extent.ahead + extent.behind);
        let smallest = if width > 0.0 { width.min(height) } else { height };
        let scale = (1.0 - (setup.margin * 3.0 + self.pixel.get() * 0.1) / smallest).max(0.9);
        let (basis, middle) =
            (Mat3::from(dim::to_pose(self.transform()).matrix3), setup.up * (extent.above - extent.below) / 2.0);
        let pose = Affine3A::from_mat3_translation(basis * scale, from + middle * (1.0 - scale));
        let cast = with_queries(|queries| queries.cast(&self.node, &setup, dim::from_pose(pose), motion, None));
        // At full size it has to stop that much sooner.
        let spare = if cast.hit.is_some() { height * (1.0 - scale) / 2.0 } else { 0.0 };
        motion.clamp_length_max((cast.travel.dot(motion.normalize_or_zero()) - spare).max(0.0))
    }

    pub fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        let mut node = self.node.clone();
        !node.test_move_ex(self.transform_at(from), dim::from_core(motion)).safe_margin(self.setup().margin).done()
    }

    /// A ray knows nothing of collision exceptions, and the engine's list of them logs an error for
    /// each body that has been freed. So a motion test, which does know, confirms each hit.
    pub fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let mut passed = SmallVec::<[Rid; 4]>::from_slice(&[self.node.get_rid()]);
        while passed.len() <= MOST_PASSED {
            let hit = with_queries(|queries| queries.ray(&self.node, from, to, &passed))?;
            if self.last_solid.get() == Some(hit.collider)
                || self.has_touched(hit.collider)
                || self.is_stopped_by(hit, to - from)
            {
                self.last_solid.set(Some(hit.collider));
                return Some(hit);
            }
            passed.push(Rid::new(hit.collider.body));
        }
        None
    }

    /// A ray is slow, and is only needed near a second body. Measuring the shapes is slower, so the feet are first looked for where they were.
    pub fn underfoot(&self, last: Option<Collider>) -> Option<Collider> {
        let (pose, up) = (dim::to_pose(self.transform()), self.setup().up);
        let reach = up * (self.pixel.get() * 0.25 + self.setup().margin * 2.0);
        let has_no_rival = |last: &Collider| {
            let passed = [Rid::new(last.body)];
            with_queries(|queries| queries.first_met(&self.node, self.transform(), -reach, &passed)).is_none()
        };
        if last.as_ref().is_some_and(has_no_rival) {
            return last;
        }
        let look = |feet: Vec3| {
            let feet = pose.transform_point3(feet);
            self.last_solid.set(last);
            self.ray(feet + reach, feet - reach).map(|hit| hit.collider)
        };
        look(self.last_feet.get()).or_else(|| {
            let middle = pose.matrix3 * shapes_of(&self.node).next().map(|(_, place)| dim::to_core(place.origin))?;
            let feet = pose.matrix3.inverse() * (self.setup().along(middle) - up * self.extent(up, up).below);
            (self.last_feet.replace(feet) != feet).then(|| look(feet))?
        })
    }

    fn has_touched(&self, collider: Collider) -> bool {
        let last = self.node.clone().get_last_slide_collision();
        last.is_some_and(|collision| collision.get_collider_rid().to_u64() == collider.body)
    }

    /// Puts the middle of the body at the hit's point. A one-way shape ignores that, so it is also moved
    /// there along the ray. It is made small, or what is near could push it off its way.
    fn is_stopped_by(&self, hit: Hit, way: Vec3) -> bool {
        let (up, way) = (self.setup().up, way.normalize_or_zero());
        let extent = self.extent(up, way);
        // A mesh ignores a body whose middle is behind its face, and right on it that is up to rounding.
        let there = hit.point + hit.normal * self.pixel.get() * 0.25 - up * (extent.above - extent.below) * SMALL / 2.0;
        let approach = way * ((extent.ahead + extent.behind) * SMALL / 2.0 + self.pixel.get());
        let basis = Mat3::from(dim::to_pose(self.transform()).matrix3) * SMALL;
        let mut passed = SmallVec::<[Rid; 4]>::new();
        let next = |passed: &[Rid]| {
            [Vec3::ZERO, approach].into_iter().find_map(|motion| {
                let from = dim::from_pose(Affine3A::from_mat3_translation(basis, there - motion));
                with_queries(|queries| queries.first_met(&self.node, from, motion, passed))
            })
        };
        while let Some(met) = next(&passed) {
            if met.body == hit.collider.body || passed.len() >= MOST_PASSED {
                return true;
            }
            passed.push(Rid::new(met.body));
        }
        false
    }

    pub fn touching(&self, at: Vec3) -> Option<Collider> {
        with_queries(|queries| queries.first_met(&self.node, self.transform_at(at), Vec3::ZERO, &[]))
    }

    /// How far it would stay inside something after the engine's push out of it, beyond the margin.
    pub fn trapped_depth(&self) -> f32 {
        with_queries(|queries| {
            let met = queries.first_met(&self.node, self.transform(), Vec3::ZERO, &[]);
            met.map_or(0.0, |_| queries.last_depth() - self.setup().margin)
        })
    }

    /// What is just under the body, or beside it.
    pub fn neighbours(&self) -> SmallVec<[Collider; 4]> {
        let (setup, reach) = (self.setup(), self.pixel.get() * 2.0);
        let side = setup.up.cross(Vec3::Z) * setup.free_axes;
        let (mut found, mut passed) = (SmallVec::new(), SmallVec::<[Rid; 4]>::new());
        for way in [-setup.up, side, -side] {
            let next = |passed: &[Rid]| {
                with_queries(|queries| queries.first_met(&self.node, self.transform(), way * reach, passed))
            };
            while let Some(met) = next(&passed).filter(|_| passed.len() < MOST_PASSED) {
                found.push(met);
                passed.push(Rid::new(met.body));
            }
        }
        found
    }

    pub fn slide_hits(&self) -> impl Iterator<Item = Hit> + use<> {
        let node = self.node.clone();
        (0..node.get_slide_collision_count())
            .filter_map(move |index| node.get_slide_collision(index))
            .flat_map(dim::hits)
    }

    /// A contact's normal is worked out from two points a margin apart. Far from the origin, rounding
    /// turns it enough to make a steep floor a wall.
    pub fn is_blurred(&self, position: Vec3) -> bool {
        position.abs().max_element() * f32::EPSILON * 100.0 > self.setup().margin
    }

    /// The normal of the floor, if that is what a blurred contact is with.
    pub fn true_floor(&self, hit: Hit) -> Option<Vec3> {
        Some(hit.normal).filter(|normal| self.setup().is_floor(*normal)).or_else(|| self.exact_floor(hit))
    }

    /// A ray's normal is not blurred.
    pub fn exact_floor(&self, Hit { normal, point, .. }: Hit) -> Option<Vec3> {
        let (setup, reach) = (self.setup(), self.pixel.get() * 2.0);
        let ray = || self.ray(point + setup.up * reach, point - setup.up * reach);
        let exact = (setup.rise(normal) > 0.05).then(ray)??.normal;
        (setup.is_floor(exact) && exact.dot(normal) > BLUR).then_some(exact)
    }
}
