//! `CoyoteAction`: both windows for any input.

use std::rc::Rc;

use coyote_core::action::Action;
use coyote_core::chance::Windows;
use coyote_core::input::Input;
use coyote_core::tuning::{Limits, short_window_warning};
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use smallvec::SmallVec;

use crate::bodies::as_host;
use crate::clock::{is_editor, tick_length};
use crate::gate::Gate;
use crate::input::{self, Moment, Watch, with_hub};
use crate::lifeline::Lifeline;
use crate::recording::{CoyoteRecording, Playback, Tape};
use crate::refusal::{Refusal, accepts, complain, outcome};

/// Gives any input action a buffer and coyote time.
///
/// The game sets `available`. When a press and availability meet within their windows, the press
/// acts once: connect `triggered`, call `consume()` each tick, or both.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct CoyoteAction {
    /// The Input Map action to watch. Empty takes presses from scripts only.
    #[export]
    #[var(get, set)]
    action: PhantomVar<StringName>,
    /// Seconds for which a press waits for `available`. 0 turns it off.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.1)]
    buffer_time: f64,
    /// Seconds after `available` ends in which a press still acts. 0 turns it off.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.1)]
    coyote_time: f64,
    /// Whether the action may happen now. For a jump, set it to `is_on_floor()` before each move.
    #[export]
    #[var(get, set)]
    available: PhantomVar<bool>,
    /// Takes a tick on every physics frame. Turn it off to call `step()` yourself.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// The button as a level, for netcode: turning it on is a press.
    #[var]
    button_input: bool,
    /// `save_state()` and `load_state()` as a property, for netcode.
    #[var(get = save_state, set = set_saved_state)]
    saved_state: PhantomVar<PackedByteArray>,
    /// Holds back signals, for resimulated ticks. Presses then wait for `consume()`.
    #[var]
    signals_muted: bool,

    state: Action,
    watch: Watch,
    tape: Tape,
    /// Orders presses that fall in one tick.
    press_serial: u64,
    started_frame: Option<u64>,
    lifeline: Rc<Lifeline>,
    /// That of the body that it is under, and how often it had been switched at the last look.
    gate: Option<(Rc<Gate>, u32)>,
    /// It is asked about on every tick that has a press.
    triggered_name: Option<StringName>,
    #[init(val = Engine::singleton())]
    engine: Gd<Engine>,
    base: Base<Node>,
}

#[godot_api]
impl INode for CoyoteAction {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PHYSICS_PROCESS if self.auto_step => self.take_turn(),
            NodeNotification::PHYSICS_PROCESS | NodeNotification::PAUSED => self.listen(Moment::now(false)),
            NodeNotification::PREDELETE => self.lifeline.on_predelete(self.to_gd().upcast()),
            NodeNotification::POSTINITIALIZE => {
                self.state.set_available(true);
                let mut node = self.base.to_init_gd();
                node.set_physics_process(!is_editor());
            }
            NodeNotification::ENTER_TREE | NodeNotification::UNPAUSED if !is_editor() => {
                input::listen_for(&self.to_gd().upcast());
                self.watch.skip_to_now();
                self.gate = self.find_gate().map(|gate| (gate.clone(), gate.switches()));
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "action" {
            input::offer_action_names(property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let delta = tick_length();
        let warnings = [
            input::unknown_action_warning("action", &self.watch.name()),
            short_window_warning("buffer_time", self.buffer_time, delta),
            short_window_warning("coyote_time", self.coyote_time, delta),
        ];
        warnings.iter().flatten().map(GString::from).collect()
    }
}

#[godot_api]
impl CoyoteAction {
    /// A press and availability met. Emitted once per press, also by `consume()`.
    #[signal]
    fn triggered();

    /// The last tick of a recording has played.
    #[signal]
    fn playback_finished();

    /// Spends the waiting press if it may act now, and says whether it did. For a press that has
    /// already emitted `triggered` by itself, it is true once within `buffer_time`.
    #[func]
    fn consume(&mut self) -> bool {
        self.start_frame();
        let acts = self.state.consume(self.windows()).is_some();
        if acts {
            self.emit(|this| this.signals().triggered().emit());
        }
        acts || self.state.claim(self.windows())
    }

    /// Whether `consume()` would succeed. It spends nothing.
    #[func]
    fn can_consume(&mut self) -> bool {
        self.start_frame();
        self.state.meeting(self.windows()).is_some() || self.state.is_unclaimed(self.windows())
    }

    /// Presses the button from a script. It is seen on the next tick and held until `release()`.
    #[func]
    fn press(&mut self) {
        self.heed_gate();
        self.state.script.press();
        self.press_serial = with_hub(input::Hub::next_serial);
    }

    /// Lets go of a `press()`.
    #[func]
    fn release(&mut self) {
        self.state.script.release();
    }

    /// Whether the button of the last press is still down.
    #[func]
    fn is_held(&mut self) -> bool {
        self.start_frame();
        self.state.is_held()
    }

    /// Forgets the waiting press.
    #[func]
    fn cancel(&mut self) {
        self.start_frame();
        self.listen(Moment::now(true));
        self.state.cancel();
        self.watch.forget_press();
    }

    /// Ends coyote time now, such as after a launch or a teleport.
    #[func]
    fn cancel_grace(&mut self) {
        self.state.cancel_grace();
    }

    /// Blocks the action for `seconds`, such as an animation's length. A press made in that time is
    /// kept and acts when the lock ends. 0 ends a lock.
    #[func]
    fn lock(&mut self, seconds: f64) {
        if accepts("lock(seconds)", seconds, Limits::DURATION) {
            self.start_frame();
            self.state.lock(seconds);
        }
    }

    /// Whether a `lock()` is running.
    #[func]
    fn is_locked(&mut self) -> bool {
        self.start_frame();
        self.state.is_locked()
    }

    /// Seconds for which the waiting press is still good, or 0.
    #[func]
    fn get_buffer_time_left(&self) -> f64 {
        self.state.buffer_left(self.windows())
    }

    /// Seconds of coyote time left; all of it while available.
    #[func]
    fn get_coyote_time_left(&self) -> f64 {
        self.state.coyote_left(self.windows())
    }

    /// Of the actions that hold a waiting press, the one pressed last, or null.
    #[func]
    fn pressed_last(actions: AnyArray) -> Option<Gd<CoyoteAction>> {
        let actions = actions.iter_shared().filter(Variant::booleanize).map(|item| item.try_to::<Gd<Self>>());
        let Ok(actions) = actions.collect::<Result<SmallVec<[_; 8]>, _>>() else {
            complain("pressed_last() takes an array of CoyoteAction nodes, and this one holds something else.");
            return None;
        };
        // Starting one's tick may run a handler that frees another.
        for mut action in actions.clone().into_iter().filter(Gd::is_instance_valid) {
            action.bind_mut().start_frame();
        }
        let waiting = actions.into_iter().filter(Gd::is_instance_valid).filter_map(|action| {
            let this = action.bind();
            let order = (std::cmp::Reverse(this.state.press_age(this.windows())?), this.press_serial);
            drop(this);
            Some((order, action))
        });
        waiting.max_by_key(|(order, _)| *order).map(|(_, action)| action)
    }

    /// Takes one tick of `delta` seconds. For use with `auto_step` off.
    #[func]
    fn step(&mut self, delta: f64) {
        if accepts("step(delta)", delta, Limits::STEP) {
            self.tick(delta, Moment::now(true));
            self.take_turn();
        }
    }

    /// All that the action remembers, as a few versioned bytes.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.state.to_bytes().into()
    }

    /// Restores a `save_state()`. Bad bytes give an error and change nothing.
    #[func]
    fn load_state(&mut self, bytes: PackedByteArray) -> Error {
        outcome("load the state", self.restore(bytes.as_slice()))
    }

    /// Starts a new recording of the button, from the present state.
    #[func]
    fn start_recording(&mut self) {
        self.tape.record(self.state.to_bytes());
    }

    /// Ends the recording and returns it, or null if none was running.
    #[func]
    fn stop_recording(&mut self) -> Option<Gd<CoyoteRecording>> {
        self.tape.stop_recording()
    }

    /// Goes back to the recording's first state and takes the button from it until it ends. A
    /// recording in progress ends here, and waits for `stop_recording()`.
    #[func]
    fn play_recording(&mut self, recording: Option<Gd<CoyoteRecording>>) -> Error {
        let tape = Playback::load(recording, |start| self.restore(start));
        outcome("play the recording", tape.map(|playback| self.tape.play(playback)))
    }

    /// Returns to live input before the recording has ended.
    #[func]
    fn stop_playback(&mut self) {
        self.tape.stop_playback();
    }

    #[func]
    fn get_action(&self) -> StringName {
        self.watch.name()
    }

    #[func]
    fn set_action(&mut self, value: StringName) {
        let is_in_tree = self.base().is_inside_tree() && !is_editor();
        self.watch.rename(value, is_in_tree);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_buffer_time(&mut self, value: f64) {
        if accepts("buffer_time", value, Limits::WINDOW) {
            self.buffer_time = value;
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn set_coyote_time(&mut self, value: f64) {
        if accepts("coyote_time", value, Limits::WINDOW) {
            self.coyote_time = value;
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_available(&self) -> bool {
        self.state.is_available()
    }

    #[func]
    fn set_available(&mut self, value: bool) {
        let is_ticking = self.start_frame();
        self.state.set_available(value);
        // The action's own turn comes after its parent has moved, which would be a tick too late.
        if is_ticking {
            self.state.note_availability();
            self.trigger_if_connected();
        }
    }

    #[func]
    fn set_saved_state(&mut self, value: PackedByteArray) {
        self.load_state(value);
    }
}

impl CoyoteAction {
    fn windows(&self) -> Windows {
        Windows { coyote: self.coyote_time, buffer: self.buffer_time }
    }

    fn find_gate(&self) -> Option<Rc<Gate>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent())
            .find_map(as_host)
            .map(|body| body.gate())
    }

    /// Forgets the player's presses when the body's input has been switched, and says whether it is on.
    fn heed_gate(&mut self) -> bool {
        let Some((gate, seen)) = &mut self.gate else { return true };
        let (is_news, is_open) = (std::mem::replace(seen, gate.switches()) != gate.switches(), gate.is_open());
        if is_news {
            self.state.cancel();
            self.watch.skip_to_now();
            self.watch.let_go();
        }
        is_open
    }

    fn listen(&mut self, moment: Moment) {
        if !self.heed_gate() {
            return;
        }
        with_hub(|hub| self.watch.listen(hub, moment));
        self.press_serial = self.press_serial.max(self.watch.taken);
    }

    /// Starts this physics frame's tick if nothing has yet, and says whether one is running.
    fn start_frame(&mut self) -> bool {
        self.heed_gate();
        if !self.auto_step || !self.engine.is_in_physics_frame() {
            return false;
        }
        let moment = Moment { frame: self.engine.get_physics_frames(), by_hand: false };
        if self.started_frame == Some(moment.frame) {
            return true;
        }
        let node = self.base();
        if !node.is_physics_processing() || !node.is_inside_tree() || !node.can_process() {
            return false;
        }
        let delta = node.get_physics_process_delta_time();
        drop(node);
        self.started_frame = (delta > 0.0).then_some(moment.frame);
        self.tick(delta, moment);
        delta > 0.0
    }

    fn tick(&mut self, delta: f64, moment: Moment) {
        self.listen(moment);
        let Some(delta) = (delta > 0.0).then(|| self.tape.due(delta)).flatten() else { return };
        let button = self.watch.take().or(self.state.script.take(self.button_input));
        let (input, finished) = self.tape.pass(Input { button, ..Input::default() }, delta);
        self.state.start_tick(delta, self.windows(), input.button);
        if finished {
            self.emit(|this| this.signals().playback_finished().emit());
        }
    }

    fn take_turn(&mut self) {
        if self.start_frame() || !self.auto_step {
            self.trigger_if_connected();
        }
    }

    fn trigger_if_connected(&mut self) {
        let is_due = !self.signals_muted && self.state.meeting(self.windows()).is_some();
        if is_due && self.is_listened_to() && self.state.trigger(self.windows()) {
            self.emit(|this| this.signals().triggered().emit());
        }
    }

    fn is_listened_to(&mut self) -> bool {
        let name = self.triggered_name.take().unwrap_or_else(|| self.signals().triggered().to_untyped().name());
        let is_connected = self.base().has_connections(&name);
        self.triggered_name = Some(name);
        is_connected
    }

    fn emit(&mut self, signal: impl FnOnce(&mut Self)) {
        if !self.signals_muted && !self.lifeline.is_freed() {
            let lifeline = self.lifeline.clone();
            let _call = lifeline.calls.begin();
            signal(self);
        }
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.heed_gate();
        self.state = Action::from_bytes(bytes)?;
        Ok(())
    }
}
