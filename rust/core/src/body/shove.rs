//! Moving a body out of one intruder, as far as there is room.

use glam::Vec3;

use super::footing::UPHILL;
use super::mover::Mover;
use super::overlap::Overlap;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::world::{World, slide_by_casts};

/// Takes the body a `share` of the `way_out` as far as there is room, and returns how deep it is still in.
pub fn give_way(
    mover: &mut Mover<impl World>,
    intruder: &Overlap,
    way_out: Vec3,
    share: f32,
    floor: Option<Vec3>,
) -> f32 {
    let from = mover.motion.position;
    if share > 0.0 {
        // Other characters make room in their turn.
        mover.shoved(from, way_out * share, None, 0.5);
        match floor {
            Some(floor) if intruder.is_solid() && mover.rise(way_out.normalize_or_zero()).abs() < 0.7 => {
                push_along_floor(mover, way_out, floor)
            }
            _ => _ = push(mover, way_out * share, floor),
        }
    }
    way_out.length() - (mover.motion.position - from).dot(way_out.normalize_or_zero())
}

/// A plain slide loses some of a push to a slope, and is stopped or thrown up by a lip.
fn push_along_floor(mover: &mut Mover<impl World>, way: Vec3, floor: Vec3) {
    let (from, direction) = (mover.motion.position, way.normalize_or_zero());
    if !mover.is_clear(from, way) && mover.pass_lip(way) {
        return;
    }
    let floor = push(mover, way, Some(floor)).unwrap_or(floor);
    let (rest, uphill) = (way.length() - (mover.motion.position - from).dot(direction), direction.flatten(floor));
    if rest > mover.setup.margin && direction.dot(floor) < -UPHILL && uphill.dot(direction) > 0.4 {
        push(mover, uphill * rest / uphill.dot(direction), None);
    }
}

/// Returns the floor that it has met.
fn push(mover: &mut Mover<impl World>, way: Vec3, floor: Option<Vec3>) -> Option<Vec3> {
    // Godot Physics can let a push into the floor in 3D, and a slide would turn one into a slope uphill.
    let is_uphill = |floor: Vec3| mover.along(way).normalize_or_zero().dot(floor) < -UPHILL;
    let is_risky = |floor: Vec3| mover.tuning.dimension == Dimension::Three || is_uphill(floor);
    let floor = floor.filter(|floor| way.dot(*floor) < 0.0 && is_risky(*floor));
    let from = mover.motion.position;
    let contacts = slide_by_casts(mover.world, mover.setup, floor.map_or(way, |floor| way.flatten(floor)), 3);
    mover.note_place();
    if has_gone_through(mover, from) {
        mover.place(from);
    }
    contacts.floor
}

/// Now and then Godot Physics lets a cast into a mesh.
fn has_gone_through(mover: &Mover<impl World>, from: Vec3) -> bool {
    let (place, way) = (mover.motion.position, mover.motion.position - from);
    mover.tuning.dimension == Dimension::Three
        && way.length() > mover.tolerance()
        && mover.cast(place, Vec3::ZERO).travel.dot(way.normalize()) < -mover.tolerance()
}
