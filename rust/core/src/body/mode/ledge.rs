//! What a hang and a mantle share: finding a ledge, following it and letting go of it.

use glam::Vec3;

use super::rules::Next;
use crate::body::contact;
use crate::body::memory::Memory;
use crate::body::mover::Mover;
use crate::window::Time;
use crate::world::{Contacts, Extent, Hit, World};

/// In pixels: how far past the wall's face the hands hold on.
pub const GRIP: f32 = 2.0;
/// After letting go no ledge is caught for this long, so the same one is not caught again.
pub const REGRAB_DELAY: Time = Time::from_seconds(0.25);

/// How many tops inside a wall are looked past, such as those of its tiles.
const MOST_TOPS: usize = 12;

/// Of the ledges from `above` over the hands to `below` under them, the top of the nearest, and its
/// height over them.
#[inline(never)]
pub fn find(mover: &Mover<impl World>, normal: Vec3, extent: Extent, above: f32, below: f32) -> Option<(Hit, f32)> {
    let up = mover.setup.up;
    let hands = mover.motion.position + up * extent.above;
    let reach = -normal * (extent.ahead + GRIP * mover.pixel());
    let (mut from, mut nearest) = (above, None::<(Hit, f32)>);
    for _ in 0..MOST_TOPS {
        let Some(top) =
            (from > -below).then(|| mover.world.ray(hands + reach + up * from, hands + reach - up * below)).flatten()
        else {
            break;
        };
        let height = mover.rise(top.point - hands);
        // Only the way there shows that this is open air, and not the inside of the wall.
        let over = hands + up * (height + GRIP * mover.pixel());
        let is_ledge =
            mover.is_floor(top.normal) && mover.is_wall_layer(&top) && mover.world.ray(over, over + reach).is_none();
        if is_ledge && nearest.is_none_or(|(_, other)| height.abs() < other.abs()) {
            nearest = Some((top, height));
        }
        from = height - mover.pixel();
    }
    nearest
}

pub fn release(mover: &mut Mover<impl World>, memory: &mut Memory) {
    memory.regrab = REGRAB_DELAY;
    memory.platform.leave(mover);
    memory.platform.anchor = None;
}

/// Keeps hold of the ledge after a move, unless the body has bumped its head or `arrived` on top.
#[inline(never)]
pub fn settle(
    mover: &mut Mover<impl World>,
    memory: &mut Memory,
    normal: Vec3,
    contacts: Contacts,
    arrived: bool,
) -> Next {
    if !arrived && contacts.ceiling.is_none() {
        memory.engine.touches_floor = contacts.floor.is_some();
        let wall = || mover.wall_towards(-normal, mover.pixel()).map(|(wall, _)| wall.collider);
        if let Some(collider) = memory.platform.collider().or_else(wall) {
            memory.platform.anchor_to(mover, collider);
        }
        return Next::Same;
    }
    mover.motion.velocity = Vec3::ZERO;
    release(mover, memory);
    let extent = mover.world.extent(mover.setup.up, -normal);
    let floor = arrived.then(|| mover.snap(extent.ahead + extent.behind)).flatten();
    memory.engine.touches_floor = floor.is_some();
    match floor {
        Some(_) => contact::land(mover, memory, mover.setup.up, 0.0),
        None => contact::fly(mover, memory),
    }
    floor.map_or(Next::Air, Next::Floor)
}
