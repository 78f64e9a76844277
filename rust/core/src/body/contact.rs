//! What a move's contacts mean to a body that stands or flies.

use glam::Vec3;

use super::memory::Memory;
use super::mover::Mover;
use super::situation::adapt_window;
use super::wall::Grip;
use crate::adaptive::WindowKind;
use crate::vector::Flatten;
use crate::window::Time;
use crate::world::{Contacts, World};

/// The sine of a ceiling's slant that is only rounding.
const FLAT: f32 = 0.02;

/// A move that has been made.
#[derive(Clone, Copy)]
pub struct Move {
    pub start: Vec3,
    pub contacts: Contacts,
    /// The normal of the floor that it started on.
    pub old_floor: Option<Vec3>,
    /// The body's own rules chose the velocity, and not a script.
    pub is_own: bool,
}

impl Move {
    /// Makes the move again if it nearly got past something, and follows a floor that fell away.
    /// `ran_off` is the height at which a falling body left the floor without a jump.
    #[inline(always)]
    pub fn forgive(&mut self, mover: &mut Mover<impl World>, memory: &Memory, ran_off: Option<f32>) {
        if !mover.tick.is_uneventful && (self.contacts.any() || self.old_floor.is_some()) {
            self.forgive_contact(mover, memory, ran_off);
        }
    }

    #[inline(never)]
    fn forgive_contact(&mut self, mover: &mut Mover<impl World>, memory: &Memory, ran_off: Option<f32>) {
        let Self { start, contacts, old_floor, is_own } = *self;
        let was_blocked = memory.wall.contact != Vec3::ZERO;
        // With a solid inside the body, a cast would push it out through whatever is on the other side.
        let redone = if memory.squeeze.is_some_and(|squeeze| squeeze.normal != Vec3::ZERO) {
            None
        } else if let Some(stopped) = old_floor.and_then(|floor| mover.stop_at_loose_body(start, floor, contacts)) {
            Some(stopped)
        } else if contacts.is_hemmed_in() {
            mover
                .pass_corner(start, contacts)
                .or_else(|| match old_floor {
                    Some(_) => mover.climb_step(start, contacts.wall?),
                    None => mover.pass_ledge(start, contacts.wall?, was_blocked, ran_off),
                })
                .or_else(|| mover.pass_one_way_wall(start, contacts.wall?))
                // Only a script's move can be level in the air, as a dash is.
                .or_else(|| (!is_own).then(|| mover.pass_lintel(start, contacts))?)
        } else {
            // A round foot that rolls over an edge meets a new slope on every tick, and each would slow it.
            let is_edge = |floor: &Vec3| {
                mover.tuning.step_height > 0.0 && old_floor.is_some_and(|old| old.distance(*floor) > 0.005)
            };
            let is_slowed = || {
                mover.along(mover.motion.position - start).length()
                    < mover.along(mover.tick.mean).length() * mover.delta() * 0.98
            };
            contacts
                .floor
                .filter(|floor| is_edge(floor) && is_slowed() && !mover.is_on_even_slope())
                .and_then(|floor| mover.climb_step(start, floor))
        };
        if let Some(contacts) = redone {
            self.contacts = contacts;
            mover.note_place();
        }
        let made = self.contacts;
        match (old_floor, self.contacts.floor) {
            (None, Some(_)) => {
                _ = self.contacts.floor.take_if(|_| mover.finish_rise(start, made) || mover.pass_seam(start, made))
            }
            (None, None) => {
                self.contacts.wall = self.contacts.wall.map(|wall| mover.return_to_wall(start, wall).unwrap_or(wall));
                mover.finish_rise(start, self.contacts);
            }
            _ if !mover.setup.snaps => {}
            (Some(_), Some(_)) if redone.is_some() => {}
            (Some(old), Some(floor)) => {
                self.contacts.floor = mover.settle_after_edge(start, old, floor).or(Some(floor))
            }
            (Some(old), None) => self.contacts.floor = mover.keep_floor(start, old),
        }
    }

    /// Takes the speed of a rise into a ceiling, and says whether none is left.
    pub fn meet_ceiling(&self, mover: &mut Mover<impl World>) -> bool {
        let velocity = mover.motion.velocity;
        let is_in_the_way = |ceiling: &Vec3| mover.rise(velocity) > 0.0 && velocity.dot(*ceiling) < 0.0;
        let Some(ceiling) = self.contacts.ceiling.filter(is_in_the_way) else { return false };
        // A slanted ceiling lets the body go on rising, but never throws it sideways.
        let is_slanted = mover.along(ceiling).length() > FLAT;
        let glancing = if is_slanted && mover.world.gait().slides_on_ceiling {
            mover.rise(velocity.flatten(ceiling))
        } else {
            0.0
        };
        mover.motion.velocity = mover.along(velocity) + mover.setup.up * glancing.max(0.0);
        glancing <= 0.0
    }

    /// Takes in the floor and wall, and returns the normal of the floor that the body now stands on.
    #[inline(always)]
    pub fn meet_floor_and_wall(&self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Option<Vec3> {
        if !mover.tick.is_uneventful || self.contacts.floor != self.old_floor {
            return self.meet_change(mover, memory);
        }
        memory.engine.touches_floor = self.old_floor.is_some();
        memory.wall.part();
        match self.old_floor {
            Some(floor) => stand(mover, memory, floor),
            None => fly(mover, memory),
        }
        self.old_floor
    }

    #[inline(never)]
    fn meet_change(&self, mover: &mut Mover<impl World>, memory: &mut Memory) -> Option<Vec3> {
        let (Self { start, contacts, .. }, stood) = (*self, self.old_floor.is_some());
        let is_freed = contacts.any() && mover.work_loose(start, contacts);
        let unreported = || mover.unreported_floor(start, contacts, stood, memory.engine.touches_floor);
        let floor = contacts.floor.or_else(|| (stood || !is_freed).then(unreported)?);
        // Rising out of a floor, as through a one-way platform, is not standing on it.
        let is_rising = !stood && mover.rise(mover.motion.velocity) > 0.0;
        let floor = floor.filter(|floor| !is_rising || mover.motion.velocity.dot(*floor) < 0.0);
        memory.engine.touches_floor = contacts.floor.is_some();
        match floor {
            Some(floor) if stood => stand(mover, memory, floor),
            Some(floor) => land(mover, memory, floor, impact_speed(mover, start)),
            None => {
                if stood {
                    adapt_window(mover, memory, WindowKind::Coyote);
                }
                if stood && self.is_own {
                    memory.platform.leave(mover);
                }
                fly(mover, memory);
            }
        }
        let grip = match floor {
            _ if !self.is_own => Grip::None,
            Some(_) => Grip::Momentum,
            None => Grip::Hold,
        };
        let is_seam =
            |wall: &Vec3| contacts.ceiling.is_some() && mover.is_seam(-mover.along(*wall).normalize_or_zero(), 0.0);
        let wall = contacts.wall.filter(|wall| !is_seam(wall));
        let pushed = wall.and_then(|wall| mover.push_loose_body(wall));
        memory.wall.meet(mover, wall, &mut memory.platform.carried, if pushed.is_some() { Grip::None } else { grip });
        mover.motion.velocity += pushed.unwrap_or_default();
        floor
    }
}

fn stand(mover: &mut Mover<impl World>, memory: &mut Memory, floor: Vec3) {
    let is_dragged = mover.tick.side_pull != Vec3::ZERO;
    let shed = if is_dragged { Vec3::ZERO } else { std::mem::take(&mut memory.platform.carried) };
    mover.motion.velocity = mover.along(mover.motion.velocity) - shed;
    memory.platform.anchor_to_floor(mover, floor);
}

pub fn land(mover: &mut Mover<impl World>, memory: &mut Memory, floor: Vec3, impact_speed: f32) {
    mover.tick.events.landed = Some(impact_speed);
    memory.last_air_time = std::mem::take(&mut memory.air_time);
    memory.wall.land();
    memory.air_jumps_used = 0;
    stand(mover, memory, floor);
}

pub fn fly(mover: &Mover<impl World>, memory: &mut Memory) {
    memory.air_time = memory.air_time.plus(Time::from_seconds(mover.tick.delta));
}

/// The speed at the floor and not at the tick's end, so it is the same at every tick rate.
fn impact_speed(mover: &Mover<impl World>, start: Vec3) -> f32 {
    let (first, last) = (mover.tick.first_rise.min(0.0), mover.rise(mover.motion.velocity).min(0.0));
    let planned = (mover.rise(mover.tick.mean) * mover.delta()).min(-f32::MIN_POSITIVE);
    let share = (mover.rise(mover.motion.position - start) / planned).clamp(0.0, 1.0);
    (first * first + (last * last - first * first) * share).sqrt()
}
