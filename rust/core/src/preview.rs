//! Jumps over flat ground at top speed, played by the real tick.

use glam::{Vec2, Vec3};

use crate::body::{Body, Pace, State, Tick, Unscripted};
use crate::boxes::{Block, BoxWorld};
use crate::input::{Button, Input};
use crate::setup::Setup;
use crate::tuning::Tuning;
use crate::window::ticks_in;
use crate::world::World;

/// A jump that floats for longer than this is drawn cut short.
const MAX_TICKS: usize = 4096;
/// In pixels: how far the body starts above the floor and from its edge.
const HAIR: f32 = 1.0 / 1024.0;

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

/// Runs off the very edge of a floor at top speed, and presses jump on `jump_tick`.
fn trace(tuning: &Tuning, delta: f64, jump_tick: usize, held: bool) -> Vec<Vec2> {
    let pixel = tuning.pixel();
    let setup = Setup::new(Vec3::Y, pixel * HAIR, Vec3::new(1.0, 1.0, 0.0));
    let floor = Block::new(Vec3::new(HAIR - 1.0, -1.0 - HAIR, 1.0) * pixel, Vec3::splat(-2.0) * pixel);
    let mut world = BoxWorld::new(setup, Vec3::ZERO, Vec3::splat(2.0 * pixel), vec![floor]);
    // The level is made up, so its layers mean nothing, and past the edge there is nothing to touch.
    let tuning = Tuning {
        no_grace_layers: 0,
        no_jump_layers: 0,
        wall_jump_enabled: false,
        turn_with_platform: false,
        ..*tuning
    };
    let mut body = Body { tuning, setup, state: State::running(setup.up, Vec3::X * tuning.speed as f32) };
    let mut path = vec![Vec2::ZERO];
    for now in 0..MAX_TICKS {
        let button = Button { pressed: now == jump_tick, held, touch: false };
        let mut tick = Tick::new(delta, Pace::OutOfStep, Input { direction: Vec3::X, button, ..Input::default() });
        let last = world.position().truncate();
        body.tick(&mut world, &mut Unscripted, &mut tick).expect("no script removes the body");
        let next = world.position().truncate();
        if now >= jump_tick && next.y <= last.y.min(0.0) {
            if last.y > 0.0 {
                path.push(Vec2::new(last.lerp(next, last.y / (last.y - next.y)).x, 0.0));
            }
            break;
        }
        path.push(next);
    }
    path
}
