//! A hidden body that plays a map's links in the real level, and that nothing in the game can meet.

use std::collections::HashSet;

use coyote_core::body::{Body, Pace, Tick, Unscripted};
use coyote_core::moves::Kind;
use coyote_core::reach::chart::Bounds;
use coyote_core::reach::{self, Level};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{
    CharacterBody2D, CollisionShape2D, Engine, PhysicsServer2D, PhysicsShapeQueryParameters2D, RectangleShape2D,
    TileMapLayer,
};
use godot::prelude::*;

use super::subject::Portrait;
use crate::clock::move_delta;
use crate::two::body::engine::query::{self, with_queries};
use crate::two::body::engine::{Cache, EngineBody, EngineWorld};
use crate::two::dim;

pub struct Double {
    body: EngineBody,
    cache: Cache,
    /// The nodes whose shapes the map counts on. The double passes through all others.
    solids: HashSet<InstanceId>,
    engine_delta: f64,
}

/// Whether the engine can move a body now, and take the level's last changes.
pub fn can_play(map: &Node) -> bool {
    let engine = Engine::singleton();
    // The signals of areas come before the tree's own step, and shapes must not change in them.
    let is_in_step = engine.is_in_physics_frame() && map.get_tree().get_frame() as u64 == engine.get_physics_frames();
    move_delta(&engine, map) > 0.0 && (is_in_step || !(engine.is_in_physics_frame() || *query::IS_THREADED))
}

impl Double {
    pub fn new(map: &mut Node, portrait: &Portrait, solids: HashSet<InstanceId>) -> Self {
        for mut solid in solids.iter().filter_map(|id| Gd::<Node2D>::try_from_instance_id(*id).ok()) {
            if solid.is_inside_tree() {
                solid.force_update_transform();
            }
            _ = solid.try_cast::<TileMapLayer>().map(|mut tiles| tiles.update_internals());
        }
        let mut node = CharacterBody2D::new_alloc();
        let body = EngineBody::new(node.clone());
        portrait.properties.iter().for_each(|(name, value)| node.set(name, value));
        for (shape, place) in &portrait.shapes {
            let mut holder = CollisionShape2D::new_alloc();
            holder.set_shape(shape);
            holder.set_transform(*place);
            node.add_child(&holder);
        }
        node.set_collision_layer(0);
        node.set_collision_mask(portrait.mask);
        node.set_as_top_level(true);
        node.set_transform(portrait.turn);
        node.set_process_mode(ProcessMode::ALWAYS);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.hide();
        map.add_child_ex(&node).internal(InternalMode::BACK).done();
        body.in_tree.set(true);
        body.read_setup();
        body.tags.replace(portrait.tags.clone());
        Self { body, cache: Cache::default(), solids, engine_delta: 0.0 }
    }

    pub fn is_ready(&self) -> bool {
        self.body.node.is_instance_valid() && self.body.node.is_inside_tree()
    }
}

impl Drop for Double {
    fn drop(&mut self) {
        if self.body.node.is_instance_valid() {
            self.body.node.queue_free();
        }
    }
}

impl reach::Double for Double {
    fn prepare(&mut self, level: &Level, bounds: Bounds) {
        let (mut server, own) = (PhysicsServer2D::singleton(), self.body.node.get_rid());
        let Some(mut space) = query::space_of(&mut server, own) else { return };
        let (chart, bounds) = (level.chart(), bounds.grown(level.width() + level.height()));
        let (mut shape, mut near) = (RectangleShape2D::new_gd(), PhysicsShapeQueryParameters2D::new_gd());
        let [right, up, middle] = [chart.right, chart.up, chart.to_world(bounds.middle())].map(dim::from_core);
        shape.set_size(dim::from_core((bounds.high - bounds.low).extend(0.0)));
        near.set_shape(&shape);
        near.set_transform(Transform2D::from_cols(right, -up, middle));
        near.set_collision_mask(self.body.node.get_collision_mask());
        query::index_changed_shapes(&mut server, own);
        // An answer is short, and one tile map can fill it.
        let mut seen = Array::new();
        while let Some(found) = Some(space.intersect_shape(&near)).filter(|found| !found.is_empty()) {
            for other in found.iter_shared().filter_map(|it| with_queries(|queries| queries.collider_of(&it))) {
                seen.push(Rid::new(other.body));
                if !InstanceId::try_from_i64(other.owner).is_some_and(|id| self.solids.contains(&id)) {
                    server.body_add_collision_exception(own, Rid::new(other.body));
                }
            }
            near.set_exclude(&seen);
        }
        self.body.flush_changes();
        self.body.pixel.set(level.pixel());
        self.engine_delta = move_delta(&Engine::singleton(), &self.body.node);
    }

    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        let Self { body: real, cache, .. } = self;
        if real.position() != body.state.motion.position {
            real.set_position(body.state.motion.position);
        }
        if body.state.shows(Kind::Crouch) != cache.stature.is_low() {
            cache
                .stature
                .shrink(real, if cache.stature.is_low() { 1.0 } else { body.tuning.crouch.height_scale as f32 });
        }
        let mut world = EngineWorld::new(real, cache, Pace::ByHand, self.engine_delta, 0);
        body.tick(&mut world, &mut Unscripted, tick).expect("no script removes the body");
    }
}
