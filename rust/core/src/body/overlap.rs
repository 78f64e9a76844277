//! What the body would be inside of, and what does not count as in its way.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::leap::longest_leap;
use super::mover::Mover;
use crate::tuning::Dimension;
use crate::world::{Collider, Hit, Nature, World};

/// How many things around the body are looked at.
const MOST_NEIGHBOURS: usize = 12;
/// The engine pushes a body most of the way out of something. This many pushes leave nothing to see.
const RECOVERIES: usize = 3;

/// Shares of the body's size: how far off to look for a place that is out of something. Any farther
/// could be on its other side.
const ESCAPES: [f32; 4] = [0.125, 0.25, 0.5, 0.75];

pub const STILL: Nature = Nature::Block { velocity: Vec3::ZERO };

/// One thing, which to the engine may be several: the chunks of a tile map, or blocks that move together.
#[derive(Clone, Debug)]
pub struct Overlap {
    parts: SmallVec<[Collider; 2]>,
    pub nature: Nature,
    /// The shortest way out of it, as if nothing else were there.
    pub way_out: Vec3,
}

impl Overlap {
    pub fn collider(&self) -> Collider {
        self.parts[0]
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.nature, Nature::Block { .. })
    }

    pub fn direction(&self) -> Vec3 {
        self.way_out.normalize_or_zero()
    }

    /// The body has been moved by `shift`, which may have taken it further in.
    pub fn note_move(&mut self, shift: Vec3) {
        self.way_out = self.direction() * (self.way_out.length() - shift.dot(self.direction())).max(0.0);
    }

    pub fn set_passing(&self, world: &mut impl World, passes: bool) {
        self.parts.iter().for_each(|part| world.set_passing(*part, passes));
    }

    fn is_one_with(&self, collider: Collider, nature: Nature) -> bool {
        let moves_alike = match (self.nature, nature) {
            (Nature::Block { velocity }, Nature::Block { velocity: other }) => is_alike(velocity, other),
            _ => false,
        };
        moves_alike || (collider.owner == self.collider().owner && collider.owner != 0)
    }
}

fn is_alike(motion: Vec3, other: Vec3) -> bool {
    motion.distance(other) < motion.length() * 0.1
}

impl<W: World> Mover<'_, W> {
    /// Asks `question` about each thing that the body touches at a place, with all the others gone.
    fn ask_each<R>(&mut self, at: Vec3, question: impl Fn(&mut Self, &Overlap) -> Option<R>) -> SmallVec<[R; 4]> {
        let mut things = SmallVec::<[Overlap; 4]>::new();
        for _ in 0..MOST_NEIGHBOURS {
            // A floor that is just out of touch would bend the way out of something overhead.
            let below = || self.world.touching(at - self.setup.up * self.setup.margin);
            let Some(next) = self.world.touching(at).or_else(below) else { break };
            self.world.set_passing(next, true);
            let nature = self.world.nature(next);
            match things.iter_mut().find(|thing| thing.is_one_with(next, nature)) {
                Some(thing) => thing.parts.push(next),
                None => things.push(Overlap { parts: smallvec![next], nature, way_out: Vec3::ZERO }),
            }
        }
        let mut answers = SmallVec::new();
        for thing in &things {
            thing.set_passing(self.world, false);
            answers.extend(question(self, thing));
            thing.set_passing(self.world, true);
        }
        things.iter().for_each(|thing| thing.set_passing(self.world, false));
        answers
    }

    /// The things that the body would be inside of at a place. A piece of the level counts as a block, since it
    /// may have been moved. `pressed` is the way of a squeeze so far.
    #[cold]
    pub fn overlaps(&mut self, at: Vec3, pressed: Vec3) -> SmallVec<[Overlap; 4]> {
        let margin = self.setup.margin;
        let mut found = self.ask_each(at, |mover, thing| {
            let way_out = mover.way_out_of(thing, at, pressed).filter(|way| way.length() >= margin);
            let way_out = way_out.or_else(|| mover.nudge_of(thing, at))?;
            if thing.nature == Nature::Level && mover.is_wall_and_floor(thing, at, way_out) {
                return None;
            }
            let nature = if thing.nature == Nature::Level { STILL } else { thing.nature };
            Some(Overlap { way_out, nature, ..thing.clone() })
        });
        // A slow press gets hardly any way in, and its anvil must not be taken for the intruder.
        let anvils: SmallVec<[_; 4]> = found.iter().filter(|it| it.nature == STILL).map(Overlap::direction).collect();
        found.retain(|it| it.way_out.length() >= margin || anvils.iter().any(|anvil| anvil.dot(it.direction()) < -0.7));
        found
    }

    /// The push of a block that has only just come up to the body.
    fn nudge_of(&self, thing: &Overlap, at: Vec3) -> Option<Vec3> {
        let Nature::Block { velocity } = thing.nature else { return None };
        (velocity != Vec3::ZERO).then(|| self.cast(at, Vec3::ZERO).travel).filter(|way| way.dot(velocity) > 0.0)
    }

    /// A wall that is one with the floor has to stay solid, or the body would fall through both.
    fn is_wall_and_floor(&self, thing: &Overlap, at: Vec3, way_out: Vec3) -> bool {
        let reach = self.tick.mean.length() * self.delta() + self.pixel() * 2.0;
        let below = || self.cast(at + way_out, -self.setup.up * reach).hit;
        !self.is_floor(way_out.normalize())
            && below().is_some_and(|hit| self.is_floor(hit.normal) && hit.collider.owner == thing.collider().owner)
    }

    fn way_out_of(&mut self, thing: &Overlap, at: Vec3, pressed: Vec3) -> Option<Vec3> {
        if let Nature::Character { origin, yields, .. } = thing.nature
            && origin.distance(at) < self.tolerance()
        {
            // The engine has no way out to offer, or the same one for both.
            let side = self.compass().next()? * if yields { -1.0 } else { 1.0 };
            let extent = self.world.extent(self.setup.up, side);
            return Some(side * (extent.ahead + extent.behind));
        }
        let has_seams = thing.nature == Nature::Level || thing.parts.len() > 1;
        let mut way_out = self.cast(at, Vec3::ZERO).travel;
        if way_out.length() < self.setup.margin {
            // The pushes of two faces may have cancelled.
            return self.search_way_out(thing, at, pressed.try_normalize().filter(|_| has_seams));
        }
        way_out = self.finish_recovery(thing, at, way_out);
        if let Some(way) = (pressed == Vec3::ZERO).then(|| self.way_ahead_of(thing, at, way_out)).flatten() {
            return Some(way);
        }
        let agrees = |way: Vec3| way_out.normalize_or_zero().dot(way.normalize_or_zero()) > 0.9999;
        if !has_seams {
            return Some(way_out);
        } else if agrees(pressed) {
            return Some(pressed * way_out.length());
        }
        let guesses = [pressed, way_out].into_iter().filter_map(Vec3::try_normalize);
        let directions = [self.setup.up, -self.setup.up].into_iter().chain(self.compass()).chain(guesses);
        match self.search_way_out(thing, at, directions) {
            // The engine's length is the more exact.
            Some(found) if agrees(found) => Some(found.normalize() * way_out.length()),
            // A body that was put deep into the level is left to the engine.
            None => (thing.nature != Nature::Level || pressed != Vec3::ZERO).then_some(way_out),
            found => found,
        }
    }

    /// Adds the engine's further pushes to its `first`. Other things that those lead into would push back.
    fn finish_recovery(&mut self, thing: &Overlap, at: Vec3, first: Vec3) -> Vec3 {
        let (mut way_out, mut others) = (first, SmallVec::<[Collider; 4]>::new());
        for _ in 1..RECOVERIES {
            if first.length() > self.pixel() {
                // With the thing itself gone, this passes all else that is there.
                thing.set_passing(self.world, true);
                self.is_out_of(thing, at + way_out, &mut others);
                thing.set_passing(self.world, false);
            }
            way_out += self.cast(at + way_out, Vec3::ZERO).travel;
        }
        others.iter().for_each(|other| self.world.set_passing(*other, false));
        way_out
    }

    /// A thing can come so far in on one tick that the `shortest` way out is no longer through the face that hit.
    fn way_ahead_of(&mut self, thing: &Overlap, at: Vec3, shortest: Vec3) -> Option<Vec3> {
        let (velocity, most_alike) = match thing.nature {
            Nature::Block { velocity } => (velocity, 0.1),
            // Each sees the other where it was a tick ago, so a stack on a fast lift is up to two steps deep.
            Nature::Character { origin, fastest, .. } => {
                let extent = self.world.extent(self.setup.up, shortest.normalize_or_zero());
                let is_in_line = shortest.length() > (extent.ahead + extent.behind) / 2.0;
                let away = self.setup.up * self.rise(self.tick.origin - origin).signum();
                (is_in_line.then_some(away * self.rise(fastest).max(0.0) * 2.0)?, 0.7)
            }
            _ => return None,
        };
        let (ahead, reach) = (velocity.try_normalize()?, velocity.length() * self.delta() + self.tolerance());
        let is_alike = shortest.normalize_or_zero().dot(ahead) > most_alike;
        if shortest.length() <= self.pixel() || is_alike || reach > longest_leap(self) {
            return None;
        }
        let mut others = SmallVec::new();
        let back = self
            .is_out_of(thing, at + ahead * reach, &mut others)
            .then(|| self.cast(at + ahead * reach, -ahead * reach));
        others.iter().for_each(|other| self.world.set_passing(*other, false));
        back.map(|back| ahead * (reach + back.travel.dot(ahead) + self.setup.margin))
    }

    /// The engine's way out of a thing of many faces may lead to the seam between two, or into a hollow mesh.
    /// This comes back at it from outside, along each of the `directions`.
    fn search_way_out(
        &mut self,
        thing: &Overlap,
        at: Vec3,
        directions: impl IntoIterator<Item = Vec3>,
    ) -> Option<Vec3> {
        let (up, tolerance, mut others) = (self.setup.up, self.tolerance(), SmallVec::<[Collider; 4]>::new());
        let way_along = |direction: Vec3| {
            let extent = self.world.extent(up, direction);
            let mut ways = ESCAPES.into_iter().map(|share| direction * share * (extent.ahead + extent.behind));
            let out = ways.find(|way| self.is_out_of(thing, at + *way, &mut others))?;
            let back = self.cast(at + out, -out - direction * tolerance);
            back.hit.map(|_| direction * ((out + back.travel).dot(direction) + self.setup.margin).max(0.0))
        };
        // The first is taken unless another is clearly shorter.
        let shorter = |best: Vec3, way: Vec3| if way.length() < best.length() - tolerance { way } else { best };
        let found = directions.into_iter().filter_map(way_along).reduce(shorter);
        others.iter().for_each(|other| self.world.set_passing(*other, false));
        found
    }

    /// Whatever else is at the `place` is passed, and added to the `others`.
    fn is_out_of(&mut self, thing: &Overlap, place: Vec3, others: &mut SmallVec<[Collider; 4]>) -> bool {
        while let Some(met) = self.world.touching(place) {
            if others.len() >= MOST_NEIGHBOURS
                || thing.parts.contains(&met)
                || thing.is_one_with(met, self.world.nature(met))
            {
                return false;
            }
            self.world.set_passing(met, true);
            others.push(met);
        }
        true
    }

    /// Whether a face is the side or corner of a one-way shape. Those stop only what comes down on
    /// them, and ignore a body that is deep inside.
    pub fn is_one_way(&mut self, hit: Hit) -> bool {
        if self.tuning.dimension != Dimension::Two || self.rise(hit.normal) <= 1e-4 {
            return false;
        }
        let extent = self.world.extent(self.setup.up, Vec3::ZERO);
        let inside = hit.point - self.setup.up * (extent.above - extent.below) / 2.0;
        self.ask_each(inside, |_, thing| thing.parts.contains(&hit.collider).then_some(())).is_empty()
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
                Nature::Block { velocity } if is_alike(motion, velocity * self.delta()) => twins.push(hit.collider),
                _ => {
                    share = cast.share_of(motion);
                    break;
                }
            }
            self.world.set_passing(hit.collider, true);
        }
        twins.iter().for_each(|twin| self.world.set_passing(*twin, false));
        (motion * share, has_passed)
    }
}
