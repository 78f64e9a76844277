//! Putting a body somewhere else in space or time: teleports and saved states.

use coyote_core::body::{Snapshot, State};
use coyote_core::format::checksum;
use coyote_core::world::{Collider, World};
use glam::{Affine3A, Vec3};
use godot::global::Error;
use godot::prelude::*;

use super::driver::Driver;
use super::tick::Turn;
use super::world::{EngineWorld, Pace};
use super::{dim, query};
use crate::input::Moment;
use crate::refusal::{Refusal, complain_of_vector, outcome};

/// Platforms that recent saved states have named. The engine's own numbers for them differ between
/// two machines, and between two runs.
#[derive(Default)]
pub struct Supports(Vec<(u32, Collider)>);

impl Supports {
    const CAPACITY: usize = 32;

    fn key_of(&mut self, collider: Collider) -> Option<u32> {
        if let Some((key, _)) = self.0.iter().find(|(_, known)| *known == collider) {
            return Some(*key);
        }
        let node = query::owner::<dim::Spatial>(collider).filter(|node| node.is_inside_tree())?;
        // One tile map owns many bodies, each at its own place in it.
        let place = if node.is_dynamic_class_of::<dim::CollisionObject>() {
            Vec3::ZERO
        } else {
            dim::to_core(node.to_local(query::body_state(collider)?.get_transform().origin))
        };
        let key = checksum(format!("{}{}", node.get_path(), place.round().as_ivec3()).as_bytes());
        self.0.insert(0, (key, collider));
        self.0.truncate(Self::CAPACITY);
        Some(key)
    }

    fn find(&self, key: u32) -> Option<Collider> {
        let named = self.0.iter().filter(|(known, _)| *known == key);
        named.map(|(_, collider)| *collider).find(|collider| query::body_state(*collider).is_some())
    }
}

impl Driver {
    pub fn teleport(&self, position: dim::Vector) {
        if !self.in_tree.get() {
            return self.node.clone().set_position(position);
        }
        let Turn { mut world, mut state, .. } = self.caught_up();
        state.teleport(&mut world, dim::to_core(position));
        self.memory.set(state);
        self.listen(Moment::now(true));
        self.controls.borrow_mut().forget_press();
        self.last_tick.take();
        world.node.reset_physics_interpolation();
    }

    /// The body with all that scripts have written to it since its last tick.
    fn caught_up(&self) -> Turn<'_> {
        let mut turn = Turn::new(self, Pace::OutOfStep);
        turn.step().catch_up();
        turn.tick.events.refused.inspect(|property| complain_of_vector(property));
        self.memory.set(turn.state);
        turn
    }

    pub fn saved_state(&self) -> PackedByteArray {
        let waiting = self.waiting_snapshot.borrow().as_deref().copied();
        waiting.unwrap_or_else(|| self.snapshot()).to_bytes(dim::STATE).into()
    }

    fn snapshot(&self) -> Snapshot {
        let Turn { world, mut state, .. } = self.caught_up();
        let key = state.support().and_then(|support| self.supports.borrow_mut().key_of((*support)?));
        Snapshot::new(state, dim::to_pose(world.transform()).matrix3.into(), key)
    }

    pub fn set_saved_state(&self, bytes: PackedByteArray) {
        self.load_state(&bytes);
    }

    pub fn load_state(&self, bytes: &PackedByteArray) -> Error {
        outcome("load the state", self.restore(bytes.as_slice()))
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<(), Refusal> {
        let snapshot = Snapshot::from_bytes(dim::STATE, bytes)?;
        if self.in_tree.get() {
            self.apply(snapshot);
        } else {
            self.waiting_snapshot.replace(Some(Box::new(snapshot)));
        }
        Ok(())
    }

    pub fn apply(&self, snapshot: Snapshot) {
        let mut state: State = snapshot.state;
        if let Some(support) = state.support() {
            *support = snapshot.support_key.and_then(|key| self.supports.borrow().find(key));
        }
        let mut world = EngineWorld::new(self, Pace::OutOfStep);
        world
            .node
            .set_global_transform(dim::from_pose(Affine3A::from_mat3_translation(snapshot.basis(), state.position)));
        if state.up != world.up() && !dim::from_core(state.up).is_zero_approx() {
            world.node.set_up_direction(dim::from_core(state.up));
        }
        state.restore(&mut world);
        if world.engine_delta() == 0.0 {
            state.note_lost_contacts();
        }
        self.memory.set(state);
        self.last_tick.take();
    }
}
