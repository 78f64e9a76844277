//! `CoyoteReachLink2D`: tells the map what an area's script does.

use coyote_core::reach::terrain::Trigger;
use coyote_core::vector::is_sane;
use godot::classes::Area2D;
use godot::prelude::*;

use super::pointer::Pointer;
use crate::two::dim::to_core;

/// Tells a `CoyoteReachMap2D` that its parent, an Area2D, is a spring or a teleporter.
///
/// It does nothing to a body by itself: your script still does that, when the body enters the area.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct CoyoteReachLink2D {
    /// The velocity that the spring passes to `launch()`.
    #[export]
    #[init(val = Vector2::new(0.0, -950.0))]
    launch_velocity: Vector2,
    /// The spring adds the body's own speed along the floor.
    #[export]
    #[init(val = true)]
    keep_run_speed: bool,
    /// If set, the area is a teleporter, which puts the body at this node.
    #[export]
    #[var(get = get_exit, set = set_exit)]
    exit: PhantomVar<Option<Gd<Node2D>>>,
    far_end: Pointer<Node2D>,
    base: Base<Node>,
}

#[godot_api]
impl CoyoteReachLink2D {
    #[func]
    fn get_exit(&self) -> Option<Gd<Node2D>> {
        self.far_end.get()
    }

    #[func]
    fn set_exit(&mut self, value: Option<Gd<Node2D>>) {
        self.far_end.set(value);
    }
}

impl CoyoteReachLink2D {
    pub fn trigger(&self) -> Option<Trigger> {
        let exit = self.far_end.get().filter(|exit| exit.is_inside_tree());
        let vector = Some(to_core(exit.as_ref().map_or(self.launch_velocity, |exit| exit.get_global_position())))
            .filter(|it| is_sane(*it))?;
        Some(if exit.is_some() {
            Trigger::Exit(vector)
        } else {
            Trigger::Launch { velocity: vector, keeps_run: self.keep_run_speed }
        })
    }
}

#[godot_api]
impl INode for CoyoteReachLink2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_placed = self.base().get_parent().is_some_and(|parent| parent.is_dynamic_class_of::<Area2D>());
        (!is_placed).then(|| "This only works as a child of an Area2D.".into()).into_iter().collect()
    }
}
