//! A run as its first state and the input of every tick.

use crate::input::Input;

/// Four and a half hours at 60 Hz, which keeps the largest file within its size limit.
pub const MAX_TICKS: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub tick_rate: u32,
    /// A saved state, which also says what class made the recording.
    pub start: Vec<u8>,
    pub(crate) runs: Vec<Run>,
}

/// Ticks in a row with the same input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub input: Input,
    /// The first tick after the run.
    pub end: u32,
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
}
