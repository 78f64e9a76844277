//! Feeds a tick to the core, and stands in for the game during it.

use coyote_core::adaptive::{Situation, WindowPolicy};
use coyote_core::body::{Body, Game, JumpKind, Pace, Removed, State, Tick, Written};
use coyote_core::input::Input;
use glam::{Vec2, Vec3};

use super::fields::Driver;
use super::signals::{Event, Hook};
use crate::input::Moment;
use crate::refusal::complain;

/// Below this a tick's motion is lost in rounding, and speeds found by dividing are noise.
const SHORTEST_TICK: f64 = 1e-7;

impl Driver {
    pub(super) fn step_with_engine(&self) {
        let moment = Moment { frame: self.engine.get_physics_frames(), by_hand: false };
        self.listen(moment);
        if self.auto_step.get() && self.body.in_tree.get() {
            let delta = self.body.node.get_physics_process_delta_time();
            let pace = match self.last_tick.replace(Some((moment.frame, delta))) {
                Some((frame, _)) if frame + 1 != moment.frame => Pace::Resumed,
                Some((_, last_delta)) if last_delta == delta => Pace::InStep,
                _ => Pace::OutOfStep,
            };
            let streak = self.ticks_in_step.get().saturating_add(1);
            self.ticks_in_step.set(if pace == Pace::InStep { streak } else { 0 });
            self.tick(delta, pace, delta);
        }
    }

    pub fn step_by_hand(&self, delta: f64) {
        if !self.body.in_tree.get() {
            return complain("step() needs the body to be in the tree of a running game.");
        }
        self.listen(Moment::now(true));
        self.last_tick.take();
        self.tick(delta, Pace::ByHand, self.engine_delta());
    }

    fn tick(&self, delta: f64, pace: Pace, engine_delta: f64) {
        if delta < SHORTEST_TICK {
            return;
        }
        if self.stepping.replace(true) {
            return complain("step() cannot be called from a signal of the same body's step.");
        }
        let mut body = self.check_out();
        let old_stance = body.state.stance;
        let live = self.read_input(&mut body.state);
        let (input, ends_playback) = self.tape.borrow_mut().pass(live);
        let mut tick = Tick::new(delta, pace, input);
        if body.tick(&mut self.world(pace, engine_delta), &mut Scripts(self), &mut tick).is_ok() {
            self.steering.turn(&self.body, body.state.facing(), delta);
            self.check_in(&body.state);
            self.observe(&tick, Some(body.state.stance).filter(|stance| *stance != old_stance), ends_playback);
            if self.is_connected(Hook::AfterMove) {
                self.emit(Event::AfterMove(delta));
            }
        }
        self.stepping.set(false);
    }

    fn read_input(&self, state: &mut State) -> Input {
        let mut controls = self.controls.borrow_mut();
        let held = controls.held();
        let direction =
            if held.stick == Vec2::ZERO { Vec3::ZERO } else { self.steering.direction(&self.body, held.stick) };
        Input { direction, down: held.down, button: controls.take_button().or(state.script.take(controls.jump_level)) }
    }
}

struct Scripts<'a>(&'a Driver);

impl Scripts<'_> {
    fn call(&self, body: &mut Body, hook: Event) -> Result<(), Removed> {
        self.0.check_in(&body.state);
        self.0.emit(hook);
        *body = self.0.check_out();
        if self.0.body.in_tree.get() { Ok(()) } else { Err(Removed) }
    }
}

impl Game for Scripts<'_> {
    fn written(&mut self, _: &Body) -> Written {
        self.0.body.written()
    }

    fn judges_jumps(&self) -> bool {
        self.0.is_connected(Hook::JumpRequested)
    }

    fn allows_jump(&mut self, body: &mut Body, kind: JumpKind) -> Result<bool, Removed> {
        self.0.vetoed.set(false);
        self.call(body, Event::JumpRequested(kind))?;
        Ok(!self.0.vetoed.get())
    }

    fn acts_before_move(&self) -> bool {
        self.0.is_connected(Hook::BeforeMove)
    }

    fn before_move(&mut self, body: &mut Body, delta: f64) -> Result<(), Removed> {
        self.call(body, Event::BeforeMove(delta))
    }
}

impl WindowPolicy for Scripts<'_> {
    fn widest_platform(&self) -> Option<f32> {
        self.0.adaptive.borrow().as_ref().map(|windows| windows.bind().widest_platform())
    }

    fn length(&self, situation: &Situation) -> f64 {
        let windows = self.0.adaptive_windows();
        windows
            .map_or(situation.base, |mut windows| windows.bind_mut().length(situation, self.0.animation_length.get()))
    }
}
