//! The 3D engine types and conversions, under the names that `body/` uses.

use coyote_core::format::Kind;
use coyote_core::tuning::Dimension;
use coyote_core::vector::Flatten;
use coyote_core::world::{Collider, Hit};
use glam::{Affine3A, Vec2, Vec3};
pub use godot::classes::character_body_3d::PlatformOnLeave;
pub use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::physics_server_3d::BodyAxis;
pub use godot::classes::physics_server_3d::{
    AreaParameter, AreaSpaceOverrideMode, BodyMode, BodyState as BodyFact, ShapeType,
};
pub use godot::classes::{
    Area3D as Area, CapsuleShape3D as Capsule, CharacterBody3D as Body, CollisionObject3D as CollisionObject,
    CollisionShape3D as ShapeHolder, Node3D as Spatial, PhysicsBody3D as PhysicsBody,
    PhysicsDirectBodyState3D as BodyState, PhysicsDirectSpaceState3D as SpaceState,
    PhysicsRayQueryParameters3D as RayQuery, PhysicsServer3D as Server, PhysicsShapeQueryParameters3D as ShapeQuery,
    PhysicsTestMotionParameters3D as MotionQuery, PhysicsTestMotionResult3D as MotionResult, Shape3D as Shape,
    StaticBody3D as StaticBody,
};
use godot::prelude::*;

pub type Vector = Vector3;
pub type Transform = Transform3D;
pub type MoveInput = Vector2;
pub type Facing = Vector3;

pub const DIMENSION: Dimension = Dimension::Three;
pub const STATE: Kind = Kind::Body3D;
pub const DEFAULT_GRAVITY: &str = "physics/3d/default_gravity";
pub const THREADED: &str = "physics/3d/run_on_separate_thread";
/// Godot's own default.
pub const SAFE_MARGIN: f32 = 0.001;
/// Left, right, forward, back, down, jump, up. `ui_down` cannot mean both back and down.
pub const ACTIONS: [&str; 7] = ["ui_left", "ui_right", "ui_up", "ui_down", "", "ui_accept", ""];

pub fn to_core(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub fn from_core(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub fn to_pose(transform: Transform) -> Affine3A {
    let [x, y, z] = transform.basis.to_cols().map(|column| to_core(column).into());
    Affine3A::from_cols(x, y, z, to_core(transform.origin).into())
}

pub fn from_pose(pose: Affine3A) -> Transform {
    let [x, y, z, origin] = pose.to_cols_array_2d().map(Vector::from_array);
    Transform::from_cols(x, y, z, origin)
}

pub fn spin(angular_velocity: Vector3) -> Vec3 {
    to_core(angular_velocity)
}

pub fn bounds(shape: &Gd<Shape>) -> (Vec3, Vec3) {
    // A shape has no box of its own to ask for, but keeps this mesh once it is made.
    let aabb = shape.get_debug_mesh().map(|mesh| mesh.get_aabb()).unwrap_or_default();
    (to_core(aabb.position), to_core(aabb.end()))
}

pub fn free_axes(body: &Body) -> Vec3 {
    Vec3::from_array(
        [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z].map(|axis| f32::from(!body.get_axis_lock(axis))),
    )
}

/// What one slide collision hit.
pub fn hits(collision: Gd<godot::classes::KinematicCollision3D>) -> impl Iterator<Item = Hit> {
    (0..collision.get_collision_count()).map(move |index| Hit {
        normal: to_core(collision.get_normal_ex().collision_index(index).done()),
        point: to_core(collision.get_position_ex().collision_index(index).done()),
        collider: Collider {
            body: collision.get_collider_rid_ex().collision_index(index).done().to_u64(),
            owner: collision.get_collider_id_ex().collision_index(index).done() as i64,
        },
    })
}

pub fn is_convex(shape: ShapeType) -> bool {
    ![ShapeType::CONCAVE_POLYGON, ShapeType::HEIGHTMAP, ShapeType::WORLD_BOUNDARY].contains(&shape)
}

pub fn to_screen(node: &Gd<Node>, point: Vec3) -> Option<Vector2> {
    let (camera, point) = (node.get_viewport()?.get_camera_3d()?, from_core(point));
    (!camera.is_position_behind(point)).then(|| camera.unproject_position(point))
}

pub fn to_stick(input: MoveInput) -> Vec2 {
    Vec2::new(input.x, input.y)
}

pub fn from_stick(stick: Vec2) -> MoveInput {
    MoveInput::new(stick.x, stick.y)
}

pub fn to_facing(direction: Vec3, body: &Body) -> Facing {
    if direction != Vec3::ZERO {
        return from_core(direction);
    }
    let basis = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
    -basis.col_c().normalized_or_zero()
}

pub fn from_facing(facing: Facing, up: Vec3) -> Vec3 {
    to_core(facing).flatten(up)
}

/// Whether the shape reaches less far on a diagonal than its box does.
pub fn is_round(shape: &Gd<Shape>) -> bool {
    !shape.is_dynamic_class_of::<godot::classes::BoxShape3D>()
}

pub fn is_one_way(_: &CollisionObject, _shape_owner: u32) -> bool {
    false
}
