//! The engine's move, as this tick has planned it.

use glam::Vec3;

use super::mover::Mover;
use super::tick::Tick;
use crate::tuning::Dimension;
use crate::world::{Contacts, Slide, World};

/// The engine stops a fall on a slope only if it is within half this angle of straight down.
const STRAIGHT_DOWN: f32 = 0.02;

/// `floor` is the one that the body stands on.
pub fn slide(mover: &mut Mover<impl World>, floor: Option<Vec3>, ride: bool) -> Contacts {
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
