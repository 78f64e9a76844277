//! Names for platforms that hold in a saved state.

use coyote_core::format::checksum;
use coyote_core::world::Collider;
use glam::Vec3;

use super::dim;
use super::engine::query;

/// Platforms that recent saved states have named. The engine's own numbers for them differ between
/// two machines, and between two runs.
#[derive(Default)]
pub struct Supports(Vec<(u32, Collider)>);

impl Supports {
    const CAPACITY: usize = 32;

    /// `may_ask` says whether the physics server is within reach.
    pub fn key_of(&mut self, collider: Collider, may_ask: bool) -> Option<u32> {
        if let Some((key, _)) = self.0.iter().find(|(_, known)| *known == collider) {
            return Some(*key);
        }
        let node = query::owner::<dim::Spatial>(collider).filter(|node| may_ask && node.is_inside_tree())?;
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

    pub fn find(&self, key: u32, may_ask: bool) -> Option<Collider> {
        let named = self.0.iter().filter(|(known, _)| *known == key);
        named.map(|(_, collider)| *collider).find(|collider| !may_ask || query::body_state(*collider).is_some())
    }
}
