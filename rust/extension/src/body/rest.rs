//! A body at rest skips its move for as long as nothing that the move depends on has changed.
//!
//! A move with no velocity that changed nothing will change nothing again. What it depends on is
//! the body's own settings and the shapes within its margin, which one query watches.

use std::cell::{Cell, RefCell};

use coyote_core::world::{Contacts, Slide, World};
use glam::Vec3;
use godot::prelude::*;

use super::dim;
use super::surroundings::Surroundings;
use super::world::EngineWorld;
use crate::lookahead::Span;

/// Moves in a row that must change nothing first, so that a brief stop costs no queries.
const STILL_TICKS: u8 = 3;

#[derive(Default)]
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

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub transform: dim::Transform,
    pub margin: f32,
    up: Vec3,
    floor_max_angle: f32,
    motion_mode: i32,
    stops_on_slope: bool,
}

impl Rest {
    pub fn wake(&self) {
        if self.still_ticks.take() > 0 {
            self.sleep.take();
        }
    }

    /// What the body touched when it fell asleep.
    pub fn contacts(&self) -> Option<Contacts> {
        self.sleep.borrow().as_ref().map(|sleep| sleep.contacts)
    }

    /// The floor's node, which a resting body asks on every tick.
    pub fn floor_span(&self) -> Span {
        self.sleep.borrow().as_ref().map(|sleep| sleep.surroundings.floor_span()).unwrap_or_default()
    }
}

impl EngineWorld<'_> {
    /// Looks for a change around a sleeping body, and wakes it if there is one.
    pub fn stays_asleep(&self) -> bool {
        let rest = &self.driver.rest;
        let is_undisturbed = rest.sleep.borrow().as_ref().is_some_and(|sleep| sleep.is_undisturbed(self));
        if !is_undisturbed {
            rest.wake();
        }
        is_undisturbed
    }

    pub fn move_unless_at_rest(&mut self, slide: Slide) -> Contacts {
        let rest = &self.driver.rest;
        if slide.velocity != Vec3::ZERO || !slide.ride {
            rest.wake();
            return self.move_and_slide(slide);
        }
        if let Some(contacts) = rest.contacts().filter(|_| self.stays_asleep()) {
            return contacts;
        }
        let before = self.transform();
        let contacts = self.move_and_slide(slide);
        let is_still = contacts.floor.is_some() && self.floor_velocity() == Vec3::ZERO && self.transform() == before;
        rest.still_ticks.set(if is_still { rest.still_ticks.get().wrapping_add(1) } else { 0 });
        if rest.still_ticks.get() == STILL_TICKS {
            rest.sleep.replace(Sleep::begin(self, contacts));
        }
        contacts
    }
}

impl Settings {
    fn of(world: &EngineWorld) -> Self {
        Self {
            transform: world.transform(),
            margin: world.margin(),
            up: world.up(),
            floor_max_angle: world.floor_max_angle(),
            motion_mode: world.node.get_motion_mode().ord(),
            stops_on_slope: world.node.is_floor_stop_on_slope_enabled(),
        }
    }
}

impl Sleep {
    fn begin(world: &EngineWorld, contacts: Contacts) -> Option<Self> {
        let settings = Settings::of(world);
        Some(Self { settings, contacts, surroundings: Surroundings::find(world, &settings)? })
    }

    fn is_undisturbed(&self, world: &EngineWorld) -> bool {
        Settings::of(world) == self.settings && self.surroundings.are_unchanged(&world.node, &self.settings)
    }
}
