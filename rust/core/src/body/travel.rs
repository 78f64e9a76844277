//! The move itself, made again where the engine's own would go wrong.

use glam::Vec3;

use super::memory::Memory;
use super::mode::Mode;
use super::mover::Mover;
use super::overlap::Overlap;
use super::platform::{Support, longest_leap};
use super::squeeze::along_faces;
use super::tick::Tick;
use crate::tuning::Dimension;
use crate::vector::{Flatten, LARGEST, is_sane};
use crate::world::{Collider, Contacts, Nature, Slide, World};

/// The engine stops a fall on a slope only if it is within half this angle of straight down.
const STRAIGHT_DOWN: f32 = 0.02;

pub fn travel(mover: &mut Mover<impl World>, mode: &mut Mode, memory: &mut Memory) {
    let (before, floor) = (mover.motion.position, mode.support().floor());
    let (start, contacts, is_plain) = move_among_things(mover, memory, floor);
    if !is_sane(mover.motion.position) {
        mover.place(start.clamp(Vec3::splat(-LARGEST), Vec3::splat(LARGEST)));
        mover.motion.velocity = Vec3::ZERO;
    }
    let (moved_to, ridden) = (mover.motion.position, memory.platform.collider());
    mode.settle(mover, memory, start, contacts);
    mover.motion.velocity *= mover.setup.free_axes;
    let jolt = match (floor, mode.support()) {
        (Some(old), Support::Floor(new)) if new.distance(old) > 0.01 || new.distance(mover.setup.up) < 0.01 => {
            mover.rise(mover.motion.position - start)
        }
        (None, Support::Floor(_) | Support::Ledge(_)) => mover.rise(mover.motion.position - moved_to),
        _ => 0.0,
    };
    mover.tick.events.jolt = if jolt.abs() > mover.tolerance() { jolt } else { 0.0 };
    if mover.tick.ridden.is_some() && mode.support().floor().is_some() && memory.platform.collider() == ridden {
        memory.platform.keep_up_with_lead(mover);
    }
    // A carry alone can last, and is not worth the wall or ceiling that a game would no longer see.
    let is_only_carried = is_plain && mover.motion.position == moved_to && before != mover.tick.origin;
    if !is_only_carried || !mover.world.is_hemmed_in() {
        mover.world.restate_move(mover.motion.position - mover.tick.origin, memory.engine.touches_floor);
    }
}

/// Returns where the body's own move began, what it touched, and whether it was the engine's first try.
fn move_among_things(
    mover: &mut Mover<impl World>,
    memory: &mut Memory,
    floor: Option<Vec3>,
) -> (Vec3, Contacts, bool) {
    let (before, rides, carry) = (mover.motion.position, mover.tick.rides, mover.tick.carry_by_engine());
    let mut first_try = None;
    if memory.squeeze.is_none() {
        let mut contacts = slide(mover, floor, rides);
        let farthest = || mover.tick.mean.length() * mover.delta() * 1.5 + longest_leap(mover);
        let is_plain = !rides || carry != Vec3::ZERO || mover.motion.position.distance(before) <= farthest();
        if !is_plain {
            // A floor that stood still has been put somewhere else.
            mover.place(before);
            contacts = slide(mover, floor, false);
        }
        let doubt = doubt(mover, memory, floor, contacts, mover.motion.position - before - carry);
        if doubt == Doubt::None {
            return (before + carry, contacts, is_plain);
        }
        first_try = (mover.rise(carry) <= 0.0).then_some((contacts, is_plain, doubt == Doubt::Pressed));
    }
    move_with_care(mover, memory, floor, before, first_try)
}

/// Makes room for the body and moves it again from `before`, unless nothing was wrong with the `first_try`.
#[cold]
#[inline(never)]
fn move_with_care(
    mover: &mut Mover<impl World>,
    memory: &mut Memory,
    floor: Option<Vec3>,
    before: Vec3,
    first_try: Option<(Contacts, bool, bool)>,
) -> (Vec3, Contacts, bool) {
    let (rides, carry) = (mover.tick.rides, mover.tick.carry_by_engine());
    let (mut carried, has_load) =
        if carry == Vec3::ZERO { (carry, false) } else { mover.carried(before, carry, memory.platform.collider()) };
    let pressed = memory.squeeze.unwrap_or_default().normal;
    let mut intruders = mover.overlaps(before + carried, pressed);
    let is_pushed_on = || mover.cast(before, Vec3::ZERO).travel.dot(pressed) > mover.pixel();
    if intruders.is_empty() && pressed != Vec3::ZERO && mover.world.touching(before).is_none() && is_pushed_on() {
        // Now and then Jolt names nothing that presses, and would push the body through a mesh.
        return (before, Contacts { floor, ..Contacts::default() }, false);
    }
    let lift =
        (rides && floor.is_some() && carry == Vec3::ZERO).then(|| starting_lift(mover, before, &intruders)).flatten();
    if let Some((collider, motion)) = lift {
        (carried, _) = mover.carried(before, motion, Some(collider));
        intruders = mover.overlaps(before + carried, pressed);
    } else if let Some((contacts, is_plain, is_pressed)) = first_try {
        let is_still_inside = || mover.cast(mover.motion.position, Vec3::ZERO).travel.length() > mover.tolerance();
        let needs_room =
            intruders.iter().any(|intruder| is_pressed || !matches!(intruder.nature, Nature::Block { .. }))
                || (!intruders.is_empty() && is_still_inside());
        if !needs_room && !has_load {
            if contacts.depth > mover.tolerance() {
                climb_out_of_floor(mover);
            }
            return (before + carry, contacts, is_plain);
        }
    }
    mover.place(before + carried);
    memory.squeeze = memory.squeeze.unwrap_or_default().make_room(mover, &mut intruders, floor);
    let start = mover.motion.position;
    let mut contacts = slide(mover, floor, false);
    if let Some((squeeze, wall)) = memory.squeeze.zip(contacts.wall)
        && (mover.motion.position - start).dot(squeeze.normal) < -mover.setup.margin
    {
        // The other side of a wedge has turned the move further in.
        mover.place(start);
        mover.tick.mean = along_faces(mover.tick.mean, wall, &[squeeze.normal]);
        contacts = Contacts { wall: Some(wall), ..slide(mover, floor, false) };
    }
    if mover.tick.mean == Vec3::ZERO && memory.squeeze.is_some() {
        mover.place(start);
    }
    if contacts.floor.is_none() && contacts.wall.is_some() && mover.tuning.dimension == Dimension::Three {
        contacts.floor = climb_out_of_floor(mover);
    }
    let lift = memory.squeeze.map(|squeeze| squeeze.normal).filter(|normal| mover.is_floor(*normal));
    if contacts.floor.is_none() && lift.is_some() {
        // A lift that has risen into the body is still its floor.
        intruders.iter().for_each(|intruder| intruder.set_passing(mover.world, false));
        mover.world.reset_contacts(true, Vec3::ZERO);
        contacts.floor = lift;
    }
    (start, contacts, false)
}

/// Godot Physics can land a body inside a floor, and Jolt miss one on the way down a wall that presses on the body.
fn climb_out_of_floor(mover: &mut Mover<impl World>) -> Option<Vec3> {
    let way_out = mover.cast(mover.motion.position, Vec3::ZERO).travel;
    (way_out.length() > mover.tolerance() && mover.is_floor(way_out.normalize())).then(|| {
        mover.place(mover.motion.position + way_out);
        mover.snap(mover.pixel())
    })?
}

/// How a move looks that may have gone wrong.
#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    None,
    /// It went where the body did not mean to, which a platform is entitled to make it.
    OffCourse,
    /// Something has pushed the body, perhaps into something else.
    Pressed,
}

/// Judges a move by `travel`, its way without the carry. This is all that a plain tick pays.
fn doubt(mover: &Mover<impl World>, memory: &Memory, floor: Option<Vec3>, contacts: Contacts, travel: Vec3) -> Doubt {
    let (planned, tolerance) = (mover.tick.mean * mover.delta(), mover.tolerance());
    // Jolt reports nothing that the body moves away from, and can then miss what lies ahead.
    let strays_unseen = !contacts.any() && travel.distance(planned) > tolerance;
    if floor.is_none() && !contacts.any() {
        return if strays_unseen { Doubt::Pressed } else { Doubt::None };
    }
    let is_lifted = mover.tick.rides && mover.rise(mover.tick.carry) > 0.0;
    let has_sunk =
        floor.is_some_and(|floor| travel.dot(floor) < -tolerance) || (is_lifted && contacts.ceiling.is_some());
    let is_pushed = match contacts.wall {
        Some(wall) => {
            // In a corner only one wall is reported, and the body may be being pushed into the other.
            let (made, free) = (mover.along(travel).length(), mover.along(planned.flatten(wall)).length());
            let creeps = made > mover.setup.margin * 2.0 && made < free * 0.5;
            creeps
                || travel.dot(wall) > planned.dot(wall).max(0.0) + tolerance
                || travel.dot(wall) < planned.dot(wall).min(0.0) - tolerance
                || travel.dot(memory.wall.contact) < -tolerance
        }
        None => strays_unseen,
    };
    let is_raised = |floor: Vec3| {
        contacts.floor.is_some_and(|new| new.distance(floor) < 0.01)
            && travel.dot(floor) > planned.dot(floor).max(0.0) + tolerance
    };
    if contacts.depth > tolerance || has_sunk || floor.is_some_and(is_raised) || is_pushed {
        return Doubt::Pressed;
    }
    // A second lift under the body throws it off the first one's course.
    let is_on_level_lift = is_lifted && !contacts.is_hemmed_in() && floor.is_some_and(|floor| mover.rise(floor) > 0.95);
    let is_thrown = is_on_level_lift && travel.distance(planned) > mover.setup.margin / 2.0;
    if is_thrown || travel.length() > planned.length() * 1.5 + tolerance { Doubt::OffCourse } else { Doubt::None }
}

/// The lift, and its motion, that has just begun to raise a body that stood at `from`.
fn starting_lift(mover: &Mover<impl World>, from: Vec3, intruders: &[Overlap]) -> Option<(Collider, Vec3)> {
    let reach = mover.setup.up * mover.tolerance();
    intruders.iter().filter(|intruder| mover.rise(intruder.way_out) > 0.0).find_map(|intruder| {
        let Nature::Block { velocity } = intruder.nature else { return None };
        let motion = Some(velocity * mover.delta())
            .filter(|motion| mover.rise(*motion) > 0.0 && motion.length() <= longest_leap(mover))?;
        (!mover.is_clear(from + motion, -reach)).then_some((intruder.collider(), motion))
    })
}

fn slide(mover: &mut Mover<impl World>, floor: Option<Vec3>, ride: bool) -> Contacts {
    let (Tick { mean, delta, .. }, from) = (*mover.tick, mover.motion.position);
    let slope = floor.filter(|floor| *floor != mover.setup.up && mover.setup.snaps);
    let snap = slope.map_or(0.0, |slope| mover.slope_drop(slope, mover.along(mean).length() * mover.delta()));
    let contacts =
        mover.world.slide(Slide { velocity: mean, delta, snap, ride, cannot_creep: cannot_creep(mover, floor), from });
    mover.note_place();
    contacts
}

fn cannot_creep(mover: &Mover<impl World>, floor: Option<Vec3>) -> bool {
    // Under Jolt a body that has left the margin must snap to its floor, which costs more than it saves.
    let (is_flat, rise) = (mover.tuning.dimension == Dimension::Two, mover.rise(mover.tick.mean));
    let sideways = || mover.along(mover.tick.mean).length();
    match floor {
        None => is_flat && rise < 0.0 && sideways() > -rise * STRAIGHT_DOWN,
        Some(floor) => {
            let rides_level = || mover.tick.carry != Vec3::ZERO && floor.distance(mover.setup.up) < 1e-3;
            sideways() > rise.abs() || (is_flat && rides_level())
        }
    }
}
