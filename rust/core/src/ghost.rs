//! A body that is only imagined. It moves by casts through scenery that stands still, and changes nothing.

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use crate::region::Zone;
use crate::setup::{Gait, Setup};
use crate::vector::Flatten;
use crate::world::{Cast, Collider, Contacts, Extent, Gravity, Hit, Nature, Regions, Search, Slide, Surface, World};

const MOST_SLIDES: usize = 4;

/// The questions are those of [`World`].
pub trait Scenery {
    fn extent(&self, up: Vec3, forward: Vec3) -> Extent;
    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast;
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit>;
    fn layers(&self, collider: Collider) -> u32;

    fn belt(&self, _: Collider) -> Vec3 {
        Vec3::ZERO
    }

    fn regions(&self, _at: Vec3, _: Zone, _margin: f32) -> Regions {
        Regions::new()
    }

    fn shrink(&self, _share: f32) -> f32 {
        0.0
    }
}

pub struct Ghost<'a> {
    pub position: Vec3,
    pub floor: Option<Hit>,
    scenery: &'a dyn Scenery,
    setup: Setup,
    gait: Gait,
    hits: SmallVec<[Hit; MOST_SLIDES]>,
    passed: Option<Collider>,
}

impl<'a> Ghost<'a> {
    pub fn new(scenery: &'a dyn Scenery, setup: Setup, gait: Gait, position: Vec3) -> Self {
        Self { position, floor: None, scenery, setup, gait, hits: SmallVec::new(), passed: None }
    }

    /// The floor within `distance`, and the way down to it.
    fn floor_within(&self, distance: f32) -> Option<(Hit, Vec3)> {
        let (up, reach) = (self.setup.up, distance + self.gait.snap_length.max(self.setup.margin));
        let Cast { travel, hit } = self.cast(self.position, -up * reach, None);
        hit.filter(|hit| self.setup.is_floor(hit.normal)).map(|hit| (hit, up * self.setup.rise(travel)))
    }

    /// What is left of a move after it has met `hit`.
    fn deflect(&mut self, hit: Hit, rest: Vec3, slide: &Slide, stood: bool, contacts: &mut Contacts) -> Vec3 {
        let (setup, normal) = (self.setup, hit.normal);
        let (run, rise) = (setup.along(slide.velocity), setup.rise(slide.velocity));
        if setup.is_floor(normal) {
            self.floor = Some(hit);
            if setup.stops_on_slope && run.length() < -rise * 0.01 {
                return Vec3::ZERO;
            }
        } else if setup.is_floor(-normal) {
            contacts.ceiling = Some(normal);
            if !self.gait.slides_on_ceiling && rise > 0.0 {
                return setup.along(rest);
            }
        } else {
            contacts.wall = Some(normal);
            // A wall that leans back is not run up.
            if run.dot(normal) <= 0.0 {
                return if stood && rise <= 0.0 { Vec3::ZERO } else { (setup.up * setup.rise(rest)).flatten(normal) };
            }
        }
        Some(rest.flatten(normal)).filter(|rest| rest.dot(slide.velocity) > 0.0).unwrap_or_default()
    }
}

impl World for Ghost<'_> {
    fn gait(&self) -> Gait {
        self.gait
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn set_position(&mut self, position: Vec3) {
        self.position = position;
    }

    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        self.scenery.extent(up, forward)
    }

    fn slide(&mut self, slide: Slide) -> Contacts {
        let (old_floor, mut contacts) = (self.floor.take(), Contacts::default());
        let mut motion = slide.velocity * slide.delta as f32;
        let clings = old_floor.filter(|_| self.setup.rise(motion) <= 0.0);
        if let Some(floor) = clings.filter(|_| self.gait.keeps_speed) {
            motion = motion.flatten(floor.normal).normalize_or_zero() * motion.length();
        }
        self.hits.clear();
        loop {
            let cast = self.cast(self.position, motion, None);
            self.position += cast.travel;
            let Some(hit) = cast.hit else { break };
            self.hits.push(hit);
            motion =
                self.deflect(hit, motion * (1.0 - cast.share_of(motion)), &slide, old_floor.is_some(), &mut contacts);
            if motion == Vec3::ZERO || self.hits.len() == MOST_SLIDES {
                break;
            }
        }
        if clings.is_some() {
            self.snap(slide.snap);
        }
        Contacts { floor: self.floor.map(|floor| floor.normal), ..contacts }
    }

    fn rests_on(&mut self, _: Vec3) -> bool {
        false
    }

    fn slide_hits(&self) -> impl Iterator<Item = Hit> {
        self.hits.iter().copied()
    }

    fn slide_depth(&self) -> f32 {
        0.0
    }

    fn trapped_depth(&self) -> f32 {
        0.0
    }

    fn is_hemmed_in(&self) -> bool {
        false
    }

    fn restate_move(&mut self, _: Vec3, _: bool) {}

    fn snap(&mut self, distance: f32) -> Option<Vec3> {
        if self.floor.is_none() {
            let (floor, way) = self.floor_within(distance)?;
            (self.position, self.floor) = (self.position + way, Some(floor));
        }
        self.floor.map(|floor| floor.normal)
    }

    fn reset_contacts(&mut self, on_floor: bool, _: Vec3) -> Option<Vec3> {
        let supposed = Hit { normal: self.setup.up, point: self.position, collider: Collider::default() };
        self.floor = on_floor.then(|| self.floor_within(0.0).map_or(supposed, |(floor, _)| floor));
        self.floor.map(|floor| floor.normal)
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        self.scenery.cast(from, motion, ignoring.or(self.passed))
    }

    fn slip(&self, from: Vec3, motion: Vec3) -> Vec3 {
        self.cast(from, motion, None).travel
    }

    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        self.cast(from, motion, None).hit.is_none()
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.scenery.ray(from, to)
    }

    fn underfoot(&self, _: Option<Collider>) -> Option<Collider> {
        self.floor.map(|floor| floor.collider)
    }

    fn touching(&self, at: Vec3) -> Option<Collider> {
        // Only a solid pushes a body out.
        let Cast { travel, .. } = self.cast(at, Vec3::ZERO, None);
        (travel != Vec3::ZERO).then(|| self.cast(at + travel, -travel, None).hit).flatten().map(|hit| hit.collider)
    }

    fn set_passing(&mut self, collider: Collider, passes: bool) {
        self.passed = passes.then_some(collider);
    }

    fn push(&mut self, _: Collider, _: Vec3, _: f32, _: f32) -> f32 {
        0.0
    }

    fn nature(&self, _: Collider) -> Nature {
        Nature::Level
    }

    fn layers(&self, collider: Collider) -> u32 {
        self.scenery.layers(collider)
    }

    fn floor_velocity(&self) -> Vec3 {
        self.floor.map_or(Vec3::ZERO, |floor| self.scenery.belt(floor.collider))
    }

    fn surface(&self, collider: Collider, _: Vec3) -> Option<Surface> {
        let (pose, belt) = (Affine3A::IDENTITY, self.scenery.belt(collider));
        Some(Surface { pose, belt, belt_spin: Vec3::ZERO, ride_velocity: None, lead: Vec3::ZERO, is_loose: false })
    }

    fn gravity(&self, _: Search) -> Gravity {
        Gravity::PLAIN
    }

    fn regions(&self, zone: Zone, margin: f32) -> Regions {
        self.scenery.regions(self.position, zone, margin)
    }

    fn shrink(&mut self, share: f32) -> f32 {
        self.scenery.shrink(share)
    }
}
