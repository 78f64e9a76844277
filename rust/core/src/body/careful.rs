//! Making a move again, once there is room for it among the things that have come into the body.

use glam::Vec3;

use super::leap::longest_leap;
use super::memory::Memory;
use super::mover::Mover;
use super::overlap::Overlap;
use super::slide::slide;
use super::squeeze::{Squeeze, along_faces};
use crate::tuning::Dimension;
use crate::world::{Collider, Contacts, Nature, World};

/// The move that a tick ends up with.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// Where the body's own move began.
    pub start: Vec3,
    pub contacts: Contacts,
    /// It was the engine's first try.
    pub is_plain: bool,
}

/// A move that is in doubt, and stands if nothing is found wrong with it.
#[derive(Clone, Copy)]
pub struct FirstTry {
    pub outcome: Outcome,
    pub is_pressed: bool,
}

impl FirstTry {
    fn needs_room(&self, mover: &Mover<impl World>, intruders: &[Overlap]) -> bool {
        let is_still_inside = || mover.cast(mover.motion.position, Vec3::ZERO).travel.length() > mover.tolerance();
        intruders.iter().any(|intruder| self.is_pressed || !intruder.is_solid())
            || (!intruders.is_empty() && is_still_inside())
    }
}

/// Makes room for the body and moves it again from `before`, unless nothing was wrong with the `first_try`.
#[cold]
#[inline(never)]
pub fn move_with_care(
    mover: &mut Mover<impl World>,
    memory: &mut Memory,
    floor: Option<Vec3>,
    before: Vec3,
    first_try: Option<FirstTry>,
) -> Outcome {
    let (rides, carry) = (mover.tick.rides, mover.tick.carry_by_engine());
    let (mut carried, has_load) =
        if carry == Vec3::ZERO { (carry, false) } else { mover.carried(before, carry, memory.platform.collider()) };
    let pressed = memory.squeeze.unwrap_or_default().normal;
    let mut intruders = mover.overlaps(before + carried, pressed);
    if intruders.is_empty() && is_pressed_by_nothing(mover, before, pressed) {
        return Outcome { start: before, contacts: Contacts { floor, ..Contacts::default() }, is_plain: false };
    }
    let lift = (rides && floor.is_some() && carry == Vec3::ZERO).then(|| starting_lift(mover, &intruders)).flatten();
    if let Some((collider, motion)) = lift {
        (carried, _) = mover.carried(before, motion, Some(collider));
        intruders = mover.overlaps(before + carried, pressed);
    } else if let Some(first_try) = first_try.filter(|it| !has_load && !it.needs_room(mover, &intruders)) {
        if mover.world.slide_depth() > mover.tolerance() {
            climb_out_of_floor(mover);
        }
        return first_try.outcome;
    }
    mover.place(before + carried);
    memory.squeeze = memory.squeeze.unwrap_or_default().make_room(mover, &mut intruders, floor);
    let start = mover.motion.position;
    let mut contacts = slide_squeezed(mover, floor, memory.squeeze);
    if floor.is_some_and(|floor| (mover.motion.position - start).dot(floor) < -mover.tolerance()) {
        climb_out_of_floor(mover);
    }
    contacts.floor = contacts.floor.or_else(|| find_lost_floor(mover, contacts, memory.squeeze, &intruders));
    Outcome { start, contacts, is_plain: false }
}

/// Now and then Jolt names nothing that presses, and would push the body through a mesh.
fn is_pressed_by_nothing(mover: &Mover<impl World>, at: Vec3, pressed: Vec3) -> bool {
    pressed != Vec3::ZERO
        && mover.world.touching(at).is_none()
        && mover.cast(at, Vec3::ZERO).travel.dot(pressed) > mover.pixel()
}

/// The lift, and its motion, that has just begun to raise a body that stood on it.
fn starting_lift(mover: &Mover<impl World>, intruders: &[Overlap]) -> Option<(Collider, Vec3)> {
    intruders.iter().find_map(|intruder| {
        let Nature::Block { velocity } = intruder.nature else { return None };
        let (motion, face) = (velocity * mover.delta(), intruder.direction());
        let was_underfoot = mover.is_floor(face) && intruder.way_out.length() > motion.dot(face) - mover.tolerance();
        (was_underfoot && mover.rise(motion) > 0.0 && motion.length() <= longest_leap(mover))
            .then_some((intruder.collider(), motion))
    })
}

/// A slide that takes the body no further into what is left of the `squeeze`.
fn slide_squeezed(mover: &mut Mover<impl World>, floor: Option<Vec3>, squeeze: Option<Squeeze>) -> Contacts {
    let start = mover.motion.position;
    let mut contacts = slide(mover, floor, false);
    let Some(Squeeze { normal, .. }) = squeeze else { return contacts };
    if let Some(wall) = contacts.wall.filter(|_| (mover.motion.position - start).dot(normal) < -mover.setup.margin) {
        // The other side of a wedge has turned the move further in.
        mover.place(start);
        mover.tick.mean = along_faces(mover.tick.mean, wall, &[normal]);
        contacts = Contacts { wall: Some(wall), ..slide(mover, floor, false) };
    }
    if mover.tick.mean == Vec3::ZERO {
        mover.place(start);
    }
    contacts
}

/// The floor of a body whose move among `intruders` has told of none.
fn find_lost_floor(
    mover: &mut Mover<impl World>,
    contacts: Contacts,
    squeeze: Option<Squeeze>,
    intruders: &[Overlap],
) -> Option<Vec3> {
    let may_be_missed = contacts.wall.is_some() && mover.tuning.dimension == Dimension::Three;
    may_be_missed.then(|| climb_out_of_floor(mover)).flatten().or_else(|| {
        // A lift that has risen into the body is still its floor.
        let lift = squeeze.map(|squeeze| squeeze.normal).filter(|normal| mover.is_floor(*normal))?;
        intruders.iter().for_each(|intruder| intruder.set_passing(mover.world, false));
        mover.world.reset_contacts(true, Vec3::ZERO);
        Some(lift)
    })
}

/// Godot Physics can land a body inside a floor, and Jolt miss one on the way down a wall that presses on the body.
fn climb_out_of_floor(mover: &mut Mover<impl World>) -> Option<Vec3> {
    let way_out = mover.cast(mover.motion.position, Vec3::ZERO).travel;
    (way_out.length() > mover.tolerance() && mover.is_floor(way_out.normalize())).then(|| {
        mover.place(mover.motion.position + way_out);
        mover.snap(mover.pixel())
    })?
}
