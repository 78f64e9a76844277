//! The level as an imagined copy of the body meets it.

use coyote_core::ghost::Scenery;
use coyote_core::setup::Gait;
use coyote_core::world::{Cast, Collider, Extent, Hit};
use glam::Vec3;
use godot::prelude::*;

use super::body::EngineBody;
use super::{dim, query};

impl EngineBody {
    pub fn gait(&self) -> Gait {
        Gait {
            inherits_platform_speed: self.node.get_platform_on_leave() != dim::PlatformOnLeave::DO_NOTHING,
            slides_on_ceiling: self.node.is_slide_on_ceiling_enabled(),
            snap_length: self.node.get_floor_snap_length(),
            keeps_speed: self.node.is_floor_constant_speed_enabled(),
        }
    }

    /// Whether casts can be made, which the editor allows too.
    pub fn can_cast(&self) -> bool {
        let has_space = || dim::Server::singleton().body_get_space(self.node.get_rid()).is_valid();
        self.has_size() && (self.obstacle().is_none() || (self.is_being_edited() && has_space()))
    }
}

impl Scenery for EngineBody {
    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        self.extent(up, forward)
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        self.cast(from, motion, ignoring)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.ray(from, to)
    }

    fn layers(&self, collider: Collider) -> u32 {
        query::body_state(collider)
            .map_or(0, |_| dim::Server::singleton().body_get_collision_layer(Rid::new(collider.body)))
    }
}
