//! `move_and_slide()`, made to take our delta and to forget on request.

use coyote_core::tuning::Dimension;
use coyote_core::world::{Contacts, Slide};
use glam::Vec3;
use godot::prelude::*;

use super::body::EngineBody;
use super::dim;

/// In pixels: a snap that finds whatever is below.
const FAR: f32 = 1024.0;

pub struct Slider<'a> {
    body: &'a EngineBody,
    node: Gd<dim::Body>,
    engine_delta: f64,
    by_hand: bool,
}

impl<'a> Slider<'a> {
    pub fn new(body: &'a EngineBody, engine_delta: f64, by_hand: bool) -> Self {
        Self { body, node: body.node.clone(), engine_delta, by_hand }
    }

    pub fn has_time(&self) -> bool {
        self.engine_delta > 0.0
    }

    pub fn snap(&mut self, distance: f32) {
        self.with_longer_snap(distance, |node| node.apply_floor_snap());
    }

    pub fn floor(&self) -> Option<Vec3> {
        self.node.is_on_floor().then(|| dim::to_core(self.node.get_floor_normal()))
    }

    fn with_longer_snap<R>(&mut self, extra: f32, action: impl FnOnce(&mut Gd<dim::Body>) -> R) -> R {
        if extra <= 0.0 || !extra.is_finite() {
            return action(&mut self.node);
        }
        let length = self.node.get_floor_snap_length();
        self.node.set_floor_snap_length(length + extra);
        let result = action(&mut self.node);
        self.node.set_floor_snap_length(length);
        result
    }

    /// Returns whether anything was hit.
    fn engine_move(&mut self, velocity: Vec3, snap: f32, ride: bool) -> bool {
        self.body.set_velocity(velocity);
        let layers = (!ride).then(|| (self.node.get_platform_floor_layers(), self.node.get_platform_wall_layers()));
        layers.inspect(|_| self.set_platform_layers((0, 0)));
        self.body.flush_changes();
        let collided = self.with_longer_snap(snap, |node| node.move_and_slide());
        self.body.last_real_velocity.set(self.node.get_real_velocity());
        layers.inspect(|layers| self.set_platform_layers(*layers));
        collided
    }

    fn set_platform_layers(&mut self, (floor, wall): (u32, u32)) {
        self.node.set_platform_floor_layers(floor);
        self.node.set_platform_wall_layers(wall);
    }

    /// To stop on slopes, the engine undoes its own push out of the floor's margin, and has to work
    /// it out again on every tick. A moving body keeps the push, and soon needs none.
    pub fn move_and_slide(&mut self, slide: Slide) -> Contacts {
        if !slide.cannot_creep || !self.body.setup().stops_on_slope {
            return self.slide_for_delta(slide);
        }
        self.node.set_floor_stop_on_slope_enabled(false);
        let contacts = self.slide_for_delta(slide);
        self.node.set_floor_stop_on_slope_enabled(true);
        contacts
    }

    fn slide_for_delta(&mut self, slide: Slide) -> Contacts {
        let velocity = slide.velocity * (slide.delta / self.engine_delta) as f32;
        let start = (self.by_hand && self.node.is_on_floor()).then(|| self.node.get_transform());
        let mut collided = self.engine_move(velocity, slide.snap, slide.ride);
        if let Some(start) = start.filter(|_| self.used_old_floor_normal()) {
            // A loaded state cannot restore that normal exactly. Finding it afresh on every such
            // tick makes a first run and its resimulation agree.
            self.node.set_transform(start);
            self.find_contacts(true, Vec3::ZERO);
            collided = self.engine_move(velocity, slide.snap, slide.ride);
        }
        Contacts {
            floor: self.floor(),
            wall: (collided && self.node.is_on_wall()).then(|| dim::to_core(self.node.get_wall_normal())),
            ceiling: (collided && self.node.is_on_ceiling()).then(|| self.ceiling_normal()),
        }
    }

    fn used_old_floor_normal(&self) -> bool {
        self.node.is_floor_constant_speed_enabled() || (dim::DIMENSION == Dimension::Three && self.node.is_on_wall())
    }

    fn ceiling_normal(&self) -> Vec3 {
        let up = self.body.setup().up;
        let collisions =
            (0..self.node.get_slide_collision_count()).filter_map(|index| self.node.get_slide_collision(index));
        collisions.flat_map(dim::normals).min_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or(-up)
    }

    /// The engine's contacts have no setters, so they are made again by moves that are then undone.
    pub fn find_contacts(&mut self, on_floor: bool, wall: Vec3) {
        let (place, velocity) = (self.node.get_transform(), self.body.velocity());
        self.forget_contacts();
        if wall != Vec3::ZERO {
            self.engine_move(-wall * self.body.setup().margin * 4.0 / self.engine_delta.max(1e-6) as f32, 0.0, false);
            self.node.set_transform(place);
            if self.node.is_on_floor() && !on_floor {
                self.forget_contacts();
            }
        }
        if on_floor {
            self.node.apply_floor_snap();
        }
        if on_floor && !self.node.is_on_floor() {
            // A move can end on the floor where a snap finds none: in a wedge, or just past an edge.
            let angle = self.node.get_floor_max_angle();
            self.node.set_floor_max_angle(std::f32::consts::PI);
            self.snap(FAR * dim::DIMENSION.pixel());
            self.node.set_floor_max_angle(angle);
        }
        self.node.set_transform(place);
        self.body.set_velocity(velocity);
    }

    fn forget_contacts(&mut self) {
        if self.node.is_on_floor() || self.node.is_on_wall() || self.node.is_on_ceiling() {
            let mask = self.node.get_collision_mask();
            self.node.set_collision_mask(0);
            self.engine_move(Vec3::ZERO, 0.0, false);
            self.node.set_collision_mask(mask);
            self.body.flush_changes();
        }
    }
}
