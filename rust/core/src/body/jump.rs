//! Which jump a press is, and the take-off.

use glam::Vec3;

use super::{Control, Step};
use crate::arc::{self, Flight};
use crate::chance::Timing;
use crate::window::{Time, ticks_in};
use crate::world::{Flatten, World};

/// How often the look ahead for a landing may ask the engine.
const MOST_LANDING_CASTS: u32 = 8;

/// The numbers are public constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    Floor,
    Coyote,
    Buffered,
    Wall,
    Air,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub kind: JumpKind,
    pub timing: Timing,
    /// The wall's normal, or zero to go straight up.
    pub(super) away: Vec3,
}

impl<W: World> Step<'_, W> {
    /// The best jump that the waiting press could be. If the game vetoes it, ask again for the
    /// next best. A press that drops through a platform or mantles is spent here.
    pub fn next_jump(&mut self) -> Option<Jump> {
        if !self.state.chance.is_waiting(self.tuning.windows()) {
            return None;
        }
        if self.state.control == Control::Script {
            self.state.chance.excuse();
            return None;
        }
        if self.tick.jumps_tried == 0 && (self.drop_through() || self.mantle()) {
            return None;
        }
        let by_priority = [Self::floor_jump, Self::wall_jump, Self::air_jump];
        while let Some(candidate) = by_priority.get(usize::from(self.tick.jumps_tried)) {
            self.tick.jumps_tried += 1;
            if let Some(jump) = candidate(self) {
                return Some(jump);
            }
        }
        if self.state.is_grounded() {
            self.state.chance.excuse();
        }
        None
    }

    /// Whether a jump that was offered before a hook ran is still due.
    pub fn is_still_due(&mut self, jump: Jump, vetoed: bool) -> bool {
        if vetoed {
            self.state.chance.excuse();
        }
        self.catch_up();
        let has_right = match jump.kind {
            JumpKind::Wall | JumpKind::Air => !self.outruns(jump),
            _ => self.floor_jump().is_some(),
        };
        !vetoed
            && has_right
            && self.state.control != Control::Script
            && self.state.chance.is_waiting(self.tuning.windows())
    }

    pub(super) fn has_footing(&self) -> bool {
        self.state.control == Control::ScriptUntilJump
            || (self.state.is_grounded() && !self.stands_on(self.tuning.no_jump_layers))
    }

    fn floor_jump(&self) -> Option<Jump> {
        let timing = self.state.chance.meeting(self.has_footing(), self.tuning.windows())?;
        let kind = match timing {
            Timing::OnTime => JumpKind::Floor,
            Timing::Late(_) => JumpKind::Coyote,
            Timing::Early(_) => JumpKind::Buffered,
        };
        Some(Jump { kind, timing, away: Vec3::ZERO })
    }

    fn air_jump(&self) -> Option<Jump> {
        let jump = Jump { kind: JumpKind::Air, timing: Timing::OnTime, away: Vec3::ZERO };
        let is_due = self.state.air_jumps_left(self.tuning) > 0
            && !self.state.is_grounded()
            && self.state.ledge.hold.is_none()
            && !self.outruns(jump)
            && !self.lands_within_buffer();
        is_due.then_some(jump)
    }

    /// Whether the body already rises faster than `jump` would make it, as after a spring.
    pub(super) fn outruns(&self, jump: Jump) -> bool {
        let is_launched = self.state.flight == Flight::Free;
        is_launched && f64::from(self.rise(self.state.velocity)) > arc::speed_for(self.tuning, self.height_of(jump))
    }

    fn height_of(&self, jump: Jump) -> f64 {
        match jump.kind {
            JumpKind::Wall => self.tuning.wall_jump_height,
            JumpKind::Air => self.tuning.air_jump_height,
            _ => self.tuning.jump_height,
        }
    }

    /// Asked anew each tick, so a landing that does not come still gives the air jump.
    fn lands_within_buffer(&self) -> bool {
        let ticks = ticks_in(self.state.buffer_time_left(self.tuning), self.tick.delta);
        let casts = ticks.min(MOST_LANDING_CASTS);
        let seconds = self.tick.delta * f64::from(ticks) / f64::from(casts.max(1));
        let pull = self.pull();
        let mut position = self.state.position;
        let (mut run, mut rise) = (self.along(self.state.velocity), self.rise(self.state.velocity));
        for _ in 0..casts {
            let fall = pull.advance(rise, seconds);
            let motion = (run + self.state.up * fall.mean) * seconds as f32;
            let mut cast = self.cast(position, motion);
            if let Some(wall) = cast.hit.filter(|hit| !self.is_floor(hit.normal)) {
                run = run.flatten(self.along(wall.normal).normalize_or_zero());
                position += cast.travel;
                cast = self.cast(position, (motion - cast.travel).flatten(wall.normal));
            }
            if let Some(floor) = cast.hit.filter(|hit| self.is_floor(hit.normal)) {
                return !self.is_on_layers(floor.collider, self.tuning.no_jump_layers);
            }
            position += cast.travel;
            rise = fall.end;
        }
        false
    }

    pub(super) fn perform(&mut self, jump: Jump) {
        let up = self.state.up;
        let mut run = self.along(self.state.velocity) - self.state.platform.carried;
        let boost = if jump.kind == JumpKind::Air { 0.0 } else { self.take_platform_boost() };
        let is_off_floor = !matches!(jump.kind, JumpKind::Air | JumpKind::Wall);
        let kept = if is_off_floor { 0.0 } else { self.rise(self.state.velocity) };
        let (rise, flight) = arc::take_off(self.tuning, self.height_of(jump), boost, kept);
        self.state.air_jumps_used = self.state.air_jumps_used.saturating_add((jump.kind == JumpKind::Air).into());
        self.tick.events.made = is_off_floor.then(|| self.state.chance.verdict(jump.timing, true));
        self.state.let_go();
        if jump.away != Vec3::ZERO {
            run = run.flatten(jump.away) + jump.away * self.tuning.wall_jump_speed as f32;
            self.state.wall.steering_lock = Time::from_seconds(self.tuning.wall_jump_lock_time);
            self.state.wall.note_jump(jump.away, self.state.position);
            self.state.face(jump.away);
        }
        self.state.velocity = run + self.state.platform.carried + up * rise;
        self.state.flight = flight;
        self.state.control = Control::Own;
        self.state.dropping = false;
        self.state.chance.spend();
        self.tick.events.jumped = Some(jump);
        if !self.tick.input.button.held {
            self.reshape_jump(Flight::release);
        }
    }
}
