//! Steers a real body along a map's links.
//!
//! A link is not replayed. Before each one the navigator imagines the body's next moments from where it
//! really is, and takes off in the middle of those that succeed.

use glam::Vec3;
use smallvec::SmallVec;

use super::attempt::Player;
use super::link::{Link, LinkKind, Quest};
use super::pilot::{Manoeuvre, Pilot, has_passed, keys, stick_to_stop, to_input};
use super::route::{Atlas, Spot};
use super::trial::Moment;
use crate::body::{Body, Stance};
use crate::input::Input;

/// Seconds: how early it picks a take-off, how often it looks again, and when it gives up on what it is doing.
const FORESIGHT: f64 = 0.15;
const SECOND_LOOK: f64 = 0.07;
const PATIENCE: f64 = 0.75;
/// A link that has failed this often is avoided, and after three times as many the way counts as blocked.
const MOST_FAILURES: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    UnderWay,
    Arrived,
    Blocked,
}

#[derive(Clone, Debug, Default)]
enum Phase {
    #[default]
    Walking,
    /// It found no take-off on its way, and goes back to the link's own start.
    Backing,
    /// It takes off after `ticks` more, if it is then at `along`.
    Running {
        ticks: usize,
        along: f32,
    },
    Flying {
        pilot: Pilot,
        manoeuvre: Manoeuvre,
        to: usize,
        has_left: bool,
    },
}

#[derive(Default)]
pub struct Navigator {
    pub progress: Progress,
    goal: Option<Spot>,
    /// The links still to take, the next one last, and the surfaces that they are from and to.
    route: Option<Vec<usize>>,
    route_ends: Option<(usize, usize)>,
    phase: Phase,
    failures: SmallVec<[usize; 8]>,
    /// Ticks until it may imagine again, and ticks that it has been trying to move in vain.
    rest: u32,
    stuck: u32,
    last_position: Vec3,
    was_steering: bool,
}

impl Navigator {
    /// The links that it means to take, in order.
    pub fn route(&self) -> impl Iterator<Item = usize> {
        self.route.iter().flatten().rev().copied()
    }

    /// For a new map, on which the numbers mean other things.
    pub fn forget(&mut self) {
        *self = Self { progress: self.progress, ..Self::default() };
    }

    /// `target` is where the feet should go, and `near` how close along the floor is close enough.
    pub fn input(&mut self, atlas: &Atlas, body: &Body, target: Vec3, near: f32) -> Input {
        let (level, position) = (&*atlas.level, body.state.motion.position);
        let has_moved = position.distance(std::mem::replace(&mut self.last_position, position)) > level.pixel() * 0.01;
        self.stuck = if has_moved || !self.was_steering { 0 } else { self.stuck + 1 };
        self.rest = self.rest.saturating_sub(1);
        // A target that jumps over a pit still means the surface that it left.
        let goal = atlas
            .spot_near(target, self.goal.map(|it| it.surface))
            .or(self.goal.filter(|it| it.place.distance(level.from_feet(target)) < atlas.envelope.rise * 3.0));
        if goal.map(|it| it.surface) != self.goal.map(|it| it.surface) {
            self.failures.clear();
        }
        self.goal = goal;
        let input = self.steer(atlas, body, near);
        self.was_steering = input != Input::default();
        input
    }

    fn steer(&mut self, atlas: &Atlas, body: &Body, near: f32) -> Input {
        let (level, surfaces) = (&*atlas.level, &atlas.map.surfaces);
        let place = level.chart().of(body.state.motion.position);
        let surface = atlas.surface_under(body);
        let is_stuck = self.stuck > level.ticks(PATIENCE);
        // A spring may lock the steering too, and the pilot is ready for that.
        let is_sprung = self.route().next().is_some_and(|next| atlas.links[next].kind >= LinkKind::Spring);
        if body.state.is_locked() && !is_sprung {
            (self.phase, self.route_ends) = Default::default();
        }
        if let Phase::Flying { pilot, manoeuvre, to, has_left } = &mut self.phase {
            let source = self.route_ends.map(|(from, _)| from);
            *has_left |= !body.state.is_grounded();
            if !is_stuck && (surface.is_none() || (surface == source && !*has_left)) {
                return pilot.input(level, body, manoeuvre, Some(&surfaces[*to]));
            }
            let has_made_it = surface == Some(*to);
            self.end_link(has_made_it);
        }
        if let Phase::Running { ticks, along } = &mut self.phase
            && let Some(link) = self.route.as_ref().and_then(|route| route.last()).map(|next| &atlas.links[*next])
        {
            if *ticks > 0 && !(link.slack.is_some() && has_passed(level, body, *along, link.side)) {
                *ticks -= 1;
                return to_input(level, link.side, 0);
            }
            let is_on_course = (place.x - *along).abs() < level.pixel() * 0.25;
            let works = |mut player: Player| {
                player.succeeds(&Moment::of(body.state), &link.manoeuvre, Some(link.from), link.to)
            };
            let is_sure = is_on_course || atlas.with_player(works);
            self.phase = if is_sure { flying(&link.manoeuvre, link.to) } else { Phase::Walking };
            return self.steer(atlas, body, near);
        }
        let Some(surface) = surface else { return self.recover(atlas, body) };
        self.plan(atlas, Spot { surface, place });
        let input = match (self.goal, self.route.as_ref().map(|route| route.last())) {
            (Some(_), Some(Some(&next))) => self.approach(atlas, body, &atlas.links[next], near),
            (Some(goal), Some(None)) => return self.finish(atlas, body, goal, near, is_stuck),
            _ => {
                self.progress = Progress::Blocked;
                return stop_on(atlas, body, surface);
            }
        };
        let is_hopeless = self.route().next().is_some_and(|next| self.failures_of(next) >= MOST_FAILURES * 3);
        // Between two tries it has no route, and is as blocked as it was.
        if self.route_ends.is_some() {
            self.progress = if is_stuck || is_hopeless { Progress::Blocked } else { Progress::UnderWay };
        }
        input
    }

    fn failures_of(&self, link: usize) -> usize {
        self.failures.iter().filter(|failed| **failed == link).count()
    }

    fn end_link(&mut self, has_made_it: bool) {
        let link = self.route.as_mut().and_then(Vec::pop);
        self.failures.retain(|failed| !has_made_it || Some(*failed) != link);
        self.failures.extend(link.filter(|link| !has_made_it && self.failures_of(*link) < MOST_FAILURES * 3));
        (self.phase, self.route_ends, self.stuck, self.rest) = Default::default();
    }

    fn plan(&mut self, atlas: &Atlas, from: Spot) {
        let ends = self.goal.map(|goal| (from.surface, goal.surface));
        if ends != self.route_ends || ends.is_none() {
            let may = |link: usize| self.failures_of(link) < MOST_FAILURES;
            let any = |goal| (!self.failures.is_empty()).then(|| atlas.route(from, goal, |_| true))?;
            self.route = self.goal.and_then(|goal| atlas.route(from, goal, may).or_else(|| any(goal)));
            self.route.iter_mut().for_each(|route| route.reverse());
            (self.route_ends, self.phase) = (ends, Phase::Walking);
        }
    }

    fn finish(&mut self, atlas: &Atlas, body: &Body, goal: Spot, near: f32, is_stuck: bool) -> Input {
        let (level, surface) = (&*atlas.level, &atlas.map.surfaces[goal.surface]);
        let (along, own) =
            (surface.within(goal.place.x, level.brink()), level.chart().of(body.state.motion.position).x);
        // Once there, it is not drawn on by every small step of its target.
        let reach = near.max(level.pixel()) * if self.progress == Progress::Arrived { 1.5 } else { 1.0 };
        if (along - own).abs() <= reach {
            self.progress = Progress::Arrived;
            return stop_on(atlas, body, goal.surface);
        }
        self.progress = if is_stuck { Progress::Blocked } else { Progress::UnderWay };
        walk_to(atlas, body, along - (along - own).signum() * near * 0.5)
    }

    fn approach(&mut self, atlas: &Atlas, body: &Body, link: &Link, near: f32) -> Input {
        let (level, motion) = (&*atlas.level, body.state.motion);
        let (own, speed) = (level.chart().of(motion.position).x, level.chart().of(motion.velocity).x);
        let foresight = if link.run_ticks == 0 { level.pixel() * 2.0 } else { (body.tuning.speed * FORESIGHT) as f32 };
        let ahead = (link.take_off.x - own) * link.side;
        let is_at_start = (link.start.x - own).abs() < level.pixel() * 0.1 && speed.abs() < level.pixel() * 6.0;
        let is_backing = matches!(self.phase, Phase::Backing) || link.run_ticks == 0;
        if ahead > foresight && !is_backing {
            return to_input(level, link.side, 0);
        }
        let is_close =
            (link.take_off.x - own).abs() <= foresight * 2.0 || (is_backing && ahead > 0.0 && link.run_ticks > 0);
        if is_at_start || (self.rest == 0 && is_close) {
            self.rest = level.ticks(SECOND_LOOK);
            if let Some(phase) = atlas.with_player(|player| pick_take_off(player, body, link, is_at_start)) {
                self.phase = phase;
                return self.steer(atlas, body, near);
            }
            if is_at_start {
                self.end_link(false);
                return Input::default();
            }
        }
        self.phase = Phase::Backing;
        walk_to(atlas, body, link.start.x)
    }

    /// Off every surface and every link, as after a knock, it makes for the best surface that it can land on.
    fn recover(&mut self, atlas: &Atlas, body: &Body) -> Input {
        let (level, surfaces) = (&*atlas.level, &atlas.map.surfaces);
        (self.route, self.route_ends, self.phase) = Default::default();
        if self.rest > 0 || body.state.is_locked() {
            return Input::default();
        }
        self.rest = level.ticks(SECOND_LOOK * 2.0);
        let place = level.chart().of(body.state.motion.position);
        let mut near =
            surfaces.within(atlas.envelope.around(&super::chart::Bounds::at(place), atlas.envelope.rise * 4.0));
        let goal = self.goal.map_or(place, |goal| goal.place);
        let detour =
            |it: &usize| surfaces[*it].at(place.x).distance(place) * 1.5 + surfaces[*it].at(place.x).distance(goal);
        near.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
        let (now, manoeuvre) = (Moment::of(body.state), Manoeuvre { extras: true, ..Manoeuvre::default() });
        let mut safe = atlas.with_player(|mut player| {
            near.iter().copied().take(8).filter(|to| player.succeeds(&now, &manoeuvre, None, *to)).collect::<Vec<_>>()
        });
        safe.sort_by_cached_key(|surface| self.goal.is_some_and(|goal| !atlas.leads_to(*surface, goal.surface)));
        match safe.first() {
            Some(to) => {
                self.phase = flying(&manoeuvre, *to);
                Pilot::default().input(level, body, &manoeuvre, Some(&surfaces[*to]))
            }
            // On a floor that the map does not know, such as a lift, it waits for one that it does.
            None => to_input(level, 0.0, if body.state.stance == Stance::Hang { keys::JUMP } else { 0 }),
        }
    }
}

fn flying(manoeuvre: &Manoeuvre, to: usize) -> Phase {
    Phase::Flying { pilot: Pilot::default(), manoeuvre: manoeuvre.clone(), to, has_left: false }
}

/// With `is_last_resort`, a single moment will do.
fn pick_take_off(mut player: Player, body: &Body, link: &Link, is_last_resort: bool) -> Option<Phase> {
    let level = player.trial.level;
    let spare = level.ticks(0.05) as usize;
    let beyond = if link.run_ticks == 0 { -f32::MAX } else { (body.tuning.speed * FORESIGHT) as f32 };
    player.trial.load(&Moment::of(body.state));
    let run = player.run_on(link.from, link.side, link.take_off.x + link.side * beyond, u32::MAX);
    let quest = Quest { from: link.from, to: link.to, run: &run, manoeuvre: &link.manoeuvre };
    let along = |moment: usize| level.chart().of(run.moments[moment].state.motion.position).x;
    let nearest = run.moment_at(level.chart(), link.take_off.x);
    let tries = [nearest, nearest + 1, nearest.saturating_sub(1), nearest + spare];
    let good = tries.into_iter().find(|moment| *moment < run.moments.len() && player.works(quest, *moment))?;
    let window = if link.slack.is_some() { player.window_around(quest, good, spare) } else { good..good + 1 };
    let ticks = window.start.midpoint(window.end - 1);
    let is_enough = window.len() >= link.slack.map_or(1, |slack| (slack as usize).min(spare));
    (is_enough || is_last_resort).then(|| Phase::Running { ticks, along: along(ticks) })
}

fn walk_to(atlas: &Atlas, body: &Body, along: f32) -> Input {
    let (level, motion) = (&*atlas.level, body.state.motion);
    let (offset, speed) = (along - level.chart().of(motion.position).x, level.chart().of(motion.velocity).x);
    to_input(level, stick_to_stop(&body.tuning, true, speed, offset, level.subject.delta as f32), 0)
}

/// Lets go, unless it would then slide off the surface.
fn stop_on(atlas: &Atlas, body: &Body, surface: usize) -> Input {
    let level = &*atlas.level;
    let speed = level.chart().of(body.state.motion.velocity).x;
    let input = walk_to(atlas, body, atlas.map.surfaces[surface].limit(speed.signum(), level.pixel()));
    if level.chart().of(input.direction).x * speed < 0.0 { input } else { Input::default() }
}
