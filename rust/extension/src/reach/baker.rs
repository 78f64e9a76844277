//! A map's level, its bake and its result.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use coyote_core::outline::{self, MOST_PIECES};
use coyote_core::reach::{Atlas, Bake, Level, Map};
use godot::classes::{Area2D, CharacterBody2D, RigidBody2D, StaticBody2D, TileMapLayer, Viewport};
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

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
    pub bake: Option<Bake>,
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
fn visit(scan: &mut Scan, root: Gd<Node>) {
    let mut waiting = vec![(root, false)];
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
                tiles @ TileMapLayer => scan.add_tiles(&tiles, moves),
                body @ StaticBody2D => moves = scan.add_static_body(&body, moves),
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
        visit(&mut scan, root.upcast());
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

    pub fn start(&mut self, level: Arc<Level>) {
        self.bake = Some(Bake::new(level, self.atlas.as_ref().map(|atlas| (&atlas.map, &*atlas.level))));
    }

    /// Says whether the bake is over.
    pub fn work(&mut self, time: Duration) -> Result<bool, Refusal> {
        let Some(mut bake) = self.bake.take() else { return Ok(false) };
        match bake.work(time).map_err(|error| too_large(error.to_string()))? {
            Some(map) => self.atlas = Some(Rc::new(Atlas::new(bake.level().clone(), map))),
            None => self.bake = Some(bake),
        }
        Ok(self.bake.is_none())
    }

    pub fn take_in(&mut self, level: Arc<Level>, map: Map) -> Result<(), Refusal> {
        if map.digest != level.digest() {
            let cause = "it is stale: the level, the body or the tick rate has changed since it was baked".into();
            return Err(Refusal { code: Error::ERR_INVALID_DATA, cause });
        }
        (self.atlas, self.bake) = (Some(Rc::new(Atlas::new(level, map))), None);
        Ok(())
    }
}
