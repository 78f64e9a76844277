//! Jumps at top speed, played by the real tick over flat ground or through a level.

use glam::{Vec2, Vec3};

use crate::body::{Body, Pace, Stance, State, Tick, Unscripted};
use crate::boxes::{Block, BoxWorld};
use crate::input::{Button, Input, MoveButtons};
use crate::setup::Setup;
use crate::tuning::Tuning;
use crate::window::ticks_in;
use crate::world::World;

/// A jump that floats for longer than this is drawn cut short.
const MAX_TICKS: usize = 4096;
/// In pixels: how far the body starts above the floor and from its edge.
const HAIR: f32 = 1.0 / 1024.0;
/// Seconds: an edge that takes longer to run to is not the one that is meant.
const LONGEST_RUN: f64 = 0.75;
/// In full jumps: how far a path is followed down when it lands on nothing.
const DEEPEST: f32 = 3.0;

/// Points are (forward, up) from the take-off, one a tick. A jump that the body has not is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub full: Vec<Vec2>,
    pub hop: Vec<Vec2>,
    /// A fall off a ledge, then the full jump within coyote time that goes farthest.
    pub late: Vec<Vec2>,
    /// The full jump, with each air jump at the top of the last.
    pub air: Vec<Vec2>,
    /// The full jump, with a dash at its top.
    pub dash: Vec<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Full,
    Hop,
    /// By this many ticks.
    Late(usize),
    Air,
    Dash,
}

/// Where the jumps are played.
pub struct Course<F> {
    /// Makes the world afresh, with the body at its start.
    pub world: F,
    pub tuning: Tuning,
    pub setup: Setup,
    pub ahead: Vec3,
    pub delta: f64,
}

impl Preview {
    /// Off the very edge of a floor, and down to its level again.
    pub fn new(tuning: &Tuning, delta: f64) -> Self {
        let course = flat(tuning, delta);
        course.preview(best_delay(&course), 0.0)
    }

    /// Each path ends where the body lands.
    pub fn in_level<W: World>(course: &Course<impl Fn() -> W>) -> Self {
        course.preview(best_delay(&flat(&course.tuning, course.delta)), course.tuning.jump_height as f32 * DEEPEST)
    }
}

fn flat(tuning: &Tuning, delta: f64) -> Course<impl Fn() -> BoxWorld + use<>> {
    let pixel = tuning.pixel();
    let setup = Setup::new(Vec3::Y, pixel * HAIR, Vec3::new(1.0, 1.0, 0.0));
    let floor = Block::new(Vec3::new(HAIR - 1.0, -1.0 - HAIR, 1.0) * pixel, Vec3::splat(-2.0) * pixel);
    // The level is made up, so its layers mean nothing, and past the edge there is nothing to touch.
    let tuning = Tuning {
        no_grace_layers: 0,
        no_jump_layers: 0,
        wall_jump_enabled: false,
        turn_with_platform: false,
        ..*tuning
    };
    let world = move || BoxWorld::new(setup, Vec3::ZERO, Vec3::splat(2.0 * pixel), vec![floor]);
    Course { world, tuning, setup, ahead: Vec3::X, delta }
}

/// In a long window the fall comes to cost more than the run gains.
fn best_delay(flat: &Course<impl Fn() -> BoxWorld>) -> usize {
    let mut best = reach(&flat.trace(Play::Full, 0.0));
    let gains = |ticks: &usize| {
        let later = reach(&flat.trace(Play::Late(*ticks), 0.0));
        later > std::mem::replace(&mut best, later)
    };
    (1..=ticks_in(flat.tuning.coyote_time, flat.delta) as usize).take_while(gains).count()
}

pub fn apex(path: &[Vec2]) -> Vec2 {
    path.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default()
}

/// How far the path gets at the height that it started from.
pub fn reach(path: &[Vec2]) -> f32 {
    path.iter().rfind(|point| point.y >= 0.0).map_or(0.0, |point| point.x)
}

impl<W: World, F: Fn() -> W> Course<F> {
    fn preview(&self, delay: usize, depth: f32) -> Preview {
        let path = |play, has_it: bool| if has_it { self.trace(play, depth) } else { Vec::new() };
        let (full, late) = (path(Play::Full, true), path(Play::Late(delay), delay > 0));
        Preview {
            late: if late.is_empty() { full.clone() } else { late },
            full,
            hop: path(Play::Hop, true),
            air: path(Play::Air, self.tuning.air_jumps > 0),
            dash: path(Play::Dash, self.tuning.dash.enabled && self.tuning.dash.charges > 0),
        }
    }

    /// Plays until the body lands, hangs or is `depth` down. With no edge in sight, a late jump is empty.
    fn trace(&self, play: Play, depth: f32) -> Vec<Vec2> {
        let (Self { tuning, setup, ahead, delta, .. }, mut world) = (self, (self.world)());
        let mut body =
            Body { tuning: *tuning, setup: *setup, state: State::running(setup.up, *ahead * tuning.speed as f32) };
        let start = world.position();
        body.state.motion.position = start;
        let (mut path, mut airborne, mut has_pressed) = (vec![Vec2::ZERO], 0, false);
        for now in 0..MAX_TICKS {
            let is_at_top = has_pressed && setup.rise(body.state.motion.velocity) <= 0.0;
            let is_first = if let Play::Late(ticks) = play { airborne == ticks && !has_pressed } else { now == 0 };
            let pressed = is_first || (play == Play::Air && is_at_top && body.state.air_jumps_left(tuning) > 0);
            let dash = play == Play::Dash && is_at_top && body.state.dashes_left(tuning) == tuning.dash.charges;
            let (button, moves) = (
                Button { pressed, held: play != Play::Hop, touch: false },
                MoveButtons { dash, ..MoveButtons::default() },
            );
            let mut tick =
                Tick::new(*delta, Pace::OutOfStep, Input { direction: *ahead, button, moves, ..Input::default() });
            tick.ahead = *ahead;
            body.tick(&mut world, &mut Unscripted, &mut tick).expect("no script removes the body");
            (has_pressed, airborne) = (has_pressed || pressed, airborne + usize::from(!body.state.is_grounded()));
            let (last, way) = (path[path.len() - 1], world.position() - start);
            let next = Vec2::new(way.dot(*ahead), setup.rise(way));
            if has_pressed && next.y <= last.y.min(-depth) {
                let share = (last.y + depth) / (last.y - next.y);
                path.extend((last.y > -depth).then(|| last.lerp(next, share).with_y(-depth)));
                break;
            }
            path.push(next);
            if has_pressed && (body.state.is_grounded() || body.state.stance == Stance::Hang) {
                break;
            }
            if airborne == 0 && now as f64 * delta > LONGEST_RUN {
                return Vec::new();
            }
        }
        path
    }
}
