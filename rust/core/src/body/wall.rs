//! Walls: the slide, the right to jump off one, and run speed that one took away.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Control, Jump, JumpKind, Step};
use crate::chance::Timing;
use crate::format::{direction, vector};
use crate::window::{Time, Window};
use crate::world::{Hit, World};

/// The sine of how far a wall may lean, about 20 degrees. A steep slope is no wall.
const LEAN: f32 = 0.35;
/// In pixels: faces this close and about parallel are one wall.
const SAME_WALL: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WallMemory {
    /// The normal of whatever the last move ended against; zero if nothing.
    #[serde(with = "direction")]
    pub contact: Vec3,
    /// It ended in the air against a wall that counts.
    pub touching: bool,
    /// Of the wall that `grace` is for, along the floor.
    #[serde(with = "direction")]
    pub normal: Vec3,
    pub grace: Window,
    pub steering_lock: Time,
    last_jump: Option<LastJump>,
    lost_run: Option<LostRun>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct LastJump {
    #[serde(with = "direction")]
    normal: Vec3,
    #[serde(with = "vector")]
    position: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct LostRun {
    #[serde(with = "vector")]
    velocity: Vec3,
    window: Window,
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
}

impl<W: World> Step<'_, W> {
    /// Opens wall grace on a tick that starts on a wall or ledge.
    pub(super) fn hold_wall(&mut self) {
        let on_wall = self.state.wall.touching && self.tuning.wall_jump_enabled;
        if self.check_ledge() || on_wall {
            self.state.wall.grace.open();
        }
    }

    pub(super) fn is_wall_sliding(&self) -> bool {
        self.tuning.wall_jump_enabled
            && self.state.wall.touching
            && self.holds_towards(-self.state.wall.normal)
            && self.rise(self.state.velocity) <= 0.0
    }

    /// The wall that counts within `reach` of the body, with its normal along the floor.
    pub(super) fn wall_towards(&self, direction: Vec3, reach: f32) -> Option<(Hit, f32)> {
        let cast = self.cast(self.state.position, direction * (reach + self.world.margin() * 2.0));
        let hit = cast.hit.filter(|hit| self.is_upright(hit.normal) && self.is_wall_layer(hit))?;
        Some((Hit { normal: self.along(hit.normal).normalize_or_zero(), ..hit }, cast.travel.length()))
    }

    fn is_upright(&self, normal: Vec3) -> bool {
        self.rise(normal).abs() <= LEAN
    }

    pub(super) fn is_wall_layer(&self, hit: &Hit) -> bool {
        self.tuning.wall_layers == i64::from(u32::MAX) || self.is_on_layers(hit.collider, self.tuning.wall_layers)
    }

    pub(super) fn wall_jump(&self) -> Option<Jump> {
        if !self.tuning.with_walls_or_ledges() || self.state.is_grounded() {
            return None;
        }
        let wall = &self.state.wall;
        let jump = |away, timing| Jump { kind: JumpKind::Wall, timing, away };
        if let Some(hold) = self.state.ledge.hold {
            let away = if self.holds_towards(hold.normal) { hold.normal } else { Vec3::ZERO };
            return hold.mantle.is_none().then_some(jump(away, Timing::OnTime));
        }
        let allowed = |jump: &Jump| !self.outruns(*jump) && !self.would_climb(jump.away);
        let age = wall.grace.age().filter(|_| wall.grace.is_open(self.tuning.wall_coyote_time));
        let timing = age.map(|age| if age == Time::ZERO { Timing::OnTime } else { Timing::Late(age) });
        let remembered = timing.map(|timing| jump(wall.normal, timing)).filter(allowed);
        if (remembered.is_some() && wall.touching) || !self.tuning.wall_jump_enabled {
            return remembered;
        }
        let in_reach =
            self.compass().filter_map(|direction| self.wall_towards(direction, self.tuning.wall_reach as f32));
        // Between two walls equally near, the held direction picks, so left and right mirror.
        let order = |(hit, distance): &(Hit, f32)| {
            distance + hit.normal.dot(self.tick.input.direction + self.state.facing) * self.pixel() * 0.1
        };
        let nearest = in_reach
            .filter(|(hit, _)| allowed(&jump(hit.normal, Timing::OnTime)))
            .min_by(|a, b| order(a).total_cmp(&order(b)));
        nearest.map(|(hit, _)| jump(hit.normal, Timing::OnTime)).or(remembered)
    }

    fn would_climb(&self, normal: Vec3) -> bool {
        let is_above_on_same_wall = |last: LastJump| {
            let moved = self.state.position - last.position;
            let slack = SAME_WALL * self.pixel() + (self.tuning.speed * self.tuning.wall_coyote_time) as f32;
            last.normal.dot(normal) > 0.9 && moved.dot(normal).abs() < slack && self.rise(moved) > 0.0
        };
        !self.tuning.single_wall_climb && self.state.wall.last_jump.is_some_and(is_above_on_same_wall)
    }

    /// Stops the body against the wall that its move ended on, and remembers that wall.
    pub(super) fn meet_wall(&mut self, wall: Option<Vec3>) {
        let was_blocked = std::mem::take(&mut self.state.wall.contact) != Vec3::ZERO;
        self.state.wall.touching = false;
        let Some(wall) = wall else { return self.state.wall.lost_run = None };
        let normal = self.along(wall).normalize_or_zero();
        let into = self.state.velocity.dot(normal);
        if into > self.pixel() {
            return;
        }
        self.state.wall.contact = normal;
        if into < 0.0 {
            let carried = self.state.platform.carried;
            self.state.velocity -= normal * into;
            self.state.platform.carried -= normal * carried.dot(normal);
            if !was_blocked && self.tuning.momentum_time > 0.0 && self.state.control == Control::Own {
                let mut window = Window::default();
                window.open();
                self.state.wall.lost_run = Some(LostRun { velocity: normal * into, window });
            }
        }
        let may_hold =
            self.tuning.with_walls_or_ledges() && !self.state.is_grounded() && self.state.control == Control::Own;
        let counts =
            || self.tuning.wall_layers == i64::from(u32::MAX) || self.wall_towards(-normal, self.pixel()).is_some();
        if may_hold && self.is_upright(wall) && counts() {
            self.state.wall.touching = true;
            if self.tuning.wall_jump_enabled {
                self.state.wall.normal = normal;
            }
            self.grab_ledge(normal);
        }
    }

    /// Tries the lost speed again. If the wall is still there, the move takes it away again.
    pub(super) fn regain_run_speed(&mut self) {
        let Some(lost) = self.state.wall.lost_run else { return };
        let direction = lost.velocity.normalize_or_zero();
        if !lost.window.is_open(self.tuning.momentum_time) || !self.holds_towards(direction) {
            self.state.wall.lost_run = None;
        } else {
            let missing = lost.velocity.length() - self.state.velocity.dot(direction);
            self.state.velocity += direction * missing.max(0.0);
        }
    }
}
