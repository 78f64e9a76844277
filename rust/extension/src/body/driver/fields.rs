//! What a body holds.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use coyote_core::body::{Body, Pace, State, Written};
use coyote_core::input::Input;
use coyote_core::moves::Kind;
use coyote_core::net::follower::Follower;
use coyote_core::net::herald::Herald;
use coyote_core::rows::Row;
use coyote_core::stored::Snapshot;
use coyote_core::tuning::Tuning;
use glam::{Mat3, Vec3};
use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::controls::Controls;
use super::dim;
use super::engine::floor::Floor;
use super::engine::{Cache, EngineBody, EngineWorld};
use super::glide::Glide;
use super::signals::{Event, Hook, Outlet};
use super::stack::Stack;
use super::steering::Steering;
use super::supports::Supports;
use crate::adaptive::CoyoteAdaptiveWindows;
use crate::clock::{is_editor, move_delta};
use crate::input::{self, Moment};
use crate::lifeline::{Calls, Lifeline};
use crate::link::Link;
use crate::modifier;
use crate::overlay::CoyoteOverlay;
use crate::recording::Tape;
use crate::refusal::complain;
use crate::report::CoyoteTimingReport;
use crate::session::Seat;

/// Everything is in cells, and no cell is borrowed while a script can run: a handler may then call
/// anything on the body.
///
/// What every tick reads lies together, for crowds that outgrow the cache.
#[repr(C)]
pub struct Driver {
    pub lifeline: Lifeline,
    pub steps: Calls,
    pub auto_step: Cell<bool>,
    pub ticks_in_step: Cell<u8>,
    pub vetoed: Cell<bool>,
    pub engine: Gd<Engine>,
    /// The frame and length of the last tick that the engine asked for.
    pub last_tick: Cell<Option<(u64, f64)>>,
    /// Set by the class once it is fully made.
    pub outlet: OnceCell<Outlet>,
    pub tape: RefCell<Tape>,
    /// The input of the last tick, if that came from a recording.
    pub played: Cell<Option<Input>>,
    /// The ready moves among its children.
    pub links: RefCell<Vec<Rc<Link>>>,
    /// What the modifiers make of `settings`.
    pub tuning: Cell<Tuning>,
    pub state: Cell<State>,
    pub body: EngineBody,
    pub steering: Steering,
    pub observer: Observer,
    pub seat: Seat,
    pub herald: RefCell<Herald>,
    /// While it is a puppet that has received a state.
    pub strings: RefCell<Option<Box<Strings>>>,
    pub glide: Glide,
    pub adaptive: RefCell<Option<Gd<CoyoteAdaptiveWindows>>>,
    pub controls: RefCell<Controls>,
    pub cache: Cache,

    /// The body's own values.
    pub settings: Cell<Tuning>,
    pub stack: RefCell<Stack>,
    /// With the place that it was found from.
    pub last_floor: Cell<Option<(Vec3, Floor)>>,
    pub script_state: RefCell<Vec<u8>>,
    pub animation_length: Cell<f64>,
    pub supports: RefCell<Supports>,
    pub waiting_place: Cell<WaitingPlace>,
    /// A script's own `move_and_slide()` has been complained of.
    has_complained: Cell<bool>,
    pub has_met_bad_mark: Cell<bool>,
}

/// What a teleport or load outside the tree has set. It is meant globally, and until the body has a
/// parent in the tree it can only be set locally.
#[derive(Clone, Copy, Default)]
pub struct WaitingPlace {
    pub position: Option<Vec3>,
    pub basis: Option<Mat3>,
}

/// What moves a puppet.
pub struct Strings {
    pub follower: Follower<Snapshot>,
    /// The game replicates the position as well, and so has the last word on it.
    pub is_placed_by_game: bool,
}

#[derive(Default)]
pub struct Observer {
    pub muted: Cell<bool>,
    pub logs: Cell<bool>,
    pub draws: Cell<bool>,
    pub last_jump_offset: Cell<f64>,
    pub overlay: RefCell<Option<Gd<CoyoteOverlay>>>,
    pub report: OnceCell<Gd<CoyoteTimingReport>>,
}

impl Driver {
    pub fn new(mut node: Gd<dim::Body>) -> Self {
        // This early, a script's `set_physics_process(false)` is not undone.
        node.set_physics_process(!is_editor());
        Self {
            body: EngineBody::new(node),
            tuning: Tuning::new(dim::DIMENSION).into(),
            settings: Tuning::new(dim::DIMENSION).into(),
            stack: RefCell::default(),
            links: RefCell::default(),
            last_floor: Cell::default(),
            has_met_bad_mark: false.into(),
            script_state: RefCell::default(),
            state: Cell::default(),
            controls: RefCell::default(),
            steering: Steering::default(),
            auto_step: true.into(),
            vetoed: false.into(),
            tape: RefCell::default(),
            played: None.into(),
            observer: Observer::default(),
            glide: Glide::default(),
            seat: Seat::default(),
            herald: RefCell::default(),
            strings: RefCell::default(),
            adaptive: None.into(),
            animation_length: 0.0.into(),
            supports: RefCell::default(),
            waiting_place: Cell::default(),
            last_tick: Cell::default(),
            ticks_in_step: 0.into(),
            steps: Calls::default(),
            lifeline: Lifeline::default(),
            has_complained: false.into(),
            outlet: OnceCell::new(),
            cache: Cache::default(),
            engine: Engine::singleton(),
        }
    }

    /// The settings as they act now.
    pub fn tuning(&self) -> Tuning {
        self.refresh_tuning();
        self.tuning.get()
    }

    #[inline]
    pub fn refresh_tuning(&self) {
        if modifier::any_exists() && self.stack.borrow().is_outdated() {
            self.work_out_tuning();
        }
    }

    #[cold]
    pub fn work_out_tuning(&self) {
        let mut tuning = self.stack.borrow_mut().lay_over(self.settings.get());
        // A modifier cannot turn on a move that has no node.
        for kind in Kind::ALL.into_iter().filter(|kind| self.link(*kind).is_none()) {
            (Row::of(kind)[0].set)(&mut tuning, 0.0);
        }
        self.body.pixel.set(tuning.pixel());
        self.tuning.set(tuning);
    }

    /// The way that the body faces, also before it has been steered.
    #[inline(never)]
    pub fn ahead(&self, state: &State) -> Vec3 {
        let up = self.body.setup().up;
        let facing = self.steering.turn_by_script(&self.body);
        let ahead = dim::from_facing(dim::to_facing(facing.unwrap_or(state.facing()), &self.body.node), up);
        (ahead * self.body.setup().free_axes).try_normalize().unwrap_or_else(|| {
            (Vec3::ONE - self.body.setup().free_axes).cross(-up).try_normalize().unwrap_or(up.any_orthonormal_vector())
        })
    }

    pub fn link(&self, kind: Kind) -> Option<Rc<Link>> {
        self.links.borrow().iter().find(|link| link.kind == kind).cloned()
    }

    /// A copy for the core to work on.
    #[inline(always)]
    pub fn check_out(&self) -> Body {
        self.refresh_tuning();
        let setup = self.body.read_setup();
        Body { tuning: self.tuning.get(), setup, state: self.state.get() }
    }

    /// Takes the copy back, before a script can run.
    pub fn check_in(&self, state: &State) {
        self.state.set(*state);
        self.body.set_velocity(state.motion.velocity);
        self.body.last_local_position.set(Some(dim::to_core(self.body.node.get_transform().origin)));
    }

    pub fn written(&self, state: &State, is_ticking: bool) -> Written {
        let mut written = self.body.written(state.motion.position);
        // While the body takes no ticks, a script is free to move it.
        written.own_move.take_if(|_| !is_ticking);
        if written.own_move.is_some() && !self.has_complained.replace(true) {
            complain(&format!(
                "a script calls move_and_slide() on \"{}\", which moves itself, so that move is undone. Delete the call, \
                 and the script's own gravity, jump and running.",
                self.body.node.get_name()
            ));
        }
        written
    }

    pub fn remember<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.state.get();
        let result = change(&mut state);
        self.state.set(state);
        result
    }

    pub fn engine_delta(&self) -> f64 {
        move_delta(&self.engine, &self.body.node)
    }

    pub fn world(&self, pace: Pace, engine_delta: f64) -> EngineWorld<'_> {
        EngineWorld::new(&self.body, &self.cache, pace, engine_delta, self.ticks_in_step.get())
    }

    /// Off the main thread this has to wait for the next tick.
    #[inline]
    pub fn start_listening(&self) {
        let controls = self.controls.borrow();
        if !controls.is_heard && controls.hears_player() {
            drop(controls);
            self.have_viewport_listen();
        }
    }

    #[cold]
    fn have_viewport_listen(&self) {
        if self.body.in_tree.get() && is_main_thread() {
            let mut controls = self.controls.borrow_mut();
            input::listen_for(&self.body.node.clone().upcast());
            controls.skip_to_now();
            controls.is_heard = true;
        }
    }

    pub fn listen(&self, moment: Moment) {
        self.controls.borrow_mut().listen(moment);
    }

    pub fn adaptive_windows(&self) -> Option<Gd<CoyoteAdaptiveWindows>> {
        self.adaptive.borrow().clone()
    }

    pub fn is_connected(&self, hook: Hook) -> bool {
        self.outlet.get().is_some_and(|outlet| self.body.node.has_connections(&outlet.hooks[hook as usize]))
    }

    pub fn emit(&self, event: Event) {
        if let Some(outlet) = self.outlet.get().filter(|_| !self.lifeline.is_freed()) {
            outlet.emitter.emit(event);
        }
    }
}
