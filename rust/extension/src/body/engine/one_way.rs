//! Landing on the very end of a one-way shape.

use coyote_core::tuning::Dimension;
use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::SpaceParameter;
use godot::prelude::*;

use super::body::EngineBody;
use super::dim;

const LOOKS_AHEAD: SpaceParameter = SpaceParameter::CONTACT_MAX_ALLOWED_PENETRATION;
/// In pixels.
const DEPTH: f32 = 0.1;
/// In pixels a tick: a slower fall looks no deeper than a lip is high.
const SLOW: f32 = 1.0;

/// To tell the top of a one-way shape from its side, the engine looks a share of the move further on. A fast
/// `fall` is then deeper in than its toes are over, and goes through. The share is cut while `action` moves it.
#[inline(always)]
pub fn with_sharp_corners<R>(body: &EngineBody, fall: f32, action: impl FnOnce() -> R) -> R {
    let usual = (dim::DIMENSION == Dimension::Two && fall > SLOW).then(|| {
        let mut server = PhysicsServer2D::singleton();
        let space = server.body_get_space(body.node.get_rid());
        let share = server.space_get_param(space, LOOKS_AHEAD);
        server.space_set_param(space, LOOKS_AHEAD, DEPTH / fall);
        body.flush_changes();
        (server, space, share)
    });
    let result = action();
    if let Some((mut server, space, share)) = usual {
        server.space_set_param(space, LOOKS_AHEAD, share);
    }
    result
}
