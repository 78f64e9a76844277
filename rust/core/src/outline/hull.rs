//! Convex outlines, and the region that one closes to the origin of another.

use glam::Vec2;
use smallvec::SmallVec;

use crate::reach::chart::Bounds;

/// The corners of a full circle. One of them is at 45 degrees, where a round foot stops standing on an edge.
const ROUNDNESS: usize = 32;

pub type Corners = SmallVec<[Vec2; 4]>;

/// A capsule around the origin, upright. With no `half_length` it is a circle.
pub fn round_outline(radius: f32, half_length: f32) -> Corners {
    let corner = |index: usize| Vec2::from_angle(index as f32 * std::f32::consts::TAU / ROUNDNESS as f32) * radius;
    let half =
        |first: usize, shift: f32| (first..=first + ROUNDNESS / 2).map(move |index| corner(index) + Vec2::Y * shift);
    half(0, half_length).chain(half(ROUNDNESS / 2, -half_length)).collect()
}

/// The outward normal and the ends of each side. A mere line has two sides.
pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2, Vec2)> {
    let pairs = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
    let winding = pairs().map(|(a, b)| (a - corners[0]).perp_dot(b - corners[0])).sum::<f32>().signum();
    let long = pairs().filter(|(a, b)| a.distance_squared(*b) > 1e-8);
    long.map(move |(a, b)| ((a - b).perp().normalize() * winding, a, b))
}

fn farthest(corners: &[Vec2], way: Vec2) -> f32 {
    corners.iter().map(|corner| corner.dot(way)).fold(f32::MIN, f32::max)
}

/// The corner, or the two ends of the side, that is farthest along `way`.
fn front(corners: &[Vec2], way: Vec2, tolerance: f32) -> (Vec2, Vec2) {
    let level = farthest(corners, way) - tolerance;
    let mut front = corners.iter().copied().filter(|corner| corner.dot(way) >= level);
    let first = front.next().unwrap_or_default();
    (first, front.next_back().unwrap_or(first))
}

/// The point of an outline that a `body` at `place` touches, when `normal` parts them.
pub fn contact(corners: &[Vec2], body: &[Vec2], place: Vec2, normal: Vec2, tolerance: f32) -> Vec2 {
    let ((first, last), (left, right)) = (front(corners, normal, tolerance), front(body, -normal, tolerance));
    let share = (place + left.midpoint(right) - first).dot(last - first) / first.distance_squared(last).max(1e-8);
    first.lerp(last, share.clamp(0.0, 1.0))
}

/// All that is behind each of some lines.
#[derive(Clone, Debug)]
pub struct Hull {
    /// Outward normals, and how far along them the lines are from `anchor`, which keeps those numbers small.
    lines: SmallVec<[(Vec2, f32); 4]>,
    anchor: Vec2,
    pub bounds: Bounds,
}

impl Hull {
    /// The places at which `body` overlaps `corners`. A body of one point gives the outline itself.
    pub fn new(corners: &[Vec2], body: &[Vec2]) -> Self {
        let anchor = corners[0];
        let local: Corners = corners.iter().map(|corner| *corner - anchor).collect();
        let ends = sides(&local).filter(|_| local.len() == 2).map(|side| side.0.perp());
        let mut lines = SmallVec::<[(Vec2, f32); 4]>::new();
        for normal in sides(&local).map(|side| side.0).chain(ends).chain(sides(body).map(|side| -side.0)) {
            if lines.iter().all(|(known, _)| known.distance_squared(normal) > 1e-10) {
                lines.push((normal, farthest(&local, normal) + farthest(body, -normal)));
            }
        }
        let (own, body) = (Bounds::around(corners.iter().copied()), Bounds::around(body.iter().copied()));
        Self { lines, anchor, bounds: Bounds { low: own.low - body.high, high: own.high - body.low } }
    }

    /// How far inside `place` is, which is negative outside, and the shortest way out.
    pub fn depth(&self, place: Vec2) -> (f32, Vec2) {
        let depths = self.lines.iter().map(|(normal, level)| (level - normal.dot(place - self.anchor), *normal));
        depths.fold((f32::MAX, Vec2::Y), |least, next| if next.0 < least.0 { next } else { least })
    }

    /// The share of `motion` at which a point enters, and the normal there. The share is negative if it starts
    /// inside. A path that never gets `skin` deep only grazes.
    pub fn entry(&self, from: Vec2, motion: Vec2, skin: f32) -> Option<(f32, Vec2)> {
        let (mut enter, mut leave, mut entry) = (f32::NEG_INFINITY, f32::INFINITY, None);
        for &(normal, level) in &self.lines {
            let (distance, rate) = (normal.dot(from - self.anchor) - level, normal.dot(motion));
            if rate >= 0.0 && distance + skin > 0.0 {
                return None;
            }
            let share = -(distance + skin) / rate;
            if rate > 0.0 {
                leave = leave.min(share);
            } else if rate < 0.0 && share > enter {
                (enter, entry) = (share, Some((-distance / rate, normal)));
            }
        }
        entry.filter(|(share, _)| enter <= leave && *share <= 1.0)
    }
}
