//! `move_and_slide()`, made to take our delta and to forget on request.

use coyote_core::tuning::Dimension;
use coyote_core::vector::Flatten;
use coyote_core::world::{Contacts, Hit, Slide};
use glam::Vec3;
use godot::prelude::*;

use super::body::EngineBody;
use super::one_way::with_sharp_corners;
use super::{dim, query};

/// In pixels: a snap that finds whatever is below.
const FAR: f32 = 1024.0;
/// In pixels a tick.
const FAST: f32 = 12.0;
/// In radians: a floor limit that takes in all but a sheer wall.
const NEARLY_SHEER: f32 = 1.5;

pub struct Slider<'a> {
    body: &'a EngineBody,
    node: Gd<dim::Body>,
    pub engine_delta: f64,
    pub by_hand: bool,
}

impl<'a> Slider<'a> {
    pub fn new(body: &'a EngineBody, engine_delta: f64, by_hand: bool) -> Self {
        Self { body, node: body.node.clone(), engine_delta, by_hand }
    }

    pub fn has_time(&self) -> bool {
        self.engine_delta > 0.0
    }

    pub fn snap(&mut self, distance: f32) {
        let snap = |slider: &mut Self| slider.with_longer_snap(distance, |node| node.apply_floor_snap());
        if self.body.is_blurred(self.body.position()) { self.with_floor_limit(NEARLY_SHEER, snap) } else { snap(self) }
    }

    fn with_floor_limit<R>(&mut self, angle: f32, action: impl FnOnce(&mut Self) -> R) -> R {
        let own = self.node.get_floor_max_angle();
        self.node.set_floor_max_angle(angle.max(own));
        let result = action(self);
        self.node.set_floor_max_angle(own);
        result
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
    #[inline(always)]
    fn engine_move(&mut self, velocity: Vec3, snap: f32, ride: bool) -> bool {
        self.body.set_velocity(velocity);
        let layers = (!ride).then(|| (self.node.get_platform_floor_layers(), self.node.get_platform_wall_layers()));
        layers.inspect(|_| self.set_platform_layers((0, 0)));
        self.body.flush_changes();
        let fall = -self.body.setup().rise(velocity) * self.engine_delta as f32;
        let collided =
            with_sharp_corners(self.body, fall, || self.with_longer_snap(snap, |node| node.move_and_slide()));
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
        let keeps_push = slide.cannot_creep && self.body.setup().stops_on_slope;
        if keeps_push {
            self.node.set_floor_stop_on_slope_enabled(false);
        }
        let contacts =
            if self.body.is_blurred(slide.from) { self.slide_through_blur(slide) } else { self.slide_for_delta(slide) };
        if keeps_push {
            self.node.set_floor_stop_on_slope_enabled(true);
        }
        contacts
    }

    /// Where normals are blurred, anything may be a floor until it is found not to be.
    #[cold]
    fn slide_through_blur(&mut self, slide: Slide) -> Contacts {
        let (start, stood, setup) = (self.node.get_transform(), self.node.is_on_floor(), self.body.setup());
        let body = self.body;
        let down = || body.cast(body.position(), -setup.up * self.body.pixel.get(), None).hit;
        // Each slide along a blurred normal would lose speed, so a run uphill is aimed along the slope.
        let slope = (slide.snap > 0.0)
            .then(|| self.body.exact_floor(down()?))
            .flatten()
            .filter(|slope| slide.velocity.dot(*slope) < 0.0);
        let velocity = match slope.map(|slope| slide.velocity.flatten(slope)) {
            Some(aimed) if self.node.is_floor_constant_speed_enabled() => {
                aimed.normalize_or_zero() * slide.velocity.length()
            }
            aimed => aimed.unwrap_or(slide.velocity),
        };
        let mut contacts =
            self.with_floor_limit(NEARLY_SHEER, |slider| slider.slide_for_delta(Slide { velocity, ..slide }));
        if slope.is_some() && contacts.floor.is_none() {
            self.snap(slide.snap);
            contacts.floor = self.floor();
        }
        let is_misjudged = |hit: Hit| setup.rise(hit.normal).abs() > 0.05 && self.body.true_floor(hit).is_none();
        let is_floor = |normal: &Vec3| setup.is_floor(*normal);
        let floor = contacts
            .floor
            .and_then(|floor| Some(floor).filter(is_floor).or_else(|| Some(down()?.normal).filter(is_floor)));
        if floor.is_some() == contacts.floor.is_some() && !self.body.slide_hits().any(is_misjudged) {
            contacts.floor = floor;
            return contacts;
        }
        self.node.set_transform(start);
        self.find_contacts(stood, Vec3::ZERO);
        self.slide_for_delta(slide)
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
        let mut floor = self.floor();
        if dim::DIMENSION == Dimension::Three && floor.is_none() {
            // Both 3D engines can take a move for free when it grazes something and they find no contact there.
            if self.body.setup().rise(slide.velocity * slide.delta as f32) < -FAST * self.body.pixel.get() {
                self.land_on_missed_floor(slide, collided);
                floor = self.floor();
            }
            if !collided && *query::MISSES_HITS {
                collided = self.find_missed_hit(slide);
                floor = self.floor();
            }
        }
        Contacts {
            floor,
            wall: (collided && self.node.is_on_wall()).then(|| dim::to_core(self.node.get_wall_normal())),
            ceiling: (collided && self.node.is_on_ceiling()).then(|| self.ceiling_normal()),
        }
    }

    pub fn depth(&self) -> f32 {
        let last = self.has_time().then(|| self.node.clone().get_last_slide_collision()).flatten();
        last.map_or(0.0, |last| last.get_depth() - self.body.setup().margin)
    }

    /// A fast fall could go right through a floor, so it is the way that is looked at and not the end.
    #[inline(never)]
    fn land_on_missed_floor(&mut self, slide: Slide, collided: bool) {
        let (pixel, travel) = (self.body.pixel.get(), self.body.position() - slide.from);
        // After a hit the way is only known if it went straight down a wall.
        if collided && self.body.setup().along(travel).length() > pixel {
            return;
        }
        let motion = if collided { travel } else { slide.velocity * slide.delta as f32 };
        let free = self.body.slip(slide.from, motion);
        if free.length() < motion.length() - pixel {
            self.body.set_position(slide.from + free);
            self.snap(pixel);
        }
    }

    #[inline(never)]
    fn find_missed_hit(&mut self, slide: Slide) -> bool {
        let pixel = self.body.pixel.get();
        let way_out = |from| self.body.cast(from, Vec3::ZERO, None).travel;
        let (end, first) = (self.body.position(), way_out(self.body.position()));
        if first.length() <= pixel * 0.5 {
            return false;
        }
        let travel = end + first + way_out(end + first) - slide.from;
        self.body.set_position(slide.from);
        self.engine_move(travel / self.engine_delta as f32, slide.snap, false)
    }

    fn used_old_floor_normal(&self) -> bool {
        self.node.is_floor_constant_speed_enabled() || (dim::DIMENSION == Dimension::Three && self.node.is_on_wall())
    }

    #[cold]
    fn ceiling_normal(&self) -> Vec3 {
        let up = self.body.setup().up;
        self.body.slide_hits().map(|hit| hit.normal).min_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or(-up)
    }

    /// `get_real_velocity()` and `get_position_delta()` have no setters either, so the whole way is gone
    /// again, through everything. Returns false if they were right.
    pub fn restate_move(&mut self, travel: Vec3, on_floor: bool) -> bool {
        let seconds = self.engine_delta as f32;
        if travel.distance(dim::to_core(self.body.last_real_velocity.get()) * seconds) < self.body.pixel.get() * 0.01 {
            return false;
        }
        self.retrace(travel, on_floor);
        true
    }

    #[cold]
    fn retrace(&mut self, travel: Vec3, on_floor: bool) {
        let end = self.node.get_transform();
        self.body.set_position(self.body.position() - travel);
        self.move_through_everything(travel / self.engine_delta as f32);
        self.node.set_transform(end);
        if on_floor {
            self.find_contacts(true, Vec3::ZERO);
        }
    }

    /// The engine's contacts have no setters, so they are made again by moves that are then undone.
    #[cold]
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
        // A move can end on the floor where a snap finds none: in a wedge, just past an edge, or inside
        // another body.
        for lift in [0.0, 16.0] {
            if on_floor && !self.node.is_on_floor() {
                let pixel = self.body.pixel.get();
                self.body.set_position(self.body.position() + self.body.setup().up * lift * pixel);
                self.with_floor_limit(std::f32::consts::PI, |slider| slider.snap(FAR * pixel));
            }
        }
        self.node.set_transform(place);
        self.body.set_velocity(velocity);
    }

    fn forget_contacts(&mut self) {
        if self.node.is_on_floor() || self.node.is_on_wall() || self.node.is_on_ceiling() {
            self.move_through_everything(Vec3::ZERO);
        }
    }

    #[cold]
    fn move_through_everything(&mut self, velocity: Vec3) {
        let mask = self.node.get_collision_mask();
        self.node.set_collision_mask(0);
        self.engine_move(velocity, 0.0, false);
        self.node.set_collision_mask(mask);
        self.body.flush_changes();
    }
}
