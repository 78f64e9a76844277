//! Which ready move has the body. A dash beats a climb, that beats a swim, and that beats a crouch.

use glam::Vec3;

use super::memory::Memory;
use super::mode::Mode;
use super::mode::crouch::Crouch;
use super::mode::dash::Dash;
use super::mode::ladder::OnLadder;
use super::mode::mantle::Mantle;
use super::mode::swim::Swim;
use super::mode::wall_climb::OnWall;
use super::mover::Mover;
use super::state::State;
use crate::input::ScriptButton;
use crate::moves::Kind;
use crate::tuning::Tuning;
use crate::window::Time;
use crate::world::World;

/// Starts the move that is due, before any jump.
#[inline(never)]
pub fn choose(mover: &mut Mover<impl World>, mode: &mut Mode, memory: &mut Memory) {
    memory.moves.advance(Time::from_seconds(mover.tick.delta));
    if mover.tick.input.moves.dash {
        memory.moves.dash_press.open();
    }
    if let Mode::Ground(_) | Mode::Crouch(_) = mode {
        memory.rest(mover.tuning);
    }
    let may_splash =
        mover.tuning.swim.enabled && matches!(mode, Mode::Air(_)) && mover.rise(mover.motion.velocity) < 0.0;
    if memory.lock.until_landing
        && may_splash
        && let Some(swim) = Swim::start(mover, memory)
    {
        (*mode, memory.lock) = (Mode::Swim(swim), Default::default());
    }
    let is_free = !memory.lock.is_on() && !matches!(mode, Mode::Scripted(_) | Mode::Mantle(_) | Mode::Dash(_));
    if let Some(started) = is_free.then(|| start(mover, mode, memory)).flatten() {
        *mode = started;
    }
    let wants_low = mover.tuning.crouch.enabled && mover.tick.input.moves.crouch && !memory.lock.is_on();
    let is_low = &mut memory.moves.is_low;
    if wants_low && matches!(mode, Mode::Ground(_) | Mode::Crouch(_)) {
        *is_low = true;
        mover.world.shrink(mover.tuning.crouch.height_scale as f32);
    } else if *is_low {
        *is_low = !mover.stand_up();
    }
    match *mode {
        Mode::Ground(ground) if *is_low => *mode = Mode::Crouch(Crouch::start(mover, memory, ground)),
        Mode::Crouch(crouch) if !*is_low => *mode = Mode::Ground(crouch.ground),
        _ => {}
    }
}

fn start(mover: &mut Mover<impl World>, mode: &Mode, memory: &mut Memory) -> Option<Mode> {
    let (Tuning { dash, climb, swim, .. }, moves) = (mover.tuning, &memory.moves);
    let is_charged = i64::from(moves.dashes_used) < dash.charges && moves.cooldown == Time::ZERO;
    if dash.enabled && is_charged && moves.dash_press.is_open(dash.buffer_time) {
        if !matches!(mode, Mode::Ground(_) | Mode::Crouch(_) | Mode::Air(_)) {
            memory.let_go();
        }
        return Some(Mode::Dash(Dash::start(mover, memory, mode.footing())));
    }
    let is_grounded = mode.support().floor().is_some();
    match *mode {
        Mode::Ladder(ladder) => over_the_top(mover, memory, -ladder.toward, ladder.effort(mover)),
        Mode::WallClimb(wall) => over_the_top(mover, memory, wall.normal, wall.effort(mover)),
        Mode::Hang(_) => None,
        _ if moves.respite > Time::ZERO => None,
        _ => {
            let ladder = climb.enabled.then(|| OnLadder::start(mover, memory, is_grounded)).flatten().map(Mode::Ladder);
            let wall = || climb.enabled.then(|| OnWall::start(mover, memory, is_grounded))?.map(Mode::WallClimb);
            let may_swim = swim.enabled && !matches!(mode, Mode::Swim(_));
            ladder.or_else(wall).or_else(|| may_swim.then(|| Swim::start(mover, memory))?.map(Mode::Swim))
        }
    }
}

/// The mantle of a climber whose hands have come to the top of the wall with this normal.
fn over_the_top(mover: &Mover<impl World>, memory: &mut Memory, normal: Vec3, effort: f32) -> Option<Mode> {
    let mantle = (effort > 0.0 && normal != Vec3::ZERO).then(|| Mantle::from_climb(mover, normal))??;
    memory.wall.grace.close();
    memory.chance.grace.close();
    Some(Mode::Mantle(mantle))
}

impl State {
    /// Whether the move shows, as of the last tick.
    pub fn shows(&self, kind: Kind) -> bool {
        if kind == Kind::Crouch { self.memory.moves.is_low } else { self.stance.kind() == Some(kind) }
    }

    pub fn button(&mut self, kind: Kind) -> &mut ScriptButton {
        &mut self.memory.moves.buttons[kind as usize]
    }

    pub fn dashes_left(&self, tuning: &Tuning) -> i64 {
        (tuning.dash.charges - i64::from(self.memory.moves.dashes_used)).max(0)
    }

    pub fn dash_direction(&self) -> Vec3 {
        if let Mode::Dash(dash) = self.mode { dash.direction } else { Vec3::ZERO }
    }

    pub fn stamina_left(&self, tuning: &Tuning) -> f64 {
        Time::from_seconds(tuning.climb.stamina).minus(self.memory.moves.stamina_used).seconds()
    }

    pub fn refill(&mut self, kind: Kind) {
        match kind {
            Kind::Dash => self.memory.moves.dashes_used = 0,
            Kind::Climb => self.memory.moves.stamina_used = Time::ZERO,
            Kind::Swim | Kind::Crouch => {}
        }
    }
}
