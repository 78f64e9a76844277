//! What the ready moves remember from one use to the next.

use glam::Vec3;

use crate::input::ScriptButton;
use crate::window::{Time, Window};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveMemory {
    pub dash_press: Window,
    pub dashes_used: u32,
    pub cooldown: Time,
    /// The level velocity of the last dash, which a jump gets for coyote time after it.
    pub momentum: Vec3,
    pub since_dash: Window,
    pub stamina_used: Time,
    /// Until a ladder, a wall or water may take the body again.
    pub respite: Time,
    /// The shape is shrunk. That outlasts a crouch while there is no room to stand.
    pub is_low: bool,
    /// In the order of `Kind`.
    pub buttons: [ScriptButton; 4],
}

impl MoveMemory {
    /// Long enough to get clear of what was left.
    pub const RESPITE: Time = Time::from_seconds(0.25);

    pub fn advance(&mut self, tick: Time) {
        self.dash_press.advance(tick);
        self.since_dash.advance(tick);
        self.cooldown.count_down(tick);
        self.respite.count_down(tick);
    }

    pub fn forget_momentum(&mut self) {
        (self.momentum, self.since_dash) = Default::default();
    }
}
