//! The methods and constants that scripts use.

use std::rc::Rc;

use coyote_core::body::{JumpKind, Stance, State};
use coyote_core::preview::Preview;
use coyote_core::tuning::Limits;
use godot::global::Error;
use godot::prelude::*;

use super::driver::{Driver, UNTIL_LANDING};
use super::{CoyoteBody, dim};
use crate::link::Host;
use crate::modifier::CoyoteModifier;
use crate::recording::{CoyoteRecording, Playback};
use crate::refusal::{accepts, accepts_vector, complain, outcome};
use crate::report::CoyoteTimingReport;
use crate::session::{PuppetMode, this_frame};

impl CoyoteBody {
    /// Runs `action` while the engine and scripts are free to call back into this body.
    pub fn drive<R>(&mut self, action: impl FnOnce(&Driver) -> R) -> R {
        let driver = self.driver.clone();
        let _call = driver.lifeline.calls.begin();
        let _reentry = self.base_mut();
        action(&driver)
    }

    pub fn host(&self) -> Rc<dyn Host> {
        self.driver()
    }

    pub fn driver(&self) -> Rc<Driver> {
        self.driver.clone()
    }
}

#[godot_api(secondary)]
impl CoyoteBody {
    /// A jump from the floor, pressed on it.
    #[constant]
    const JUMP_FLOOR: i64 = JumpKind::Floor as i64;
    /// A jump pressed just after leaving the floor.
    #[constant]
    const JUMP_COYOTE: i64 = JumpKind::Coyote as i64;
    /// A jump pressed just before landing.
    #[constant]
    const JUMP_BUFFERED: i64 = JumpKind::Buffered as i64;
    /// A jump off a wall or ledge.
    #[constant]
    const JUMP_WALL: i64 = JumpKind::Wall as i64;
    /// A jump in mid-air.
    #[constant]
    const JUMP_AIR: i64 = JumpKind::Air as i64;
    /// For `jump_requested` only: a drop through a one-way platform.
    #[constant]
    const JUMP_DROP: i64 = JumpKind::Drop as i64;
    /// For `jump_requested` only: a climb from a hang onto the ledge.
    #[constant]
    const JUMP_MANTLE: i64 = JumpKind::Mantle as i64;
    /// A `bounce()`. `jump_requested` is not asked about it.
    #[constant]
    const JUMP_BOUNCE: i64 = JumpKind::Bounce as i64;

    /// A `lock_time` for `launch()` that lasts until the body is on a floor.
    #[constant]
    const LOCK_UNTIL_LANDING: i64 = UNTIL_LANDING;

    /// Pressed too long after leaving the floor.
    #[constant]
    pub const MISS_TOO_LATE: i64 = 0;
    /// Pressed too long before landing.
    #[constant]
    pub const MISS_TOO_EARLY: i64 = 1;

    /// Standing still.
    #[constant]
    const STATE_IDLE: i64 = Stance::Idle as i64;
    /// Moving or steering on the floor.
    #[constant]
    const STATE_RUN: i64 = Stance::Run as i64;
    /// Rising.
    #[constant]
    const STATE_JUMP: i64 = Stance::Jump as i64;
    /// Falling.
    #[constant]
    const STATE_FALL: i64 = Stance::Fall as i64;
    /// Sliding down a wall.
    #[constant]
    const STATE_WALL_SLIDE: i64 = Stance::WallSlide as i64;
    /// Hanging from a ledge.
    #[constant]
    const STATE_HANG: i64 = Stance::Hang as i64;
    /// Climbing onto a ledge.
    #[constant]
    const STATE_MANTLE: i64 = Stance::Mantle as i64;
    /// Moved by a script that called `take_over()`.
    #[constant]
    const STATE_TAKEN_OVER: i64 = Stance::TakenOver as i64;
    /// Dashing, by a `CoyoteDash`.
    #[constant]
    const STATE_DASH: i64 = Stance::Dash as i64;
    /// On a ladder or wall, by a `CoyoteClimb`.
    #[constant]
    const STATE_CLIMB: i64 = Stance::Climb as i64;
    /// In water, by a `CoyoteSwim`.
    #[constant]
    const STATE_SWIM: i64 = Stance::Swim as i64;
    /// Low on a floor, by a `CoyoteCrouch`.
    #[constant]
    const STATE_CROUCH: i64 = Stance::Crouch as i64;
    /// Sliding, by a `CoyoteCrouch`.
    #[constant]
    const STATE_SLIDE: i64 = Stance::Slide as i64;

    /// A puppet if it is `player_controlled`, is not fed input, and another peer is its authority.
    #[constant]
    const PUPPET_IF_REMOTE_PLAYER: i64 = PuppetMode::RemotePlayer as i64;
    /// A puppet if another peer is its authority, as an enemy on a client is.
    #[constant]
    const PUPPET_IF_REMOTE: i64 = PuppetMode::Remote as i64;
    /// A puppet also with no session, for netcode that does not use Godot's multiplayer.
    #[constant]
    const PUPPET_ALWAYS: i64 = PuppetMode::Always as i64;
    /// Simulated, whoever its authority is.
    #[constant]
    const PUPPET_NEVER: i64 = PuppetMode::Never as i64;

    /// Presses jump from a script. It is held until `release_jump()`.
    #[func]
    fn press_jump(&self) {
        self.driver.remember(|state| state.script.press());
    }

    /// Lets go of a `press_jump()`, which cuts a rising jump short.
    #[func]
    fn release_jump(&self) {
        self.driver.remember(|state| state.script.release());
    }

    /// Sets the velocity, as a spring or a knockback does. It ends coyote time, and no press or release
    /// weakens it. For `lock_time` seconds there is gravity, but no steering, friction, drag or jump.
    #[func]
    fn launch(&mut self, velocity: dim::Vector, #[opt(default = 0.0)] lock_time: f64) {
        self.drive(|driver| driver.launch(velocity, lock_time));
    }

    /// Bounces off an enemy or a trampoline: `high_height` up if jump is held, or pressed within the
    /// buffer before or coyote time after, and else `low_height`. It refills air jumps.
    #[func]
    fn bounce(&mut self, low_height: f64, high_height: f64) {
        self.drive(|driver| driver.bounce(low_height, high_height));
    }

    /// Drops through the one-way platform that the body stands on, on the next tick. On any other
    /// floor it does nothing.
    #[func]
    fn drop_through(&self) {
        self.driver.remember(|state| state.calls.drop_through = true);
    }

    /// Adds to the end of `modifiers`, unless it is there already.
    #[func]
    fn add_modifier(&self, modifier: Option<Gd<CoyoteModifier>>) {
        let modifier = modifier.ok_or_else(|| "add_modifier() takes a CoyoteModifier, not null.".to_string());
        if let Err(cause) = modifier.and_then(|modifier| self.driver.stack.borrow_mut().add(&modifier)) {
            complain(&cause);
        }
    }

    /// Takes it out of `modifiers`, if it is there.
    #[func]
    fn remove_modifier(&self, modifier: Option<Gd<CoyoteModifier>>) {
        modifier.inspect(|modifier| self.driver.stack.borrow_mut().remove(modifier));
    }

    /// The value that the setting `name` has with all modifiers, those of the floor and areas too.
    #[func]
    fn get_effective_setting(&self, name: StringName) -> Variant {
        self.driver.effective_setting(&name.to_string())
    }

    /// Multiplies every length and speed of the body, so that the same input draws the same path at
    /// `factor` times the size. The collision shape stays as it is.
    #[func]
    fn scale_lengths(&mut self, factor: f64) {
        self.drive(|driver| driver.scale_lengths(factor));
    }

    /// The node that the body stands on, or null. Of two, it is the one under its middle.
    #[func]
    fn get_floor_node(&self) -> Option<Gd<Node>> {
        self.driver.floor()?.node()
    }

    /// Puts the body at a global position, with no coyote time, waiting press or platform speed left
    /// over, and no interpolation from the old place. It keeps its own velocity, and
    /// works outside the tree too.
    #[func]
    fn teleport(&mut self, position: dim::Vector) {
        if accepts_vector("teleport(position)", dim::to_core(position)) {
            self.drive(|driver| driver.teleport(position));
        }
    }

    /// Refuses the jump that `jump_requested` is announcing. The press stays in the buffer.
    #[func]
    fn veto_jump(&self) {
        self.driver.vetoed.set(true);
    }

    /// Allows one jump for `seconds` from now, as if the body had just left a floor. A negative
    /// time means `coyote_time`.
    #[func]
    fn grant_grace(&self, #[opt(default = -1.0)] seconds: f64) {
        if (seconds < 0.0 && seconds.is_finite()) || accepts("grant_grace(seconds)", seconds, Limits::WINDOW) {
            self.driver.remember(|state| state.grant_grace((seconds >= 0.0).then_some(seconds)));
        }
    }

    /// Ends coyote time now, off a wall too.
    #[func]
    fn cancel_grace(&self) {
        self.driver.remember(State::cancel_grace);
    }

    /// Gives back all air jumps, as a landing does.
    #[func]
    fn refill_air_jumps(&self) {
        self.driver.remember(State::refill_air_jumps);
    }

    /// Stops running, gravity and jumping, so that the body moves by `velocity` alone until
    /// `hand_back()`. With `until_jump`, the player may jump as if from a floor, which hands back; with
    /// `ordinary_jumps` too, only as the body's place allows. Returns false if the body is already
    /// taken over.
    #[func]
    fn take_over(
        &self,
        #[opt(default = false)] until_jump: bool,
        #[opt(default = false)] ordinary_jumps: bool,
    ) -> bool {
        self.driver.remember(|state| state.take_over(until_jump, ordinary_jumps))
    }

    /// Ends a `take_over()`. The body goes on with the velocity that it has.
    #[func]
    fn hand_back(&self) {
        self.driver.remember(State::hand_back);
    }

    /// Whether a script has called `take_over()` and not yet handed back.
    #[func]
    fn is_taken_over(&self) -> bool {
        self.driver.state.get().is_taken_over()
    }

    /// Takes one tick of `delta` seconds, at most 1. For use with `auto_step` off.
    #[func]
    fn step(&mut self, delta: f64) {
        if accepts("step(delta)", delta, Limits::STEP) {
            self.drive(|driver| driver.step_by_hand(delta));
        }
    }

    /// All that decides the body's future, apart from its settings, as a few versioned bytes.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.drive(Driver::saved_state)
    }

    /// Restores a `save_state()`. Bad bytes give an error and change nothing.
    #[func]
    fn load_state(&mut self, bytes: PackedByteArray) -> Error {
        self.drive(|driver| driver.load_state(&bytes))
    }

    /// Whether the body only follows received states now. See `puppet_mode`.
    #[func]
    fn is_puppet(&mut self) -> bool {
        self.drive(|driver| driver.is_puppet(this_frame()))
    }

    /// All the input of the player at this machine as one number, for `feed_input()` on any peer.
    /// Call it on every tick.
    #[func]
    fn take_input(&mut self) -> i64 {
        self.drive(Driver::take_input)
    }

    /// Steers the body by a `take_input()` in place of this machine's player, until the next one
    /// or until `player_controlled` is set. A repeated number presses nothing again. 0 is no input.
    #[func]
    fn feed_input(&self, input: i64) {
        self.driver.feed_input(input);
    }

    /// Starts a new recording of the input, from the present state.
    #[func]
    fn start_recording(&mut self) {
        let start = self.drive(Driver::saved_state);
        self.driver.tape.borrow_mut().record(start.to_vec());
    }

    /// Ends the recording and returns it, or null if none was running.
    #[func]
    fn stop_recording(&self) -> Option<Gd<CoyoteRecording>> {
        self.driver.tape.borrow_mut().stop_recording()
    }

    /// Goes back to the recording's first state and takes input from it until it ends. A recording
    /// in progress ends here, and waits for `stop_recording()`.
    #[func]
    fn play_recording(&mut self, recording: Option<Gd<CoyoteRecording>>) -> Error {
        self.drive(|driver| {
            let tape = Playback::load(recording, |start| driver.restore_for_replay(start));
            outcome("play the recording", tape.map(|playback| driver.tape.borrow_mut().play(playback)))
        })
    }

    /// Returns to live input before the recording has ended.
    #[func]
    fn stop_playback(&self) {
        self.driver.tape.borrow_mut().stop_playback();
    }

    /// How early and late this body's player presses.
    #[func]
    fn get_timing_report(&self) -> Gd<CoyoteTimingReport> {
        self.driver.timing_report()
    }

    /// Jumps at top speed, as paths of (forward, up) points, one a tick: `full`, `hop`, `late` for the coyote jump
    /// that goes farthest, and `air` and `dash`, which are empty if the body has none. They are over flat ground, or
    /// with `in_level` from where the body is to where it would land, as the editor draws them.
    #[func]
    fn get_jump_preview(&self, #[opt(default = false)] in_level: bool) -> VarDictionary {
        let points = |path: &[glam::Vec2]| {
            path.iter().map(|point| Vector2::new(point.x, point.y)).collect::<PackedVector2Array>()
        };
        let Preview { full, hop, late, air, dash } =
            if in_level { self.driver.preview_in_level() } else { self.driver.preview() };
        let paths = [("full", full), ("hop", hop), ("late", late), ("air", air), ("dash", dash)];
        paths.iter().map(|(name, path)| (name.to_variant(), points(path).to_variant())).collect()
    }

    /// The configuration warnings that the editor shows, for a game's own checks.
    #[func]
    fn get_setting_warnings(&self) -> PackedStringArray {
        self.driver.warnings()
    }

    /// The tick of a body in a sub-thread process group, put off to the main thread.
    #[func]
    fn _step_on_main_thread(&mut self) {
        self.drive(Driver::step_with_engine);
    }

    /// The same for a puppet.
    #[func]
    fn _follow_on_main_thread(&mut self) {
        self.drive(Driver::follow);
    }

    /// The inspector's button.
    #[func]
    fn _fit_lengths_to_shape(&mut self) {
        self.drive(Driver::fit_lengths_to_shape);
    }

    /// Tells the inspector what a preset changes, so that undo restores it.
    #[func]
    fn _get_linked_undo_properties(&self, property: GString, _value: Variant) -> PackedStringArray {
        let windows = ["coyote_time", "jump_buffer_time", "wall_coyote_time"];
        windows.into_iter().filter(|_| property == "forgiveness_preset").map(GString::from).collect()
    }
}
