//! The newest version of each binary format: MessagePack maps from a field's number to its value.
//!
//! A field at its default is left out, and one that the reader does not know is skipped. A released
//! number never changes its meaning. Times are in nanoseconds, and an age is how long ago a window
//! opened.

use serde::{Deserialize, Serialize};
use serde_indexed::{DeserializeIndexed, SerializeIndexed};

use super::values::{Direction, Number, Vector};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! records {
    ($($name:ident { $($(#[$doc:meta])* $field:ident = $index:tt: $type:ty,)* })*) => { $(
        #[derive(Clone, Debug, Default, PartialEq, SerializeIndexed, DeserializeIndexed)]
        pub struct $name { $(
            $(#[$doc])*
            #[serde(index = $index, skip_serializing_if = "is_default")]
            pub $field: $type,
        )* }
    )* };
}

/// The clock in 14,400ths of a second, the count of events, and the latest as `journal.rs` writes them.
pub type Journal = (u64, u8, Bytes);

/// How it steers and its number, its buttons, and how it ends and its place or count.
pub type Cue = (u8, Number, u8, u8, Vector);

records! {
    ReachMap {
        digest = 0: u32,
        surfaces = 1: Vec<Surface>,
    }
    Surface {
        points = 0: Vec<Vector>,
        direct = 1: Finding,
        flood = 2: Option<Finding>,
    }
    Finding {
        links = 0: Vec<Link>,
        depends_on = 1: [Vector; 2],
        wanted = 2: Vec<usize>,
        is_proven = 3: bool,
    }
    Link {
        to = 0: usize,
        kind = 1: u8,
        start = 2: Vector,
        goes_left = 3: bool,
        run_ticks = 4: u16,
        cues = 5: Vec<Cue>,
        extras = 6: bool,
        take_off = 7: Vector,
        landing = 8: Vector,
        ticks = 9: u32,
        slack = 10: Option<u32>,
        needs_forgiveness = 11: bool,
    }

    Body {
        position = 0: Vector,
        velocity = 1: Vector,
        up = 2: Direction,
        /// `None` is no rotation or scale.
        basis = 3: Option<[Vector; 3]>,
        facing = 4: Direction,
        stance = 5: u8,
        press = 6: Press,
        air_jumps_used = 7: u32,
        air_time = 8: u64,
        last_air_time = 9: u64,
        acceleration = 10: Number,
        regrab = 11: u64,
        platform = 12: Platform,
        wall = 13: Wall,
        touches_floor = 14: bool,
        may_stand = 15: bool,
        /// The modes. With none of them the body falls. `scripted` may come with `ground` or `air`.
        ground = 16: Option<Ground>,
        air = 17: Air,
        hang = 18: Option<Direction>,
        mantle = 19: Option<Mantle>,
        scripted = 20: Option<Scripted>,
        squeeze = 21: Option<Squeeze>,
        lock_time = 22: u64,
        locked_until_landing = 23: bool,
        wind = 24: Vector,
        wants_drop = 25: bool,
        wants_interrupt = 26: bool,
        /// `None` is 1.
        gravity_scale = 27: Option<f64>,
        jump_scale = 28: Option<f64>,
        input_disabled = 29: bool,
        script_state = 30: Bytes,
        modifiers = 31: Vec<Modifier>,
        floor_modifier = 32: Option<Modifier>,
        removed_modifiers = 33: u32,
        /// Version 1 knew nothing from `gravity_scale` to here, so it leaves those as they are.
        lacks_extras = 34: bool,
        /// More modes. `dash` comes with `ground` or `air`, and `crouch` with `ground`.
        dash = 35: Option<Dash>,
        ladder = 36: Option<Direction>,
        /// The wall's normal, and whether the button holds on.
        wall_climb = 37: Option<(Direction, bool)>,
        /// The depth and the draught.
        swim = 38: Option<(Number, Number)>,
        /// Whether it slides.
        crouch = 39: Option<bool>,
        moves = 40: Moves,
        journal = 41: Journal,
        /// Of jump and dash, in the last input that was fed.
        press_counts = 42: [u8; 2],
    }


    Dash {
        direction = 0: Direction,
        parts = 1: u8,
        age = 2: u64,
        planned = 3: Vector,
        made = 4: Vector,
    }
    Moves {
        dash_press_age = 0: Option<u64>,
        dashes_used = 1: u32,
        cooldown = 2: u64,
        momentum = 3: Vector,
        dash_age = 4: Option<u64>,
        stamina_used = 5: u64,
        respite = 6: u64,
        is_low = 7: bool,
        /// From the lowest bit, for each move in turn: a script's press, hold and last level.
        buttons = 8: u16,
    }
    Modifier {
        /// Tells it from an equal one, in the process that saved it.
        key = 0: u32,
        /// Each has the low half of the CRC-32 of the setting's name.
        overrides = 1: Vec<(u16, f64)>,
        factors = 2: Vec<(u16, f64)>,
    }
    Ground {
        normal = 0: Direction,
        skidding = 1: bool,
    }
    Air {
        /// The spare squared speed and the gravity of a held jump.
        held = 0: Option<(Number, Number)>,
        dropping = 1: bool,
        fall_limit = 2: Number,
        ran_off = 3: Option<Number>,
        /// The low and the high level, and the age.
        bounce = 4: Option<(Number, Number, Option<u64>)>,
        coasts = 5: bool,
    }
    Mantle {
        normal = 0: Direction,
        rise = 1: Number,
        forward = 2: Number,
        time_left = 3: u64,
    }
    Scripted {
        until_jump = 0: bool,
        ordinary_jumps = 1: bool,
    }
    Platform {
        /// One point, in the platform's space and in the world.
        anchor = 0: Option<(Vector, Vector)>,
        key = 1: Option<u32>,
        boost = 2: Vector,
        moved_age = 3: Option<u64>,
        slowed = 4: bool,
        carried = 5: Vector,
        lead = 6: Vector,
        leap = 7: Number,
        heading = 8: Direction,
        /// In place of `anchor`, where that is at the body's position: only the point in the platform's space.
        foothold = 9: Option<Vector>,
    }
    Squeeze {
        normal = 0: Direction,
        time = 1: u64,
        is_crushed = 2: bool,
    }
    Wall {
        contact = 0: Direction,
        touching = 1: bool,
        normal = 2: Direction,
        grace_age = 3: Option<u64>,
        steering_lock = 4: u64,
        /// Its normal and place.
        last_jump = 5: Option<(Direction, Vector)>,
        /// Its velocity and age.
        lost_run = 6: Option<(Vector, Option<u64>)>,
    }
    Press {
        grace_age = 0: Option<u64>,
        grace_length = 1: Option<u64>,
        unspent_age = 2: Option<u64>,
        unspent_length = 3: Option<u64>,
        last_age = 4: Option<u64>,
        mashed = 5: bool,
        excused = 6: bool,
        script_pressed = 7: bool,
        script_held = 8: bool,
        script_level = 9: bool,
    }
    Action {
        press = 0: Press,
        available = 1: bool,
        seen_available = 2: bool,
        trigger_age = 3: Option<u64>,
        lock = 4: u64,
        held = 5: bool,
        unclaimed_age = 6: Option<u64>,
        journal = 7: Journal,
        press_count = 8: u8,
    }
    Recording {
        tick_rate = 0: u32,
        start = 1: Bytes,
        runs = 2: Vec<Run>,
    }
    Run {
        ticks = 0: u32,
        direction = 1: Vector,
        /// From the lowest bit: down, pressed, held, touch, up, drop through, interrupt, dash, grab,
        /// crouch.
        buttons = 2: u16,
        /// In seconds. `None` is the game's own.
        delta = 3: Option<f64>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);

pub fn pack<const N: usize>(bits: [bool; N]) -> u16 {
    bits.into_iter().rev().fold(0, |packed, bit| packed << 1 | u16::from(bit))
}

pub fn unpack<const N: usize>(packed: u16) -> [bool; N] {
    std::array::from_fn(|bit| packed >> bit & 1 == 1)
}
