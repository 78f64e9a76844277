//! Finds the surfaces by walking the body along them.

use std::cell::RefCell;

use glam::Vec2;

use super::chart::Bounds;
use super::surface::{STRIDE, Surface, Surfaces};
use super::terrain::Level;
use super::trial::Trial;
use crate::input::Input;
use crate::tuning::Tuning;

/// The smallest share of a stride that is tried at a surface's end.
const FINEST: f32 = 1.0 / 16.0;

/// A stride a tick from the first tick on, whatever the body's own speed.
fn stroll(tuning: &mut Tuning, level: &Level) {
    let speed = f64::from(STRIDE * level.pixel()) / level.subject.delta;
    *tuning = Tuning { speed, acceleration_time: 0.0, stop_time: 0.0, turn_time: 0.0, ..*tuning };
}

/// Adds the surfaces within `bounds` that `surfaces` lacks, until there are more than `most`.
pub fn extend(level: &Level, surfaces: &mut Surfaces, bounds: Bounds, most: usize) {
    let (view, surfaces) = (level.terrain.view(), RefCell::new(surfaces));
    let mut trial = Trial::new(level, &*view);
    trial.tweak(Some(stroll));
    let is_known = |place| surfaces.borrow().len() > most || surfaces.borrow().under(place, level.pixel()).is_some();
    level.terrain.footholds(bounds, &mut is_known.clone(), &mut |place| {
        if trial.stand(place) && !is_known(trial.position()) {
            let surface = trace(&mut trial, &surfaces.borrow());
            surfaces.borrow_mut().push(surface);
        }
    });
}

fn trace(trial: &mut Trial, known: &Surfaces) -> Surface {
    let (seed, start, pixel) = (trial.position(), trial.moment(), trial.level.pixel());
    let [mut points, right] = [-1.0, 1.0].map(|side| {
        trial.load(&start);
        let mut points = walk(trial, side, |place| known.under(place, pixel).is_none());
        points.insert(0, seed);
        cut_to_way_back(trial, side, &mut points);
        points
    });
    points.reverse();
    points.extend(&right[1..]);
    Surface::new(straighten(points, pixel * 0.05))
}

/// The places that the body passes on its way to `side`, for as long as it stands where it `may`.
fn walk(trial: &mut Trial, side: f32, may: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
    let (mut points, mut share) = (Vec::new(), 1.0);
    while share >= FINEST {
        let (before, from) = (trial.moment(), trial.position());
        trial.tick(Input { direction: trial.level.chart().right * side * share, ..Input::default() });
        let (place, is_free) = (trial.position(), !trial.is_barred && !trial.is_in_trigger());
        let has_moved = (place.x - from.x) * side > STRIDE * trial.level.pixel() * share * 0.05;
        if trial.body.state.is_grounded() && is_free && has_moved && may(place) && stays_dry(trial) {
            points.push(place);
        } else {
            trial.load(&before);
            share /= 2.0;
        }
    }
    points
}

/// Water takes the body on the tick after it has walked in.
fn stays_dry(trial: &mut Trial) -> bool {
    if !trial.body.tuning.swim.enabled {
        return true;
    }
    let before = trial.moment();
    trial.tick(Input::default());
    let is_dry = trial.body.state.is_grounded();
    trial.load(&before);
    is_dry
}

/// At the foot of a one-way slope, the way back leads up it. What lies beyond is another surface.
fn cut_to_way_back(trial: &mut Trial, side: f32, points: &mut Vec<Vec2>) {
    let pixel = trial.level.pixel();
    let line = Surface::new(if side > 0.0 { points.clone() } else { points.iter().rev().copied().collect() });
    loop {
        let from = trial.position();
        let reached = walk(trial, -side, |place| line.error(place, pixel).is_some()).pop().unwrap_or(from).x;
        if (reached - points[0].x) * side <= STRIDE * pixel {
            return;
        }
        points.truncate(points.partition_point(|point| (reached - point.x) * side > STRIDE * pixel).max(1));
        if points.len() == 1 || !trial.stand(points[points.len() - 1]) {
            return;
        }
    }
}

/// Leaves out the points that lie on a straight line.
fn straighten(points: Vec<Vec2>, tolerance: f32) -> Vec<Vec2> {
    let mut kept = vec![points[0]];
    let mut heading = None;
    for pair in points.windows(2) {
        let from = kept[kept.len() - 1];
        let way: Vec2 = *heading.get_or_insert_with(|| (pair[1] - from).normalize_or_zero());
        if way.perp_dot(pair[1] - from).abs() > tolerance {
            kept.push(pair[0]);
            heading = Some((pair[1] - pair[0]).normalize_or_zero());
        }
    }
    kept.extend(points[1..].last());
    kept
}
