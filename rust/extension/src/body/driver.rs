//! What a body holds, and how it answers the engine's notifications.

use std::cell::{Cell, RefCell};

use coyote_core::body::{Snapshot, State};
use coyote_core::tuning::Tuning;
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::controls::Controls;
use super::dim;
use super::observe::{Observer, SignalNames};
use super::rest::Rest;
use super::saving::Supports;
use super::world::Pace;
use crate::adaptive::CoyoteAdaptiveWindows;
use crate::clock::is_editor;
use crate::input::{self, Moment};
use crate::lookahead::{self, Span};
use crate::recording::Tape;
use crate::refusal::complain;

/// Everything is in cells, and no cell is borrowed while a script can run: a handler may then call
/// anything on the body.
pub struct Driver {
    pub node: Gd<dim::Body>,
    pub tuning: Cell<Tuning>,
    pub memory: Cell<State>,
    pub controls: RefCell<Controls>,
    pub steering: dim::Steering,
    pub auto_step: Cell<bool>,
    pub vetoed: Cell<bool>,
    pub tape: RefCell<Tape>,
    pub observer: Observer,
    pub adaptive: RefCell<Option<Gd<CoyoteAdaptiveWindows>>>,
    pub animation_length: Cell<f64>,
    pub supports: RefCell<Supports>,
    /// A state that was loaded outside the tree, where there is no world to place it in.
    pub waiting_snapshot: RefCell<Option<Box<Snapshot>>>,
    pub rest: Rest,
    pub last_static_body: RefCell<Option<Gd<dim::StaticBody>>>,
    /// The frame and length of the last tick that the engine asked for.
    pub last_tick: Cell<Option<(u64, f64)>>,
    pub ticks_in_step: Cell<u8>,
    pub in_tree: Cell<bool>,
    pub stepping: Cell<bool>,
    pub signals: SignalNames,
    /// Where the class that holds this driver is.
    pub instance: Cell<Span>,
    engine: Gd<Engine>,
}

impl Driver {
    pub fn new(mut node: Gd<dim::Body>) -> Self {
        // This early, a script's `set_physics_process(false)` is not undone.
        node.set_physics_process(!is_editor());
        node.set_safe_margin(dim::SAFE_MARGIN);
        Self {
            node,
            tuning: Tuning::new(dim::DIMENSION).into(),
            memory: Cell::default(),
            controls: RefCell::default(),
            steering: dim::Steering::default(),
            auto_step: true.into(),
            vetoed: false.into(),
            tape: RefCell::default(),
            observer: Observer::default(),
            adaptive: None.into(),
            animation_length: 0.0.into(),
            supports: RefCell::default(),
            waiting_snapshot: None.into(),
            rest: Rest::default(),
            last_static_body: None.into(),
            last_tick: Cell::default(),
            ticks_in_step: 0.into(),
            in_tree: false.into(),
            stepping: false.into(),
            signals: SignalNames::default(),
            instance: Cell::default(),
            engine: Engine::singleton(),
        }
    }

    pub fn handler_for(what: NodeNotification) -> Option<fn(&Self)> {
        Some(match what {
            NodeNotification::PHYSICS_PROCESS => Self::physics_process,
            NodeNotification::ENTER_TREE => Self::enter_tree,
            NodeNotification::EXIT_TREE => Self::exit_tree,
            NodeNotification::APPLICATION_PAUSED => Self::save_profile,
            NodeNotification::PAUSED if !is_editor() => |driver| driver.listen(Moment::now(true)),
            NodeNotification::UNPAUSED => |driver| driver.controls.borrow_mut().skip_to_now(),
            _ => return None,
        })
    }

    fn enter_tree(&self) {
        if is_editor() {
            return;
        }
        self.in_tree.set(true);
        self.start_listening();
        self.remember(State::note_lost_contacts);
        if let Some(snapshot) = self.waiting_snapshot.take() {
            self.apply(*snapshot);
        }
    }

    fn exit_tree(&self) {
        self.in_tree.set(false);
        self.save_profile();
    }

    pub fn start_listening(&self) {
        if self.in_tree.get() && self.controls.borrow().by_player {
            input::listen_for(&self.node.clone().upcast());
            self.controls.borrow_mut().skip_to_now();
        }
    }

    pub fn listen(&self, moment: Moment) {
        self.controls.borrow_mut().listen(&self.node, moment);
    }

    fn physics_process(&self) {
        let moment = Moment { frame: self.engine.get_physics_frames(), by_hand: false };
        let footprint = [self.instance.get(), Span::of(self), Span::of_node(&self.node), self.rest.floor_span()];
        lookahead::take_turn(moment.frame, footprint);
        self.listen(moment);
        if self.auto_step.get() && self.in_tree.get() {
            let delta = self.node.get_physics_process_delta_time();
            let pace = match self.last_tick.replace(Some((moment.frame, delta))) {
                Some((frame, _)) if frame + 1 != moment.frame => Pace::Resumed,
                Some((_, last_delta)) if last_delta == delta => Pace::InStep(delta),
                _ => Pace::OutOfStep,
            };
            let streak = self.ticks_in_step.get().saturating_add(1);
            self.ticks_in_step.set(if matches!(pace, Pace::InStep(_)) { streak } else { 0 });
            self.tick(delta, pace);
        }
    }

    pub fn step_by_hand(&self, delta: f64) {
        if !self.in_tree.get() {
            return complain("step() needs the body to be in the tree of a running game.");
        }
        self.listen(Moment::now(true));
        self.last_tick.take();
        self.tick(delta, Pace::ByHand);
    }

    pub fn remember<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.memory.get();
        let result = change(&mut state);
        self.memory.set(state);
        result
    }
}
