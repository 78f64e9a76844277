//! Whether the engine's move can be trusted.

use glam::Vec3;

use super::memory::Memory;
use super::mover::Mover;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::world::{Contacts, World};

/// Whether a move went through open air or along a level floor just as planned, as nearly all do.
/// `travel` is its way without the carry.
pub fn is_uneventful(mover: &Mover<impl World>, floor: Option<Vec3>, contacts: Contacts, travel: Vec3) -> bool {
    let planned = mover.tick.mean * mover.delta();
    let rounding = (mover.motion.position.abs() + planned.abs()) * (f32::EPSILON * 4.0);
    let is_level = |floor: Vec3| floor == mover.setup.up && mover.rise(planned) == 0.0;
    !contacts.is_hemmed_in()
        && contacts.floor == floor
        && floor.is_none_or(is_level)
        && (travel - planned).abs().cmple(rounding).all()
        // A body that stands may be pressed from two sides at once, and not be moved by it.
        && (floor.is_none() || planned != Vec3::ZERO || mover.world.slide_depth() <= mover.tolerance())
}

/// How a move looks that may have gone wrong.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    None,
    /// It went where the body did not mean to, which a platform is entitled to make it.
    OffCourse,
    /// Something has pushed the body, perhaps into something else.
    Pressed,
}

/// Judges any other move.
pub fn doubt(
    mover: &Mover<impl World>,
    memory: &Memory,
    floor: Option<Vec3>,
    contacts: Contacts,
    travel: Vec3,
) -> Doubt {
    let (planned, tolerance) = (mover.tick.mean * mover.delta(), mover.tolerance());
    // Jolt reports nothing that the body moves away from, and can then miss what lies ahead.
    let strays_unseen = !contacts.any() && travel.distance(planned) > tolerance;
    if is_clamped(mover, floor, contacts, travel) {
        return Doubt::Pressed;
    }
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
    if has_sunk || floor.is_some_and(is_raised) || is_pushed || mover.world.slide_depth() > tolerance {
        return Doubt::Pressed;
    }
    // A second lift under the body throws it off the first one's course.
    let is_on_level_lift = is_lifted && !contacts.is_hemmed_in() && floor.is_some_and(|floor| mover.rise(floor) > 0.95);
    let is_thrown = is_on_level_lift && travel.distance(planned) > mover.setup.margin / 2.0;
    if is_thrown || travel.length() > planned.length() * 1.5 + tolerance { Doubt::OffCourse } else { Doubt::None }
}

/// In 3D a moving body is not told what it is inside of. A slow press shows only as a push with no cause, however
/// slight.
fn is_clamped(mover: &Mover<impl World>, floor: Option<Vec3>, contacts: Contacts, travel: Vec3) -> bool {
    let planned = mover.tick.mean * mover.delta();
    if mover.tuning.dimension == Dimension::Two || planned == Vec3::ZERO || floor.is_some() != contacts.floor.is_some()
    {
        return false;
    }
    let push = match floor {
        Some(slope) if slope != mover.setup.up => slope * travel.dot(slope),
        _ if contacts.wall.is_some() => mover.setup.up * mover.rise(travel - planned),
        _ => travel - planned,
    };
    // Asking costs a move, and a body that settles on its floor is pushed too. So pushes have to add up to a notch.
    let (way, end) = (push.normalize_or_zero(), mover.motion.position);
    let notch = |place: Vec3| (place.dot(way) / (mover.tolerance() / 2.0) + 0.5).floor();
    notch(end - push) != notch(end) && mover.world.trapped_depth() > mover.setup.margin * 2.0
}
