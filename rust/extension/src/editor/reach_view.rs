//! Keeps the edited scene's reach maps up to date, and their pictures.

use std::time::Instant;

use godot::classes::Control;
use godot::prelude::*;

use super::reach_picture::Picture;
use crate::overlay::label::draw_label;
use crate::reach::map::{CoyoteReachMap2D, EDITED};

/// With no edit to tell of a change, a level is read again after this many times as long as that takes.
const IDLE_SHARE: u32 = 100;

#[derive(Default)]
pub struct ReachView {
    pictures: Vec<Picture>,
    /// `None` is now.
    next_look: Option<Instant>,
    progress: Option<f64>,
    canvas: Option<Gd<Control>>,
    mouse: Option<Vector2>,
}

impl ReachView {
    pub fn note_edit(&mut self) {
        self.next_look = None;
    }

    /// Says whether there is something new to draw.
    pub fn refresh(&mut self, tree: &SceneTree) -> bool {
        let maps = tree
            .get_nodes_in_group(EDITED)
            .iter_shared()
            .filter_map(|node| node.try_cast::<CoyoteReachMap2D>().ok())
            .collect::<Vec<_>>();
        let maps: Vec<_> = maps.into_iter().filter(|map| map.is_visible_in_tree()).collect();
        let start = Instant::now();
        let is_due = self.next_look.is_none_or(|next| start >= next);
        if is_due {
            // A first bake is left to finish, or a long one would never be shown.
            let is_free =
                |map: &Gd<CoyoteReachMap2D>| map.bind().baker.atlas.is_some() || map.bind().baker.bake().is_none();
            maps.iter().filter(|map| is_free(map)).for_each(|map| map.clone().bind_mut().follow_level());
            self.next_look = Some(start + start.elapsed() * IDLE_SHARE);
        }
        let mut old = std::mem::take(&mut self.pictures);
        let mut is_new = false;
        for map in &maps {
            let known = old.iter().position(|picture| picture.shows(map, is_due)).map(|index| old.swap_remove(index));
            let made = || Picture::new(map).inspect(|_| is_new = true);
            self.pictures.extend(known.or_else(made));
        }
        let progress = maps.iter().find_map(|map| Some(map.bind().baker.bake()?.progress()));
        let canvas = self
            .canvas
            .as_ref()
            .filter(|it| it.is_instance_valid() && it.is_visible_in_tree() && !self.pictures.is_empty());
        let mouse = canvas.and_then(|it| {
            Some(it.get_local_mouse_position())
                .filter(|at| Rect2::new(Vector2::ZERO, it.get_size()).contains_point(*at))
        });
        is_new
            | !old.is_empty()
            | (std::mem::replace(&mut self.progress, progress) != progress)
            | (std::mem::replace(&mut self.mouse, mouse) != mouse)
    }

    pub fn draw(&mut self, canvas: &mut Gd<Control>, scale: f32) {
        self.canvas = Some(canvas.clone());
        self.pictures.iter_mut().for_each(|picture| picture.draw(canvas, scale, self.mouse));
        if let Some(share) = self.progress {
            let (at, text) =
                (Vector2::new(28.0, 72.0) * scale, format!("Reach map: {:.0}%. Hide the node to stop.", share * 100.0));
            draw_label(canvas, at, &text, Color::WHITE, (14.0 * scale) as i32);
        }
    }
}
