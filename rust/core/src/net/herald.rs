//! Keeps the journal, and says which of its events to emit.
//!
//! A load is either a rewind, after which events happen anew, or a correction, after which they
//! are found again. Only the next tick that is not muted can tell which.

use super::journal::{Happening, Happenings, Journal, MEMORY};
use super::teller::Teller;
use crate::body::Stance;

#[derive(Debug, Default)]
pub struct Herald {
    /// How many of the journal's last events came after the last telling.
    fresh: usize,
    /// The clock at the last telling, and when the present tick began.
    told_at: u64,
    began_at: u64,
    pub journal: Journal,
    /// For as long as a load may be repeating events.
    doubt: Option<Box<Doubt>>,
}

#[derive(Debug)]
struct Doubt {
    teller: Teller,
    loaded_at: u64,
    /// Since the last telling.
    has_loaded: bool,
    has_resimulated: bool,
}

impl Herald {
    pub fn begin_tick(&mut self, delta: f64) {
        self.began_at = self.journal.clock;
        self.journal.advance(delta);
    }

    pub fn note(&mut self, what: Happening) {
        self.journal.note(what);
        self.fresh += 1;
    }

    /// `stance` is the one before the load.
    pub fn load(&mut self, journal: Journal, stance: Option<Stance>) {
        let doubt = self.doubt.get_or_insert_with(|| {
            let teller = Teller::after(&self.journal, stance);
            Box::new(Doubt { teller, loaded_at: 0, has_loaded: true, has_resimulated: false })
        });
        // What happened before a peer joined is no news.
        if self.journal.clock == 0 || !doubt.teller.knows(&journal) {
            doubt.teller.skip(&journal);
        }
        (doubt.loaded_at, doubt.has_loaded) = (journal.stamp(), true);
        (self.journal, self.fresh) = (journal, 0);
    }

    /// Takes a journal whose events are told some other way.
    pub fn replace(&mut self, journal: Journal) {
        *self = Self { told_at: journal.clock, journal, ..Self::default() };
    }

    /// Ends a muted tick. Its events are owed only if it was resimulated.
    pub fn hold_back(&mut self) {
        self.fresh = 0;
        self.doubt.take_if(|doubt| !doubt.has_loaded);
        if let Some(doubt) = &mut self.doubt {
            doubt.has_resimulated = true;
        }
    }

    /// Ends a tick that is not muted, and says whether `tell` has anything to do.
    pub fn has_news(&mut self) -> bool {
        let has_news = self.fresh > 0 || self.doubt.is_some();
        if !has_news {
            self.told_at = self.journal.clock;
        }
        has_news
    }

    /// The events to emit. Where other peers simulate too, it `is_shared`, and every load is a correction.
    pub fn tell(&mut self, stance: Option<Stance>, is_shared: impl FnOnce() -> bool) -> Happenings {
        let goes_on = self.began_at == std::mem::replace(&mut self.told_at, self.journal.clock);
        let fresh = std::mem::take(&mut self.fresh);
        self.doubt.take_if(|doubt| {
            let is_rewind = doubt.has_loaded && !(doubt.has_resimulated && goes_on) && !is_shared();
            is_rewind || (!doubt.has_loaded && self.journal.stamp() > doubt.loaded_at + MEMORY)
        });
        let Some(doubt) = &mut self.doubt else {
            let recent = self.journal.recent();
            return recent[recent.len().saturating_sub(fresh)..].iter().map(|entry| entry.what).collect();
        };
        (doubt.has_loaded, doubt.has_resimulated) = (false, false);
        doubt.teller.news(&self.journal, stance)
    }

    /// The events that loads have brought from the peer that simulates.
    pub fn tell_received(&mut self, stance: Option<Stance>) -> Happenings {
        if self.doubt.as_ref().is_some_and(|doubt| doubt.has_loaded) {
            self.tell(stance, || true)
        } else {
            Happenings::new()
        }
    }
}
