//! The move itself, and what its contacts mean.

use glam::Vec3;

use super::{Control, Stance, Step};
use crate::arc::Flight;
use crate::format::vector::is_sane;
use crate::tuning::Dimension;
use crate::world::{Contacts, Flatten, Slide, World};

/// The engine stops a fall on a slope only if it is within half this angle of straight down.
const STRAIGHT_DOWN: f32 = 0.02;

impl<W: World> Step<'_, W> {
    /// Whether a tick with no jump is over already, because [`Step::plan`] and [`Step::travel`] would
    /// change nothing.
    pub fn stays_put(&mut self) -> bool {
        let state = &*self.state;
        self.tick.input.direction == Vec3::ZERO
            && self.tick.rides
            && (state.stance, state.control) == (Stance::Idle, Control::Own)
            && (state.velocity, state.acceleration) == (Vec3::ZERO, 0.0)
            && state.platform.anchor.is_none()
            && !self.must_know_floor()
            && self.world.rests_with(Contacts { floor: Some(state.floor), ..Contacts::default() })
    }

    /// Takes in what a hook changed. A part of the velocity that it set is what the body moves by.
    pub fn accept_changes(&mut self, planned: Vec3) {
        let velocity = self.world.velocity();
        if is_sane(velocity) && velocity != planned {
            let change = velocity - planned;
            let threshold = change.length() * 1e-3;
            let rise = if self.rise(change).abs() > threshold { velocity } else { self.tick.mean };
            let run = if self.along(change).length() > threshold { velocity } else { self.tick.mean };
            self.tick.mean = self.along(run) + self.state.up * self.rise(rise);
            self.state.accept_velocity(velocity, self.state.up);
        }
        if self.state.control != Control::Own && is_sane(velocity) {
            self.tick.mean = velocity;
        }
        self.catch_up();
        self.tick.rides &= !self.state.contacts_stale;
        self.restore_contacts();
    }

    pub fn travel(&mut self) {
        let start = self.state.position + if self.tick.rides { self.tick.carry } else { Vec3::ZERO };
        let grounded = self.state.is_grounded();
        let distance = || self.along(self.tick.mean).length() * self.delta();
        let snap = if grounded && self.state.floor != self.state.up {
            self.slope_drop(self.state.floor, distance())
        } else {
            0.0
        };
        let slide = Slide {
            velocity: self.tick.mean,
            delta: self.tick.delta,
            snap,
            ride: self.tick.rides,
            cannot_creep: self.cannot_creep(),
        };
        let contacts = self.world.slide(slide);
        self.state.position = self.world.position();
        if !is_sane(self.state.position) {
            self.place(start.clamp(Vec3::splat(-crate::format::LARGEST), Vec3::splat(crate::format::LARGEST)));
            self.state.velocity = Vec3::ZERO;
        }
        if let Some(hold) = self.state.ledge.hold {
            self.state.touches_floor = contacts.floor.is_some();
            self.settle_on_ledge(hold, contacts.ceiling.is_some());
        } else {
            let contacts = self.forgive(start, contacts);
            self.respond(start, contacts);
        }
        self.state.stance = self.stance();
        self.world.set_velocity(self.state.velocity);
    }

    fn cannot_creep(&self) -> bool {
        let (sideways, rise) = (self.along(self.tick.mean).length(), self.rise(self.tick.mean));
        if self.state.is_grounded() && sideways > rise.abs() {
            return true;
        }
        let is_on_level = || self.state.floor.distance(self.state.up) < 1e-3;
        let falls_aslant = !self.state.is_grounded() && rise < 0.0 && sideways > -rise * STRAIGHT_DOWN;
        // Under Jolt a body that has left the margin must snap to its floor, which costs more than it saves.
        self.tuning.dimension == Dimension::Two && (falls_aslant || (self.tick.carry != Vec3::ZERO && is_on_level()))
    }

    fn forgive(&mut self, start: Vec3, mut contacts: Contacts) -> Contacts {
        if contacts.wall.is_some() || contacts.ceiling.is_some() {
            contacts = self
                .pass_corner(start, contacts)
                .or_else(|| self.pass_ledge(start, contacts))
                .or_else(|| self.pass_lintel(start, contacts))
                .unwrap_or(contacts);
            self.state.position = self.world.position();
        }
        if let Some(floor) = contacts.floor {
            if self.state.is_grounded() {
                contacts.floor = self.settle_after_edge(start, floor).or(Some(floor));
            }
        } else {
            if self.state.is_grounded() {
                contacts.floor = self.keep_floor(start);
            } else if self.tuning.dimension == Dimension::Two && self.state.control == Control::Own {
                contacts.floor = self.pass_one_way_ledge(start, contacts);
            }
            if contacts.floor.is_some() {
                self.state.position = self.world.position();
            }
        }
        contacts
    }

    fn respond(&mut self, start: Vec3, contacts: Contacts) {
        if let Some(ceiling) = contacts.ceiling
            && self.rise(self.state.velocity) > 0.0
            && self.state.velocity.dot(ceiling) < 0.0
        {
            // A slanted ceiling lets the body go on rising, but never throws it sideways.
            let glancing = self.rise(self.state.velocity.flatten(ceiling));
            self.state.velocity = self.along(self.state.velocity) + self.state.up * glancing.max(0.0);
            if glancing <= 0.0 {
                self.state.flight = Flight::Free;
            }
        }
        let is_freed = contacts != Contacts::default() && self.work_loose(start, contacts);
        let falls_out = is_freed && !self.state.is_grounded();
        let floor = contacts.floor.or_else(|| (!falls_out).then(|| self.unreported_floor(start, contacts))?);
        let impact_speed = floor.filter(|_| !self.state.is_grounded()).map(|_| self.impact_speed(start));
        self.meet_floor(floor);
        self.state.touches_floor = contacts.floor.is_some();
        self.tick.events.landed = self.tick.events.landed.and(impact_speed);
        self.meet_wall(contacts.wall);
    }

    /// The speed at the floor and not at the tick's end, so it is the same at every tick rate.
    fn impact_speed(&self, start: Vec3) -> f32 {
        let (first, last) = (self.tick.first_rise.min(0.0), self.rise(self.state.velocity).min(0.0));
        let planned = (self.rise(self.tick.mean) * self.delta()).min(-f32::MIN_POSITIVE);
        let share = (self.rise(self.state.position - start) / planned).clamp(0.0, 1.0);
        (first * first + (last * last - first * first) * share).sqrt()
    }

    pub(super) fn place(&mut self, position: Vec3) {
        self.world.set_position(position);
        self.state.position = self.world.position();
    }

    /// Makes this tick's move again from another start.
    pub(super) fn slide_from(&mut self, start: Vec3, velocity: Vec3, snap: f32) -> Contacts {
        self.place(start);
        self.world.slide(Slide { velocity, delta: self.tick.delta, snap, ..Slide::default() })
    }

    fn stance(&self) -> Stance {
        let state = &*self.state;
        match state.ledge.hold {
            _ if state.control != Control::Own => Stance::TakenOver,
            Some(hold) if hold.mantle.is_some() => Stance::Mantle,
            Some(_) => Stance::Hang,
            None if !state.is_grounded() && self.rise(state.velocity) > 0.0 => Stance::Jump,
            None if self.is_wall_sliding() => Stance::WallSlide,
            None if !state.is_grounded() => Stance::Fall,
            None if state.velocity == Vec3::ZERO && self.tick.input.direction == Vec3::ZERO => Stance::Idle,
            None => Stance::Run,
        }
    }
}
