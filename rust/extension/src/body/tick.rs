//! One tick of a body: input, the core's steps, and the game's hooks between them.

use coyote_core::body::{Jump, State, Step, Tick};
use coyote_core::input::Input;
use coyote_core::tuning::Tuning;
use coyote_core::world::World;
use glam::{Vec2, Vec3};
use godot::prelude::*;

use super::driver::Driver;
use super::world::{EngineWorld, Pace};
use crate::refusal::complain;

/// Below this a tick's motion is lost in rounding, and speeds found by dividing are noise.
const SHORTEST_TICK: f64 = 1e-7;

/// A tick in progress. It works on copies, which go back to the driver whenever a script may run.
pub struct Turn<'a> {
    pub world: EngineWorld<'a>,
    pub state: State,
    pub tick: Tick,
    tuning: Tuning,
}

/// A hook took the body out of the tree.
struct Removed;

impl<'a> Turn<'a> {
    pub fn new(driver: &'a Driver, pace: Pace) -> Self {
        Self {
            world: EngineWorld::new(driver, pace),
            state: driver.memory.get(),
            tick: Tick::default(),
            tuning: driver.tuning.get(),
        }
    }

    pub fn step(&mut self) -> Step<'_, EngineWorld<'a>> {
        Step { world: &mut self.world, tuning: &self.tuning, state: &mut self.state, tick: &mut self.tick }
    }

    /// Returns whether this input is the last of a playback.
    fn read_input(&mut self) -> bool {
        let driver = self.world.driver;
        let mut controls = driver.controls.borrow_mut();
        let held = controls.held();
        let steer = || driver.steering.direction(&driver.node, self.world.up(), held.stick);
        let direction = if held.stick == Vec2::ZERO { Vec3::ZERO } else { steer() };
        let button = controls.take_button().or(self.state.script.take(controls.jump_level));
        let (input, is_last) = driver.tape.borrow_mut().pass(Input { direction, down: held.down, button });
        self.tick.input = input;
        is_last
    }

    fn call_hook(&mut self, signal: &StringName, argument: impl ToGodot) -> Result<(), Removed> {
        let driver = self.world.driver;
        driver.memory.set(self.state);
        self.world.node.emit_signal(signal, &[argument.to_variant()]);
        (self.state, self.tuning) = (driver.memory.get(), driver.tuning.get());
        if driver.in_tree.get() { Ok(()) } else { Err(Removed) }
    }

    fn choose_jump(&mut self) -> Result<Option<Jump>, Removed> {
        let driver = self.world.driver;
        while let Some(jump) = self.step().next_jump() {
            if !driver.node.has_connections(&driver.signals.jump_requested) {
                return Ok(Some(jump));
            }
            driver.vetoed.set(false);
            self.call_hook(&driver.signals.jump_requested, jump.kind as i64)?;
            if self.step().is_still_due(jump, driver.vetoed.get()) {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<(), Removed> {
        let driver = self.world.driver;
        self.step().begin();
        let jump = self.choose_jump()?;
        let has_hook = driver.node.has_connections(&driver.signals.before_move);
        if jump.is_some() || has_hook || !self.step().stays_put() {
            self.step().plan(jump);
            if has_hook {
                let planned = self.state.velocity;
                self.world.set_velocity(planned);
                self.call_hook(&driver.signals.before_move, self.tick.delta)?;
                self.step().accept_changes(planned);
            }
            self.step().travel();
        }
        driver.steering.turn(&mut self.world.node, self.state.up, self.state.facing, self.tick.delta);
        driver.memory.set(self.state);
        Ok(())
    }
}

impl Driver {
    pub(super) fn tick(&self, delta: f64, pace: Pace) {
        if delta < SHORTEST_TICK {
            return;
        }
        if self.stepping.replace(true) {
            return complain("step() cannot be called from a signal of the same body's step.");
        }
        let mut turn = Turn::new(self, pace);
        turn.tick.delta = delta;
        let (old_stance, ends_playback) = (turn.state.stance, turn.read_input());
        if turn.advance().is_ok() {
            self.observe(&turn, old_stance, ends_playback);
            if self.node.has_connections(&self.signals.after_move) {
                turn.world.node.emit_signal(&self.signals.after_move, vslice![delta]);
            }
        }
        self.stepping.set(false);
    }
}
