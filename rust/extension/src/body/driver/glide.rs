//! Lets a camera rig or sprite glide where the body is moved up or down at once.

use std::cell::Cell;

use glam::{Mat3, Vec3};
use godot::prelude::*;

use super::dim;

/// Seconds in which all but a third of a jolt is made up.
const EASING: f32 = 0.08;

#[derive(Default)]
pub struct Glide {
    node: Cell<Option<InstanceId>>,
    /// How far the node is behind, in the world and as that was added to its own position.
    lag: Cell<Vec3>,
    added: Cell<Vec3>,
}

impl Glide {
    pub fn node(&self) -> Option<Gd<dim::Spatial>> {
        Gd::try_from_instance_id(self.node.get()?).ok()
    }

    pub fn set_node(&self, node: Option<Gd<dim::Spatial>>) {
        self.stop();
        self.node.set(node.map(|node| node.instance_id()));
    }

    /// It is moved on ticks, as the body is, so physics interpolation treats the two alike.
    pub fn advance(&self, jolt: Vec3, delta: f64) {
        if self.node.get().is_some() {
            let lag = (self.lag.get() - jolt) * (-delta as f32 / EASING).exp();
            self.lag_by(if lag.length() < dim::DIMENSION.pixel() * 0.01 { Vec3::ZERO } else { lag });
        }
    }

    pub fn stop(&self) {
        self.lag_by(Vec3::ZERO);
    }

    /// Only the change is added, so that the game may move the node as well.
    fn lag_by(&self, lag: Vec3) {
        if self.lag.replace(lag) == lag {
            return;
        }
        let Some(mut node) = self.node() else { return self.added.set(Vec3::ZERO) };
        let parent = node.get_parent().and_then(|parent| parent.try_cast::<dim::Spatial>().ok());
        let parent = parent.filter(|parent| parent.is_inside_tree() && !node.is_set_as_top_level());
        let space = parent.map_or(Mat3::IDENTITY, |parent| dim::to_pose(parent.get_global_transform()).matrix3.into());
        let added = space.inverse_or_zero() * lag;
        let position = node.get_position() + dim::from_core(added - self.added.replace(added));
        node.set_position(position);
    }
}
