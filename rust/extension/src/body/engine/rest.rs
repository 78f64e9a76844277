//! A body at rest skips its move for as long as nothing that the move depends on has changed.
//!
//! A move with no velocity that changed nothing will change nothing again. What it depends on is
//! the body's own settings and the shapes within its margin, which one query watches.

use std::cell::{Cell, RefCell};

use coyote_core::world::{Contacts, Slide};
use glam::Vec3;

use super::body::EngineBody;
use super::dim;
use super::surroundings::{Settings, Surroundings};

/// Moves in a row that must change nothing first, so that a brief stop costs no queries.
const STILL_TICKS: u8 = 3;

#[derive(Default)]
#[repr(C)]
pub struct Rest {
    /// Where sleep fails, this wraps around before the next try.
    still_ticks: Cell<u8>,
    sleep: RefCell<Option<Sleep>>,
}

struct Sleep {
    settings: Settings,
    contacts: Contacts,
    surroundings: Surroundings,
}

impl Rest {
    #[inline]
    pub fn wake(&self) {
        if self.still_ticks.get() > 0 {
            self.start_over();
        }
    }

    #[cold]
    fn start_over(&self) {
        self.still_ticks.set(0);
        self.sleep.take();
    }

    /// What the body touched when it fell asleep.
    pub fn contacts(&self) -> Option<Contacts> {
        self.sleep.borrow().as_ref().map(|sleep| sleep.contacts)
    }

    /// Looks for a change around a sleeping body, and wakes it if there is one.
    pub fn stays_asleep(&self, body: &EngineBody) -> bool {
        let is_undisturbed = self.sleep.borrow().as_ref().is_some_and(|sleep| sleep.is_undisturbed(body));
        if !is_undisturbed {
            self.wake();
        }
        is_undisturbed
    }

    pub fn move_unless_at_rest(
        &self,
        body: &EngineBody,
        slide: Slide,
        by_hand: bool,
        make_move: impl FnOnce() -> Contacts,
    ) -> Contacts {
        if slide.velocity != Vec3::ZERO || !(slide.ride || by_hand) {
            self.wake();
            return make_move();
        }
        self.stand(body, make_move)
    }

    #[inline(never)]
    fn stand(&self, body: &EngineBody, make_move: impl FnOnce() -> Contacts) -> Contacts {
        if let Some(contacts) = self.contacts().filter(|_| self.stays_asleep(body)) {
            return contacts;
        }
        let before = body.transform();
        let contacts = make_move();
        let is_still = contacts.floor.is_some()
            && body.node.get_platform_velocity() == dim::Vector::ZERO
            && body.transform() == before;
        self.still_ticks.set(if is_still { self.still_ticks.get().wrapping_add(1) } else { 0 });
        if self.still_ticks.get() == STILL_TICKS {
            self.sleep.replace(Sleep::begin(body, contacts));
        }
        contacts
    }
}

impl Sleep {
    fn begin(body: &EngineBody, contacts: Contacts) -> Option<Self> {
        let settings = Settings::of(body);
        Some(Self { settings, contacts, surroundings: Surroundings::find(body, &settings)? })
    }

    fn is_undisturbed(&self, body: &EngineBody) -> bool {
        Settings::of(body) == self.settings && self.surroundings.are_unchanged(&body.node, &self.settings)
    }
}
