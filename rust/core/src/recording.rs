//! A run as its first state and the input of every tick.

use serde::{Deserialize, Serialize};

use crate::format::{self, FormatError, Kind};
use crate::input::Input;

/// Four and a half hours at 60 Hz, which keeps the largest file within its size limit.
pub const MAX_TICKS: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub tick_rate: u32,
    /// A saved state, which also says what class made the recording.
    pub start: Vec<u8>,
    runs: Vec<Run>,
}

/// Ticks in a row with the same input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    input: Input,
    /// The first tick after the run.
    end: u32,
}

impl Recording {
    pub fn new(tick_rate: u32, start: Vec<u8>) -> Self {
        Self { tick_rate, start, runs: Vec::new() }
    }

    pub fn tick_count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end as usize)
    }

    /// Returns false, and keeps what it has, once the recording is full.
    pub fn push(&mut self, input: Input) -> bool {
        let end = self.tick_count() + 1;
        match self.runs.last_mut() {
            _ if end > MAX_TICKS => return false,
            Some(run) if run.input == input => run.end += 1,
            _ => self.runs.push(Run { input, end: end as u32 }),
        }
        true
    }

    pub fn input_at(&self, tick: usize) -> Option<Input> {
        let index = self.runs.partition_point(|run| run.end as usize <= tick);
        self.runs.get(index).map(|run| run.input)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format::encode(Kind::Recording, self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let recording: Self = format::decode(Kind::Recording, bytes)?;
        let in_order = recording.runs.is_sorted_by(|a, b| a.end < b.end);
        let in_reach = recording.runs.iter().all(|run| run.input.direction.length() < 1.01);
        if in_order && in_reach && recording.tick_count() <= MAX_TICKS {
            return Ok(recording);
        }
        Err(FormatError::Damaged("it holds an impossible input".into()))
    }
}
