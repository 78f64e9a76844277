//! The engine's 2D shapes as convex outlines.

use coyote_core::outline::{Corners, round_outline};
use glam::Vec2;
use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, RectangleShape2D, SegmentShape2D,
    Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;

/// In pixels: how far an endless floor or wall is followed to each side.
const ENDLESS: f32 = 16_384.0;

pub fn flat(point: Vector2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

pub fn placed(corners: &[Vec2], place: Transform2D) -> Corners {
    corners.iter().map(|corner| flat(place * Vector2::new(corner.x, corner.y))).collect()
}

pub fn corners_of(points: &[Vector2]) -> Corners {
    points.iter().copied().map(flat).collect()
}

pub fn box_of(rect: Rect2) -> Corners {
    let (low, high) = (flat(rect.position), flat(rect.end()));
    [low, low.with_x(high.x), high, low.with_y(high.y)].into()
}

/// `None` for a separation ray, which has no outline.
pub fn outlines(shape: &Gd<Shape2D>) -> Option<Vec<Corners>> {
    Some(match_class! { shape.clone(),
        _ @ RectangleShape2D => vec![box_of(shape.get_rect())],
        circle @ CircleShape2D => vec![round_outline(circle.get_radius(), 0.0)],
        capsule @ CapsuleShape2D => vec![round_outline(capsule.get_radius(), capsule.get_height() / 2.0 - capsule.get_radius())],
        polygon @ ConvexPolygonShape2D => vec![corners_of(polygon.get_points().as_slice())],
        lines @ ConcavePolygonShape2D => lines.get_segments().as_slice().chunks_exact(2).map(corners_of).collect(),
        line @ SegmentShape2D => vec![corners_of(&[line.get_a(), line.get_b()])],
        boundary @ WorldBoundaryShape2D => {
            let normal = flat(boundary.get_normal()).normalize_or(Vec2::NEG_Y);
            let (middle, along, deep) = (normal * boundary.get_distance(), normal.perp() * ENDLESS, normal * -ENDLESS);
            vec![[middle - along, middle + along, middle + along + deep, middle - along + deep].into()]
        },
        _ => return None,
    })
}
