//! How a body answers the engine's notifications.

use coyote_core::body::State;

use super::dim::Notification;
use super::engine::strays;
use super::fields::Driver;
use crate::clock::is_editor;
use crate::input::Moment;

impl Driver {
    pub fn handler_for(what: Notification) -> Option<fn(&Self)> {
        Some(match what {
            Notification::PHYSICS_PROCESS => Self::step_with_engine,
            Notification::INTERNAL_PHYSICS_PROCESS => Self::follow,
            Notification::ENTER_TREE => Self::enter_tree,
            Notification::EXIT_TREE => Self::exit_tree,
            Notification::APPLICATION_PAUSED => Self::save_profile,
            Notification::PAUSED if !is_editor() => |driver| driver.listen(Moment::now(true)),
            Notification::UNPAUSED => |driver| driver.controls.borrow_mut().skip_to_now(),
            _ => return None,
        })
    }

    fn enter_tree(&self) {
        if is_editor() {
            return;
        }
        self.body.in_tree.set(true);
        self.body.last_local_position.take();
        self.controls.borrow_mut().is_heard = false;
        self.start_listening();
        self.remember(State::note_lost_contacts);
        self.take_waiting_place();
    }

    fn exit_tree(&self) {
        self.body.in_tree.set(false);
        self.played.take();
        self.seat.leave_tree();
        strays::forget(&self.body.node);
        self.save_profile();
    }
}
