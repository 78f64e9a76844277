//! Walls: the slide, the right to jump off one, and run speed that one took away.

use glam::Vec3;

use super::mover::Mover;
use crate::tuning::Dimension;
use crate::window::{Time, Window};
use crate::world::{Hit, World};

/// The sine of how far a wall may lean, about 20 degrees. A steep slope is no wall.
const LEAN: f32 = 0.35;
/// In pixels: faces this close and about parallel are one wall.
const SAME_WALL: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WallMemory {
    /// The normal of whatever the last move ended against; zero if nothing.
    pub contact: Vec3,
    /// It ended in the air against a wall that counts.
    pub touching: bool,
    /// Of the wall that `grace` is for, along the floor.
    pub normal: Vec3,
    pub grace: Window,
    pub steering_lock: Time,
    pub last_jump: Option<LastJump>,
    pub lost_run: Option<LostRun>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastJump {
    pub normal: Vec3,
    pub position: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LostRun {
    pub velocity: Vec3,
    pub window: Window,
}

/// What a wall means to a body that runs into it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    /// It only stops.
    None,
    /// It gets its run speed back if the wall clears.
    Momentum,
    /// It may also slide, jump off and catch the top.
    Hold,
}

impl WallMemory {
    pub fn advance(&mut self, tick: Time) {
        self.grace.advance(tick);
        self.steering_lock.count_down(tick);
        if let Some(lost) = &mut self.lost_run {
            lost.window.advance(tick);
        }
    }

    pub fn let_go(&mut self) {
        *self = Self { last_jump: self.last_jump, contact: self.contact, ..Self::default() };
    }

    pub fn land(&mut self) {
        *self = Self { lost_run: self.lost_run, contact: self.contact, ..Self::default() };
    }

    pub fn note_jump(&mut self, normal: Vec3, position: Vec3) {
        self.last_jump = Some(LastJump { normal, position });
    }

    pub fn is_sliding(&self, mover: &Mover<impl World>) -> bool {
        mover.tuning.wall_jump_enabled
            && self.touching
            && mover.holds_towards(-self.contact)
            && mover.rise(mover.motion.velocity) <= 0.0
    }

    /// Whether a jump off this wall would gain height on the last one from it.
    pub fn would_climb(&self, mover: &Mover<impl World>, normal: Vec3) -> bool {
        let is_above_on_same_wall = |last: LastJump| {
            let moved = mover.motion.position - last.position;
            let slack = SAME_WALL * mover.pixel() + (mover.tuning.speed * mover.tuning.wall_coyote_time) as f32;
            last.normal.dot(normal) > 0.9 && moved.dot(normal).abs() < slack && mover.rise(moved) > 0.0
        };
        !mover.tuning.single_wall_climb && self.last_jump.is_some_and(is_above_on_same_wall)
    }

    /// After a move that ended on no wall.
    pub fn part(&mut self) {
        (self.contact, self.touching, self.lost_run) = Default::default();
    }

    /// Stops the body against the wall that its move ended on, and remembers that wall.
    pub fn meet(&mut self, mover: &mut Mover<impl World>, wall: Option<Vec3>, carried: &mut Vec3, grip: Grip) {
        let Some(wall) = wall else { return self.part() };
        let was_blocked = std::mem::take(&mut self.contact) != Vec3::ZERO;
        self.touching = false;
        let normal = mover.along(wall).normalize_or_zero();
        let into = mover.motion.velocity.dot(normal);
        if into > mover.pixel() {
            return;
        }
        self.contact = normal;
        if into < 0.0 {
            mover.motion.velocity -= normal * into;
            *carried -= normal * carried.dot(normal);
            if !was_blocked && mover.tuning.momentum_time > 0.0 && grip != Grip::None {
                let mut window = Window::default();
                window.open();
                self.lost_run = Some(LostRun { velocity: normal * into, window });
            }
        }
        let counts =
            || mover.tuning.wall_layers == i64::from(u32::MAX) || mover.wall_towards(-normal, mover.pixel()).is_some();
        self.touching = grip == Grip::Hold && mover.is_upright(wall) && counts();
    }

    /// Opens wall grace on a tick that starts on a wall.
    pub fn hold(&mut self, mover: &Mover<impl World>) {
        if self.touching && mover.tuning.wall_jump_enabled {
            self.normal = self.contact;
            self.grace.open();
        }
    }

    /// Tries the lost speed again. If the wall is still there, the move takes it away again.
    pub fn regain_run_speed(&mut self, mover: &mut Mover<impl World>) {
        let Some(lost) = self.lost_run else { return };
        let direction = lost.velocity.normalize_or_zero();
        if !lost.window.is_open(mover.tuning.momentum_time) || !mover.holds_towards(direction) {
            self.lost_run = None;
        } else {
            let missing = lost.velocity.length() - mover.motion.velocity.dot(direction);
            mover.motion.velocity += direction * missing.max(0.0);
        }
    }
}

impl<W: World> Mover<'_, W> {
    /// The wall that counts within `reach` of the body, and how far away it is.
    pub fn wall_towards(&self, direction: Vec3, reach: f32) -> Option<(Hit, f32)> {
        self.wall_from(self.motion.position, direction, reach)
    }

    pub fn wall_from(&self, place: Vec3, direction: Vec3, reach: f32) -> Option<(Hit, f32)> {
        let cast = self.cast(place, direction * (reach + self.setup.margin * 2.0));
        let hit = cast.hit.filter(|hit| self.is_upright(hit.normal) && self.is_wall_layer(hit))?;
        Some((hit, cast.travel.length()))
    }

    /// Whether what is `distance` away is only an edge in the ceiling or floor that the body grazes.
    pub fn is_seam(&self, direction: Vec3, distance: f32) -> bool {
        let way = distance + self.pixel();
        self.tuning.dimension == Dimension::Three
            && self.world.slip(self.motion.position, direction * way).length() > way * 0.999
    }

    fn is_upright(&self, normal: Vec3) -> bool {
        self.rise(normal).abs() <= LEAN
    }

    pub fn is_wall_layer(&self, hit: &Hit) -> bool {
        self.tuning.wall_layers == i64::from(u32::MAX) || self.is_on_layers(hit.collider, self.tuning.wall_layers)
    }
}
