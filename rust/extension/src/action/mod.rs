//! `CoyoteAction`: both windows for any input.

mod online;
mod turn;

use std::rc::Rc;

use coyote_core::action::Action;
use coyote_core::net::follower::Follower;
use coyote_core::net::herald::Herald;
use coyote_core::net::journal::Happening;
use coyote_core::net::packed::Packed;
use coyote_core::stored::ActionSnapshot;
use coyote_core::tuning::{Limits, short_window_warning};
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use smallvec::SmallVec;

use crate::clock::{is_editor, tick_length};
use crate::gate::Gate;
use crate::input::{self, Moment, Watch, with_hub};
use crate::lifeline::Lifeline;
use crate::recording::{CoyoteRecording, Playback, Tape};
use crate::refusal::{accepts, complain, outcome};
use crate::session::{self, PuppetMode, Seat, this_frame};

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
    /// When the action is a puppet, which reads no input and emits `triggered` from the states that
    /// it is given. It counts as a player's if it has an `action`. Left as it is, it follows the body above it.
    #[export]
    #[var(set, hint = ENUM, hint_string = PuppetMode::HINT)]
    puppet_mode: i64,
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
    herald: Herald,
    seat: Seat,
    own_mode: PuppetMode,
    /// As of the last look.
    was_puppet: bool,
    follower: Option<Box<Follower<ActionSnapshot>>>,
    /// What netcode gives in place of the player's input.
    fed: Option<Packed>,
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
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.follow(),
            NodeNotification::EXIT_TREE => self.seat.leave_tree(),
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
        if self.was_puppet {
            return false;
        }
        let acts = self.state.consume(self.windows()).is_some();
        if acts {
            self.herald.note(Happening::Triggered);
            self.tell_news();
        }
        acts || self.state.claim(self.windows())
    }

    /// Whether `consume()` would succeed. It spends nothing.
    #[func]
    fn can_consume(&mut self) -> bool {
        self.start_frame();
        !self.was_puppet && (self.state.meeting(self.windows()).is_some() || self.state.is_unclaimed(self.windows()))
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
        ActionSnapshot { action: self.state, journal: self.herald.journal.clone() }.to_bytes().into()
    }

    /// Restores a `save_state()`. Bad bytes give an error and change nothing.
    #[func]
    fn load_state(&mut self, bytes: PackedByteArray) -> Error {
        outcome("load the state", self.receive(bytes.as_slice()))
    }

    /// Whether the action only follows received states now. See `puppet_mode`.
    #[func]
    fn is_puppet(&self) -> bool {
        self.is_puppet_in(this_frame())
    }

    /// The button of the player at this machine as one number, for `feed_input()` on any peer. Call it on
    /// every tick.
    #[func]
    fn take_input(&mut self) -> i64 {
        self.report_input()
    }

    /// Works the button by a `take_input()` in place of this machine's player, until the next one or
    /// until `action` is set. A repeated number presses nothing again. 0 is no input.
    #[func]
    fn feed_input(&mut self, input: i64) {
        self.fed = session::fed_input(input).or(self.fed);
    }

    /// Starts a new recording of the button, from the present state.
    #[func]
    fn start_recording(&mut self) {
        self.tape.record(self.save_state().to_vec());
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
        let tape = Playback::load(recording, |start| self.restore_for_replay(start));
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
        if self.fed.take().is_some() {
            self.watch.forget_press();
        }
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_puppet_mode(&mut self, value: i64) {
        if let Some(mode) = PuppetMode::numbered(value) {
            (self.puppet_mode, self.own_mode) = (value, mode);
        }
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
