//! Jumps over flat ground at top speed, from the same arcs that move the body.

use glam::Vec2;

use crate::arc::{self, Pull};
use crate::tuning::Tuning;
use crate::window::ticks_in;

/// A jump that floats for longer than this is drawn cut short.
const MAX_TICKS: usize = 4096;

/// Points are (forward, up) from the take-off, one a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub full: Vec<Vec2>,
    pub hop: Vec<Vec2>,
    /// A fall off a ledge, then the full jump within coyote time that goes farthest.
    pub late: Vec<Vec2>,
}

impl Preview {
    pub fn new(tuning: &Tuning, delta: f64) -> Self {
        let full = trace(tuning, delta, 0, true);
        // In a long window the fall comes to cost more than the run gains.
        let mut late = full.clone();
        for tick in 1..=ticks_in(tuning.coyote_time, delta) as usize {
            let later = trace(tuning, delta, tick, true);
            if reach(&later) <= reach(&late) {
                break;
            }
            late = later;
        }
        Self { full, hop: trace(tuning, delta, 0, false), late }
    }
}

pub fn apex(path: &[Vec2]) -> Vec2 {
    path.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default()
}

/// How far the path gets at the height that it started from.
pub fn reach(path: &[Vec2]) -> f32 {
    path.iter().rfind(|point| point.y >= 0.0).map_or(0.0, |point| point.x)
}

fn trace(tuning: &Tuning, delta: f64, jump_tick: usize, held: bool) -> Vec<Vec2> {
    let mut path = vec![Vec2::ZERO];
    let (mut point, mut rise, mut flight) = (Vec2::ZERO, 0.0, arc::Flight::Free);
    for tick in 0..MAX_TICKS {
        if tick == jump_tick {
            (rise, flight) = arc::take_off(tuning, tuning.jump_height, 0.0, 0.0);
        }
        if !held {
            rise = flight.release(tuning, rise);
        }
        // Tick 0 starts on the floor, so the fall begins on the next.
        let stride = if tick == 0 && jump_tick > 0 {
            arc::Stride::default()
        } else {
            Pull::new(tuning, flight, 1.0).advance(rise, delta)
        };
        let next = point + Vec2::new(tuning.speed as f32, stride.mean) * delta as f32;
        if tick >= jump_tick && stride.mean <= 0.0 && next.y <= 0.0 {
            if point.y > 0.0 {
                path.push(Vec2::new(point.lerp(next, point.y / (point.y - next.y)).x, 0.0));
            }
            break;
        }
        (point, rise) = (next, stride.end);
        path.push(point);
    }
    path
}
