//! A body's state, to and from the wire. Live types are taken apart in full, so that the compiler
//! points here when one gains a field.

use glam::{Mat3, Vec3};

use super::action::{age, window};
use super::extras::Extras;
use super::mode::{load_mode, load_moves, store_mode, store_moves};
use super::values::{Direction, Number, Vector};
use super::{version_1, wire};
use crate::body::memory::{EngineContacts, Memory};
use crate::body::platform::{Anchor, PlatformMemory};
use crate::body::squeeze::Squeeze;
use crate::body::wall::{LastJump, LostRun, WallMemory};
use crate::body::{Lock, Motion, Stance, State};
use crate::format::{self, FormatError, Kind};
use crate::input::Calls;
use crate::net::journal::Journal;
use crate::window::Time;

/// A saved state.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub state: State,
    pub basis: Mat3,
    /// Names the state's support in a way that holds in another process.
    pub support_key: Option<u32>,
    /// `None` leaves them as they are.
    pub extras: Option<Extras>,
    pub journal: Journal,
}

impl AsRef<Journal> for Snapshot {
    fn as_ref(&self) -> &Journal {
        &self.journal
    }
}

impl Snapshot {
    pub fn to_bytes(&self, kind: Kind) -> Vec<u8> {
        let Self { state, basis, support_key, ref extras, ref journal } = *self;
        let State { motion, up, stance, script, calls, press_counts, has_teleported: _, mode, memory } = state;
        let Memory {
            facing,
            chance,
            air_jumps_used,
            air_time,
            last_air_time,
            acceleration,
            regrab,
            lock,
            moves,
            platform,
            wall,
            squeeze,
            engine,
        } = memory;
        let EngineContacts { touches_floor, may_stand, is_stale: _ } = engine;
        let mut stored = wire::Body {
            position: Vector(motion.position),
            velocity: Vector(motion.velocity),
            up: Direction(up),
            basis: (basis != Mat3::IDENTITY).then(|| [basis.x_axis, basis.y_axis, basis.z_axis].map(Vector)),
            facing: Direction(facing),
            stance: stance as u8,
            press: wire::Press::new(chance, script),
            air_jumps_used,
            air_time: air_time.0,
            last_air_time: last_air_time.0,
            acceleration: Number(acceleration),
            regrab: regrab.0,
            platform: store_platform(platform, support_key, motion.position),
            wall: store_wall(wall),
            squeeze: squeeze.map(|Squeeze { normal, time, is_crushed }| wire::Squeeze {
                normal: Direction(normal),
                time: time.0,
                is_crushed,
            }),
            touches_floor,
            may_stand,
            lock_time: lock.time_left.0,
            locked_until_landing: lock.until_landing,
            wind: Vector(motion.wind),
            wants_drop: calls.drop_through,
            wants_interrupt: calls.interrupt,
            moves: store_moves(moves),
            lacks_extras: extras.is_none(),
            journal: journal.store(),
            press_counts,
            ..store_mode(mode)
        };
        if let Some(extras) = extras {
            extras.store(&mut stored);
        }
        format::encode(kind, &stored)
    }

    pub fn from_bytes(kind: Kind, bytes: &[u8]) -> Result<Self, FormatError> {
        let stored = format::decode::<wire::Body, version_1::Body>(kind, bytes)?;
        let basis = stored.basis.map_or(Mat3::IDENTITY, |[x, y, z]| Mat3::from_cols(x.0, y.0, z.0));
        let memory = Memory {
            facing: stored.facing.0,
            chance: stored.press.chance(),
            air_jumps_used: stored.air_jumps_used,
            air_time: Time(stored.air_time),
            last_air_time: Time(stored.last_air_time),
            acceleration: stored.acceleration.0,
            regrab: Time(stored.regrab),
            lock: Lock { time_left: Time(stored.lock_time), until_landing: stored.locked_until_landing },
            moves: load_moves(&stored.moves),
            platform: load_platform(&stored.platform, stored.position),
            wall: load_wall(&stored.wall),
            squeeze: stored.squeeze.as_ref().map(|squeeze| Squeeze {
                normal: squeeze.normal.0,
                time: Time(squeeze.time),
                is_crushed: squeeze.is_crushed,
            }),
            engine: EngineContacts { touches_floor: stored.touches_floor, may_stand: stored.may_stand, is_stale: true },
        };
        let state = State {
            motion: Motion { position: stored.position.0, velocity: stored.velocity.0, wind: stored.wind.0 },
            up: stored.up.0,
            stance: *Stance::ALL.get(usize::from(stored.stance)).ok_or_else(FormatError::impossible_value)?,
            script: stored.press.script(),
            calls: Calls { drop_through: stored.wants_drop, interrupt: stored.wants_interrupt },
            press_counts: stored.press_counts,
            has_teleported: false,
            mode: load_mode(&stored),
            memory,
        };
        let extras = (!stored.lacks_extras).then(|| Extras::load(&stored)).transpose()?;
        Ok(Self { state, basis, support_key: stored.platform.key, extras, journal: Journal::load(&stored.journal)? })
    }
}

fn store_platform(platform: PlatformMemory, key: Option<u32>, position: Vec3) -> wire::Platform {
    let PlatformMemory { anchor, boost, moved, slowed, carried, leap } = platform;
    let lead = Vector(anchor.map(|anchor| anchor.lead).unwrap_or_default());
    let heading = Direction(anchor.map(|anchor| anchor.heading).unwrap_or_default());
    let mut anchor =
        anchor.map(|Anchor { collider: _, local, world, lead: _, heading: _ }| (Vector(local), Vector(world)));
    wire::Platform {
        foothold: anchor.take_if(|(_, world)| world.0 == position).map(|(local, _)| local),
        anchor,
        key,
        boost: Vector(boost),
        moved_age: age(moved),
        slowed,
        carried: Vector(carried),
        lead,
        leap: Number(leap),
        heading,
    }
}

fn load_platform(stored: &wire::Platform, position: Vector) -> PlatformMemory {
    PlatformMemory {
        anchor: stored.anchor.or(stored.foothold.map(|local| (local, position))).map(|(local, world)| Anchor {
            collider: None,
            local: local.0,
            world: world.0,
            lead: stored.lead.0,
            heading: stored.heading.0,
        }),
        boost: stored.boost.0,
        moved: window(stored.moved_age, None),
        slowed: stored.slowed,
        carried: stored.carried.0,
        leap: stored.leap.0,
    }
}

fn store_wall(wall: WallMemory) -> wire::Wall {
    let WallMemory { contact, touching, normal, grace, steering_lock, last_jump, lost_run } = wall;
    wire::Wall {
        contact: Direction(contact),
        touching,
        normal: Direction(normal),
        grace_age: age(grace),
        steering_lock: steering_lock.0,
        last_jump: last_jump.map(|LastJump { normal, position }| (Direction(normal), Vector(position))),
        lost_run: lost_run.map(|LostRun { velocity, window }| (Vector(velocity), age(window))),
    }
}

fn load_wall(stored: &wire::Wall) -> WallMemory {
    WallMemory {
        contact: stored.contact.0,
        touching: stored.touching,
        normal: stored.normal.0,
        grace: window(stored.grace_age, None),
        steering_lock: Time(stored.steering_lock),
        last_jump: stored.last_jump.map(|(normal, position)| LastJump { normal: normal.0, position: position.0 }),
        lost_run: stored.lost_run.map(|(velocity, age)| LostRun { velocity: velocity.0, window: window(age, None) }),
    }
}
