//! A journal, to and from the wire.
//!
//! An event is its code, then its age in 60ths of a second unless that is the last one's, then a
//! landing's speed as an `f32` or a miss's steps of the clock as an `i16`, both little-endian.

use super::wire;
use crate::body::{JumpKind, Stance};
use crate::format::FormatError;
use crate::moves::{Kind, MoveEvent};
use crate::net::journal::{CAPACITY, CLOCK_RATE, Entry, Happening, Journal};

/// Where the codes of each family start. Those below are listed in `code_of`.
const JUMPS: u8 = 16;
const STANCES: u8 = 32;
const MOVES: u8 = 64;
/// Added to the code of an event that has no age of its own.
const SAME_AGE: u8 = 128;

fn code_of(what: Happening) -> u8 {
    match what {
        Happening::Teleported => 0,
        Happening::Missed(_) => 1,
        Happening::Landed(_) => 2,
        Happening::Crushed => 3,
        Happening::Triggered => 4,
        Happening::Jumped(kind) => JUMPS + kind as u8,
        Happening::Became(stance) => STANCES + stance as u8,
        Happening::Move(kind, event) => MOVES + kind as u8 * 4 + event as u8,
    }
}

fn happening(code: u8, mut byte: impl FnMut() -> Option<u8>) -> Option<Happening> {
    let place = |start: u8| usize::from(code - start);
    Some(match code {
        0 => Happening::Teleported,
        1 => Happening::Missed(f32::from(i16::from_le_bytes([byte()?, byte()?])) / CLOCK_RATE as f32),
        2 => Happening::Landed(
            Some(f32::from_le_bytes([byte()?, byte()?, byte()?, byte()?])).filter(|speed| speed.is_finite())?,
        ),
        3 => Happening::Crushed,
        4 => Happening::Triggered,
        5..JUMPS => return None,
        JUMPS..STANCES => Happening::Jumped(*JumpKind::ALL.get(place(JUMPS))?),
        STANCES..MOVES => Happening::Became(*Stance::ALL.get(place(STANCES))?),
        MOVES.. => Happening::Move(*Kind::ALL.get(place(MOVES) / 4)?, *MoveEvent::ALL.get(place(MOVES) % 4)?),
    })
}

impl Journal {
    pub(super) fn store(&self) -> wire::Journal {
        let (mut bytes, mut last_stamp) = (Vec::with_capacity(self.recent().len() * 4), None);
        for entry in self.recent() {
            let code = code_of(entry.what);
            if last_stamp.replace(entry.stamp) == Some(entry.stamp) {
                bytes.push(code + SAME_AGE);
            } else {
                bytes.extend([code, (self.stamp() - entry.stamp) as u8]);
            }
            match entry.what {
                Happening::Missed(offset) => bytes.extend(((offset * CLOCK_RATE as f32).round() as i16).to_le_bytes()),
                Happening::Landed(speed) => bytes.extend(speed.to_le_bytes()),
                _ => {}
            }
        }
        (self.clock, self.count, wire::Bytes(bytes))
    }

    pub(super) fn load((clock, count, events): &wire::Journal) -> Result<Self, FormatError> {
        let mut journal = Self { clock: *clock, count: *count, ..Self::default() };
        let mut bytes = events.0.iter().copied();
        while let Some(code) = bytes.next() {
            let entry = journal.read_entry(code, &mut bytes).filter(|_| journal.entries.len() < CAPACITY);
            journal.entries.push(entry.ok_or_else(FormatError::impossible_value)?);
        }
        Ok(journal)
    }

    fn read_entry(&self, code: u8, bytes: &mut impl Iterator<Item = u8>) -> Option<Entry> {
        let last = self.entries.last().map(|entry| entry.stamp);
        let stamp = if code >= SAME_AGE { last? } else { self.stamp().checked_sub(bytes.next()?.into())? };

        happening(code % SAME_AGE, || bytes.next()).filter(|_| Some(stamp) >= last).map(|what| Entry { stamp, what })
    }
}
