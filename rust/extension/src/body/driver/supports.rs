//! Names for platforms that hold in a saved state.

use coyote_core::format::checksum;
use coyote_core::world::Collider;

use godot::prelude::*;

use super::dim;
use super::engine::{EngineBody, query, tiles};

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
        let place = if node.is_dynamic_class_of::<dim::CollisionObject>() {
            String::new()
        } else {
            // One tile map owns many bodies, and several can be in one place.
            let origin = node.to_local(query::body_state(collider)?.get_transform().origin);
            let layers = dim::Server::singleton().body_get_collision_layer(Rid::new(collider.body));
            let cell = tiles::cell_of(collider).map(|(_, cell)| cell.to_tuple());
            format!("{}{cell:?}{layers}", dim::to_core(origin).round().as_ivec3())
        };
        let key = checksum(format!("{}{place}", node.get_path()).as_bytes());
        self.0.insert(0, (key, collider));
        self.0.truncate(Self::CAPACITY);
        Some(key)
    }

    /// One that only another peer has named is looked for around the body, which is in its place.
    pub fn find(&mut self, key: u32, body: &EngineBody) -> Option<Collider> {
        let may_ask = body.obstacle().is_none() && body.has_size();
        let mut named = self.0.iter().filter(|(known, _)| *known == key).map(|(_, collider)| *collider);
        named.find(|collider| !may_ask || query::body_state(*collider).is_some()).or_else(|| {
            may_ask.then(|| body.neighbours())?.into_iter().find(|near| self.key_of(*near, true) == Some(key))
        })
    }
}
