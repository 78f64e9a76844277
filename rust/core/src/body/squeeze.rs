//! Making room among things that have come into the body, or being crushed by them.
//!
//! The engine pushes a body out of all that it overlaps at once, and so into its floor or through a
//! wall. Here each intruder pushes only as far as there is room, and then passes into the body.

use glam::Vec3;
use smallvec::SmallVec;

use super::mover::Mover;
use super::overlap::{Overlap, STILL};
use super::shove::give_way;
use crate::vector::Flatten;
use crate::window::Time;
use crate::world::{Nature, World};

/// Shares of the body's size. A squeeze by the first crushes once it is no longer brief, and by the
/// second at once.
const DEEP: f32 = 1.0 / 8.0;
const FATAL: f32 = 1.0 / 3.0;
const BRIEF: Time = Time::from_seconds(0.1);

/// Something is inside the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Squeeze {
    /// The way that a solid presses; zero if only characters and loose bodies do.
    pub normal: Vec3,
    /// For how long it has been deep.
    pub time: Time,
    pub is_crushed: bool,
}

impl Squeeze {
    /// Pushes the body out of each intruder as far as it can go, and keeps this tick's move from going
    /// further in. Returns what is left of the squeeze.
    #[cold]
    pub fn make_room(
        self,
        mover: &mut Mover<impl World>,
        intruders: &mut [Overlap],
        floor: Option<Vec3>,
    ) -> Option<Self> {
        let (stands, start) = (floor.is_some(), mover.motion.position);
        // A floor or wall has to be solid again before that which presses has its turn.
        intruders.sort_by_key(|it| (self.is_from(it), !mover.is_floor(it.direction()), it.way_out.length().to_bits()));
        let has_press = intruders.iter().any(|it| self.is_from(it));
        let is_in_vice = intruders.iter().any(|it| it.is_solid() && it.nature != STILL && self.is_opposite(it));
        let lifts = |it: &Overlap| mover.is_floor(it.direction()) && !is_dented(mover, it);
        let firm_floor = floor.filter(|_| !intruders.iter().any(lifts));
        intruders.iter().for_each(|intruder| intruder.set_passing(mover.world, true));
        let (mut faces, mut deepest) = (SmallVec::<[Vec3; 4]>::new(), Vec3::ZERO);
        for intruder in intruders {
            if self.is_against(mover, intruder, has_press, stands) {
                mover.place(mover.motion.position + intruder.way_out.clamp_length_max(mover.pixel()));
                intruder.set_passing(mover.world, false);
                continue;
            }
            intruder.note_move(mover.motion.position - start);
            let (way_out, share) = self.way_and_share(mover, intruder, floor, is_in_vice);
            let (depth, direction) =
                (give_way(mover, intruder, way_out, share, firm_floor), way_out.normalize_or_zero());
            if depth <= mover.setup.margin * 2.0 {
                intruder.set_passing(mover.world, false);
                continue;
            }
            if intruder.is_solid() && depth > deepest.length() {
                deepest = direction * depth;
            }
            hold_back(mover, direction, &faces, stands);
            faces.push(direction);
        }
        (!faces.is_empty()).then(|| self.pressed_by(mover, deepest))
    }

    /// Whether this is what presses.
    fn is_from(&self, intruder: &Overlap) -> bool {
        intruder.nature != STILL || intruder.direction().dot(self.normal) > 0.7
    }

    fn is_opposite(&self, intruder: &Overlap) -> bool {
        intruder.direction().dot(self.normal) < -0.7
    }

    /// Whether the body has been pressed against this, which then holds whatever else is in the way.
    fn is_against(&self, mover: &Mover<impl World>, intruder: &Overlap, has_press: bool, stands: bool) -> bool {
        let (side, is_still) = (intruder.direction(), intruder.nature == STILL);
        let is_floor_beside = self.is_crushed && mover.is_floor(side) && !self.is_from(intruder);
        let is_anvil = is_still && (self.is_opposite(intruder) || is_floor_beside);
        let is_slight = is_dented(mover, intruder);
        (is_anvil && (has_press || is_slight)) || (is_slight && stands && mover.is_floor(side))
    }

    /// The way out of an intruder, and how much of it is this body's to go.
    fn way_and_share(
        &self,
        mover: &Mover<impl World>,
        intruder: &Overlap,
        floor: Option<Vec3>,
        is_in_vice: bool,
    ) -> (Vec3, f32) {
        let (way_out, direction) = (intruder.way_out, intruder.direction());
        let share = match intruder.nature {
            // The shortest way out of a crusher that has gone far enough is through it, and out of one jaw into the other.
            Nature::Block { .. } if self.is_crushed && (is_in_vice || direction.dot(self.normal) < 0.7) => {
                return (self.normal * way_out.length(), 0.0);
            }
            Nature::Block { .. } | Nature::Level => 1.0,
            // Two that were pressed into one another would each climb onto where the other was a tick ago.
            Nature::Character { origin, .. }
                if mover.is_floor(direction) && mover.rise(origin - mover.tick.origin) > mover.pixel() =>
            {
                return (-way_out, 0.0);
            }
            // A ball that has got under a round foot is in its way, and does not lift it.
            Nature::Loose
                if floor.is_some_and(|floor| floor.distance(direction) > 0.2) && mover.rise(direction) > 0.0 =>
            {
                return (mover.along(way_out), 0.0);
            }
            _ if mover.is_floor(direction) => 1.0,
            Nature::Character { .. } if floor.is_some() && mover.is_floor(-direction) => 0.0,
            // The other one goes its half.
            Nature::Character { .. } if way_out.length() > mover.pixel() => 0.5,
            Nature::Character { .. } => 1.0,
            Nature::Loose => 0.0,
        };
        (way_out, share)
    }

    fn pressed_by(self, mover: &mut Mover<impl World>, depth: Vec3) -> Self {
        let Some(normal) = depth.try_normalize() else { return Self::default() };
        let extent = mover.world.extent(mover.setup.up, normal);
        let share = depth.length() / (extent.ahead + extent.behind);
        let time = if share > DEEP { self.time.plus(Time::from_seconds(mover.tick.delta)) } else { Time::ZERO };
        let is_crushed = self.is_crushed || share > FATAL || !time.is_within(BRIEF);
        mover.tick.events.crushed = is_crushed && !self.is_crushed;
        Self { normal: if self.is_crushed { self.normal } else { normal }, time, is_crushed }
    }
}

/// Keeps this tick's move from going further into a `face`, or along it into the `others`.
fn hold_back(mover: &mut Mover<impl World>, face: Vec3, others: &[Vec3], stands: bool) {
    for velocity in [&mut mover.tick.mean, &mut mover.motion.velocity] {
        // A standing body keeps its speed along the floor under something on its head.
        let is_load = stands && mover.setup.rise(*velocity) <= 0.0 && mover.setup.is_floor(-face);
        if !is_load && velocity.dot(face) < 0.0 {
            *velocity = along_faces(*velocity, face, others);
        }
    }
}

/// Whether this is still, and the body only a little way into it.
fn is_dented(mover: &Mover<impl World>, Overlap { nature, way_out, .. }: &Overlap) -> bool {
    *nature == STILL && way_out.length() < mover.pixel()
}

/// What is left of `velocity` along a face. In a wedge that leads into one of the `others`, and only their crease is free.
pub fn along_faces(velocity: Vec3, face: Vec3, others: &[Vec3]) -> Vec3 {
    let along = velocity.flatten(face);
    let other = others.iter().find(|other| along.dot(**other) < -along.length() * 0.01);
    other.map_or(along, |other| {
        let crease = face.cross(*other).normalize_or_zero();
        crease * velocity.dot(crease)
    })
}
