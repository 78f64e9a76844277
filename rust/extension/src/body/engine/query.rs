//! Questions to the physics server. Their argument objects are shared by all bodies, so asking
//! allocates none.

use std::cell::RefCell;
use std::sync::LazyLock;

use coyote_core::setup::Setup;
use coyote_core::world::{Cast, Collider, Hit};
use glam::Vec3;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use smallvec::SmallVec;

use super::dim;
use crate::argument::Argument;

pub struct Queries {
    motion: Argument<dim::MotionQuery>,
    result: Argument<dim::MotionResult>,
    pub areas: Argument<dim::ShapeQuery>,
    ray: Argument<dim::RayQuery>,
    /// Made once, because making a key costs more than looking it up.
    hit_keys: [Variant; 2],
    collider_keys: [Variant; 2],
    motion_ignoring: Argument<dim::MotionQuery>,
    ignored: Collider,
    search: Argument<dim::MotionQuery>,
    search_passes: SmallVec<[Rid; 4]>,
    passed: Array<Rid>,
    server: Gd<dim::Server>,
}

/// On a physics thread, `index_changed_shapes` would run late, and race with motion tests.
pub static IS_THREADED: LazyLock<bool> =
    LazyLock::new(|| ProjectSettings::singleton().get_setting_with_override(dim::THREADED).booleanize());

/// Jolt misses a hit only in a gap of the body's size. Godot Physics can beside any mesh.
pub static MISSES_HITS: LazyLock<bool> = LazyLock::new(|| {
    let engine = ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
    engine.to_string() != "Jolt Physics"
});

pub static DEFAULT_GRAVITY: LazyLock<Vec3> = LazyLock::new(|| {
    let settings = ProjectSettings::singleton();
    let strength: f32 = settings.get_setting(dim::DEFAULT_GRAVITY).try_to_relaxed().unwrap_or_default();
    let direction = settings.get_setting(&format!("{}_vector", dim::DEFAULT_GRAVITY)).try_to().unwrap_or_default();
    dim::to_core(direction) * strength
});

/// Whether a pull is none, or points the way of the project's gravity.
pub fn is_like_default(pull: Vec3) -> bool {
    pull.try_normalize().is_none_or(|way| way.distance(DEFAULT_GRAVITY.normalize_or_zero()) < 1e-4)
}

// Only the main thread asks; see `EngineBody::obstacle`.
thread_local! {
    static QUERIES: RefCell<Option<Queries>> = const { RefCell::new(None) };
}

pub fn with_queries<R>(ask: impl FnOnce(&mut Queries) -> R) -> R {
    QUERIES.with_borrow_mut(|queries| ask(queries.get_or_insert_with(Queries::new)))
}

pub fn shut_down() {
    QUERIES.take();
}

pub fn owner<T: GodotClass>(collider: Collider) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(collider.owner)?).ok()
}

/// `None` once the body has been freed or taken out of its space.
pub fn body_state(collider: Collider) -> Option<Gd<dim::BodyState>> {
    dim::Server::singleton().body_get_direct_state(Rid::new(collider.body))
}

pub fn space_of(server: &mut dim::Server, body: Rid) -> Option<Gd<dim::SpaceState>> {
    let space = server.body_get_space(body);
    space.is_valid().then(|| server.space_get_direct_state(space))?
}

/// Godot Physics leaves a shape that was just added, enabled or moved out of shape queries until a
/// step, a motion test or an impulse. An impulse of nothing is the cheapest of these.
pub fn index_changed_shapes(server: &mut dim::Server, body: Rid) {
    server.body_apply_torque_impulse(body, Default::default());
}

impl Queries {
    fn new() -> Self {
        let mut areas = dim::ShapeQuery::new_gd();
        areas.set_collide_with_areas(true);
        areas.set_collide_with_bodies(false);
        let mut search = dim::MotionQuery::new_gd();
        search.set_recovery_as_collision_enabled(true);
        Self {
            motion: Argument::new(dim::MotionQuery::new_gd()),
            result: Argument::new(dim::MotionResult::new_gd()),
            areas: Argument::new(areas),
            ray: Argument::new(dim::RayQuery::new_gd()),
            hit_keys: ["normal", "position"].map(|key| key.to_variant()),
            collider_keys: ["rid", "collider_id"].map(|key| key.to_variant()),
            motion_ignoring: Argument::new(dim::MotionQuery::new_gd()),
            ignored: Collider::default(),
            search: Argument::new(search),
            search_passes: SmallVec::new(),
            passed: Array::new(),
            server: dim::Server::singleton(),
        }
    }

    /// Reads one answer of a ray or shape query.
    pub fn collider_of(&self, found: &VarDictionary) -> Option<Collider> {
        let [body, owner] = self.collider_keys.each_ref().map(|key| found.get(key));
        Some(Collider { body: body?.try_to::<Rid>().ok()?.to_u64(), owner: owner?.try_to().ok()? })
    }

    fn hit(&self) -> Hit {
        Hit {
            normal: dim::to_core(self.result.get_collision_normal()),
            point: dim::to_core(self.result.get_collision_point()),
            collider: Collider {
                body: self.result.get_collider_rid().to_u64(),
                owner: self.result.get_collider_id() as i64,
            },
        }
    }

    pub fn cast(
        &mut self,
        body: &dim::Body,
        setup: &Setup,
        from: dim::Transform,
        motion: Vec3,
        ignoring: Option<Collider>,
    ) -> Cast {
        let query = if ignoring.is_some() { &mut self.motion_ignoring } else { &mut self.motion };
        query.set_from(from);
        query.set_motion(dim::from_core(motion));
        query.set_margin(setup.margin);
        if let Some(collider) = ignoring.filter(|collider| *collider != self.ignored) {
            // The owner too, because one tile map is many bodies.
            query.set_exclude_bodies(&array![Rid::new(collider.body)]);
            query.set_exclude_objects(
                &InstanceId::try_from_i64(collider.owner).map(InstanceId::to_i64).into_iter().collect(),
            );
            self.ignored = collider;
        }
        let is_hit = self.server.body_test_motion_ex(body.get_rid(), query.pass()).result(self.result.pass()).done();
        Cast { travel: dim::to_core(self.result.get_travel()) * setup.free_axes, hit: is_hit.then(|| self.hit()) }
    }

    /// The first thing that a move would run into or start in, apart from those `passed`.
    pub fn first_met(
        &mut self,
        body: &dim::Body,
        from: dim::Transform,
        motion: Vec3,
        passed: &[Rid],
    ) -> Option<Collider> {
        self.search.set_from(from);
        self.search.set_motion(dim::from_core(motion));
        self.search.set_margin(body.get_safe_margin());
        if *self.search_passes != *passed {
            self.search_passes = passed.into();
            self.list(passed);
            self.search.set_exclude_bodies(&self.passed);
        }
        let is_hit =
            self.server.body_test_motion_ex(body.get_rid(), self.search.pass()).result(self.result.pass()).done();
        is_hit.then(|| self.hit().collider)
    }

    /// Of the last motion test that met something.
    pub fn last_depth(&self) -> f32 {
        self.result.get_collision_depth()
    }

    fn list(&mut self, bodies: &[Rid]) {
        self.passed.clear();
        bodies.iter().for_each(|body| self.passed.push(*body));
    }

    pub fn ray(&mut self, body: &dim::Body, from: Vec3, to: Vec3, passed: &[Rid]) -> Option<Hit> {
        self.list(passed);
        self.ray.set_exclude(&self.passed);
        self.ray.set_from(dim::from_core(from));
        self.ray.set_to(dim::from_core(to));
        self.ray.set_collision_mask(body.get_collision_mask());
        let found = space_of(&mut self.server, body.get_rid())?.intersect_ray(self.ray.pass());
        let [normal, position] = self.hit_keys.each_ref().map(|key| found.get(key));
        Some(Hit {
            normal: dim::to_core(normal?.try_to().ok()?),
            point: dim::to_core(position?.try_to().ok()?),
            collider: self.collider_of(&found)?,
        })
    }
}
