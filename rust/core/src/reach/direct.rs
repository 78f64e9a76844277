//! The links of one surface that a player would think of: a run and one move, aimed at each neighbour.

use glam::Vec2;

use super::attempt::{Player, RunUp};
use super::chart::Bounds;
use super::envelope::Envelope;
use super::link::{Link, LinkKind, Quest};
use super::pilot::keys::{CROUCH, DASH, DOWN, HOLD, JUMP, UP};
use super::pilot::{Cue, Manoeuvre, Steer, Until, cue};
use super::surface::Surface;
use super::terrain::{Aid, AidKind, Level, Trigger};

const SIDES: [f32; 2] = [-1.0, 1.0];
/// Surfaces this many jumps lower are aimed at. Deeper ones have to be fallen on first.
const DEPTH: f32 = 3.0;
const PRESS: Cue = cue(Steer::Home, JUMP | HOLD, Until::Ticks(1));

pub struct Direct<'a, 'p> {
    player: Player<'a>,
    level: &'a Level,
    /// With no air jumps, dashes or walls.
    plain: &'p Envelope,
    number: usize,
    source: &'a Surface,
    /// The places where the floor can be dropped through.
    hatches: Vec<Vec2>,
    aids: Vec<Aid>,
    run_length: f32,
}

/// A manoeuvre that needs no timing, from rest or after a run to a side.
struct Stroll {
    start: Vec2,
    side: f32,
    runs: bool,
    manoeuvre: Manoeuvre,
}

/// Returns the links from the surface, and all the places that they depend on.
pub fn links_from(player: Player, plain: &Envelope, number: usize) -> (Vec<Link>, Bounds) {
    let (level, source, envelope) = (player.trial.level, &player.surfaces[number], player.envelope);
    let mut seen = envelope.around(&source.bounds, plain.rise * DEPTH);
    let mut aids = level.terrain.aids(seen);
    aids.retain(|aid| envelope.covers(&source.bounds, &aid.bounds));
    let mut search =
        Direct { player, level, plain, number, source, hatches: Vec::new(), aids, run_length: run_length(level) };
    search.find_hatches();
    let mut targets = search.player.surfaces.within(seen);
    for aid in &search.aids {
        let beyond = envelope.around(&envelope.outlet(level, aid), plain.rise);
        targets.extend(search.player.surfaces.within(beyond));
        seen = seen.joined(beyond);
    }
    let scouted = search.scout();
    targets.extend(scouted.iter().map(|link| link.to));
    targets.sort_unstable();
    targets.dedup();
    let mut links = Vec::new();
    for target in targets.into_iter().filter(|target| *target != number) {
        let known = scouted.iter().filter(|link| link.to == target).max_by_key(|link| link.width());
        let mut found = search.links_to(target, known.cloned());
        if !found.is_empty() && found.iter().all(|link| link.needs_forgiveness) {
            // Another manoeuvre, with less slack, may do without.
            search.player.trial.set_strict(true);
            let is_needed = search.links_to(target, None).is_empty();
            search.player.trial.set_strict(false);
            found.iter_mut().for_each(|link| link.needs_forgiveness = is_needed);
        }
        links.extend(found);
    }
    (links, seen.joined(search.player.trial.visited))
}

/// Far enough to reach top speed, also on ice.
fn run_length(level: &Level) -> f32 {
    let modified = level.terrain.modifiers().values().map(|it| level.subject.tuning_with([it]));
    let lengths = modified.chain([level.tuning]).map(|it| it.speed * (it.acceleration_time + 0.05));
    lengths.fold(0.0, f64::max) as f32
}

/// No link can forgive more than one that needs no timing.
fn is_unbeatable(best: &Option<Link>) -> bool {
    best.as_ref().is_some_and(|best| best.slack.is_none())
}

impl Direct<'_, '_> {
    fn pixel(&self) -> f32 {
        self.level.pixel()
    }

    /// The point at `along`, but not on the very brink.
    fn inside(&self, along: f32) -> Vec2 {
        self.source.at(self.source.within(along, self.level.brink()))
    }

    fn dropping(&self, start: Vec2) -> Stroll {
        let clear = start.y - self.level.tuning.ledge_correction as f32 - self.pixel() * 2.0;
        let cues = [cue(Steer::Hold(0.0), JUMP | DOWN, Until::Ticks(1)), cue(Steer::Hold(0.0), 0, Until::Below(clear))];
        Stroll { start, side: 1.0, runs: false, manoeuvre: Manoeuvre::new(&cues) }
    }

    fn find_hatches(&mut self) {
        let (Bounds { low, high }, step) = (self.source.bounds, (self.level.width() / 2.0).max(self.pixel() * 2.0));
        let count = if self.level.tuning.drop_through_enabled { ((high.x - low.x) / step) as usize + 1 } else { 0 };
        for index in 0..count {
            let place = self.inside(low.x + (high.x - low.x) * (index as f32 + 0.5) / count as f32);
            if self.player.trial.stand(place) {
                let events = self.player.trial.tick(super::pilot::to_input(self.level, 0.0, JUMP | DOWN));
                let has_dropped = events.jumped.is_none() && !self.player.trial.body.state.is_grounded();
                self.hatches.extend(has_dropped.then_some(place));
            }
        }
    }

    /// Running off an end, and stepping off it.
    fn falls(&self, side: f32) -> [Stroll; 2] {
        let end = self.source.end(side, 0.0);
        let clear = end.y - self.level.tuning.ledge_correction as f32 - self.pixel() * 2.0;
        let off = Manoeuvre::new(&[cue(Steer::Hold(side), 0, Until::Airborne)]);
        let down = Manoeuvre::new(&[cue(Steer::To(end.x + side * self.pixel() * 2.0), 0, Until::Below(clear))]);
        [
            Stroll { start: self.inside(end.x - side * self.run_length), side, runs: true, manoeuvre: off },
            Stroll { start: self.inside(end.x - side * self.level.width() / 2.0), side, runs: false, manoeuvre: down },
        ]
    }

    /// The run of a stroll, with the moment at which it turns into the manoeuvre last.
    fn begin(&mut self, stroll: &Stroll) -> Option<RunUp> {
        let brink = self.source.limit(stroll.side, self.level.width() / 2.0);
        self.player.run_up(
            self.number,
            stroll.start,
            stroll.side,
            if stroll.runs { brink } else { -stroll.side * f32::MAX },
        )
    }

    fn try_stroll(&mut self, stroll: &Stroll, to: usize) -> Option<Link> {
        let run = self.begin(stroll)?;
        let (quest, last) =
            (Quest { from: self.number, to, run: &run, manoeuvre: &stroll.manoeuvre }, run.moments.len() - 1);
        self.player.works(quest, last).then(|| self.player.confirm(quest, last..last + 1))?
    }

    /// Tries with no aim, which find what is far below or behind a low tunnel.
    fn scout(&mut self) -> Vec<Link> {
        let mut strolls: Vec<_> = SIDES.into_iter().flat_map(|side| self.falls(side)).collect();
        for side in SIDES.into_iter().filter(|_| self.level.tuning.crouch.enabled) {
            let manoeuvre = Manoeuvre::new(&[cue(Steer::Hold(side), CROUCH, Until::Airborne)]);
            strolls.push(Stroll { start: self.source.end(side, self.level.width()), side, runs: false, manoeuvre });
        }
        strolls.extend(self.hatches.iter().step_by(4).map(|hatch| self.dropping(*hatch)));
        let mut links = Vec::<Link>::new();
        for stroll in strolls {
            let Some(last) = self.begin(&stroll).and_then(|mut run| run.moments.pop()) else { continue };
            let end = self.player.play(&last, &stroll.manoeuvre, Some(self.number), None, None);
            if let Some(end) = end.filter(|end| *end != self.number && links.iter().all(|link| link.to != *end)) {
                links.extend(self.try_stroll(&stroll, end));
            }
        }
        links
    }

    /// The most forgiving plain link, and one with air jumps, dashes or walls if that forgives more.
    fn links_to(&mut self, to: usize, scouted: Option<Link>) -> Vec<Link> {
        let target = &self.player.surfaces[to];
        let mut best =
            scouted.or_else(|| self.strolls_to(target).iter().find_map(|stroll| self.try_stroll(stroll, to)));
        if self.plain.covers(&self.source.bounds, &target.bounds) {
            self.jump_to(to, &mut best);
        }
        for aid in self.aids.clone() {
            if self.plain.covers(&self.plain.outlet(self.level, &aid), &target.bounds) {
                self.ride_to(to, &aid, &mut best);
            }
        }
        let plain = best.clone();
        if self.player.envelope.rise > self.plain.rise || self.level.tuning.has_moves() {
            self.strive_to(to, &mut best);
        }
        let extra = best.filter(|extra| plain.as_ref() != Some(extra));
        let is_simpler = |plain: &Link| {
            extra.as_ref().is_none_or(|extra| extra.kind > LinkKind::LedgeGrab && extra.kind != plain.kind)
        };
        plain.filter(is_simpler).into_iter().chain(extra).collect()
    }

    fn strolls_to(&self, target: &Surface) -> Vec<Stroll> {
        let is_below = |place: Vec2| {
            target.bounds.low.y <= place.y + self.pixel() && self.plain.covers(&Bounds::at(place), &target.bounds)
        };
        let sides = SIDES.into_iter().filter(|side| is_below(self.source.end(*side, 0.0)));
        let away = |hatch: &Vec2| (hatch.x - target.bounds.middle().x).abs();
        let hatch = self.hatches.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b))).filter(|it| is_below(*it));
        hatch.map(|hatch| self.dropping(hatch)).into_iter().chain(sides.flat_map(|side| self.falls(side))).collect()
    }

    /// The runs towards `goal` from which it is within `envelope`.
    fn runs_to(&mut self, goal: &Bounds, envelope: &Envelope) -> Vec<RunUp> {
        let own = self.source.bounds;
        let Some(reach) = envelope.reach(goal.low.y - own.high.y).filter(|reach| own.gap(goal) <= *reach) else {
            return Vec::new();
        };
        let is_useful = |side: &f32| if *side > 0.0 { goal.high.x > own.low.x } else { goal.low.x < own.high.x };
        let run = |side: f32| {
            let (near, far) = if side > 0.0 { (goal.low.x, goal.high.x) } else { (goal.high.x, goal.low.x) };
            let start = self.inside(near - side * (reach + self.run_length));
            self.player.run_up(self.number, start, side, far + side * reach)
        };
        SIDES.into_iter().filter(is_useful).filter_map(run).collect()
    }

    /// Replaces `best` if the manoeuvre forgives more after one of the runs.
    fn improve(&mut self, to: usize, runs: &[RunUp], manoeuvre: &Manoeuvre, best: &mut Option<Link>) {
        for run in runs {
            let to_beat = best.as_ref().map_or(0, |best| best.width() as usize);
            let (quest, count) = (Quest { from: self.number, to, run, manoeuvre }, run.moments.len());
            if is_unbeatable(best) {
                return;
            }
            // Waiting at a wall beats any window.
            let waits = (run.is_open_ended && self.player.works(quest, count - 1)).then_some(count - 1..count);
            let window =
                waits.or_else(|| (count > to_beat).then(|| self.player.widest_window(quest, 0..count, to_beat))?);
            if let Some(link) = window.and_then(|window| self.player.confirm(quest, window)) {
                *best = Some(link);
            }
        }
    }

    fn jump_to(&mut self, to: usize, best: &mut Option<Link>) {
        if is_unbeatable(best) {
            return;
        }
        let target = &self.player.surfaces[to];
        let runs = self.runs_to(&target.bounds, self.plain);
        self.player.was_hindered = false;
        self.improve(to, &runs, &Manoeuvre::new(&[PRESS]), best);
        if !self.player.was_hindered {
            return;
        }
        // Something was in the way. Going round the target's end, or lower, may pass it.
        for side in SIDES {
            let end = target.end(side, 0.0);
            if end.y > self.source.at(end.x).y + self.level.height()
                && Bounds::at(end).gap(&self.source.bounds) < self.run_length
            {
                let round = cue(Steer::To(end.x + side * self.pixel() * 3.0), JUMP | HOLD, Until::Above(end.y));
                self.improve(to, &runs, &Manoeuvre::new(&[round]), best);
            }
        }
        let half = Until::Ticks(self.level.ticks(self.level.tuning.time_to_apex * 0.3));
        let release = cue(Steer::Home, 0, Until::Ticks(1));
        for cues in [&[Cue { keys: JUMP, ..PRESS }][..], &[Cue { until: half, ..PRESS }, release]] {
            self.improve(to, &runs, &Manoeuvre::new(cues), best);
        }
    }

    /// With air jumps, dashes and walls.
    fn strive_to(&mut self, to: usize, best: &mut Option<Link>) {
        if is_unbeatable(best) {
            return;
        }
        let (target, tuning) = (&self.player.surfaces[to], &self.level.tuning);
        let runs = self.runs_to(&target.bounds, self.player.envelope);
        self.improve(to, &runs, &Manoeuvre { extras: true, ..Manoeuvre::new(&[PRESS]) }, best);
        for run in runs.chunks(1).filter(|_| tuning.dash.enabled && self.source.bounds.gap(&target.bounds) > 0.0) {
            let dash = cue(Steer::Hold(run[0].side), DASH, Until::Ticks(self.level.ticks(tuning.dash.duration / 2.0)));
            self.improve(to, run, &Manoeuvre { extras: true, ..Manoeuvre::new(&[dash, PRESS]) }, best);
        }
    }

    /// By way of a ladder, water, a spring or a teleporter.
    fn ride_to(&mut self, to: usize, aid: &Aid, best: &mut Option<Link>) {
        let (target, own, chart) = (&self.player.surfaces[to], self.source.bounds, self.level.chart());
        let middle = aid.bounds.middle();
        let (goal, start) = (target.at(middle.x), self.inside(middle.x));
        let (vertical, climb) = if goal.y > start.y {
            (UP, Until::Above(goal.y + self.pixel()))
        } else {
            (DOWN, Until::Below(goal.y + self.pixel() * 4.0))
        };
        let inlet =
            own.middle().x.min(aid.bounds.high.x - self.level.width()).max(aid.bounds.low.x + self.level.width());
        let enter = match aid.kind {
            AidKind::Ladder => cue(Steer::To(middle.x), vertical, Until::Held),
            AidKind::Water => cue(Steer::To(inlet), 0, Until::Held),
            AidKind::Trigger(Trigger::Launch { velocity, .. }) => {
                cue(Steer::To(middle.x), 0, Until::Launched(chart.of(velocity)))
            }
            AidKind::Trigger(Trigger::Exit(place)) => cue(Steer::To(middle.x), 0, Until::Near(chart.of(place))),
        };
        let side = (middle.x - own.middle().x).signum();
        let on_ladder = cue(Steer::Hold(0.0), vertical, climb);
        let onwards: &[&[Cue]] = match aid.kind {
            AidKind::Ladder => &[&[on_ladder], &[on_ladder, PRESS]],
            AidKind::Water => &[&[]],
            AidKind::Trigger(_) => &[&[], &[cue(Steer::Hold(0.0), 0, Until::Above(goal.y))]],
        };
        let manoeuvre = |enter: Cue, onward: &[Cue]| Manoeuvre::new(&[&[enter], onward].concat());
        for onward in onwards {
            if is_unbeatable(best) {
                return;
            }
            let runs_in = Cue { steer: Steer::Hold(side), ..enter };
            let strolls = [
                Stroll { start, side, runs: false, manoeuvre: manoeuvre(enter, onward) },
                Stroll {
                    start: self.inside(start.x - side * self.run_length),
                    side,
                    runs: false,
                    manoeuvre: manoeuvre(runs_in, onward),
                },
            ];
            if let Some(link) = strolls.iter().find_map(|stroll| self.try_stroll(stroll, to)) {
                // A jump off a ladder is made from rest.
                *best = Some(Link { slack: None, ..link });
            }
        }
        let is_at_hand = aid.bounds.meets(&Bounds::at(start).grown(self.pixel() * 2.0));
        if !is_at_hand && !is_unbeatable(best) {
            let runs = self.runs_to(&aid.bounds, self.plain);
            let leap = Cue { keys: if aid.kind == AidKind::Ladder { JUMP | HOLD | UP } else { JUMP | HOLD }, ..enter };
            onwards.iter().for_each(|onward| self.improve(to, &runs, &manoeuvre(leap, onward), best));
        }
    }
}
