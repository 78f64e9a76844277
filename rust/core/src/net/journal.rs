//! The clock and the last few events, which travel in a state so that other peers can tell of them.

use smallvec::SmallVec;

use crate::body::{JumpKind, Stance};
use crate::moves::{Kind, MoveEvent};

/// Steps of the clock in a second. Every usual tick is a whole number of them.
pub(crate) const CLOCK_RATE: f64 = 14_400.0;
/// Steps of the clock in a stamp.
const STAMP: u64 = 240;
pub const STAMPS_A_SECOND: u64 = 60;
/// In stamps: how long an event is kept.
pub const MEMORY: u64 = STAMPS_A_SECOND * 3 / 2;
pub const CAPACITY: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// No signal tells of it. It keeps a puppet from sliding there.
    Teleported,
    /// With the seconds by which it was late, or early if negative.
    Missed(f32),
    Jumped(JumpKind),
    /// With the impact speed.
    Landed(f32),
    Crushed,
    Became(Stance),
    Move(Kind, MoveEvent),
    Triggered,
}

pub type Happenings = SmallVec<[Happening; CAPACITY]>;

impl Happening {
    /// Whether the two could be one event, found by two simulations of it.
    pub fn resembles(self, other: Self) -> bool {
        match (self, other) {
            (Self::Missed(_), Self::Missed(_))
            | (Self::Jumped(_), Self::Jumped(_))
            | (Self::Landed(_), Self::Landed(_)) => true,
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub stamp: u64,
    pub what: Happening,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    /// All the time that has been simulated.
    pub(crate) clock: u64,
    /// Counts all events ever noted, and wraps around.
    pub(crate) count: u8,
    /// The oldest first. Some may be past `MEMORY`.
    pub(crate) entries: SmallVec<[Entry; CAPACITY]>,
}

impl Journal {
    pub fn advance(&mut self, delta: f64) {
        self.clock = self.clock.saturating_add((delta * CLOCK_RATE + 0.5) as u32 as u64);
    }

    pub fn note(&mut self, what: Happening) {
        if self.entries.len() == CAPACITY {
            self.entries.remove(0);
        }
        self.entries.push(Entry { stamp: self.stamp(), what });
        self.count = self.count.wrapping_add(1);
    }

    pub fn seconds(&self) -> f64 {
        self.clock as f64 / CLOCK_RATE
    }

    pub fn stamp(&self) -> u64 {
        self.clock / STAMP
    }

    pub fn recent(&self) -> &[Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.stamp + MEMORY < self.stamp())..]
    }

    /// What has happened since `earlier`, as far as it is kept.
    pub fn since(&self, earlier: &Self) -> &[Entry] {
        let recent = self.recent();
        &recent[recent.len().saturating_sub(self.count.wrapping_sub(earlier.count).into())..]
    }

    /// The stamp from which on no event is missing.
    pub fn horizon(&self) -> u64 {
        let crowded_out = if self.entries.len() == CAPACITY { self.entries[0].stamp + 1 } else { 0 };
        self.stamp().saturating_sub(MEMORY).max(crowded_out)
    }
}

impl Entry {
    pub fn seconds(&self) -> f64 {
        self.stamp as f64 / STAMPS_A_SECOND as f64
    }
}
