//! What the player, a script or a recording asks for on one tick.

use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Along the floor in world space, at most 1 long.
    pub direction: Vec3,
    pub down: bool,
    pub up: bool,
    pub button: Button,
    pub calls: Calls,
    pub moves: MoveButtons,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveButtons {
    /// Pressed since the last tick.
    pub dash: bool,
    /// These two are held.
    pub grab: bool,
    pub crouch: bool,
}

impl Input {
    /// 1 for up, -1 for down, or 0.
    pub fn vertical(&self) -> f32 {
        f32::from(i8::from(self.up) - i8::from(self.down))
    }
}

/// What scripts have asked of the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    pub drop_through: bool,
    /// Input has been turned off, which ends what the player had begun.
    pub interrupt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    /// It went down since the last tick, even if it is up again.
    pub pressed: bool,
    pub held: bool,
    /// The player is using a touch screen.
    pub touch: bool,
}

impl Button {
    pub fn or(self, other: Self) -> Self {
        Self { pressed: self.pressed || other.pressed, held: self.held || other.held, touch: self.touch || other.touch }
    }

    /// Hands out this tick's reading, so that a press is seen once.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { held: self.held, ..Self::default() })
    }
}

/// A button that a script works by calls, by a level, or both. It is part of a saved state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScriptButton {
    pub(crate) called: Button,
    pub(crate) last_level: bool,
}

impl ScriptButton {
    pub fn press(&mut self) {
        self.called.pressed = true;
        self.called.held = true;
    }

    pub fn release(&mut self) {
        self.called.held = false;
    }

    pub fn work(&mut self, presses: bool, holds: bool) {
        self.called.pressed |= presses;
        self.called.held = holds;
    }

    /// As if the script had let go of everything.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    pub fn forget_press(&mut self) {
        self.called.pressed = false;
    }

    /// The level's edge is found here and not where it is set, so that netcode may restore the
    /// state and the input in either order.
    pub fn take(&mut self, level: bool) -> Button {
        let pressed = level && !self.last_level;
        self.last_level = level;
        self.called.take().or(Button { pressed, held: level, touch: false })
    }
}
