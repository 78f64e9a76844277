//! A body at rest confirms its footing with one query instead of a move.
//!
//! A move with no velocity changes nothing as long as nothing around the body has. The query is a
//! motion test, so it honours the same masks, exceptions and one-way shapes as the move. It starts
//! at the very edge of its margin, where the engine finds the floor without pushing out of it.

use std::cell::Cell;

use coyote_core::world::{Contacts, Hit, Slide, World};
use glam::Vec3;
use godot::prelude::*;

use super::dim;
use super::query::with_queries;
use super::world::EngineWorld;

/// The query's margin, in safe margins. A wide one keeps its contact above float rounding.
const WIDTH: f32 = 4.0;
/// How deep in its margin the query starts. The engine pushes out from 5% on.
const DEPTH: f32 = 0.025;

#[derive(Default)]
pub struct Rest {
    phase: Cell<Phase>,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Awake,
    /// Whole moves in a row that changed nothing.
    Still(u8),
    Asleep(Sleep),
}

#[derive(Clone, Copy)]
struct Sleep {
    settings: Settings,
    start: Vec3,
    seen: Seen,
    contacts: Contacts,
}

/// What a script can change to make the same surroundings give another move.
#[derive(Clone, Copy, PartialEq)]
struct Settings {
    transform: dim::Transform,
    up: Vec3,
    margin: f32,
    floor_max_angle: f32,
    motion_mode: i32,
    stops_on_slope: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Seen {
    hit: Hit,
    travel: dim::Vector,
    velocity: dim::Vector,
}

impl Rest {
    pub fn wake(&self) {
        self.phase.take();
    }
}

impl EngineWorld<'_> {
    pub fn move_unless_at_rest(&mut self, slide: Slide) -> Contacts {
        let rest = &self.driver.rest;
        if slide.velocity != Vec3::ZERO || !slide.ride {
            rest.wake();
            return self.move_and_slide(slide);
        }
        let settings = self.settings();
        let still_ticks = match rest.phase.get() {
            Phase::Asleep(sleep)
                if sleep.settings == settings && self.look(&settings, sleep.start) == Some(sleep.seen) =>
            {
                return sleep.contacts;
            }
            Phase::Still(ticks) => ticks,
            _ => 0,
        };
        let contacts = self.move_and_slide(slide);
        let is_still = self.transform() == settings.transform && self.node.get_platform_velocity() == dim::Vector::ZERO;
        rest.phase.set(match contacts.floor.filter(|_| is_still) {
            // Where sleep fails, as in a corner, the count wraps around before the next try.
            Some(floor) if still_ticks == 2 => {
                self.fall_asleep(settings, floor, contacts).map_or(Phase::Still(3), Phase::Asleep)
            }
            Some(_) => Phase::Still(still_ticks.wrapping_add(1)),
            None => Phase::Awake,
        });
        contacts
    }

    fn settings(&self) -> Settings {
        Settings {
            transform: self.transform(),
            up: self.up(),
            margin: self.margin(),
            floor_max_angle: self.floor_max_angle(),
            motion_mode: self.node.get_motion_mode().ord(),
            stops_on_slope: self.node.is_floor_stop_on_slope_enabled(),
        }
    }

    fn fall_asleep(&self, settings: Settings, floor: Vec3, contacts: Contacts) -> Option<Sleep> {
        let position = dim::to_core(settings.transform.origin);
        let pushed = self.look(&settings, position)?.travel;
        let depth = with_queries(|queries| queries.result.get_collision_depth()) + dim::to_core(pushed).dot(floor);
        let start = position + floor * (depth - settings.margin * WIDTH * DEPTH);
        let seen = self.look(&settings, start)?;
        let is_the_floor = seen.hit.normal.distance(floor) < 0.01 && seen.velocity == dim::Vector::ZERO;
        is_the_floor.then_some(Sleep { settings, start, seen, contacts })
    }

    fn look(&self, settings: &Settings, start: Vec3) -> Option<Seen> {
        let mut from = settings.transform;
        from.origin = dim::from_core(start);
        with_queries(|queries| {
            queries.touch(self.node.get_rid(), from, settings.margin * WIDTH).then(|| Seen {
                hit: queries.hit(),
                travel: queries.result.get_travel(),
                velocity: queries.result.get_collider_velocity(),
            })
        })
    }
}
