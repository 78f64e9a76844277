//! A way from one surface to another that has been played, and how much slack it has.

use std::ops::Range;

use glam::Vec2;

use super::attempt::{Player, RunUp};
use super::pilot::{Manoeuvre, to_input};
use super::terrain::{Level, Trigger};
use super::trial::Trial;
use crate::body::{Events, JumpKind, Stance};
use crate::input::Input;
use crate::tuning::Tuning;

/// In pixels: how far the engine's body may be from the imagined one. A link has to work that far off.
const DOUBT: f32 = 0.3;
/// Seconds between the take-offs that are tried first.
const COARSE: f64 = 0.1;
/// Seconds. Water takes away the speed of a jump, so if the take-off matters this much, the way out was luck.
const FLUKE: f64 = 0.15;
/// A long run-up is tried at no more places than this.
const MOST_SAMPLES: usize = 16;

/// The last of these that a link uses. The numbers are public constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    Walk,
    Fall,
    Crawl,
    Drop,
    Hop,
    Jump,
    CoyoteJump,
    LedgeGrab,
    AirJump,
    WallJump,
    Dash,
    Swim,
    Climb,
    Spring,
    Teleport,
}

impl LinkKind {
    /// In the order of their numbers.
    pub const ALL: [Self; 15] = [
        Self::Walk,
        Self::Fall,
        Self::Crawl,
        Self::Drop,
        Self::Hop,
        Self::Jump,
        Self::CoyoteJump,
        Self::LedgeGrab,
        Self::AirJump,
        Self::WallJump,
        Self::Dash,
        Self::Swim,
        Self::Climb,
        Self::Spring,
        Self::Teleport,
    ];

    fn of_tick(trial: &Trial, input: Input, events: &Events) -> Self {
        let by_stance = match trial.body.state.stance {
            Stance::Idle | Stance::Run | Stance::TakenOver => Self::Walk,
            Stance::Jump | Stance::Fall | Stance::WallSlide => Self::Fall,
            Stance::Crouch | Stance::Slide => Self::Crawl,
            Stance::Hang | Stance::Mantle => Self::LedgeGrab,
            Stance::Dash => Self::Dash,
            Stance::Swim => Self::Swim,
            Stance::Climb => Self::Climb,
        };
        by_stance.max(match (trial.fired, events.jumped.map(|jump| jump.kind)) {
            (Some(Trigger::Launch { .. }), _) => Self::Spring,
            (Some(Trigger::Exit(_)), _) => Self::Teleport,
            (_, Some(JumpKind::Coyote)) => Self::CoyoteJump,
            (_, Some(JumpKind::Air)) => Self::AirJump,
            (_, Some(JumpKind::Wall)) => Self::WallJump,
            (_, Some(_)) if input.button.held => Self::Jump,
            (_, Some(_)) => Self::Hop,
            (_, None) if input.button.pressed && input.down => Self::Drop,
            (_, None) => Self::Walk,
        })
    }
}

/// The body stands at `start`, runs to `side` for `run_ticks`, and then makes the manoeuvre.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub kind: LinkKind,
    pub start: Vec2,
    pub side: f32,
    pub run_ticks: u32,
    pub manoeuvre: Manoeuvre,
    pub take_off: Vec2,
    pub landing: Vec2,
    /// From the take-off to the landing.
    pub ticks: u32,
    /// How many take-off moments in a row succeed. `None` if the body can take its time.
    pub slack: Option<u32>,
    pub needs_forgiveness: bool,
}

impl Link {
    pub fn slack_seconds(&self, level: &Level) -> f64 {
        self.slack.map_or(f64::INFINITY, |ticks| f64::from(ticks) * level.subject.delta)
    }

    pub fn width(&self) -> u32 {
        self.slack.unwrap_or(u32::MAX)
    }
}

fn weaken(tuning: &mut Tuning, level: &Level) {
    let less = f64::from(DOUBT * level.pixel()) / 2.0;
    tuning.jump_scale *= 1.0 - (less / tuning.jump_height).min(0.01);
    tuning.ledge_correction = (tuning.ledge_correction - less).max(0.0);
    tuning.corner_correction = (tuning.corner_correction - less).max(0.0);
}

/// The engine is least like the imagined body in how it corrects a near miss.
fn distrust(tuning: &mut Tuning, level: &Level) {
    weaken(tuning, level);
    tuning.ledge_correction /= 2.0;
    tuning.corner_correction /= 2.0;
}

/// The ends of the longest run of successes.
fn longest(results: &[(usize, bool)]) -> Option<(usize, usize)> {
    let runs = results.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
    runs.map(|run| (run[0].0, run[run.len() - 1].0)).max_by_key(|(first, last)| last - first)
}

/// What is being tried.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub from: usize,
    pub to: usize,
    pub run: &'a RunUp,
    pub manoeuvre: &'a Manoeuvre,
}

impl Player<'_> {
    pub fn works(&mut self, quest: Quest, moment: usize) -> bool {
        self.succeeds(&quest.run.moments[moment], quest.manoeuvre, Some(quest.from), quest.to)
    }

    /// The longest run of moments within `range` that succeed, if it is longer than `to_beat`.
    pub fn widest_window(&mut self, quest: Quest, range: Range<usize>, to_beat: usize) -> Option<Range<usize>> {
        let stride = (self.trial.level.ticks(COARSE) as usize).max(range.len() / MOST_SAMPLES).max(to_beat);
        // The last moments are the likeliest, and the very last is a tick's fall too low now and then.
        let edge = quest.run.edge();
        let mut samples: Vec<_> =
            range.clone().rev().step_by(stride).chain(edge.filter(|it| range.contains(it))).collect();
        samples.sort_unstable();
        samples.dedup();
        let mut is_plain = true;
        let results: Vec<_> = samples
            .into_iter()
            .map(|moment| {
                let was_hindered = std::mem::take(&mut self.was_hindered);
                self.has_scraped = false;
                let works = self.works(quest, moment);
                is_plain &= !(self.was_hindered || (works && self.has_scraped));
                self.was_hindered |= was_hindered;
                (moment, works)
            })
            .collect();
        let (first, last) = longest(&results)?;
        let before = results.iter().rfind(|result| result.0 < first).map_or(-1, |result| result.0 as isize);
        let after = results.iter().find(|result| result.0 > last).map_or(quest.run.moments.len(), |result| result.0);
        let window = self.last_good(quest, first, before)..self.last_good(quest, last, after as isize) + 1;
        if is_plain || window.len() <= to_beat {
            return (window.len() > to_beat).then_some(window);
        }
        // Among obstacles, a moment between two good ones may fail.
        let all: Vec<_> = window.map(|moment| (moment, self.works(quest, moment))).collect();
        longest(&all).map(|(first, last)| first..last + 1).filter(|window| window.len() > to_beat)
    }

    /// The run of moments around one that succeeds.
    pub fn window_around(&mut self, quest: Quest, moment: usize, most: usize) -> Range<usize> {
        let earlier = (0..moment).rev().take(most).take_while(|it| self.works(quest, *it)).count();
        let later = (moment + 1..quest.run.moments.len()).take(most).take_while(|it| self.works(quest, *it)).count();
        moment - earlier..moment + later + 1
    }

    fn last_good(&mut self, quest: Quest, good: usize, mut bad: isize) -> usize {
        let mut good = good as isize;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            *(if self.works(quest, middle as usize) { &mut good } else { &mut bad }) = middle;
        }
        good as usize
    }

    /// The link, if a moment near the middle of `window` also works for a body that is a little off.
    pub fn confirm(&mut self, quest: Quest, window: Range<usize>) -> Option<Link> {
        let Quest { run, manoeuvre, .. } = quest;
        let middle = window.start.midpoint(window.end - 1);
        // An air jump widens a window, but is not used where the floor will do.
        let has_floor = |moment: &usize| run.moments[*moment].state.has_grace(&self.trial.level.tuning);
        let plain = window
            .clone()
            .rfind(has_floor)
            .filter(|last| last - window.start > 2)
            .map(|last| window.start.midpoint(last));
        let moments = [plain.unwrap_or(middle), middle.midpoint(window.start), middle.midpoint(window.end)];
        let moment = moments.into_iter().find(|moment| self.is_sure(quest, *moment, window.len() <= 2))?;
        let link = self.trace(quest, moment)?;
        let kind = link.kind;
        let is_timed = manoeuvre.is_timed() && kind != LinkKind::Drop;
        let can_wait = run.is_open_ended && window.end == run.moments.len();
        let level = self.trial.level;
        if is_timed && !can_wait && kind == LinkKind::Swim && window.len() < level.ticks(FLUKE) as usize {
            return None;
        }
        let was_strict = self.trial.set_strict(true);
        let stride = (window.len() / 4).max(1);
        let others = window.clone().step_by(stride).chain(run.edge());
        let needs_forgiveness = !std::iter::once(moment).chain(others).any(|moment| self.works(quest, moment));
        self.trial.set_strict(was_strict);
        Some(Link { slack: (is_timed && !can_wait).then_some(window.len() as u32), needs_forgiveness, ..link })
    }

    /// The link that takes off at `moment`, if that works. Its slack is not measured.
    pub fn trace(&mut self, Quest { from, to, run, manoeuvre }: Quest, moment: usize) -> Option<Link> {
        let (mut kind, mut ticks) = (LinkKind::Walk, 0);
        let mut watch = |trial: &Trial, input, events: &Events| {
            (kind, ticks) = (kind.max(LinkKind::of_tick(trial, input, events)), ticks + 1);
        };
        self.play(&run.moments[moment], manoeuvre, Some(from), Some(to), Some(&mut watch)).filter(|end| *end == to)?;
        Some(Link {
            from,
            to,
            kind,
            start: run.start,
            side: run.side,
            run_ticks: moment as u32,
            manoeuvre: manoeuvre.clone(),
            take_off: self.trial.level.chart().of(run.moments[moment].state.motion.position),
            landing: self.trial.position(),
            ticks,
            slack: None,
            needs_forgiveness: false,
        })
    }

    pub fn is_sure(&mut self, Quest { from, to, run, manoeuvre }: Quest, moment: usize, is_tight: bool) -> bool {
        let is_timed = manoeuvre.is_timed();
        self.trial.tweak(Some(if is_tight && is_timed && !run.is_open_ended { distrust } else { weaken }));
        let is_sure = [-DOUBT, DOUBT].into_iter().all(|doubt| {
            // The two part further as they go.
            self.trial.drift = doubt * 4.0 * self.trial.level.pixel();
            let start = self.surfaces[from].at(run.start.x + doubt * self.trial.level.pixel());
            self.run_for(start, run.side, moment as u32)
                && self.succeeds(&self.trial.moment(), manoeuvre, Some(from), to)
        });
        self.trial.drift = 0.0;
        self.trial.tweak(None);
        is_sure
    }

    pub fn run_for(&mut self, start: Vec2, side: f32, ticks: u32) -> bool {
        let input = to_input(self.trial.level, side, 0);
        self.trial.stand(start)
            && (0..ticks).all(|_| {
                self.trial.tick(input);
                !self.trial.is_barred
            })
    }

    /// Where the body is on each tick of a link, from the take-off.
    pub fn path(&mut self, link: &Link) -> Vec<Vec2> {
        self.run_for(link.start, link.side, link.run_ticks);
        let mut path = vec![self.trial.position()];
        let mut watch = |trial: &Trial, _, _: &Events| path.push(trial.position());
        self.play(&self.trial.moment(), &link.manoeuvre, Some(link.from), Some(link.to), Some(&mut watch));
        path
    }
}
