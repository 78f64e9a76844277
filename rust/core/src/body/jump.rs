//! What a waiting press is, and the take-off.

use glam::Vec3;
use smallvec::SmallVec;

use super::memory::Memory;
use super::mode::Mode;
use super::mode::air::Air;
use super::mode::mantle::Mantle;
use super::mode::rules::Jumps;
use super::mode::scripted::Footing;
use super::move_memory::MoveMemory;
use super::mover::Mover;
use super::tick::{Jump, JumpKind};
use crate::arc::{self, Flight};
use crate::chance::Timing;
use crate::tuning::Dimension;
use crate::vector::Flatten;
use crate::window::{Time, ticks_in};
use crate::world::{Hit, World};

/// How often the look ahead for a landing may ask the engine.
const MOST_LANDING_CASTS: u32 = 8;

/// What a press may be spent on.
#[derive(Clone, Copy)]
pub enum Use {
    Drop,
    Mantle,
    Floor,
    Wall,
    Air,
}

pub const BY_PRIORITY: [Use; 5] = [Use::Drop, Use::Mantle, Use::Floor, Use::Wall, Use::Air];

/// A use that is possible now.
#[derive(Clone, Copy)]
pub enum Offer {
    /// To this place, inside a one-way platform.
    Drop(Vec3),
    Mantle(Mantle),
    Jump(Jump),
}

impl Offer {
    pub fn kind(&self) -> JumpKind {
        match self {
            Self::Drop(_) => JumpKind::Drop,
            Self::Mantle(_) => JumpKind::Mantle,
            Self::Jump(jump) => jump.kind,
        }
    }
}

/// Whether the body has what a floor jump needs, without coyote time.
pub fn has_footing(mover: &Mover<impl World>, mode: &Mode, memory: &Memory) -> bool {
    mode.jumps() == Jumps::AsFromFloor
        || (mode.support().floor().is_some() && !memory.stands_on(mover, mover.tuning.no_jump_layers))
}

pub struct Press<'a, W> {
    pub mover: Mover<'a, W>,
    pub mode: &'a mut Mode,
    pub memory: &'a mut Memory,
}

impl<W: World> Press<'_, W> {
    #[cold]
    pub fn offer(&mut self, wanted: Use) -> Option<Offer> {
        if !self.memory.chance.is_waiting(self.mover.tuning.windows()) {
            return None;
        }
        let is_airborne = self.mode.support().floor().is_none();
        match (wanted, self.mode.jumps()) {
            (_, Jumps::None) => None,
            (Use::Floor | Use::Wall | Use::Air, _) if self.mover.tuning.jump_scale == 0.0 => None,
            (Use::Drop, Jumps::Ordinary) if !is_airborne => self.drop_through().map(Offer::Drop),
            (Use::Mantle, Jumps::OffLedge(wall)) => Mantle::find(&self.mover, wall).map(Offer::Mantle),
            (Use::Floor, _) => self.floor_jump().map(Offer::Jump),
            (Use::Wall, Jumps::OffLedge(wall) | Jumps::OffWall(wall)) => Some(Offer::Jump(self.ledge_jump(wall))),
            (Use::Wall, Jumps::Ordinary | Jumps::AsFromFloor) if is_airborne => self.wall_jump().map(Offer::Jump),
            (Use::Air, Jumps::Ordinary | Jumps::AsFromFloor) if is_airborne => self.air_jump().map(Offer::Jump),
            _ => None,
        }
    }

    /// The place to drop to, if down is held and all of the floor is one-way.
    fn drop_through(&self) -> Option<Vec3> {
        (self.mover.tuning.drop_through_enabled && self.mover.tick.input.down).then(|| self.place_below())?
    }

    fn place_below(&self) -> Option<Vec3> {
        (self.mover.tuning.dimension == Dimension::Two).then(|| self.mover.skip_towards(-self.mover.setup.up))?
    }

    /// The drop that a script has called for, which needs no press.
    #[cold]
    pub fn drop_on_call(&mut self) {
        if let Some(place) = self.mode.support().floor().and_then(|_| self.place_below()) {
            let air = self.drop_to(place);
            self.mode.set_footing(Footing::Air(air));
        }
    }

    fn floor_jump(&self) -> Option<Jump> {
        let has_footing = has_footing(&self.mover, self.mode, self.memory);
        let timing = self.memory.chance.meeting(has_footing, self.mover.tuning.windows())?;
        let kind = match timing {
            Timing::OnTime => JumpKind::Floor,
            Timing::Late(_) => JumpKind::Coyote,
            Timing::Early(_) => JumpKind::Buffered,
        };
        Some(Jump { kind, timing, away: Vec3::ZERO })
    }

    fn ledge_jump(&self, wall: Vec3) -> Jump {
        let away = if self.mover.holds_towards(wall) { wall } else { Vec3::ZERO };
        Jump { kind: JumpKind::Wall, timing: Timing::OnTime, away }
    }

    fn wall_jump(&mut self) -> Option<Jump> {
        let in_reach = self.walls_in_reach();
        let Self { mover, memory, .. } = &*self;
        if !mover.tuning.with_walls_or_ledges() {
            return None;
        }
        let wall = &memory.wall;
        let jump = |away, timing| Jump { kind: JumpKind::Wall, timing, away };
        let allowed = |jump: &Jump| !self.outruns(*jump) && !wall.would_climb(mover, jump.away);
        let age = wall.grace.age().filter(|_| wall.grace.is_open(mover.tuning.wall_coyote_time));
        let timing = age.map(|age| if age == Time::ZERO { Timing::OnTime } else { Timing::Late(age) });
        let remembered = timing.map(|timing| jump(wall.normal, timing)).filter(allowed);
        if (remembered.is_some() && wall.touching) || !mover.tuning.wall_jump_enabled {
            return remembered;
        }
        // Between two walls equally near, the held direction picks, so left and right mirror.
        let order = |(hit, distance): &(Hit, f32)| {
            distance + hit.normal.dot(mover.tick.input.direction + memory.facing) * mover.pixel() * 0.1
        };
        let nearest = in_reach
            .into_iter()
            .filter(|(hit, _)| allowed(&jump(hit.normal, Timing::OnTime)))
            .min_by(|a, b| order(a).total_cmp(&order(b)));
        nearest.map(|(hit, _)| jump(hit.normal, Timing::OnTime)).or(remembered)
    }

    fn walls_in_reach(&mut self) -> SmallVec<[(Hit, f32); 8]> {
        let (mover, wall) = (&mut self.mover, &self.memory.wall);
        let is_needed = mover.tuning.wall_jump_enabled && (!wall.touching || wall.would_climb(mover, wall.normal));
        let directions = mover.compass().filter(|_| is_needed);
        directions
            .filter_map(|direction| {
                let found = mover.wall_towards(direction, mover.tuning.wall_reach as f32)?;
                (!mover.is_one_way(found.0) && !mover.is_seam(direction, found.1))
                    .then_some((Hit { normal: mover.along(found.0.normal).normalize_or_zero(), ..found.0 }, found.1))
            })
            .collect()
    }

    fn air_jump(&self) -> Option<Jump> {
        let jump = Jump { kind: JumpKind::Air, timing: Timing::OnTime, away: Vec3::ZERO };
        let has_one = i64::from(self.memory.air_jumps_used) < self.mover.tuning.air_jumps;
        (has_one && !self.outruns(jump) && !self.lands_within_buffer()).then_some(jump)
    }

    fn flight(&self) -> Flight {
        if let Mode::Air(air) = *self.mode { air.flight } else { Flight::Free }
    }

    /// Whether the body already rises faster than `jump` would make it, as after a spring.
    fn outruns(&self, jump: Jump) -> bool {
        let rise = f64::from(self.mover.rise(self.mover.motion.velocity));
        self.flight() == Flight::Free && rise > arc::speed_for(self.mover.tuning, self.height_of(jump))
    }

    fn height_of(&self, jump: Jump) -> f64 {
        let Self { mover: mover @ Mover { tuning, .. }, memory, mode } = self;
        if let Mode::Swim(swim) = **mode {
            return f64::from(swim.depth) + tuning.swim.jump_height * tuning.jump_scale;
        }
        let height = match jump.kind {
            JumpKind::Wall => tuning.wall_jump_height,
            JumpKind::Air => tuning.air_jump_height,
            _ => {
                let run = (mover.along(mover.motion.velocity) - memory.platform.carried).length();
                tuning.jump_height + tuning.run_jump_bonus * (f64::from(run) / tuning.speed.max(f64::EPSILON)).min(1.0)
            }
        };
        height * tuning.jump_scale
    }

    /// Asked anew each tick, so a landing that does not come still gives the air jump.
    fn lands_within_buffer(&self) -> bool {
        let Self { mover, memory, .. } = self;
        let ticks = ticks_in(memory.chance.press.seconds_left(mover.tuning.jump_buffer_time), mover.tick.delta);
        let casts = ticks.min(MOST_LANDING_CASTS);
        let seconds = mover.tick.delta * f64::from(ticks) / f64::from(casts.max(1));
        let pull = memory.pull(mover, self.flight());
        let mut position = mover.motion.position;
        let (mut run, mut rise) = (mover.along(mover.motion.velocity), mover.rise(mover.motion.velocity));
        for _ in 0..casts {
            let fall = pull.advance(rise, seconds);
            let motion = (run + mover.motion.wind + mover.setup.up * fall.mean) * seconds as f32;
            let mut cast = mover.cast(position, motion);
            if let Some(wall) = cast.hit.filter(|hit| !mover.is_floor(hit.normal)) {
                run = run.flatten(mover.along(wall.normal).normalize_or_zero());
                position += cast.travel;
                cast = mover.cast(position, (motion - cast.travel).flatten(wall.normal));
            }
            if let Some(floor) = cast.hit.filter(|hit| mover.is_floor(hit.normal)) {
                return !mover.is_on_layers(floor.collider, mover.tuning.no_jump_layers);
            }
            position += cast.travel;
            rise = fall.end;
        }
        false
    }

    #[cold]
    pub fn spend(&mut self, offer: Offer) {
        *self.mode = match offer {
            Offer::Drop(place) => Mode::Air(self.drop_to(place)),
            Offer::Jump(jump) => Mode::Air(self.take_off(jump)),
            Offer::Mantle(mantle) => {
                self.memory.wall.grace.close();
                Mode::Mantle(mantle)
            }
        };
        self.memory.chance.spend();
    }

    fn drop_to(&mut self, place: Vec3) -> Air {
        let Self { mover, memory, .. } = self;
        let down = -mover.setup.up;
        mover.place(place);
        // A sinking platform would otherwise catch the body again.
        mover.motion.velocity += down * (mover.tick.carry.dot(down) / mover.delta()).max(0.0);
        memory.platform.leave(mover);
        memory.let_go();
        Air { dropping: true, ..Air::default() }
    }

    fn take_off(&mut self, jump: Jump) -> Air {
        let (height, floor) = (self.height_of(jump), self.mode.support().floor());
        let Self { mover, memory, mode } = self;
        let up = mover.setup.up;
        let mut run = mover.along(mover.motion.velocity) - memory.platform.carried;
        let boost = if jump.kind == JumpKind::Air { 0.0 } else { memory.platform.take_boost(mover) };
        let is_off_floor = !matches!(jump.kind, JumpKind::Air | JumpKind::Wall);
        let dash = memory.moves.momentum;
        let has_dashed = memory.moves.since_dash.is_open(mover.tuning.coyote_time) || matches!(mode, Mode::Dash(_));
        let is_dash_jump = is_off_floor && has_dashed && !mover.holds_towards(-dash.normalize_or_zero());
        if is_dash_jump && dash.length() > run.length() {
            run = dash;
        }
        let coasts = is_dash_jump || matches!(mode, Mode::Crouch(crouch) if crouch.slides);
        if mode.clings() {
            memory.moves.respite = MoveMemory::RESPITE;
        }
        if matches!(mode, Mode::WallClimb(_)) && jump.away == Vec3::ZERO {
            let cost = Time::from_seconds(height / mover.tuning.climb.speed.max(f64::EPSILON));
            memory.moves.stamina_used = memory.moves.stamina_used.plus(cost);
        }
        let kept = if is_off_floor { 0.0 } else { mover.rise(mover.motion.velocity) };
        let climb = floor.map_or(0.0, |floor| -run.dot(floor) / mover.rise(floor).max(0.1)).max(0.0);
        let (rise, flight) = arc::take_off(mover.tuning, height, boost, kept, climb);
        memory.air_jumps_used = memory.air_jumps_used.saturating_add((jump.kind == JumpKind::Air).into());
        mover.tick.events.made = is_off_floor.then(|| memory.chance.verdict(jump.timing, true));
        memory.let_go();
        if jump.away != Vec3::ZERO {
            run = run.flatten(jump.away) + jump.away * mover.tuning.wall_jump_speed as f32;
            memory.wall.steering_lock = Time::from_seconds(mover.tuning.wall_jump_lock_time);
            memory.wall.note_jump(jump.away, mover.motion.position);
            memory.face(jump.away);
        }
        mover.motion.velocity = run + memory.platform.carried + up * rise;
        mover.tick.events.jumped = Some(jump);
        // A tap has to clear the bank too.
        let flight = if matches!(mode, Mode::Swim(_)) { Flight::Free } else { flight };
        let mut air = Air { flight, coasts, ..Air::default() };
        if !mover.tick.input.button.held {
            air.reshape_jump(mover, Flight::release);
        }
        air
    }
}
