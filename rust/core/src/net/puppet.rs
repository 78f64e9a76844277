//! How a body looks between two received states.

use glam::{Mat3, Quat, Vec3};

use super::follower::View;
use super::journal::{Entry, Happening};
use crate::body::{Stance, State};
use crate::stored::Snapshot;

impl View<'_, Snapshot> {
    /// The state to show, in its place and as the events so far have left it.
    pub fn state(&self) -> State {
        let mut state = State { stance: self.from.state.stance, ..self.shown().state };
        let mut touches_floor = self.from.state.memory.engine.touches_floor;
        for entry in self.past {
            match entry.what {
                Happening::Landed(_) => touches_floor = true,
                Happening::Became(stance) => {
                    state.stance = stance;
                    touches_floor = match stance {
                        Stance::Idle | Stance::Run | Stance::Crouch | Stance::Slide => true,
                        Stance::Dash | Stance::TakenOver => touches_floor,
                        _ => false,
                    };
                }
                _ => {}
            }
        }
        state.memory.engine.touches_floor = touches_floor;
        state.motion.position = self.position();
        state
    }

    /// The share of the way that lies behind, if it is gone between these two times.
    fn share(&self, start: Option<f64>, end: Option<f64>) -> f32 {
        let (first, last) = (self.from.journal.seconds(), self.to.journal.seconds());
        let (start, end) = (start.unwrap_or(first).max(first), end.unwrap_or(last));
        if self.seconds >= end { 1.0 } else { ((self.seconds - start) / (end - start)).clamp(0.0, 1.0) as f32 }
    }

    fn times_of(&self, is_it: fn(Happening) -> bool) -> impl DoubleEndedIterator<Item = f64> {
        self.past.iter().chain(self.coming).filter(move |entry| is_it(entry.what)).map(Entry::seconds)
    }

    fn position(&self) -> Vec3 {
        let (from, to) = (&self.from.state, &self.to.state);
        let is_teleport = |entry: &Entry| entry.what == Happening::Teleported;
        if self.coming.iter().any(is_teleport) {
            return from.motion.position;
        } else if self.past.iter().any(is_teleport) {
            return to.motion.position;
        }
        let (way, share) = (to.motion.position - from.motion.position, self.share(None, None));
        // The height changes from the take-off to the landing, so that those are seen when they are heard.
        let take_off = self.times_of(|what| matches!(what, Happening::Jumped(_))).next().filter(|_| from.is_grounded());
        let landing =
            self.times_of(|what| matches!(what, Happening::Landed(_))).next_back().filter(|_| to.is_grounded());
        let is_hop = take_off.is_some() && landing.is_some();
        let lag = if is_hop { 0.0 } else { self.share(take_off, landing) - share };
        let flies = |state: &State| matches!(state.stance, Stance::Jump | Stance::Fall);
        let is_one_arc =
            flies(from) && flies(to) && self.times_of(|what| !matches!(what, Happening::Became(_))).next().is_none();
        let slowing = if is_one_arc { (from.motion.velocity - to.motion.velocity).dot(to.up).max(0.0) } else { 0.0 };
        let seconds = (self.to.journal.seconds() - self.from.journal.seconds()) as f32;
        let bulge = slowing * seconds * share * (1.0 - share) / 2.0;
        from.motion.position + way * share + to.up * (way.dot(to.up) * lag + bulge)
    }

    /// A turn is made gradually, and a flip or a change of size at once.
    pub fn basis(&self) -> Mat3 {
        let (from, to) = (self.from.basis, self.to.basis);
        let change = to * from.inverse_or_zero();
        let is_turn = (change * change.transpose()).abs_diff_eq(Mat3::IDENTITY, 1e-3) && change.determinant() > 0.0;
        if from == to || !is_turn {
            return self.shown().basis;
        }
        Mat3::from_quat(Quat::IDENTITY.slerp(Quat::from_mat3(&change).normalize(), self.share(None, None))) * from
    }
}
