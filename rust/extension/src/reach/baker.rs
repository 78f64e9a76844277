//! A map's level, its bake and its result.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use coyote_core::outline::{self, MOST_PIECES};
use coyote_core::reach::{self, Atlas, Bake, Level, Map};
use godot::classes::{Area2D, CharacterBody2D, RigidBody2D, StaticBody2D, TileMapLayer, Viewport};
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::double::{Double, can_play};
use super::scan::{Legend, Scan};
use super::subject::Portrait;
use crate::refusal::Refusal;
use crate::tag::is_tagged;
use crate::two::CoyoteBody;

/// In pixels.
const WIDEST: f32 = 1e6;

#[derive(Default)]
pub struct Baker {
    pub atlas: Option<Rc<Atlas>>,
    bake: Option<Bake>,
    double: Option<Double>,
    /// As of the last reading.
    solids: HashSet<InstanceId>,
    /// Kept for when the body is gone, as the first of many enemies may be.
    portrait: Option<Portrait>,
}

fn unready(cause: &str) -> Refusal {
    Refusal { code: Error::ERR_UNCONFIGURED, cause: cause.into() }
}

fn too_large(cause: String) -> Refusal {
    Refusal { code: Error::ERR_OUT_OF_MEMORY, cause }
}

/// Characters are left out with all that they carry, and another viewport is another world.
/// Returns the nodes that stay where they are and may be solid.
fn visit(scan: &mut Scan, root: Gd<Node>) -> HashSet<InstanceId> {
    let (mut waiting, mut solids) = (vec![(root, false)], HashSet::new());
    while let Some((parent, moves)) = waiting.pop().filter(|_| !scan.is_full()) {
        for node in parent
            .get_children_ex()
            .include_internal(true)
            .done()
            .iter_shared()
            .filter(|it| !it.is_queued_for_deletion())
        {
            let mut moves = moves || is_tagged(&node, &scan.legend.moving_group);
            match_class! { node.clone(),
                tiles @ TileMapLayer => {
                    scan.add_tiles(&tiles, moves);
                    solids.extend((!moves && !tiles.is_using_kinematic_bodies()).then(|| tiles.instance_id()));
                },
                body @ StaticBody2D => {
                    moves = scan.add_static_body(&body, moves);
                    solids.extend((!moves).then(|| body.instance_id()));
                },
                area @ Area2D => scan.add_area(&area, moves),
                body @ RigidBody2D => {
                    scan.add_rigid_body(&body);
                    continue;
                },
                _ @ CharacterBody2D => continue,
                _ @ Viewport => continue,
            }
            waiting.push((node, moves));
        }
    }
    solids
}

impl Baker {
    /// The level around `map` as it is now.
    pub fn read(&mut self, map: &Node, body: Option<Gd<CoyoteBody>>, legend: &Legend) -> Result<Arc<Level>, Refusal> {
        is_main_thread().then_some(()).ok_or(unready("it was called from a thread"))?;
        let root = map.get_viewport().ok_or(unready("the map is not in the tree"))?;
        if let Some(body) = body {
            let driver = body.bind().driver();
            self.portrait = Some(driver.portrait().map_err(unready)?);
        }
        let portrait = self.portrait.as_ref().ok_or(unready("body is not set"))?;
        let mut scan = Scan::new(portrait, legend);
        self.solids = visit(&mut scan, root.upcast());
        if scan.is_full() {
            return Err(too_large(format!("the level has more than {MOST_PIECES} tiles and shapes")));
        }
        let level = outline::level(portrait.subject.clone(), &portrait.parts, scan.pieces, scan.modifiers);
        let (bounds, most) = (level.terrain.bounds(), WIDEST * level.pixel());
        if (bounds.high - bounds.low).max_element() > most {
            return Err(too_large(format!("the level is more than {most} px across")));
        }
        Ok(Arc::new(level))
    }

    pub fn bake(&self) -> Option<&Bake> {
        self.bake.as_ref()
    }

    pub fn is_only_proving(&self) -> bool {
        self.bake.as_ref().zip(self.atlas.as_ref()).is_some_and(|(bake, atlas)| Arc::ptr_eq(bake.level(), &atlas.level))
    }

    pub fn stop(&mut self) {
        (self.bake, self.double) = (None, None);
    }

    pub fn start(&mut self, level: Arc<Level>) {
        self.stop();
        self.bake = Some(Bake::new(level, self.atlas.as_ref().map(|atlas| (&atlas.map, &*atlas.level))));
    }

    /// Adding a double runs the game's handlers, so it is made apart from the baker.
    pub fn wants_double(&self, map: &Node) -> Option<(Portrait, HashSet<InstanceId>)> {
        let has_one = self.double.as_ref().is_some_and(Double::is_ready);
        let portrait = self.portrait.as_ref().filter(|_| self.bake.is_some() && !has_one && can_play(map))?;
        Some((portrait.clone(), self.solids.clone()))
    }

    /// Says whether there is a new map. One that could not be proven yet is baked on.
    pub fn work(&mut self, map: &Node, new_double: Option<Double>, time: Duration) -> Result<bool, Refusal> {
        let Some(mut bake) = self.bake.take() else { return Ok(false) };
        let mut double = new_double.or(self.double.take());
        let player = double.as_mut().filter(|double| double.is_ready() && can_play(map));
        let made = bake.work(time, player.map(|double| double as &mut dyn reach::Double));
        let Some(made) = made.map_err(|error| too_large(error.to_string()))? else {
            (self.bake, self.double) = (Some(bake), double);
            return Ok(false);
        };
        self.adopt(bake.level().clone(), made);
        Ok(true)
    }

    fn adopt(&mut self, level: Arc<Level>, map: Map) {
        self.stop();
        self.bake = (!map.is_proven()).then(|| Bake::new(level.clone(), Some((&map, &level))));
        self.atlas = Some(Rc::new(Atlas::new(level, map)));
    }

    pub fn take_in(&mut self, level: Arc<Level>, map: Map) -> Result<(), Refusal> {
        if map.digest != level.digest() {
            let cause = "it is stale: the level, the body or the tick rate has changed since it was baked".into();
            return Err(Refusal { code: Error::ERR_INVALID_DATA, cause });
        }
        self.adopt(level, map);
        Ok(())
    }
}
