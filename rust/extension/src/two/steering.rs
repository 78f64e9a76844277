//! What a stick means in 2D.

use coyote_core::bearing::{Bearing, View, sign_of};
use coyote_core::body::Tick;
use glam::{Vec2, Vec3};

use super::body::engine::EngineBody;
use super::dim::{from_core, right_of, to_core};

/// In 2D the body's own "right" follows from "up" alone.
#[derive(Default)]
pub struct Steering {}

impl Steering {
    /// The player's stick has a `bearing`.
    pub fn direction(&self, body: &EngineBody, stick: Vec2, bearing: Option<&mut Bearing>) -> Vec3 {
        let up = body.setup().up;
        let right = right_of(up);
        let stick = bearing.map_or(stick, |bearing| {
            let seen = to_core(body.node.get_canvas_transform().basis_xform(from_core(right))).normalize_or_zero();
            bearing.follow(stick, up, View { axes: [seen, Vec3::ZERO], signs: Vec2::new(sign_of(seen.x), 1.0) })
        });
        right * stick.x
    }

    pub fn turn_by_script(&self, _: &EngineBody) -> Option<Vec3> {
        None
    }

    pub fn notice_turn(&self, _: &EngineBody) -> Option<Vec3> {
        None
    }

    pub fn turn(&self, _: &EngineBody, _facing: Vec3, _: &Tick) {}

    pub fn hides(&self, _: &str) -> bool {
        false
    }

    pub fn warning(&self) -> Option<String> {
        None
    }
}
