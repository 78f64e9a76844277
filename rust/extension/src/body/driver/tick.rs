//! Feeds a tick to the core, and stands in for the game during it.

use coyote_core::adaptive::{Situation, WindowPolicy};
use coyote_core::body::{Body, Game, JumpKind, Pace, Removed, State, Tick, Written};
use coyote_core::input::Input;
use coyote_core::moves::Kind;
use glam::Vec3;
use godot::init::is_main_thread;

use super::controls::Role;
use super::engine::strays;
use super::fields::Driver;
use super::signals::{Event, Hook};
use crate::input::Moment;
use crate::modifier;
use crate::refusal::complain;

/// Below this a tick's motion is lost in rounding, and speeds found by dividing are noise.
const SHORTEST_TICK: f64 = 1e-7;

impl Driver {
    pub fn step_with_engine(&self) {
        if !is_main_thread() {
            // The physics server is not safe to share. Deferred calls run later in this same frame.
            self.body.node.clone().call_deferred("_step_on_main_thread", &[]);
            return;
        }
        let moment = Moment { frame: self.engine.get_physics_frames(), by_hand: false };
        let is_puppet = self.heed_authority(moment.frame);
        self.start_listening();
        self.listen(moment);
        if self.auto_step.get() && !is_puppet && self.body.in_tree.get() {
            let delta = self.body.node.get_physics_process_delta_time();
            let pace = match self.last_tick.replace(Some((moment.frame, delta))) {
                Some((frame, _)) if frame + 1 != moment.frame => Pace::Resumed,
                Some((_, last_delta)) if last_delta == delta => Pace::InStep,
                _ => Pace::OutOfStep,
            };
            let streak = self.ticks_in_step.get().saturating_add(1);
            self.ticks_in_step.set(if pace == Pace::InStep { streak } else { 0 });
            if pace == Pace::InStep || self.body.obstacle().is_none() {
                self.tick(delta, pace, delta);
            }
        }
    }

    pub fn step_by_hand(&self, delta: f64) {
        let obstacle = self.steps.any().then_some("it was called from a signal of the same body's step");
        if let Some(obstacle) = obstacle.or_else(|| self.body.obstacle()) {
            return complain(&format!("step() cannot run: {obstacle}."));
        }
        let moment = Moment::now(true);
        if self.heed_authority(moment.frame) {
            return;
        }
        self.start_listening();
        self.listen(moment);
        self.last_tick.take();
        self.body.straighten();
        strays::gather(&self.body.node);
        self.tick(delta, Pace::ByHand, self.engine_delta());
        self.note_move_by_hand();
    }

    fn tick(&self, elapsed: f64, pace: Pace, engine_delta: f64) {
        if elapsed < SHORTEST_TICK || self.steps.any() || !self.body.has_size() {
            return;
        }
        let Some(delta) = self.tape.borrow_mut().due(elapsed) else { return };
        // A recorded tick has a length of its own.
        let pace = if pace == Pace::InStep && delta != elapsed { Pace::OutOfStep } else { pace };
        let _step = self.steps.begin();
        self.body.flush_changes();
        if modifier::any_exists() {
            self.sense_place();
        }
        let mut body = self.check_out();
        let old_stance = body.state.stance;
        let mut live = self.read_input(&mut body.state);
        let has_moves =
            !self.links.borrow().is_empty() || body.state.shows(Kind::Crouch) || self.cache.stature.is_low();
        let before = has_moves.then(|| {
            live.moves = self.read_move_buttons(&mut body.state, &live);
            self.fit_shape(&body.state, true);
            body.state
        });
        let mut tick = Tick::new(delta, pace, live);
        let is_unusual = self.tape.borrow().is_running() || self.is_fed();
        self.played.set(None);
        let ends_playback = is_unusual && self.pass_through_tape(&mut tick);
        let is_steered = tick.input.direction != Vec3::ZERO;
        if has_moves {
            tick.ahead = self.ahead(&body.state);
        }
        let mut scripts = Scripts { driver: self, is_ticking: pace != Pace::Resumed };
        let mut world = self.world(pace, engine_delta);
        world.pushes = !self.observer.muted.get();
        let is_whole = body.tick(&mut world, &mut scripts, &mut tick).is_ok();
        drop(world);
        if is_whole {
            if let Some(look) = self.steering.notice_turn(&self.body).filter(|_| !is_steered) {
                body.state.face(look);
            }
            self.steering.turn(&self.body, body.state.facing(), &tick);
            self.note_teleport(&mut body.state);
            self.check_in(&body.state);
            self.note_tick(&tick, Some(body.state.stance).filter(|stance| *stance != old_stance));
            if let Some(before) = &before {
                self.note_moves(before, &body.state, &tick.events);
            }
            self.observe(&tick, ends_playback);
            if self.is_connected(Hook::AfterMove) {
                self.emit(Event::AfterMove(delta));
            }
        }
    }

    /// Records the tick's input, or puts a recording's in its place. Says whether that one has ended.
    #[inline(never)]
    fn pass_through_tape(&self, tick: &mut Tick) -> bool {
        let is_played = self.tape.borrow().is_playing() || self.is_fed();
        let (input, ends_playback) = self.tape.borrow_mut().pass(tick.input, tick.delta);
        self.played.set(is_played.then_some(input));
        tick.input = input;
        ends_playback
    }

    fn read_input(&self, state: &mut State) -> Input {
        if let Some(fed) = self.read_fed(state) {
            return fed;
        }
        let controls = &mut *self.controls.borrow_mut();
        let held = controls.held();
        let direction = self.direction(held.stick, controls.reads_player().then_some(&mut controls.bearing));
        let button = controls.take_button(Role::Jump).or(state.script.take(controls.jump_level));
        Input {
            direction,
            down: held.down,
            up: held.up,
            button,
            calls: std::mem::take(&mut state.calls),
            ..Input::default()
        }
    }
}

struct Scripts<'a> {
    driver: &'a Driver,
    /// The body has not just been frozen.
    is_ticking: bool,
}

impl Scripts<'_> {
    #[inline(never)]
    fn call(&mut self, body: &mut Body, hook: Event) -> Result<(), Removed> {
        self.driver.check_in(&body.state);
        self.driver.emit(hook);
        *body = self.driver.check_out();
        self.is_ticking = true;
        if self.driver.body.obstacle().is_none() && self.driver.body.has_size() { Ok(()) } else { Err(Removed) }
    }
}

impl Game for Scripts<'_> {
    fn written(&mut self, body: &Body) -> Written {
        self.driver.written(&body.state, self.is_ticking)
    }

    fn judges_jumps(&self) -> bool {
        self.driver.is_connected(Hook::JumpRequested)
    }

    fn allows_jump(&mut self, body: &mut Body, kind: JumpKind) -> Result<bool, Removed> {
        self.driver.vetoed.set(false);
        self.call(body, Event::JumpRequested(kind))?;
        Ok(!self.driver.vetoed.get())
    }

    fn acts_before_move(&self) -> bool {
        self.driver.is_connected(Hook::BeforeMove)
    }

    fn before_move(&mut self, body: &mut Body, delta: f64) -> Result<(), Removed> {
        self.call(body, Event::BeforeMove(delta))
    }
}

impl WindowPolicy for Scripts<'_> {
    fn widest_platform(&self) -> Option<f32> {
        self.driver.adaptive.borrow().as_ref().map(|windows| windows.bind().widest_platform())
    }

    fn length(&self, situation: &Situation) -> f64 {
        let windows = self.driver.adaptive_windows();
        windows.map_or(situation.base, |mut windows| {
            windows.bind_mut().length(situation, self.driver.animation_length.get())
        })
    }
}
