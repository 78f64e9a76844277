//! Which nodes in the tree can change how a body moves.
//!
//! Asking the physics server about floors and areas takes as long as a move. With this, a body asks
//! only in a level that has something to find.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use godot::classes::{Area2D, Area3D, Engine, PhysicsBody2D, PhysicsBody3D, TileMapLayer};
use godot::prelude::*;

use crate::modifier::{self, MARK};

/// Nodes that have entered the tree or changed since the last look. Signals can come on any thread.
static NEWS: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());
static HAS_NEWS: AtomicBool = AtomicBool::new(false);
/// With no body to read the news, they are dropped at this length, and the tree is walked again.
const MOST_NEWS: usize = 1 << 16;

thread_local! {
    static CENSUS: RefCell<Option<Census>> = const { RefCell::new(None) };
}

#[derive(GodotClass)]
#[class(init, internal, base = RefCounted)]
struct CoyoteCensus;

#[godot_api]
impl CoyoteCensus {
    #[func]
    fn note_node(node: Gd<Node>) {
        Self::note(node.instance_id().to_i64());
    }

    #[func]
    fn note(id: i64) {
        let mut news = NEWS.lock().unwrap_or_else(PoisonError::into_inner);
        if news.len() < MOST_NEWS {
            news.extend(InstanceId::try_from_i64(id));
        }
        HAS_NEWS.store(true, Relaxed);
    }
}

/// Nodes of one kind, each once. Those that have left the tree are dropped as they are met.
#[derive(Default)]
pub struct Roll(indexmap::IndexSet<InstanceId>);

impl Roll {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Calls `visit` with each node that is a `T`.
    pub fn visit<T: Inherits<Node>>(&mut self, mut visit: impl FnMut(Gd<T>)) {
        self.0.retain(|id| {
            let node =
                Gd::<T>::try_from_instance_id(*id).ok().filter(|node| node.upcast_ref::<Node>().is_inside_tree());
            node.map(&mut visit).is_some()
        });
    }

    fn any(&mut self) -> bool {
        let is_gone = |id: &InstanceId| !Gd::<Node>::try_from_instance_id(*id).is_ok_and(|node| node.is_inside_tree());
        while self.0.last().is_some_and(is_gone) {
            self.0.pop();
        }
        !self.0.is_empty()
    }

    /// Keeps a roll that nobody reads from growing for ever.
    fn insert(&mut self, node: &Gd<Node>) {
        if self.0.insert(node.instance_id()) && self.0.len() == self.0.capacity() {
            self.visit::<Node>(drop);
            self.0.reserve(self.0.len());
        }
    }
}

pub struct Census {
    /// In 2D and in 3D.
    pub areas: [Roll; 2],
    pub tile_layers: Roll,
    pub mark: StringName,
    marked_floors: Roll,
    watches_floors: bool,
    /// Goes up whenever an area may have been added.
    pub edition: u64,
    ear: Gd<CoyoteCensus>,
    tree: Gd<SceneTree>,
}

/// For the main thread. `None` in a game with no scene tree.
pub fn with_census<R>(ask: impl FnOnce(&mut Census) -> R) -> Option<R> {
    CENSUS.with_borrow_mut(|census| {
        if census.as_ref().is_none_or(Census::is_outdated) {
            renew(census);
        }
        census.as_mut().map(ask)
    })
}

#[cold]
fn renew(census: &mut Option<Census>) {
    *census = census.take().or_else(Census::new);
    census.iter_mut().for_each(Census::update);
}

pub fn shut_down() {
    CENSUS.take();
}

impl Census {
    fn new() -> Option<Self> {
        let mut tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?;
        let ear = CoyoteCensus::new_gd();
        tree.connect("node_added", &ear.callable("note_node"));
        let (areas, tile_layers, marked_floors) = Default::default();
        let mut census =
            Self { areas, tile_layers, mark: MARK.into(), marked_floors, watches_floors: false, edition: 0, ear, tree };
        census.walk();
        Some(census)
    }

    pub fn has_marked_floors(&mut self) -> bool {
        self.marked_floors.any()
    }

    fn lacks_floors(&self) -> bool {
        !self.watches_floors && modifier::any_exists()
    }

    fn is_outdated(&self) -> bool {
        self.lacks_floors() || HAS_NEWS.load(Relaxed)
    }

    fn update(&mut self) {
        if self.lacks_floors() {
            self.watches_floors = true;
            self.walk();
        }
        if HAS_NEWS.load(Relaxed) {
            HAS_NEWS.store(false, Relaxed);
            let news = std::mem::take(&mut *NEWS.lock().unwrap_or_else(PoisonError::into_inner));
            if news.len() >= MOST_NEWS {
                return self.walk();
            }
            news.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()).for_each(|node| self.count(node));
        }
    }

    fn walk(&mut self) {
        let mut unseen: Vec<Gd<Node>> = self.tree.get_root().map(Gd::upcast).into_iter().collect();
        while let Some(node) = unseen.pop() {
            unseen.extend(node.get_children_ex().include_internal(true).done().iter_shared());
            self.count(node);
        }
    }

    fn count(&mut self, mut node: Gd<Node>) {
        let spaces = [node.is_dynamic_class_of::<Area2D>(), node.is_dynamic_class_of::<Area3D>()];
        if let Some(space) = spaces.iter().position(|is_area| *is_area) {
            self.edition += 1;
            return self.areas[space].insert(&node);
        }
        let tiles = node.clone().try_cast::<TileMapLayer>().ok();
        if tiles.is_some() {
            self.tile_layers.insert(&node);
        }
        if !self.watches_floors || (tiles.is_none() && !is_solid(&node)) {
            return;
        }
        let tile_set = tiles.as_ref().and_then(|tiles| tiles.get_tile_set());
        if node.has_meta(&self.mark) || tile_set.is_some_and(|set| set.get_custom_data_layer_by_name(MARK) >= 0) {
            self.marked_floors.insert(&node);
        }
        // New metadata changes the list of properties.
        let note = self.ear.callable("note").bind(vslice![node.instance_id().to_i64()]);
        for signal in ["property_list_changed"].into_iter().chain(tiles.map(|_| "changed")) {
            if !node.is_connected(signal, &note) {
                node.connect(signal, &note);
            }
        }
    }
}

fn is_solid(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<PhysicsBody2D>()
        || node.is_dynamic_class_of::<PhysicsBody3D>()
        || ["CSGShape3D", "GridMap"].into_iter().any(|class| node.is_class(class))
}
