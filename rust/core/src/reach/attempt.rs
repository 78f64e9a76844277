//! One try at a link: a run-up, a manoeuvre, and how it ends.

use glam::Vec2;

use super::chart::{Bounds, Chart};
use super::envelope::Envelope;
use super::pilot::{Manoeuvre, Pilot, to_input};
use super::surface::{Surface, Surfaces};
use super::trial::{Moment, Trial};
use crate::body::{Events, Stance};
use crate::input::Input;

/// No manoeuvre and no run-up takes longer, in seconds.
const LONGEST: f64 = 30.0;
/// Seconds with no ladder or water. A longer flight is a body that bounces about by luck.
const LONGEST_FLIGHT: f64 = 8.0;
/// A body that has not moved for this many seconds is stuck.
const STUCK: f64 = 0.2;

/// The moments at which a body that runs along a surface could take off, one a tick.
pub struct RunUp {
    pub start: Vec2,
    pub side: f32,
    pub moments: Vec<Moment>,
    /// It ends at rest against a wall, where the body can wait.
    pub is_open_ended: bool,
}

impl RunUp {
    /// The last of the moments that are nearest to `along`.
    pub fn moment_at(&self, chart: &Chart, along: f32) -> usize {
        let off = |moment: &usize| (chart.of(self.moments[*moment].state.motion.position).x - along).abs();
        (0..self.moments.len()).rev().min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or_default()
    }

    /// The last moment on the floor.
    pub fn edge(&self) -> Option<usize> {
        self.moments.iter().rposition(|moment| moment.state.is_grounded())
    }
}

/// What a try is shown to, after each tick.
pub type Watcher<'a> = &'a mut dyn FnMut(&Trial, Input, &Events);

pub struct Player<'a> {
    pub trial: Trial<'a>,
    pub surfaces: &'a Surfaces,
    pub envelope: &'a Envelope,
    /// Since this was last cleared, a try has met a ceiling, a hazard or a floor that it was not for.
    pub was_hindered: bool,
    /// The same for a wall.
    pub has_scraped: bool,
}

impl<'a> Player<'a> {
    pub fn new(trial: Trial<'a>, surfaces: &'a Surfaces, envelope: &'a Envelope) -> Self {
        Self { trial, surfaces, envelope, was_hindered: false, has_scraped: false }
    }

    pub fn is_on(&self, surface: &Surface) -> bool {
        self.trial.body.state.is_grounded() && surface.error(self.trial.position(), self.trial.level.pixel()).is_some()
    }

    /// Runs from rest at `start` until the body is past `end`, or has fallen past all jumps.
    pub fn run_up(&mut self, source: usize, start: Vec2, side: f32, end: f32) -> Option<RunUp> {
        self.trial.stand(start).then(|| self.run_on(source, side, end, u32::MAX))
    }

    /// The same from where the body is, for `most` ticks at most.
    pub fn run_on(&mut self, source: usize, side: f32, end: f32, most: u32) -> RunUp {
        let (level, start) = (self.trial.level, self.trial.position());
        let mut run = RunUp { start, side, moments: vec![self.trial.moment()], is_open_ended: false };
        let (mut farthest, mut idle) = (start.x, 0);
        while (self.trial.position().x - end) * side < 0.0
            && run.moments.len() <= most.min(level.ticks(LONGEST)).min(u16::MAX.into()) as usize
        {
            let from = self.trial.position();
            self.trial.tick(to_input(level, side, 0));
            let body = &self.trial.body;
            let can_jump = if body.state.is_grounded() {
                self.is_on(&self.surfaces[source])
            } else {
                let depth = self.surfaces[source].at(from.x).y - from.y;
                body.state.coyote_time_left(&body.tuning) >= level.subject.delta * 0.999
                    || (body.state.air_jumps_left(&body.tuning) > 0 && depth < self.envelope.second_wind * 2.0)
            };
            if !can_jump || self.trial.is_barred || self.trial.is_in_trigger() {
                break;
            }
            run.moments.push(self.trial.moment());
            let gain = (self.trial.position().x - farthest) * side;
            (farthest, idle) =
                if gain > level.pixel() * 0.02 { (self.trial.position().x, 0) } else { (farthest, idle + 1) };
            // By then the speed that a wall took is lost for good.
            if body.state.is_grounded() && idle > level.ticks(body.tuning.momentum_time) + 2 {
                run.is_open_ended = true;
                break;
            }
        }
        run
    }

    pub fn succeeds(&mut self, from: &Moment, manoeuvre: &Manoeuvre, source: Option<usize>, target: usize) -> bool {
        self.play(from, manoeuvre, source, Some(target), None) == Some(target)
    }

    /// The surface that the body ends on. On `target`, it has to be able to stop there.
    pub fn play(
        &mut self,
        from: &Moment,
        manoeuvre: &Manoeuvre,
        source: Option<usize>,
        target: Option<usize>,
        mut watcher: Option<Watcher>,
    ) -> Option<usize> {
        let (level, surfaces) = (self.trial.level, self.surfaces);
        let (goal, bottom) = (target.map(|target| &surfaces[target]), level.terrain.bounds().low.y);
        let (mut pilot, mut still, mut has_left) = (Pilot::default(), 0, false);
        let mut flight_left = level.ticks(LONGEST_FLIGHT);
        self.trial.load(from);
        for _ in 0..level.ticks(LONGEST) {
            let (before, speed) = (self.trial.position(), self.trial.velocity().y);
            let input = pilot.input(level, &self.trial.body, manoeuvre, goal);
            let events = self.trial.tick(input);
            if let Some(watcher) = &mut watcher {
                watcher(&self.trial, input, &events);
            }
            let (place, state) = (self.trial.position(), &self.trial.body.state);
            self.has_scraped |= !state.is_grounded() && state.touches().1 != glam::Vec3::ZERO;
            self.was_hindered |= self.trial.is_barred
                || (speed - self.trial.velocity().y > speed * 0.9 && speed > level.pixel() * 100.0);
            still = if place.distance(before) < level.pixel() * 0.01 { still + 1 } else { 0 };
            flight_left -= u32::from(!matches!(state.stance, Stance::Climb | Stance::Swim | Stance::Crouch));
            if self.trial.is_barred || flight_left == 0 || place.y < bottom || (still > 0 && still > level.ticks(STUCK))
            {
                return None;
            }
            if !state.is_grounded() {
                has_left = true;
                let is_done = state.stance == Stance::Fall && pilot.is_homing(manoeuvre);
                if is_done && goal.is_some_and(|goal| self.has_fallen_short(goal, manoeuvre)) {
                    return None;
                }
            } else if state.stance == Stance::Dash || self.trial.is_in_trigger() {
                continue;
            } else if let Some(goal) = goal.filter(|goal| self.is_on(goal)) {
                if self.can_stop_on(goal) && surfaces.under(place, level.pixel()) == target {
                    return target;
                }
            } else if has_left || !source.is_some_and(|source| self.is_on(&surfaces[source])) {
                let Some(other) = surfaces.under(place, level.pixel()) else { continue };
                self.was_hindered |= Some(other) != source;
                return Some(other);
            }
        }
        None
    }

    fn has_fallen_short(&self, goal: &Surface, manoeuvre: &Manoeuvre) -> bool {
        let (level, place) = (self.trial.level, self.trial.position());
        let (state, tuning) = (&self.trial.body.state, &self.trial.body.tuning);
        let has_more = tuning.wall_jump_enabled
            || tuning.climb.enabled
            || state.air_jumps_left(tuning) > 0
            || (tuning.dash.enabled && state.dashes_left(tuning) > 0);
        let hands = if tuning.ledge_grab_enabled { level.height() * 3.0 } else { level.pixel() };
        let hope = if manoeuvre.extras && has_more { self.envelope.second_wind + hands } else { hands };
        place.y + hope + (tuning.ledge_correction as f32) < goal.bounds.low.y
    }

    fn can_stop_on(&self, goal: &Surface) -> bool {
        let (speed, tuning) = (self.trial.velocity().x, &self.trial.body.tuning);
        // The floor's own modifier acts from the next tick on, so one that could be ice gets that tick.
        let is_known = self.trial.level.terrain.modifiers().is_empty() || self.trial.body.state.has_grace(tuning);
        let braking = (tuning.speed / tuning.turn_time.max(1e-3)).min(tuning.overspeed_drag.max(1e-3) * 2.0) as f32;
        let end = self.trial.position() + Vec2::X * speed * speed.abs() / braking / 2.0;
        is_known && Bounds::at(end).gap(&goal.bounds) == 0.0
    }
}
