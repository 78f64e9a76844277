//! The move itself, made again where the engine's own would go wrong.

use glam::Vec3;

use super::careful::{FirstTry, Outcome, move_with_care};
use super::doubt::{Doubt, doubt, is_uneventful};
use super::leap::longest_leap;
use super::memory::Memory;
use super::mode::Mode;
use super::mover::Mover;
use super::platform::Support;
use super::slide::slide;
use crate::vector::{LARGEST, is_sane};
use crate::world::{Contacts, World};

pub fn travel(mover: &mut Mover<impl World>, mode: &mut Mode, memory: &mut Memory) {
    let (before, floor) = (mover.motion.position, mode.support().floor());
    let Outcome { start, contacts, is_plain } = move_among_things(mover, memory, floor);
    if !is_sane(mover.motion.position) {
        mover.place(start.clamp(Vec3::splat(-LARGEST), Vec3::splat(LARGEST)));
        mover.motion.velocity = Vec3::ZERO;
    }
    let (moved_to, ridden) = (mover.motion.position, memory.platform.collider());
    mode.settle(mover, memory, start, contacts);
    // The sum leaves no negative zero for a script to see.
    mover.motion.velocity = mover.motion.velocity * mover.setup.free_axes + Vec3::ZERO;
    let was_carried = before != mover.tick.origin;
    if mover.tick.is_uneventful && !was_carried && mover.tick.ridden.is_none() && mover.motion.position == moved_to {
        return;
    }
    mover.tick.events.jolt = jolt(mover, floor, mode.support(), start, moved_to);
    if mover.tick.ridden.is_some() && mode.support().floor().is_some() && memory.platform.collider() == ridden {
        memory.platform.keep_up_with_lead(mover);
    }
    // A carry alone can last, and is not worth the wall or ceiling that a game would no longer see.
    let is_only_carried = is_plain && mover.motion.position == moved_to && was_carried;
    if !is_only_carried || !mover.world.is_hemmed_in() {
        mover.world.restate_move(mover.motion.position - mover.tick.origin, memory.engine.touches_floor);
    }
}

/// How far a step or a ledge has moved the body up at once.
fn jolt(mover: &Mover<impl World>, old_floor: Option<Vec3>, support: Support, start: Vec3, moved_to: Vec3) -> f32 {
    let jolt = match (old_floor, support) {
        (Some(old), Support::Floor(new)) if new.distance(old) > 0.01 || new.distance(mover.setup.up) < 0.01 => {
            mover.rise(mover.motion.position - start)
        }
        (None, Support::Floor(_) | Support::Ledge(_)) => mover.rise(mover.motion.position - moved_to),
        _ => 0.0,
    };
    if jolt.abs() > mover.tolerance() { jolt } else { 0.0 }
}

fn move_among_things(mover: &mut Mover<impl World>, memory: &mut Memory, floor: Option<Vec3>) -> Outcome {
    let before = mover.motion.position;
    if memory.squeeze.is_some() {
        return move_with_care(mover, memory, floor, before, None);
    }
    let start = before + mover.tick.carry_by_engine();
    let contacts = slide(mover, floor, mover.tick.rides);
    mover.tick.is_uneventful = is_uneventful(mover, floor, contacts, mover.motion.position - start);
    if mover.tick.is_uneventful {
        Outcome { start, contacts, is_plain: true }
    } else {
        review(mover, memory, floor, before, contacts)
    }
}

/// Keeps the engine's move from `before`, or makes it again.
#[inline(never)]
fn review(
    mover: &mut Mover<impl World>,
    memory: &mut Memory,
    floor: Option<Vec3>,
    before: Vec3,
    mut contacts: Contacts,
) -> Outcome {
    let carry = mover.tick.carry_by_engine();
    let farthest = || mover.tick.mean.length() * mover.delta() * 1.5 + longest_leap(mover);
    let is_plain = !mover.tick.rides || carry != Vec3::ZERO || mover.motion.position.distance(before) <= farthest();
    if !is_plain {
        // A floor that stood still has been put somewhere else.
        mover.place(before);
        contacts = slide(mover, floor, false);
    }
    let outcome = Outcome { start: before + carry, contacts, is_plain };
    if floor.is_some() && mover.along(carry) != Vec3::ZERO && contacts.wall.is_some() {
        let missing = before + carry + mover.tick.mean * mover.delta() - mover.motion.position;
        if missing.dot(carry) > 0.0 && mover.pass_lip(missing) {
            return Outcome { contacts: Contacts { wall: None, ..contacts }, is_plain: false, ..outcome };
        }
    }
    let doubt = doubt(mover, memory, floor, contacts, mover.motion.position - before - carry);
    if doubt == Doubt::None {
        return outcome;
    }
    let first_try = FirstTry { outcome, is_pressed: doubt == Doubt::Pressed };
    move_with_care(mover, memory, floor, before, (mover.rise(carry) <= 0.0).then_some(first_try))
}
