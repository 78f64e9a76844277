//! A player's whole input as one number.
//!
//! Presses are counted, not flagged, so a value that is repeated presses once, and one that is lost
//! loses no press.

use glam::Vec3;

use crate::input::{Button, Input, MoveButtons};
use crate::stored::{pack, unpack};

const VERSION: i64 = 1;
/// Where the parts start. Each axis of the direction has 16 bits, from the lowest.
const FLAGS: u32 = 48;
const COUNTS: [u32; 2] = [54, 57];
const VERSION_BITS: u32 = 60;
/// The highest count, after which comes 1. 0 is for no recent press.
const MOST: u8 = 7;

/// Of jump and dash.
pub type Counts = [u8; 2];

/// The default is that of the number 0: nothing held, and no news of presses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Packed {
    /// Its presses and calls do not count.
    pub held: Input,
    pub counts: Option<Counts>,
}

impl Packed {
    pub fn to_number(self) -> i64 {
        let Input { direction, down, up, button, moves, calls: _ } = self.held;
        let Some(counts) = self.counts else { return 0 };
        let axes = direction.to_array().map(|axis| (axis * f32::from(i16::MAX)).round() as i16 as u16);
        let flags = pack([down, up, button.held, button.touch, moves.grab, moves.crouch]);
        let parts = axes
            .into_iter()
            .zip([0, 16, 32])
            .chain([(flags, FLAGS)])
            .chain(counts.map(u16::from).into_iter().zip(COUNTS));
        parts.fold(VERSION << VERSION_BITS, |number, (part, start)| number | i64::from(part) << start)
    }

    /// `None` for a number that this version does not write.
    pub fn from_number(number: i64) -> Option<Self> {
        if number >> VERSION_BITS != VERSION {
            return (number == 0).then(Self::default);
        }
        let axes = [0, 16, 32].map(|start| f32::from((number >> start) as i16) / f32::from(i16::MAX));
        let [down, up, held, touch, grab, crouch] = unpack((number >> FLAGS) as u16);
        let held = Input {
            direction: Vec3::from_array(axes),
            down,
            up,
            button: Button { pressed: false, held, touch },
            moves: MoveButtons { dash: false, grab, crouch },
            ..Input::default()
        };
        Some(Self { held, counts: Some(COUNTS.map(|start| (number >> start) as u8 & MOST)) })
    }

    /// One tick's input. `seen` is part of the state, so a resimulation finds the same presses.
    pub fn read(self, seen: &mut Counts) -> Input {
        let counts = self.counts.unwrap_or(*seen);
        let [jump, dash] = [0, 1].map(|index| counts[index] != 0 && counts[index] != seen[index]);
        *seen = counts;
        let mut input = self.held;
        (input.button.pressed, input.moves.dash) = (jump, dash);
        input
    }
}

/// Counts one button's presses on the machine of its player.
#[derive(Clone, Copy, Debug, Default)]
pub struct PressCounter {
    last_press: u64,
    count: u8,
    /// The frame until which the press is reported.
    until: u64,
}

impl PressCounter {
    pub fn after(press: u64) -> Self {
        Self { last_press: press, ..Self::default() }
    }

    /// Presses have rising serial numbers. One is reported for half a second, so that a body which
    /// starts to listen, or goes back to a checkpoint, does not act on an old one.
    pub fn report(&mut self, press: u64, frame: u64, frames_a_second: u32) -> u8 {
        if press > self.last_press {
            *self =
                Self { last_press: press, count: self.count % MOST + 1, until: frame + u64::from(frames_a_second / 2) };
        }
        if frame <= self.until { self.count } else { 0 }
    }
}
