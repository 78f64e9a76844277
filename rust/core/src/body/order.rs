//! The order of one tick, with the game's hooks in it.

use glam::{Quat, Vec3};

use super::jump::{BY_PRIORITY, Offer, Press, has_footing};
use super::memory::Memory;
use super::mode::Mode;
use super::mode::ground::Ground;
use super::mode::rules::{Jumps, Next, Stance};
use super::mode::scripted::Footing;
use super::mover::Mover;
use super::moves;
use super::platform::{Support, must_know_floor};
use super::situation::adapt_window;
use super::state::Body;
use super::tick::{JumpKind, Pace, Tick};
use super::travel::travel;
use super::writes::Written;
use crate::adaptive::{Situation, WindowKind, WindowPolicy};
use crate::arc::Flight;
use crate::input::Input;
use crate::vector::is_sane;
use crate::window::Time;
use crate::world::World;

/// A hook took the body out of its world, so the tick cannot go on.
#[derive(Debug)]
pub struct Removed;

/// The game's part in a tick. A hook may change the body as it likes. The defaults change nothing.
pub trait Game: WindowPolicy {
    fn written(&mut self, body: &Body) -> Written {
        Written { position: body.state.motion.position, velocity: body.state.motion.velocity, ..Written::default() }
    }

    fn judges_jumps(&self) -> bool {
        false
    }

    fn allows_jump(&mut self, _body: &mut Body, _kind: JumpKind) -> Result<bool, Removed> {
        Ok(true)
    }

    fn acts_before_move(&self) -> bool {
        false
    }

    fn before_move(&mut self, _body: &mut Body, _delta: f64) -> Result<(), Removed> {
        Ok(())
    }
}

/// A game with no hooks and fixed windows.
pub struct Unscripted;

impl Game for Unscripted {}

impl WindowPolicy for Unscripted {
    fn widest_platform(&self) -> Option<f32> {
        None
    }

    fn length(&self, situation: &Situation) -> f64 {
        situation.base
    }
}

impl Body {
    /// Takes one tick. Its events are in `tick` afterwards.
    pub fn tick(&mut self, world: &mut impl World, game: &mut impl Game, tick: &mut Tick) -> Result<(), Removed> {
        let mut turn = Turn { body: self, world, game, tick };
        turn.begin();
        let offer = turn.choose_jump()?;
        let has_hook = turn.game.acts_before_move();
        if offer.is_some() || has_hook || !turn.stays_put() {
            turn.plan(offer);
            if has_hook {
                turn.call_before_move()?;
            }
            turn.travel();
        }
        let state = &mut self.state;
        if state.is_locked() {
            state.memory.lock.end_tick(tick.delta, state.mode.support().floor().is_some());
        }
        Ok(())
    }
}

/// A tick in progress.
struct Turn<'a, W, G> {
    body: &'a mut Body,
    world: &'a mut W,
    game: &'a mut G,
    tick: &'a mut Tick,
}

impl<W: World, G: Game> Turn<'_, W, G> {
    #[inline(always)]
    fn parts(&mut self) -> (Mover<'_, W>, &mut Mode, &mut Memory) {
        self.body.parts(self.world, self.game, self.tick)
    }

    fn press(&mut self) -> Press<'_, W> {
        let (mover, mode, memory) = self.parts();
        Press { mover, mode, memory }
    }

    fn catch_up(&mut self) {
        let written = self.game.written(self.body);
        self.take_in(written);
    }

    fn take_in(&mut self, written: Written) {
        let before = self.body.state.motion.position;
        let refused = self.body.catch_up(self.world, written, self.tick.input.button.pressed);
        self.tick.events.refused = refused.or(self.tick.events.refused);
        self.tick.origin += self.body.state.motion.position - before;
        if self.body.weighs_down(self.tick.delta) {
            self.tick.mean = self.body.setup.along(self.tick.mean);
        }
    }

    /// Takes in what changed since the last tick, and moves the windows on.
    fn begin(&mut self) {
        self.catch_up();
        if self.tick.input.calls.interrupt {
            self.body.state.interrupt();
        }
        let (ref mut mover, mode, memory) = self.parts();
        mover.tick.origin = mover.motion.position;
        if memory.lock.share_of(mover.tick.delta) == 1.0 {
            mover.tick.input = Input { direction: Vec3::ZERO, down: false, up: false, ..mover.tick.input };
        }
        let windows = mover.tuning.windows();
        memory.advance(Time::from_seconds(mover.tick.delta));
        if mover.tick.input.button.pressed {
            mover.tick.events.missed = memory.chance.note_press();
            adapt_window(mover, memory, WindowKind::Buffer);
        }
        // The engine's own carry keeps `get_real_velocity()` whole, so it is used where it is right.
        mover.tick.rides = mover.tick.pace == Pace::InStep
            && !memory.engine.is_stale
            && memory.engine.touches_floor == mode.support().floor().is_some()
            && !memory.chance.is_waiting(windows);
        if let Some(anchor) = memory.platform.anchor {
            memory.platform.follow(mover, anchor, mode.support(), memory.air_time);
        }
        if mover.tick.events.turn != 0.0 {
            memory.face(Quat::from_axis_angle(mover.setup.up, mover.tick.events.turn) * memory.facing);
        }
        restore_contacts(mover, mode, memory);
        let has_footing = has_footing(mover, mode, memory);
        mover.tick.events.missed = mover.tick.events.missed.or(memory.chance.take_miss(has_footing, windows));
        mode.begin(mover, memory);
        let ground = if let Footing::Ground(ground) = mode.footing() { Some(ground) } else { None };
        let denies_grace = |ground: Ground| ground.skidding || memory.stands_on(mover, mover.tuning.no_grace_layers);
        if memory.lock.is_on() {
            memory.chance.grace.close();
        } else if has_footing && !ground.is_some_and(denies_grace) {
            memory.chance.grace.open();
        } else if ground.is_some() {
            memory.chance.grace.close();
        }
        memory.wall.hold(mover);
        if mover.tuning.has_moves() || memory.moves.is_low {
            moves::choose(mover, mode, memory);
        }
        if self.tick.input.calls.drop_through {
            self.press().drop_on_call();
        }
    }

    /// The best use of the waiting press that the game allows.
    fn choose_jump(&mut self) -> Result<Option<Offer>, Removed> {
        if !self.body.state.memory.chance.is_waiting(self.body.tuning.windows()) {
            return Ok(None);
        }
        if self.body.state.is_locked() {
            self.body.state.memory.chance.excuse();
            return Ok(None);
        }
        self.best_offer()
    }

    #[inline(never)]
    fn best_offer(&mut self) -> Result<Option<Offer>, Removed> {
        for wanted in BY_PRIORITY {
            let Some(offer) = self.press().offer(wanted) else { continue };
            if !self.game.judges_jumps() {
                return Ok(Some(offer));
            }
            let is_allowed = self.game.allows_jump(self.body, offer.kind())?;
            self.catch_up();
            if !is_allowed {
                self.body.state.memory.chance.excuse();
            } else if let Some(still_possible) = self.press().offer(wanted) {
                return Ok(Some(still_possible));
            }
        }
        let state = &mut self.body.state;
        if state.is_grounded() || matches!(state.mode, Mode::Dash(_)) || state.mode.jumps() == Jumps::None {
            state.memory.chance.excuse();
        }
        Ok(None)
    }

    /// Whether a tick with no jump is over already, because a move would change nothing.
    fn stays_put(&mut self) -> bool {
        let stance = self.body.state.stance;
        let (mover, Mode::Ground(ground), memory) = self.parts() else { return false };
        mover.tick.input.direction == Vec3::ZERO
            && mover.tick.rides
            && stance == Stance::Idle
            && (mover.motion.velocity, memory.acceleration) == (Vec3::ZERO, 0.0)
            && (mover.motion.wind, mover.tick.side_pull) == (Vec3::ZERO, Vec3::ZERO)
            && memory.platform.anchor.is_none()
            && memory.squeeze.is_none()
            && !must_know_floor(&mover)
            && mover.world.rests_on(ground.normal)
    }

    /// Decides this tick's velocity.
    fn plan(&mut self, offer: Option<Offer>) {
        if let (ref mut mover, Mode::Air(air), _) = self.parts() {
            let button = mover.tick.input.button;
            air.reshape_jump(mover, Flight::retune);
            if button.pressed || !button.held {
                // A new press means that the button has been up in between.
                air.reshape_jump(mover, Flight::release);
            }
        }
        if let Some(offer) = offer {
            self.press().spend(offer);
        }
        let (ref mut mover, mode, memory) = self.parts();
        mover.tick.first_rise = mover.rise(mover.motion.velocity);
        let stride = mode.plan(mover, memory);
        mover.tick.mean += stride.mean;
        mover.motion.velocity = stride.end;
    }

    /// A part of the velocity that the hook sets is what the body moves by.
    #[inline(never)]
    fn call_before_move(&mut self) -> Result<(), Removed> {
        let planned = self.body.state.motion.velocity;
        self.game.before_move(self.body, self.tick.delta)?;
        let written = self.game.written(self.body);
        // A move of the hook's own has changed the velocity too.
        let written = if written.own_move.is_some() && !self.body.state.is_taken_over() {
            Written { velocity: self.body.state.motion.velocity, ..written }
        } else {
            written
        };
        let (Body { setup, state, .. }, velocity, mean) = (&mut *self.body, written.velocity, &mut self.tick.mean);
        if is_sane(velocity) && velocity != planned {
            let change = velocity - planned;
            let threshold = change.length() * 1e-3;
            let rise = if setup.rise(change).abs() > threshold { velocity } else { *mean };
            let run = if setup.along(change).length() > threshold { velocity } else { *mean };
            *mean = setup.along(run) + setup.up * setup.rise(rise);
            state.accept_velocity(velocity, setup.up);
        }
        if state.is_taken_over() && is_sane(velocity) {
            *mean = velocity;
        }
        self.take_in(written);
        let (ref mut mover, mode, memory) = self.parts();
        mover.tick.rides &= !memory.engine.is_stale;
        restore_contacts(mover, mode, memory);
        Ok(())
    }

    fn travel(&mut self) {
        let (ref mut mover, mode, memory) = self.parts();
        mover.tick.mean += match mode.support() {
            Support::Air => mover.motion.wind,
            Support::Floor(_) => mover.along(mover.motion.wind),
            Support::Ledge(_) => Vec3::ZERO,
        } * mover.setup.free_axes;
        travel(mover, mode, memory);
        self.body.state.stance = mode.stance(mover, memory);
    }
}

/// Brings the engine's contacts back in line after a teleport, a load or a change of parent.
#[inline(always)]
fn restore_contacts(mover: &mut Mover<impl World>, mode: &mut Mode, memory: &mut Memory) {
    if memory.engine.is_stale || memory.engine.may_stand {
        remake_contacts(mover, mode, memory);
    }
}

#[cold]
fn remake_contacts(mover: &mut Mover<impl World>, mode: &mut Mode, memory: &mut Memory) {
    let was_standing = std::mem::take(&mut memory.engine.may_stand);
    memory.engine.is_stale = false;
    let may_stand = was_standing && mover.rise(mover.motion.velocity) <= 0.0 && mover.is_just_above_floor();
    let floor = mover.world.reset_contacts(memory.engine.touches_floor || may_stand, memory.wall.contact);
    if let Some(floor) = floor.filter(|floor| may_stand && mover.is_floor(*floor)) {
        mode.go(Next::Floor(floor));
        memory.engine.touches_floor = true;
    } else if may_stand {
        mover.world.reset_contacts(false, Vec3::ZERO);
    }
}
