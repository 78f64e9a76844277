//! A small world of upright boxes, for the preview and for tests of the rules.
//!
//! It is exact where an engine is approximate, so it says nothing about how real contacts behave.

use glam::{Affine3A, Vec3};

use crate::region::{Region, Zone};
use crate::setup::{Gait, Setup};
use crate::world::{
    Cast, Collider, Contacts, Extent, Gravity, Hit, Nature, Regions, Search, Slide, Surface, World, slide_by_casts,
};

const MOST_SLIDES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub low: Vec3,
    pub high: Vec3,
    pub layers: u32,
}

impl Block {
    pub fn new(corner: Vec3, opposite: Vec3) -> Self {
        Self { low: corner.min(opposite), high: corner.max(opposite), layers: 1 }
    }

    /// The share of `motion` at which a box of `half_size` enters, and the normal of the face.
    /// A box that starts inside gives a negative share.
    fn entry(&self, from: Vec3, half_size: Vec3, motion: Vec3) -> Option<(f32, Vec3)> {
        let (low, high) = (self.low - half_size - from, self.high + half_size - from);
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec3::ZERO);
        for (index, axis) in Vec3::AXES.into_iter().enumerate() {
            if motion[index] == 0.0 {
                (low[index] < 0.0 && high[index] > 0.0).then_some(())?;
                continue;
            }
            let (first, second) = (low[index] / motion[index], high[index] / motion[index]);
            if first.min(second) > enter {
                (enter, normal) = (first.min(second), -axis * motion[index].signum());
            }
            leave = leave.min(first.max(second));
        }
        (enter < leave && enter <= 1.0 && leave > 0.0).then_some((enter, normal))
    }
}

/// The body is a box around its position.
#[derive(Clone, Debug)]
pub struct BoxWorld {
    pub blocks: Vec<Block>,
    pub zones: Vec<(Zone, Block)>,
    setup: Setup,
    position: Vec3,
    half_size: Vec3,
    /// The height that a crouch has taken off.
    shrinkage: f32,
    floor: Option<Vec3>,
    passed: Vec<Collider>,
}

impl BoxWorld {
    pub fn new(setup: Setup, position: Vec3, size: Vec3, blocks: Vec<Block>) -> Self {
        Self {
            blocks,
            zones: Vec::new(),
            shrinkage: 0.0,
            setup,
            position,
            half_size: size / 2.0,
            floor: None,
            passed: Vec::new(),
        }
    }

    /// Whether the body is inside a block.
    pub fn overlaps(&self) -> bool {
        self.body_hit(self.position, Vec3::ZERO, None).is_some()
    }

    fn first_hit(&self, from: Vec3, half_size: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Option<(f32, Hit)> {
        let hits = self.blocks.iter().zip(0..).filter_map(|(block, body)| {
            let collider = Some(Collider { body, owner: 0 })
                .filter(|collider| Some(*collider) != ignoring && !self.passed.contains(collider))?;
            let (share, normal) =
                block.entry(from, half_size, motion).filter(|(share, _)| *share >= 0.0 || half_size != Vec3::ZERO)?;
            let point = (from + motion * share.max(0.0)).clamp(block.low, block.high);
            Some((share, Hit { normal, point, collider }))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn body_hit(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Option<(f32, Hit)> {
        let lost = self.setup.up * self.shrinkage / 2.0;
        self.first_hit(from - lost, self.half_size - lost.abs(), motion, ignoring)
    }

    fn block(&self, collider: Collider) -> Option<&Block> {
        self.blocks.get(collider.body as usize)
    }

    fn floor_within(&self, distance: f32) -> Option<Cast> {
        let cast = self.cast(self.position, -self.setup.up * (distance + self.setup.margin * 2.0), None);
        cast.hit.is_some_and(|hit| self.setup.is_floor(hit.normal)).then_some(cast)
    }
}

impl World for BoxWorld {
    fn gait(&self) -> Gait {
        Gait::default()
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn set_position(&mut self, position: Vec3) {
        self.position = position;
    }

    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        let (height, width) = (self.half_size.dot(up.abs()), self.half_size.dot(forward.abs()));
        Extent { below: height, above: height - self.shrinkage, ahead: width, behind: width }
    }

    fn slide(&mut self, slide: Slide) -> Contacts {
        let (setup, stood) = (self.setup, self.floor.is_some());
        let contacts = slide_by_casts(self, &setup, slide.velocity * slide.delta as f32, MOST_SLIDES);
        self.floor = contacts.floor;
        if stood && setup.rise(slide.velocity) <= 0.0 {
            self.snap(slide.snap);
        }
        Contacts { floor: self.floor, ..contacts }
    }

    fn rests_on(&mut self, _: Vec3) -> bool {
        false
    }

    fn slide_hits(&self) -> impl Iterator<Item = Hit> {
        std::iter::empty()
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

    fn restate_move(&mut self, _: Vec3, on_floor: bool) {
        self.reset_contacts(on_floor, Vec3::ZERO);
    }

    fn snap(&mut self, distance: f32) -> Option<Vec3> {
        if self.floor.is_none() {
            let cast = self.floor_within(distance)?;
            self.position += cast.travel;
            self.floor = cast.hit.map(|hit| hit.normal);
        }
        self.floor
    }

    fn reset_contacts(&mut self, on_floor: bool, _: Vec3) -> Option<Vec3> {
        self.floor = on_floor.then_some(self.setup.up);
        self.floor
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        let Some((share, hit)) = self.body_hit(from, motion, ignoring) else {
            return Cast { travel: motion, hit: None };
        };
        let gap = self.setup.margin / motion.dot(hit.normal).abs().max(f32::MIN_POSITIVE);
        Cast { travel: motion * (share - gap).max(0.0), hit: Some(hit) }
    }

    fn slip(&self, from: Vec3, motion: Vec3) -> Vec3 {
        self.cast(from, motion, None).travel
    }

    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        self.cast(from, motion, None).hit.is_none()
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.first_hit(from, Vec3::ZERO, to - from, None).map(|(_, hit)| hit)
    }

    fn underfoot(&self, _: Option<Collider>) -> Option<Collider> {
        let (up, position) = (self.setup.up, self.position());
        let feet = position - up * self.extent(up, Vec3::ZERO).below;
        self.ray(feet + up * self.setup.margin, feet - up * self.setup.margin * 4.0).map(|hit| hit.collider)
    }

    fn touching(&self, at: Vec3) -> Option<Collider> {
        self.body_hit(at, Vec3::ZERO, None).map(|(_, hit)| hit.collider)
    }

    fn set_passing(&mut self, collider: Collider, passes: bool) {
        self.passed.retain(|passed| *passed != collider);
        self.passed.extend(passes.then_some(collider));
    }

    fn push(&mut self, _: Collider, _: Vec3, _: f32, _: f32) -> f32 {
        0.0
    }

    fn nature(&self, _: Collider) -> Nature {
        Nature::Level
    }

    fn layers(&self, collider: Collider) -> u32 {
        self.block(collider).map_or(0, |block| block.layers)
    }

    fn floor_velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn surface(&self, collider: Collider, _: Vec3) -> Option<Surface> {
        let pose = Affine3A::from_translation(self.block(collider)?.low);
        Some(Surface {
            pose,
            belt: Vec3::ZERO,
            belt_spin: Vec3::ZERO,
            ride_velocity: None,
            lead: Vec3::ZERO,
            is_loose: false,
        })
    }

    fn gravity(&self, _: Search) -> Gravity {
        Gravity::PLAIN
    }

    fn regions(&self, zone: Zone, margin: f32) -> Regions {
        let is_near = |block: &Block| block.entry(self.position, self.half_size + margin, Vec3::ZERO).is_some();
        let near = self.zones.iter().filter(|(kind, block)| *kind == zone && is_near(block));
        near.map(|(_, block)| Region::upright(block.low, block.high)).collect()
    }

    fn shrink(&mut self, share: f32) -> f32 {
        self.shrinkage = self.half_size.dot(self.setup.up.abs()) * 2.0 * (1.0 - share);
        self.shrinkage
    }
}
