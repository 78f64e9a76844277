//! The 2D engine types and conversions, under the names that `body/` uses.

use coyote_core::format::Kind;
use coyote_core::tuning::Dimension;
use coyote_core::world::{Collider, Hit};
use glam::{Affine3A, Vec2, Vec3};
pub use godot::classes::character_body_2d::PlatformOnLeave;
pub use godot::classes::notify::CanvasItemNotification as Notification;
pub use godot::classes::physics_server_2d::{
    AreaParameter, AreaSpaceOverrideMode, BodyMode, BodyState as BodyFact, ShapeType,
};
pub use godot::classes::{
    Area2D as Area, CapsuleShape2D as Capsule, CharacterBody2D as Body, CollisionObject2D as CollisionObject,
    CollisionShape2D as ShapeHolder, Node2D as Spatial, PhysicsBody2D as PhysicsBody,
    PhysicsDirectBodyState2D as BodyState, PhysicsDirectSpaceState2D as SpaceState,
    PhysicsRayQueryParameters2D as RayQuery, PhysicsServer2D as Server, PhysicsShapeQueryParameters2D as ShapeQuery,
    PhysicsTestMotionParameters2D as MotionQuery, PhysicsTestMotionResult2D as MotionResult, Shape2D as Shape,
    StaticBody2D as StaticBody,
};
use godot::prelude::*;

pub type Vector = Vector2;
pub type Transform = Transform2D;
pub type MoveInput = f32;
pub type Facing = i64;

pub const DIMENSION: Dimension = Dimension::Two;
pub const STATE: Kind = Kind::Body2D;
pub const DEFAULT_GRAVITY: &str = "physics/2d/default_gravity";
pub const THREADED: &str = "physics/2d/run_on_separate_thread";
/// Godot's is 0.08. It pushes a body out of the floor until a twentieth of the margin is left,
/// and only stops trying if a float can hold that depth. A twentieth of this one is 1/256.
pub const SAFE_MARGIN: f32 = 0.078;
/// Left, right, forward, back, down, jump, up.
pub const ACTIONS: [&str; 7] = ["ui_left", "ui_right", "", "", "ui_down", "ui_accept", "ui_up"];

pub fn to_core(vector: Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, 0.0)
}

pub fn from_core(vector: Vec3) -> Vector {
    Vector::new(vector.x, vector.y)
}

pub fn to_pose(transform: Transform) -> Affine3A {
    Affine3A::from_cols(
        to_core(transform.a).into(),
        to_core(transform.b).into(),
        glam::Vec3A::Z,
        to_core(transform.origin).into(),
    )
}

pub fn from_pose(pose: Affine3A) -> Transform {
    Transform::from_cols(
        from_core(pose.x_axis.into()),
        from_core(pose.y_axis.into()),
        from_core(pose.translation.into()),
    )
}

pub fn spin(angular_velocity: f32) -> Vec3 {
    Vec3::Z * angular_velocity
}

pub fn bounds(shape: &Gd<Shape>) -> (Vec3, Vec3) {
    let rect = shape.get_rect();
    (to_core(rect.position), to_core(rect.end()))
}

pub fn free_axes(_: &Body) -> Vec3 {
    Vec3::new(1.0, 1.0, 0.0)
}

/// What one slide collision hit.
pub fn hits(collision: Gd<godot::classes::KinematicCollision2D>) -> impl Iterator<Item = Hit> {
    let collider = Collider { body: collision.get_collider_rid().to_u64(), owner: collision.get_collider_id() as i64 };
    std::iter::once(Hit { normal: to_core(collision.get_normal()), point: to_core(collision.get_position()), collider })
}

pub fn is_convex(shape: ShapeType) -> bool {
    shape != ShapeType::CONCAVE_POLYGON && shape != ShapeType::WORLD_BOUNDARY
}

pub fn to_screen(node: &Gd<Node>, point: Vec3) -> Option<Vector2> {
    Some(node.clone().try_cast::<Body>().ok()?.get_canvas_transform() * from_core(point))
}

pub fn to_stick(input: MoveInput) -> Vec2 {
    Vec2::new(input, 0.0)
}

pub fn from_stick(stick: Vec2) -> MoveInput {
    stick.x
}

pub fn right_of(up: Vec3) -> Vec3 {
    Vec3::Z.cross(up)
}

pub fn to_facing(direction: Vec3, body: &Body) -> Facing {
    if direction.dot(right_of(to_core(body.get_up_direction()))) < 0.0 { -1 } else { 1 }
}

pub fn from_facing(facing: Facing, up: Vec3) -> Vec3 {
    right_of(up) * facing.signum() as f32
}

/// Along the floor a 2D shape reaches as far as its box does.
pub fn is_round(_: &Gd<Shape>) -> bool {
    false
}

pub fn is_one_way(object: &CollisionObject, shape_owner: u32) -> bool {
    object.is_shape_owner_one_way_collision_enabled(shape_owner)
}
