//! Tells each event once, though rollback finds it several times, and not always on the same tick.

use smallvec::SmallVec;

use super::journal::{CAPACITY, Entry, Happening, Happenings, Journal, MEMORY, STAMPS_A_SECOND};
use crate::body::Stance;

/// In stamps: how far a correction may move an event that is still the same one.
const DRIFT: u64 = STAMPS_A_SECOND / 4;

/// What has been told since the first load. It is no part of a state, so a load does not undo it.
#[derive(Clone, Debug, Default)]
pub struct Teller {
    told: SmallVec<[Entry; CAPACITY * 2]>,
    /// Nothing before this stamp is news.
    horizon: u64,
    /// The latest stamp at which it has told.
    reached: u64,
    /// The last stance that was told.
    stance: Option<Stance>,
}

impl Teller {
    /// One that has told all of `journal`, and that the stance is this.
    pub fn after(journal: &Journal, stance: Option<Stance>) -> Self {
        let mut teller = Self { stance, ..Self::default() };
        teller.skip(journal);
        teller
    }

    /// Takes the journal's events for told.
    pub fn skip(&mut self, journal: &Journal) {
        (self.told, self.horizon, self.reached) = (journal.recent().into(), journal.horizon(), journal.stamp());
    }

    /// Whether the journal is near enough in time to be a correction of what has been told.
    pub fn knows(&self, journal: &Journal) -> bool {
        self.reached.abs_diff(journal.stamp()) < MEMORY
    }

    /// The events that have not been told yet, which from now on have.
    pub fn news(&mut self, journal: &Journal, stance: Option<Stance>) -> Happenings {
        let entries = journal.recent();
        let mut unmatched = std::mem::take(&mut self.told);
        // Those that stayed where they were come first, or a new one like them could take their place.
        let mut moved = SmallVec::<[_; CAPACITY]>::from(entries);
        for drift in [0, DRIFT] {
            moved.retain(|entry| {
                let is_it = |told: &Entry| told.what.resembles(entry.what) && told.stamp.abs_diff(entry.stamp) <= drift;
                unmatched.iter().position(is_it).map(|index| unmatched.remove(index)).is_none()
            });
        }
        moved.retain(|entry| entry.stamp >= self.horizon);
        self.horizon = self.horizon.max(journal.horizon());
        self.reached = self.reached.max(journal.stamp());
        unmatched.retain(|told| told.stamp >= self.horizon);

        let mut news = Happenings::new();
        moved.into_iter().for_each(|entry| self.tell(entry.what, &mut news));
        // A stance that was told too soon gets time to come true, and is then put right.
        let is_awaited = unmatched
            .iter()
            .any(|told| self.stance.map(Happening::Became) == Some(told.what) && journal.stamp() < told.stamp + DRIFT);
        if let Some(present) = stance.filter(|_| !is_awaited) {
            self.tell(Happening::Became(present), &mut news);
        }
        self.told = unmatched;
        self.told.extend_from_slice(entries);
        news
    }

    fn tell(&mut self, what: Happening, news: &mut Happenings) {
        if !matches!(what, Happening::Became(stance) if self.stance.replace(stance) == Some(stance)) {
            news.push(what);
        }
    }
}
