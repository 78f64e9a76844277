//! `CoyoteNavigator2D`.

use std::rc::{Rc, Weak};

use coyote_core::input::Input;
use coyote_core::reach::{Atlas, Navigator, Progress};
use godot::classes::notify::NodeNotification;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::map::CoyoteReachMap2D;
use super::pointer::Pointer;
use crate::clock::is_editor;
use crate::lifeline::Lifeline;
use crate::refusal::{accepts_vector, complain};
use crate::two::CoyoteBody;
use crate::two::body::driver::Driver;
use crate::two::dim::to_core;

/// Takes its parent, a `CoyoteBody2D`, to a target by the links of a reach map.
///
/// It works the body's ordinary script input, while `player_controlled` is off. Bodies that are alike
/// can share one map.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct CoyoteNavigator2D {
    /// A map whose `body` is this one, or one like it. If it has not been baked, that is begun.
    #[export]
    #[var(get = get_reach_map, set = set_reach_map)]
    reach_map: PhantomVar<Option<Gd<CoyoteReachMap2D>>>,
    map: Pointer<CoyoteReachMap2D>,
    /// If set, `target_position` follows this node.
    #[export]
    #[var(get = get_target_node, set = set_target_node)]
    target_node: PhantomVar<Option<Gd<Node2D>>>,
    followed: Pointer<Node2D>,
    /// How near along the floor counts as there.
    #[export(range = (0.0, 256.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 8.0)]
    arrival_distance: f32,
    /// The global place for the feet to go to. It can be set on every frame. Until it is set, the navigator is idle.
    #[var(set = set_target_position)]
    target_position: Vector2,
    has_target: bool,
    is_steering: bool,
    has_complained: bool,
    navigator: Navigator,
    /// The map that the navigator's route is on.
    atlas: Weak<Atlas>,
    body: Weak<Driver>,
    lifeline: Rc<Lifeline>,
    base: Base<Node>,
}

impl CoyoteNavigator2D {
    fn parent(&self) -> Option<Gd<CoyoteBody>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn join_parent(&mut self) {
        if let Some(parent) = self.parent() {
            self.body = Rc::downgrade(&parent.bind().driver());
            // The body then takes its input on the same tick.
            self.base_mut().set_physics_process_priority(parent.get_physics_process_priority().saturating_sub(1));
        }
        self.base_mut().set_physics_process_internal(true);
    }

    fn let_go(&mut self) {
        self.navigator = Navigator::default();
        if let Some(body) = self.body.upgrade().filter(|_| std::mem::take(&mut self.is_steering)) {
            body.obey(Input::default());
        }
    }

    fn fault(&self) -> Option<&'static str> {
        if self.parent().is_none() {
            return Some("is not a child of a CoyoteBody2D");
        }
        self.map.get().is_none().then_some("has no reach_map")
    }

    fn steer(&mut self) {
        let followed = self.followed.get().filter(|node| node.is_inside_tree());
        if let Some(place) = followed.map(|node| node.get_global_position()) {
            self.set_target_position(place);
        }
        let map = self.map.get().filter(|_| self.has_target);
        let (Some(mut map), Some(body)) = (map, self.body.upgrade()) else {
            if let Some(fault) = self.has_target.then(|| self.fault()).flatten().filter(|_| !self.has_complained) {
                self.has_complained = true;
                complain(&format!("the navigator \"{}\" {fault}.", self.base().get_name()));
            }
            return self.let_go();
        };
        let Some(atlas) = (!body.player_controlled()).then(|| map.bind_mut().atlas_soon()).flatten() else {
            return self.let_go();
        };
        if self.atlas.as_ptr() != Rc::as_ptr(&atlas) {
            self.atlas = Rc::downgrade(&atlas);
            self.navigator.forget();
        }
        let before = self.navigator.progress;
        body.obey(self.navigator.input(&atlas, &body.now(), to_core(self.target_position), self.arrival_distance));
        self.is_steering = true;
        if self.navigator.progress != before {
            let lifeline = self.lifeline.clone();
            let _call = lifeline.calls.begin();
            match self.navigator.progress {
                Progress::Arrived => self.signals().arrived().emit(),
                Progress::Blocked => self.signals().blocked().emit(),
                Progress::UnderWay => {}
            }
        }
    }
}

#[godot_api]
impl INode for CoyoteNavigator2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PREDELETE => self.lifeline.on_predelete(self.to_gd().upcast()),
            NodeNotification::ENTER_TREE if !is_editor() => self.join_parent(),
            NodeNotification::EXIT_TREE => {
                self.let_go();
                self.body = Weak::new();
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS if is_main_thread() => self.steer(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                _ = self.base_mut().call_deferred("_steer_on_main_thread", &[])
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_overruled = self.parent().is_some_and(|body| body.bind().driver().player_controlled());
        let overruled = is_overruled.then_some("does nothing while the body is player_controlled");
        self.fault()
            .into_iter()
            .chain(overruled)
            .map(|fault| GString::from(&format!("This navigator {fault}.")))
            .collect()
    }
}

#[godot_api]
impl CoyoteNavigator2D {
    #[func]
    fn get_reach_map(&self) -> Option<Gd<CoyoteReachMap2D>> {
        self.map.get()
    }

    #[func]
    fn set_reach_map(&mut self, value: Option<Gd<CoyoteReachMap2D>>) {
        self.map.set(value);
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_target_node(&self) -> Option<Gd<Node2D>> {
        self.followed.get()
    }

    #[func]
    fn set_target_node(&mut self, value: Option<Gd<Node2D>>) {
        self.followed.set(value);
    }

    /// The body has come to the target. It comes again if the target moves off and is reached again.
    #[signal]
    fn arrived();

    /// There is no route, or something that the map does not know is in the way. The navigator goes on when it can.
    #[signal]
    fn blocked();

    #[func]
    fn set_target_position(&mut self, value: Vector2) {
        if accepts_vector("target_position", to_core(value)) {
            (self.target_position, self.has_target) = (value, true);
        }
    }

    /// Forgets the target, and lets go of the controls.
    #[func]
    fn stop(&mut self) {
        (self.has_target, self.followed) = Default::default();
        self.let_go();
    }

    /// The links that are still ahead, as the map's `get_links()` gives them.
    #[func]
    fn get_route(&self) -> Array<VarDictionary> {
        let map = self.map.get();
        map.zip(self.atlas.upgrade())
            .map(|(map, atlas)| map.bind().describe(&atlas, self.navigator.route()))
            .unwrap_or_default()
    }

    #[func]
    fn _steer_on_main_thread(&mut self) {
        self.steer();
    }
}
