//! What a stick means in 2D.

use glam::{Vec2, Vec3};

use super::body::engine::EngineBody;
use super::dim::right_of;

/// In 2D "right" follows from "up" alone.
#[derive(Default)]
pub struct Steering {}

impl Steering {
    pub fn direction(&self, body: &EngineBody, stick: Vec2) -> Vec3 {
        right_of(body.setup().up) * stick.x
    }

    pub fn turn(&self, _: &EngineBody, _facing: Vec3, _delta: f64) {}

    pub fn hides(&self, _: &str) -> bool {
        false
    }

    pub fn warning(&self) -> Option<String> {
        None
    }
}
