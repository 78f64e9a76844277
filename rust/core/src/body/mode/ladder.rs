//! On a ladder or on vines.

use glam::Vec3;

use super::rules::{Jumps, Next, Rules, Stance};
use crate::arc::Stride;
use crate::body::contact;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::body::platform::Support;
use crate::body::zones::Ladder;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::world::{Contacts, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnLadder {
    /// In 3D: the way that the body walked into it, which from then on means "up". Else zero.
    pub toward: Vec3,
}

impl OnLadder {
    pub fn start(mover: &mut Mover<impl World>, memory: &mut Memory, is_grounded: bool) -> Option<Self> {
        let input = mover.tick.input;
        let pushes = mover.tuning.dimension == Dimension::Three && mover.setup.free_axes == Vec3::ONE;
        let heading = if pushes && input.vertical() == 0.0 { input.direction.normalize_or_zero() } else { Vec3::ZERO };
        let ladder = (input.vertical() != 0.0 || heading != Vec3::ZERO)
            .then(|| if is_grounded && input.down { mover.held_ladder() } else { mover.ladder() })??;
        let toward = ladder.pull.try_normalize().filter(|way| way.dot(heading) > 0.7).map_or(Vec3::ZERO, |_| heading);
        let takes_it = match input.vertical() {
            -1.0 if is_grounded => Self::pass_floor(mover, &ladder),
            -1.0 => ladder.top > 0.0,
            0.0 => toward != Vec3::ZERO && ladder.top > ladder.body_height / 2.0,
            _ => ladder.top > mover.pixel() * 2.0,
        };
        takes_it.then(|| {
            memory.let_go();
            memory.platform.carried = Vec3::ZERO;
            Self { toward }
        })
    }

    /// Puts a standing body just inside the one-way floor that the ladder goes on under.
    fn pass_floor(mover: &mut Mover<impl World>, ladder: &Ladder) -> bool {
        let from = mover.motion.position;
        let goes_on = mover.tuning.dimension == Dimension::Two && ladder.bottom < -mover.pixel() * 2.0;
        let passes = goes_on
            && [Vec3::ZERO, mover.cast(from, ladder.pull).travel].into_iter().any(|shift| {
                mover.place(from + shift);
                mover.skip_towards(-mover.setup.up).map(|place| mover.place(place)).is_some()
            });
        if goes_on && !passes {
            mover.place(from);
        }
        passes
    }

    /// From -1 to 1.
    pub fn effort(&self, mover: &Mover<impl World>) -> f32 {
        let (input, push) = (mover.tick.input, mover.tick.input.direction.dot(self.toward));
        if input.vertical() != 0.0 || push.abs() < 0.4 { input.vertical() } else { push }
    }

    /// How far up the body may go: to the ladder's end, or onto a one-way floor just above that.
    fn way_up(mover: &Mover<impl World>, ladder: &Ladder) -> f32 {
        let (from, lift) = (mover.motion.position, mover.setup.up * (ladder.top + ladder.body_height * 0.6));
        let is_near = ladder.top < ladder.body_height / 2.0 && mover.is_clear(from, lift);
        let down = is_near.then(|| mover.cast(from + lift, -lift));
        let floor = down.filter(|down| down.hit.is_some_and(|hit| mover.is_floor(hit.normal)));
        floor.map_or(0.0, |down| mover.rise(lift + down.travel)).max(ladder.top + mover.setup.margin)
    }
}

impl Rules for OnLadder {
    fn support(&self) -> Support {
        Support::Ledge(Vec3::ZERO)
    }

    fn jumps(&self) -> Jumps {
        Jumps::AsFromFloor
    }

    #[inline(never)]
    fn begin(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Next {
        memory.rest(mover.tuning);
        if mover.tuning.climb.enabled && mover.held_ladder().is_some() { Next::Same } else { Next::Air }
    }

    #[inline(never)]
    fn plan(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Stride<Vec3> {
        let Some(ladder) = mover.held_ladder() else { return Stride::default() };
        let (effort, steering) = (self.effort(mover), mover.tick.input.direction);
        let step = mover.tuning.climb.speed as f32 * mover.delta();
        let way_up = if effort > 0.0 { Self::way_up(mover, &ladder) } else { f32::MAX };
        let rise = (effort * step).min(way_up);
        let is_at_top = way_up < mover.tolerance();
        let sideways = if is_at_top { steering } else { steering.flatten(self.toward) } * step;
        let stays_on = sideways.length() > step * 0.3 && ladder.covers(mover, mover.motion.position + sideways);
        let sideways =
            if effort == 0.0 || is_at_top || stays_on { sideways } else { ladder.pull.clamp_length_max(step) };
        memory.face(if self.toward == Vec3::ZERO { steering } else { self.toward });
        Stride::steady((mover.setup.up * rise + sideways) / mover.delta())
    }

    #[inline(never)]
    fn settle(&mut self, mover: &mut Mover<impl World>, memory: &mut Memory, start: Vec3, contacts: Contacts) -> Next {
        let effort = self.effort(mover);
        let is_stopped = mover.rise(mover.tick.mean) < effort * mover.tuning.climb.speed as f32 * 0.999;
        let floor = match contacts.floor {
            _ if effort > 0.0 => {
                (is_stopped && contacts.ceiling.is_none()).then(|| mover.snap(mover.pixel())).flatten()
            }
            Some(_) if effort < 0.0 && mover.held_ladder().is_some_and(|it| Self::pass_floor(mover, &it)) => None,
            floor => floor,
        };
        memory.engine.touches_floor = floor.or(contacts.floor).is_some();
        memory.wall.contact = Vec3::ZERO;
        // The pull to the ladder's middle must not go into a jump.
        let velocity = (mover.motion.position - start) / mover.delta();
        let is_steered = velocity.dot(mover.tick.input.direction) > 0.0;
        mover.motion.velocity = if is_steered { velocity } else { mover.setup.up * mover.rise(velocity) };
        let Some(floor) = floor else { return Next::Same };
        contact::land(mover, memory, mover.setup.up, 0.0);
        Next::Floor(floor)
    }

    fn stance(&self, _: &Mover<impl World>, _: &Memory) -> Stance {
        Stance::Climb
    }
}
