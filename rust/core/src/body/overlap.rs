//! What the body would be inside of, and what does not count as in its way.

use glam::Vec3;
use smallvec::SmallVec;

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::world::{Collider, Hit, Nature, World};

/// How many things around the body are looked at.
const MOST_NEIGHBOURS: usize = 12;
/// The engine pushes a body most of the way out of something. This many pushes leave nothing to see.
const RECOVERIES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub collider: Collider,
    pub nature: Nature,
    /// The shortest way out of it, as if nothing else were there.
    pub way_out: Vec3,
}

impl<W: World> Mover<'_, W> {
    /// Asks `question` about each thing that the body touches at a place, with all the others gone.
    fn ask_each<R>(&mut self, at: Vec3, question: impl Fn(&Self, Collider) -> Option<R>) -> SmallVec<[R; 4]> {
        let mut neighbours = SmallVec::<[Collider; MOST_NEIGHBOURS]>::new();
        while let Some(next) = self.world.touching(at).filter(|_| neighbours.len() < MOST_NEIGHBOURS) {
            self.world.set_passing(next, true);
            neighbours.push(next);
        }
        let mut answers = SmallVec::new();
        for &neighbour in &neighbours {
            self.world.set_passing(neighbour, false);
            answers.extend(question(self, neighbour));
            self.world.set_passing(neighbour, true);
        }
        neighbours.iter().for_each(|neighbour| self.world.set_passing(*neighbour, false));
        answers
    }

    /// The things that the body would be inside of at a place, apart from the level.
    #[cold]
    pub fn overlaps(&mut self, at: Vec3) -> SmallVec<[Overlap; 4]> {
        self.ask_each(at, |mover, collider| {
            let nature = Some(mover.world.nature(collider)).filter(|nature| *nature != Nature::Level)?;
            let mut way_out = mover.cast(at, Vec3::ZERO).travel;
            if let Nature::Character { origin, yields } = nature
                && origin.distance(at) < mover.tolerance()
            {
                // The engine has no way out to offer, or the same one for both.
                let side = mover.compass().next()? * if yields { -1.0 } else { 1.0 };
                let extent = mover.world.extent(mover.setup.up, side);
                return Some(Overlap { collider, nature, way_out: side * (extent.ahead + extent.behind) });
            }
            if way_out.length() < mover.setup.margin {
                return None;
            }
            (1..RECOVERIES).for_each(|_| way_out += mover.cast(at + way_out, Vec3::ZERO).travel);
            Some(Overlap { collider, nature, way_out })
        })
    }

    /// Whether a face is the side or corner of a one-way shape. Those stop only what comes down on
    /// them, and ignore a body that is deep inside.
    pub fn is_one_way(&mut self, hit: Hit) -> bool {
        if self.tuning.dimension != Dimension::Two || self.rise(hit.normal) <= 1e-4 {
            return false;
        }
        let extent = self.world.extent(self.setup.up, Vec3::ZERO);
        let inside = hit.point - self.setup.up * (extent.above - extent.below) / 2.0;
        self.ask_each(inside, |_, collider| (collider == hit.collider).then_some(())).is_empty()
    }

    /// How far a platform's `motion` takes the body from `from`, and whether there was a load on its head.
    pub fn carried(&mut self, from: Vec3, motion: Vec3, platform: Option<Collider>) -> (Vec3, bool) {
        self.shoved(from, motion, platform, -0.5)
    }

    /// How far something solid takes the body by `motion`. A character or loose body whose face leans up
    /// by less than `lean` has to give way, so it is passed through; the flag says whether one was.
    #[cold]
    pub fn shoved(&mut self, from: Vec3, motion: Vec3, by: Option<Collider>, lean: f32) -> (Vec3, bool) {
        let (mut share, mut has_passed, mut twins) = (0.0, false, SmallVec::<[Collider; 2]>::new());
        for _ in 0..MOST_NEIGHBOURS {
            let cast = self.world.cast(from, motion, by);
            let Some(hit) = cast.hit else {
                share = 1.0;
                break;
            };
            match self.world.nature(hit.collider) {
                Nature::Character { .. } | Nature::Loose if self.rise(hit.normal) < lean => has_passed = true,
                // The other half of a lift has gone ahead just as far.
                Nature::Block { velocity } if (velocity * self.delta()).distance(motion) < motion.length() * 0.1 => {
                    twins.push(hit.collider)
                }
                _ => {
                    // The cast also pushes the body out of things, which is the move's to do.
                    share = (cast.travel.dot(motion) / motion.length_squared()).clamp(0.0, 1.0);
                    break;
                }
            }
            self.world.set_passing(hit.collider, true);
        }
        twins.iter().for_each(|twin| self.world.set_passing(*twin, false));
        (motion * share, has_passed)
    }
}
