//! The engine, as the core's rules see it.

use std::cell::RefCell;

use coyote_core::body::Pace;
use coyote_core::ghost::Scenery;
use coyote_core::region::Zone;
use coyote_core::setup::Gait;
use coyote_core::world::{
    Cast, Collider, Contacts, Extent, Gravity, Hit, Nature, Regions, Search, Slide, Surface, World, slide_by_casts,
};
use glam::Vec3;
use godot::prelude::*;
use smallvec::SmallVec;

use super::body::EngineBody;
use super::rest::Rest;
use super::slide::Slider;
use super::stature::Stature;
use super::{dim, gravity, others, query, tiles};

/// What is kept of the engine from one tick to the next. None of it is part of a state.
#[derive(Default)]
#[repr(C)]
pub struct Cache {
    pub stature: Stature,
    last_static_body: RefCell<Option<Gd<dim::StaticBody>>>,
    rest: Rest,
}

pub struct EngineWorld<'a> {
    body: &'a EngineBody,
    cache: &'a Cache,
    slider: Slider<'a>,
    /// The engine has had time to notice the areas around the body.
    knows_gravity: bool,
    /// What the body has a collision exception with until the tick ends.
    passed: SmallVec<[Collider; 4]>,
    /// Rigid bodies are not rolled back, so a resimulated tick must not push them again.
    pub pushes: bool,
}

impl<'a> EngineWorld<'a> {
    /// `engine_delta` is the delta that `move_and_slide()` will use.
    pub fn new(body: &'a EngineBody, cache: &'a Cache, pace: Pace, engine_delta: f64, ticks_in_step: u8) -> Self {
        let slider = Slider::new(body, engine_delta, pace == Pace::ByHand);
        Self {
            body,
            cache,
            slider,
            passed: SmallVec::new(),
            pushes: true,
            knows_gravity: pace == Pace::InStep && ticks_in_step >= gravity::ENGINE_LAG,
        }
    }

    /// A rider asks on every tick, and finding out a node's class is slow.
    fn static_body_of(&self, collider: Collider) -> Option<Gd<dim::StaticBody>> {
        let mut last = self.cache.last_static_body.borrow_mut();
        let is_same = |body: &Gd<dim::StaticBody>| {
            body.instance_id_unchecked().to_i64() == collider.owner && body.is_instance_valid()
        };
        if !last.as_ref().is_some_and(is_same) {
            *last = query::owner(collider);
        }
        last.clone()
    }

    /// The engine cannot move a body before its first frame or at time scale 0, but `step()` can.
    #[cold]
    fn slide_without_time(&mut self, slide: Slide) -> Contacts {
        let (setup, most_slides) = (self.body.setup(), self.body.node.get_max_slides());
        let contacts = slide_by_casts(self, &setup, slide.velocity * slide.delta as f32, most_slides);
        self.cache.rest.wake();
        self.slider.find_contacts(contacts.floor.is_some(), Vec3::ZERO);
        contacts
    }
}

impl Cache {
    pub fn is_asleep(&self) -> bool {
        self.rest.contacts().is_some()
    }
}

impl Drop for EngineWorld<'_> {
    fn drop(&mut self) {
        while let Some(collider) = self.passed.pop() {
            self.set_passing(collider, false);
        }
    }
}

impl World for EngineWorld<'_> {
    fn gait(&self) -> Gait {
        self.body.gait()
    }

    fn position(&self) -> Vec3 {
        self.body.position()
    }

    fn set_position(&mut self, position: Vec3) {
        self.body.set_position(position);
    }

    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        self.body.extent(up, forward)
    }

    fn slide(&mut self, slide: Slide) -> Contacts {
        if !self.slider.has_time() {
            return self.slide_without_time(slide);
        }
        self.cache.rest.move_unless_at_rest(self.body, slide, self.slider.by_hand, || self.slider.move_and_slide(slide))
    }

    fn rests_on(&mut self, floor: Vec3) -> bool {
        let is_same = |contacts: Contacts| contacts.floor == Some(floor) && !contacts.is_hemmed_in();
        self.cache.rest.contacts().is_some_and(is_same) && self.cache.rest.stays_asleep(self.body)
    }

    fn slide_hits(&self) -> impl Iterator<Item = Hit> {
        self.body.slide_hits()
    }

    fn slide_depth(&self) -> f32 {
        self.slider.depth()
    }

    fn trapped_depth(&self) -> f32 {
        self.body.trapped_depth()
    }

    fn is_hemmed_in(&self) -> bool {
        self.body.node.is_on_wall() || self.body.node.is_on_ceiling()
    }

    fn restate_move(&mut self, travel: Vec3, on_floor: bool) {
        if self.slider.has_time() && self.slider.restate_move(travel, on_floor) {
            self.cache.rest.wake();
        }
    }

    fn snap(&mut self, distance: f32) -> Option<Vec3> {
        self.slider.snap(distance);
        self.slider.floor()
    }

    fn reset_contacts(&mut self, on_floor: bool, wall: Vec3) -> Option<Vec3> {
        // With no time to divide by, a move would leave NaN in `get_real_velocity()`.
        if self.slider.has_time() {
            self.cache.rest.wake();
            self.slider.find_contacts(on_floor, wall);
        }
        self.slider.floor()
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        self.body.cast(from, motion, ignoring)
    }

    fn slip(&self, from: Vec3, motion: Vec3) -> Vec3 {
        self.body.slip(from, motion)
    }

    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        self.body.is_clear(from, motion)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.body.ray(from, to)
    }

    fn underfoot(&self, last: Option<Collider>) -> Option<Collider> {
        self.body.underfoot(last)
    }

    fn touching(&self, at: Vec3) -> Option<Collider> {
        self.body.touching(at)
    }

    fn set_passing(&mut self, collider: Collider, passes: bool) {
        let (mut server, own, other) = (dim::Server::singleton(), self.body.node.get_rid(), Rid::new(collider.body));
        self.passed.retain(|passed| *passed != collider);
        if passes {
            self.passed.push(collider);
            server.body_add_collision_exception(own, other);
        } else {
            server.body_remove_collision_exception(own, other);
        }
        self.body.flush_changes();
    }

    fn push(&mut self, collider: Collider, direction: Vec3, speed: f32, impulse: f32) -> f32 {
        others::push(collider, direction, speed, if self.pushes { impulse } else { 0.0 })
    }

    fn nature(&self, collider: Collider) -> Nature {
        others::nature(&self.body.node, collider)
    }

    fn is_loose(&self, collider: Collider) -> bool {
        query::body_state(collider).is_some()
            && others::is_loose(dim::Server::singleton().body_get_mode(Rid::new(collider.body)))
    }

    fn layers(&self, collider: Collider) -> u32 {
        self.body.layers(collider)
    }

    fn floor_velocity(&self) -> Vec3 {
        dim::to_core(self.body.node.get_platform_velocity())
    }

    fn surface(&self, collider: Collider, at: Vec3) -> Option<Surface> {
        let (state, rid, server) = (query::body_state(collider)?, Rid::new(collider.body), dim::Server::singleton());
        if server.body_get_collision_layer(rid) & self.body.node.get_platform_floor_layers() == 0 {
            return None;
        }
        let pose = dim::to_pose(state.get_transform());
        let arm = at - Vec3::from(pose.translation);
        let velocity = dim::to_core(state.get_velocity_at_local_position(dim::from_core(arm)));
        let static_body = self.static_body_of(collider);
        let lead = if static_body.is_some() || self.slider.by_hand {
            Vec3::ZERO
        } else {
            others::lead(&self.body.node, collider, pose.translation.into(), velocity * self.slider.engine_delta as f32)
        };
        let belt_spin = static_body.as_ref().map_or(Vec3::ZERO, |body| dim::spin(body.get_constant_angular_velocity()));
        let mode = static_body.is_none().then(|| server.body_get_mode(rid));
        let belt = match static_body {
            Some(body) => dim::to_core(body.get_constant_linear_velocity()) + belt_spin.cross(arm),
            None if mode == Some(dim::BodyMode::STATIC) => velocity,
            None => tiles::belt(collider, arm).unwrap_or_default(),
        };
        let is_straight = dim::spin(state.get_angular_velocity()) == Vec3::ZERO;
        let is_ridden = || self.floor_velocity() != Vec3::ZERO;
        let ride_velocity = (is_straight && is_ridden()).then_some(velocity);
        let is_loose = mode.is_some_and(others::is_loose);
        Some(Surface { pose, belt, belt_spin, lead, ride_velocity, is_loose })
    }

    fn gravity(&self, search: Search) -> Gravity {
        gravity::find(self.body, search, self.knows_gravity)
    }

    fn regions(&self, zone: Zone, margin: f32) -> Regions {
        self.body.regions(zone, margin)
    }

    fn shrink(&mut self, share: f32) -> f32 {
        self.cache.stature.shrink(self.body, share)
    }
}
