//! A run as its first state and the input and length of every tick.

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

/// Ticks in a row with the same input and length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub input: Input,
    /// `None` in version 1, which plays at the game's own.
    pub delta: Option<f64>,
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
    pub fn push(&mut self, input: Input, delta: f64) -> bool {
        let end = self.tick_count() + 1;
        match self.runs.last_mut() {
            _ if end > MAX_TICKS => return false,
            Some(run) if (run.input, run.delta) == (input, Some(delta)) => run.end += 1,
            _ => self.runs.push(Run { input, delta: Some(delta), end: end as u32 }),
        }
        true
    }

    fn run_at(&self, tick: usize) -> Option<&Run> {
        self.runs.get(self.runs.partition_point(|run| run.end as usize <= tick))
    }

    pub fn input_at(&self, tick: usize) -> Option<Input> {
        Some(self.run_at(tick)?.input)
    }
}

/// A place in a recording.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    pub tick: usize,
    /// Seconds that the game has gone on since the last tick was played.
    waited: f64,
}

impl Playhead {
    /// The length of the tick to play when the game has gone on by `delta`. A tick keeps the length
    /// that it was made with, so in slower motion than that there is none until it is due.
    pub fn due(&mut self, recording: &Recording, delta: f64) -> Option<f64> {
        let length = recording.run_at(self.tick).and_then(|run| run.delta).unwrap_or(delta);
        self.waited += delta;
        (self.waited >= length * (1.0 - 1e-6)).then(|| {
            self.waited = if delta >= length { 0.0 } else { self.waited - length };
            length
        })
    }
}
