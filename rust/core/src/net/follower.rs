//! Plays received states at an even pace, a little behind the newest.

use std::collections::VecDeque;

use super::journal::{Entry, Happenings, Journal};

/// In seconds. States that are farther apart than this are not joined up.
const LONGEST_GAP: f64 = 2.0;
/// The delay is this many gaps between states, so that the next has come before it is needed.
const GAPS_BEHIND: f64 = 1.5;
/// The share of the longest gap that is remembered with each state.
const GAP_MEMORY: f64 = 0.97;
/// How much of a state's lateness is taken for a change of the network's delay.
const LATENESS_WEIGHT: f64 = 0.1;
/// Of the playing speed: the change for each second that it is off, and the most.
const CORRECTION: f64 = 3.0;
const MOST_CORRECTION: f64 = 0.2;
/// In seconds. Farther behind than this, as after a pause, it skips.
const MOST_BEHIND: f64 = 0.25;
/// In seconds. Old states that keep coming for this long are a rewind, and not just late.
const PATIENCE: f64 = 0.2;

pub struct Follower<T> {
    /// Never empty. The playhead is between the first two, or at the only one.
    states: VecDeque<T>,
    /// Only the last one of a tick counts: rollback netcode sets older ones in between.
    arrived: Option<T>,
    /// The seconds for which only states older than the newest have come.
    gone_back_for: Option<f64>,
    /// How many events after the first state have been told.
    told: usize,
    playhead: f64,
    /// The time of a state that would arrive now.
    live: f64,
    gap: f64,
}

/// What one tick has passed.
#[derive(Default)]
pub struct Passed {
    pub events: Happenings,
    /// It has started again, at a state with no way to it.
    pub is_cut: bool,
}

/// Where the playhead is.
pub struct View<'a, T> {
    pub from: &'a T,
    pub to: &'a T,
    pub seconds: f64,
    /// The events between the two, before the playhead and after it.
    pub past: &'a [Entry],
    pub coming: &'a [Entry],
}

impl<'a, T> View<'a, T> {
    /// The state that agrees best with the events told so far.
    pub fn shown(&self) -> &'a T {
        if self.past.is_empty() { self.from } else { self.to }
    }
}

fn seconds(state: &impl AsRef<Journal>) -> f64 {
    state.as_ref().seconds()
}

impl<T: AsRef<Journal> + PartialEq> Follower<T> {
    pub fn new(first: T) -> Self {
        let (playhead, states) = (seconds(&first), [first].into());
        Self { states, arrived: None, gone_back_for: None, told: 0, playhead, live: playhead, gap: 0.0 }
    }

    pub fn receive(&mut self, state: T) {
        self.arrived = Some(state);
    }

    pub fn newest(&self) -> &T {
        self.arrived.as_ref().unwrap_or(&self.states[self.states.len() - 1])
    }

    pub fn advance(&mut self, delta: f64) -> Passed {
        let is_cut = self.arrived.take().is_some_and(|state| self.take_in(state));
        self.gone_back_for = self.gone_back_for.map(|seconds| seconds + delta);
        let mut passed = Passed { is_cut, ..Passed::default() };
        let newest = seconds(self.newest());
        let behind = self.live - self.gap * GAPS_BEHIND - self.playhead;
        let speed = 1.0 + (behind * CORRECTION).clamp(-MOST_CORRECTION, MOST_CORRECTION);
        self.playhead = (self.playhead + if behind > MOST_BEHIND { behind } else { delta * speed }).min(newest);
        self.live = (self.live + delta).min(newest + self.gap * 2.0);
        while self.states.len() > 1 {
            let (View { coming, .. }, is_over) = (self.view(), self.playhead >= seconds(&self.states[1]));
            let due = coming.iter().take_while(|entry| is_over || entry.seconds() <= self.playhead);
            let before = passed.events.len();
            passed.events.extend(due.map(|entry| entry.what));
            self.told += passed.events.len() - before;
            if !is_over {
                break;
            }
            self.states.pop_front();
            self.told = 0;
        }
        passed
    }

    /// Returns whether it starts again.
    fn take_in(&mut self, state: T) -> bool {
        let (time, gap) = (seconds(&state), seconds(&state) - seconds(self.newest()));
        self.gone_back_for = self.gone_back_for.or(Some(0.0)).filter(|_| gap < 0.0);
        if gap.abs() > LONGEST_GAP || self.gone_back_for.is_some_and(|seconds| seconds >= PATIENCE) {
            *self = Self { gone_back_for: self.gone_back_for, ..Self::new(state) };
            return true;
        }
        if gap > 0.0 {
            // One outage must not leave a long delay behind.
            let (weight, longest) = if self.gap == 0.0 { (1.0, gap) } else { (LATENESS_WEIGHT, self.gap * 2.0) };
            self.live = (self.live + (time - self.live) * weight).max(time - MOST_BEHIND / 2.0);
            self.gap = gap.clamp(self.gap * GAP_MEMORY, longest);
        }
        if gap >= 0.0 && state != *self.newest() {
            self.states.push_back(state);
        }
        false
    }

    pub fn view(&self) -> View<'_, T> {
        let (from, to) = (&self.states[0], self.states.get(1).unwrap_or(&self.states[0]));
        let (past, coming) = to.as_ref().since(from.as_ref()).split_at(self.told);
        View { from, to, seconds: self.playhead, past, coming }
    }
}
