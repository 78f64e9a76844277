//! A wider search from one surface, for the neighbours that no chain of direct links leads to.
//!
//! It tries every choice of buttons every few ticks, and follows only the first body to reach each small cell
//! in each way. The body with the most height left in it goes first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet};

use glam::IVec2;
use smallvec::SmallVec;

use super::attempt::{Player, RunUp};
use super::chart::Bounds;
use super::envelope::Envelope;
use super::link::{Link, Quest};
use super::pilot::keys::{CROUCH, DASH, DOWN, HOLD, JUMP, UP};
use super::pilot::{Cue, Manoeuvre, Steer, Until, cue, to_input};
use super::surface::Surfaces;
use super::terrain::Level;
use super::trial::Moment;
use crate::body::Stance;

/// How many bodies one search follows.
const MOST_NODES: usize = 6000;
/// In pixels: how far below a surface its neighbours can be, and how far above with walls to climb.
const RANGE: f32 = 1024.0;
/// How many ladders, pools, springs and teleporters in a row are looked past.
const MOST_AIDS: usize = 4;
/// Seconds: the shortest and the longest that one choice lasts.
const STEP: (f64, f64) = (0.033, 0.5);
/// How often a way to one surface is measured, in the hope of one with more slack.
const MOST_FINDS: u32 = 6;

/// The surfaces that the source might lead to, and the bounds that they were looked for in.
pub fn neighbours(level: &Level, surfaces: &Surfaces, envelope: &Envelope, source: usize) -> (Vec<usize>, Bounds) {
    let (tuning, range) = (&level.tuning, RANGE * level.pixel());
    let mut own = surfaces[source].bounds;
    if tuning.wall_jump_enabled || (tuning.climb.enabled && tuning.climb.walls_enabled) {
        own.high.y += range;
    }
    let mut starts = vec![own];
    let mut fresh = 0..1;
    for _ in 0..MOST_AIDS {
        for from in fresh.clone() {
            let from = starts[from];
            let aids = level.terrain.aids(envelope.around(&from, range));
            let outlets =
                aids.iter().filter(|aid| envelope.covers(&from, &aid.bounds)).map(|aid| envelope.outlet(level, aid));
            outlets.for_each(|outlet| starts.extend((!starts.contains(&outlet)).then_some(outlet)));
        }
        fresh = fresh.end..starts.len();
    }
    let (mut found, mut seen) = (Vec::new(), Bounds::EMPTY);
    for from in &starts {
        let around = envelope.around(from, range);
        found.extend(surfaces.within(around).into_iter().filter(|it| envelope.covers(from, &surfaces[*it].bounds)));
        seen = seen.joined(around);
    }
    found.sort_unstable();
    found.dedup();
    (found, seen)
}

struct Node {
    moment: Moment,
    origin: Origin,
    is_holding: bool,
}

#[derive(Clone, Copy)]
enum Origin {
    TakeOff { run: usize, moment: usize },
    After { parent: usize, cue: Cue },
}

struct Promise(f32, usize);

impl PartialEq for Promise {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Promise {}

impl PartialOrd for Promise {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Promise {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then(other.1.cmp(&self.1))
    }
}

struct Flood<'a> {
    player: Player<'a>,
    level: &'a Level,
    source: usize,
    /// With how often each has been landed on.
    wanted: Vec<(usize, u32)>,
    runs: Vec<RunUp>,
    nodes: Vec<Node>,
    queue: BinaryHeap<Promise>,
    seen: HashSet<(IVec2, [i8; 5])>,
    cell: f32,
    /// A body may gain height without end here.
    has_help: bool,
    has_zones: bool,
    links: Vec<Link>,
}

/// Returns the links to those of `wanted` that it finds, and where it has been.
pub fn links_from(player: Player, source: usize, wanted: &[usize], seen: Bounds) -> (Vec<Link>, Bounds) {
    let (level, tuning) = (player.trial.level, &player.trial.level.tuning);
    let has_zones = !level.terrain.aids(seen).is_empty() || (tuning.climb.enabled && tuning.climb.walls_enabled);
    let mut flood = Flood {
        player,
        level,
        source,
        wanted: wanted.iter().map(|target| (*target, 0)).collect(),
        runs: Vec::new(),
        nodes: Vec::new(),
        queue: BinaryHeap::new(),
        seen: HashSet::new(),
        cell: (level.width() * 0.75).max((tuning.speed * 0.04) as f32),
        has_help: has_zones || tuning.wall_jump_enabled,
        has_zones,
        links: Vec::new(),
    };
    flood.take_off();
    while let Some(Promise(_, node)) =
        flood.queue.pop().filter(|_| flood.nodes.len() < MOST_NODES && !flood.wanted.is_empty())
    {
        flood.choices(node).into_iter().for_each(|(stick, keys)| flood.follow(node, stick, keys));
    }
    (flood.links, flood.player.trial.visited)
}

impl Flood<'_> {
    /// Runs each way, out of step with each other so that one of them leaves the very edge.
    fn take_off(&mut self) {
        let surface = &self.player.surfaces[self.source];
        let stride = (self.level.tuning.speed * self.level.subject.delta) as f32;
        for (side, phase) in [-1.0, 1.0].into_iter().flat_map(|side| [0.0, 1.0, 2.0].map(|phase| (side, phase))) {
            let start = surface.end(-side, self.level.brink() + stride * phase / 3.0);
            self.runs.extend(self.player.run_up(self.source, start, side, side * f32::MAX));
        }
        let spacing = ((self.cell / stride) as usize).max(1);
        for run in 0..self.runs.len() {
            let moments = &self.runs[run].moments;
            let edge = self.runs[run].edge().unwrap_or(0);
            let along = (0..edge).rev().step_by(spacing).filter(|_| run % 3 == 0);
            let late = (edge..moments.len()).take(self.level.ticks(self.level.tuning.coyote_time) as usize + 1);
            for moment in late.rev().chain(along).collect::<Vec<_>>() {
                let node = Node {
                    moment: self.runs[run].moments[moment],
                    origin: Origin::TakeOff { run, moment },
                    is_holding: false,
                };
                self.player.trial.load(&node.moment);
                if self.has_hope() {
                    self.queue.push(Promise(f32::MAX, self.nodes.len()));
                    self.nodes.push(node);
                }
            }
        }
    }

    fn choices(&mut self, node: usize) -> SmallVec<[(f32, u8); 24]> {
        let Node { moment, is_holding, origin } = &self.nodes[node];
        self.player.trial.load(moment);
        let (state, tuning) = (&moment.state, &self.player.trial.body.tuning);
        let (is_first, rises) = (matches!(origin, Origin::TakeOff { .. }), self.player.trial.velocity().y > 0.0);
        let is_held_up = matches!(state.stance, Stance::Hang | Stance::Climb | Stance::Swim);
        let is_on_wall = tuning.wall_jump_enabled && state.touches().1 != glam::Vec3::ZERO;
        let can_jump = is_first || is_held_up || is_on_wall || state.is_grounded() || state.air_jumps_left(tuning) > 0;
        let can_dash = tuning.dash.enabled && state.dashes_left(tuning) > 0;
        let held = if *is_holding && rises { HOLD } else { 0 };
        let options = [
            (held, true),
            (0, held != 0),
            (JUMP | HOLD, can_jump),
            (JUMP, is_first),
            (JUMP | DOWN, is_first && state.is_grounded()),
            (UP | held, self.has_zones),
            (DOWN, is_held_up || (self.has_zones && is_first)),
            (DASH, can_dash),
            (DASH | UP, can_dash && tuning.dash.eight_way),
            (CROUCH, tuning.crouch.enabled && state.is_grounded()),
        ];
        let keys = options.into_iter().filter(|(_, is_possible)| *is_possible).map(|(keys, _)| keys);
        keys.flat_map(|keys| [-1.0, 1.0, 0.0].map(|stick| (stick, keys))).collect()
    }

    fn cell(&self) -> IVec2 {
        (self.player.trial.position() / self.cell).floor().as_ivec2()
    }

    /// Holds a choice until the body is in another cell, or has come to a wall.
    fn follow(&mut self, parent: usize, stick: f32, keys: u8) {
        self.player.trial.load(&self.nodes[parent].moment);
        let (cell, level) = (self.cell(), self.level);
        let is_on_wall = |player: &Player| player.trial.body.state.touches().1 != glam::Vec3::ZERO;
        let mut until = Until::Ticks(0);
        for tick in 1..=level.ticks(STEP.1) {
            let (was_on_wall, from) = (is_on_wall(&self.player), self.player.trial.position());
            self.player.trial.tick(to_input(level, stick, if tick == 1 { keys } else { keys & !(JUMP | DASH) }));
            let (trial, has_come_to_wall) = (&self.player.trial, !was_on_wall && is_on_wall(&self.player));
            until = if has_come_to_wall { Until::Wall } else { Until::Ticks(tick) };
            if trial.is_barred {
                return;
            }
            let (state, is_busy) =
                (&trial.body.state, matches!(trial.body.state.stance, Stance::Dash | Stance::Mantle));
            let is_leaving = keys & DASH != 0 || trial.is_in_trigger();
            if let Some(surface) =
                state.is_grounded().then(|| self.player.surfaces.under(trial.position(), level.pixel())).flatten()
                && !(is_leaving && surface == self.source)
            {
                return self
                    .land(surface, Origin::After { parent, cue: cue(Steer::Hold(stick), keys, Until::Ticks(tick)) });
            }
            let is_far = self.cell() != cell || trial.position() == from;
            if has_come_to_wall || (is_far && tick >= level.ticks(STEP.0) && (!is_busy || state.is_grounded())) {
                break;
            }
        }
        self.keep(Origin::After { parent, cue: cue(Steer::Hold(stick), keys, until) }, keys & HOLD != 0);
    }

    /// How high the body could still get without walls or aids.
    fn potential(&self) -> f32 {
        let (trial, envelope) = (&self.player.trial, self.player.envelope);
        let (state, tuning, rise) = (&trial.body.state, &trial.body.tuning, trial.velocity().y);
        let dashes = if tuning.dash.enabled { state.dashes_left(tuning) as f64 * tuning.dash.distance } else { 0.0 };
        let jump = if state.is_grounded() || state.has_grace(tuning) {
            tuning.jump_height + tuning.run_jump_bonus
        } else {
            0.0
        };
        let jumps = (jump + state.air_jumps_left(tuning) as f64 * tuning.air_jump_height) * tuning.jump_scale;
        trial.position().y
            + rise.max(0.0).powi(2) / envelope.gravity / 2.0
            + (jumps / tuning.gravity_scale.max(1e-3) + dashes) as f32
    }

    fn has_hope(&self) -> bool {
        let (place, envelope, tuning) = (self.player.trial.position(), self.player.envelope, &self.level.tuning);
        let hands = if tuning.ledge_grab_enabled { self.level.height() * 1.5 } else { 0.0 };
        let is_plain = self.level.terrain.modifiers().is_empty() && !self.has_help;
        let top = self.potential() + hands + (tuning.ledge_correction + tuning.step_height) as f32;
        self.wanted.iter().map(|(target, _)| &self.player.surfaces[*target].bounds).any(|target| {
            if self.has_help {
                place.y > target.low.y.min(self.player.surfaces[self.source].bounds.low.y) - envelope.rise * 2.0
            } else {
                (top >= target.low.y || !is_plain) && envelope.covers(&Bounds::at(place), target)
            }
        })
    }

    fn keep(&mut self, origin: Origin, is_holding: bool) {
        let trial = &self.player.trial;
        let (state, tuning, velocity) = (&trial.body.state, &trial.body.tuning, trial.velocity());
        let leap = (2.0 * self.player.envelope.gravity * tuning.jump_height as f32).sqrt();
        let manner = [
            (velocity.x / (tuning.speed as f32).max(1e-3) * 0.9).round() as i8,
            (velocity.y / leap * 2.0).ceil().max(-1.0) as i8,
            state.stance as i8 * 2 + i8::from(state.touches().1 != glam::Vec3::ZERO),
            state.air_jumps_left(tuning) as i8,
            state.dashes_left(tuning) as i8,
        ];
        if self.has_hope() && self.seen.insert((self.cell(), manner)) {
            self.queue.push(Promise(self.potential(), self.nodes.len()));
            self.nodes.push(Node { moment: self.player.trial.moment(), origin, is_holding });
        }
    }

    /// The take-off that `origin` comes from, and the cues since.
    fn history(&self, mut origin: Origin) -> (usize, usize, Vec<Cue>) {
        let mut cues = Vec::<Cue>::new();
        loop {
            let (parent, earlier) = match origin {
                Origin::TakeOff { run, moment } => return (run, moment, cues),
                Origin::After { parent, cue } => (parent, cue),
            };
            match (earlier.until, cues.first_mut()) {
                (Until::Ticks(ticks), Some(later))
                    if later.steer == earlier.steer && later.keys == earlier.keys & !(JUMP | DASH) =>
                {
                    later.keys = earlier.keys;
                    if let Until::Ticks(more) = &mut later.until {
                        *more += ticks;
                    }
                }
                _ => cues.insert(0, earlier),
            }
            origin = self.nodes[parent].origin;
        }
    }

    /// Makes a link of a landing. The pilot takes over as early as it can, since it puts up with more.
    fn land(&mut self, to: usize, origin: Origin) {
        let Some(index) = self.wanted.iter().position(|(target, _)| *target == to) else { return };
        let (run, moment, cues) = self.history(origin);
        let (from, run, most) = (self.source, &self.runs[run], self.level.ticks(1.0) as usize);
        let player = &mut self.player;
        let link = (1..=cues.len()).find_map(|count| {
            let manoeuvre = &Manoeuvre { extras: true, ..Manoeuvre::new(&cues[..count]) };
            let quest = Quest { from, to, run, manoeuvre };
            let window = player.works(quest, moment).then(|| player.window_around(quest, moment, most))?;
            player.confirm(quest, window)
        });
        let known = self.links.iter().position(|known| known.to == to);
        match (link, known) {
            (Some(link), None) => self.links.push(link),
            (Some(link), Some(known)) if link.width() > self.links[known].width() => self.links[known] = link,
            (None, None) => return,
            _ => {}
        }
        self.wanted[index].1 += 1;
        self.wanted.retain(|(_, finds)| *finds < MOST_FINDS);
    }
}
