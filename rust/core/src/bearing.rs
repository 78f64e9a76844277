//! Makes the player's stick follow the screen, and keep its way while it is held.

use glam::{Vec2, Vec3};

/// Directions that agree by less than this say nothing about each other.
pub const UNCLEAR: f32 = 0.1;

/// How the body's own "right" and "back" look to the player.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Both, in the camera's space.
    pub axes: [Vec3; 2],
    /// -1 for one that a fresh press should take the other way.
    pub signs: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bearing(Option<Held>);

#[derive(Clone, Copy, Debug)]
struct Held {
    stick: Vec2,
    up: Vec3,
    /// With the signs that were used.
    view: View,
    /// -1 where that was against a fresh press, to keep going the same way.
    kept: Vec2,
}

/// -1 if `agreement` is clearly below zero, else 1.
pub fn sign_of(agreement: f32) -> f32 {
    if agreement < -UNCLEAR { -1.0 } else { 1.0 }
}

impl Bearing {
    pub fn release(&mut self) {
        self.0 = None;
    }

    /// What the stick was last multiplied by.
    pub fn signs(&self) -> Vec2 {
        self.0.map_or(Vec2::ONE, |held| held.view.signs)
    }

    /// The stick along the body's own axes.
    pub fn follow(&mut self, stick: Vec2, up: Vec3, view: View) -> Vec2 {
        let kept = match self.0.filter(|held| held.stick.dot(stick) > 0.0) {
            None => Vec2::ONE,
            // A camera that turns by itself takes the stick with it.
            Some(held) if held.up == up => held.kept,
            Some(held) => {
                let turned = [0, 1].map(|axis| sign_of(view.axes[axis].dot(held.view.axes[axis])));
                held.view.signs * Vec2::from(turned) * view.signs
            }
        };
        self.0 = Some(Held { stick, up, view: View { signs: view.signs * kept, ..view }, kept });
        stick * self.signs()
    }
}
