//! The player's input as a number: taken on one peer, and fed back on any.

use coyote_core::bearing::Bearing;
use coyote_core::body::State;
use coyote_core::input::{Input, MoveButtons};
use coyote_core::net::packed::Packed;
use glam::{Vec2, Vec3};

use super::fields::Driver;
use crate::input::Moment;
use crate::session;

impl Driver {
    pub fn take_input(&self) -> i64 {
        let moment = Moment::now(true);
        self.controls.borrow_mut().is_tapped = true;
        self.start_listening();
        self.listen(moment);
        let controls = &mut *self.controls.borrow_mut();
        let [(button, jumps), (_, dashes), (grab, _), (crouch, _)] = controls.report(moment.frame);
        if !controls.gate.is_open() || !self.body.in_tree.get() {
            return 0;
        }
        let held = controls.held_by_player();
        self.body.read_setup();
        let direction = self.direction(held.stick, Some(&mut controls.bearing));
        let moves = MoveButtons { dash: false, grab: grab.held, crouch: crouch.held };
        let held = Input { direction, down: held.down, up: held.up, button, moves, ..Input::default() };
        Packed { held, counts: Some([jumps, dashes]) }.to_number()
    }

    pub fn feed_input(&self, number: i64) {
        if let Some(fed) = session::fed_input(number) {
            self.controls.borrow_mut().fed = Some(fed);
        }
    }

    /// The fed input of this tick, unless input is off. It is cut to what a player could give.
    pub(super) fn read_fed(&self, state: &mut State) -> Option<Input> {
        let controls = self.controls.borrow();
        let fed = controls.fed?.read(&mut state.press_counts);
        let setup = self.body.setup();
        controls.gate.is_open().then(|| Input {
            direction: setup.along(fed.direction * setup.free_axes).clamp_length_max(1.0),
            button: fed.button.or(state.script.take(controls.jump_level)),
            calls: std::mem::take(&mut state.calls),
            ..fed
        })
    }

    pub(super) fn is_fed(&self) -> bool {
        let controls = self.controls.borrow();
        controls.fed.is_some() && controls.gate.is_open()
    }

    /// A stick as a direction in the world. The player's has a `bearing`.
    pub(super) fn direction(&self, stick: Vec2, bearing: Option<&mut Bearing>) -> Vec3 {
        if stick == Vec2::ZERO {
            bearing.map(Bearing::release);
            return Vec3::ZERO;
        }
        self.steering.direction(&self.body, stick, bearing)
    }
}
