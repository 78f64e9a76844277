//! Has the double play each link that the imagined body has found, and measure its slack again.
//!
//! The two part by a pixel here and there at corners and on slopes, and now and then that decides.

use super::attempt::{Player, RunUp};
use super::link::{Link, Quest};
use super::map::Finding;

/// Seconds by which the double's take-offs may lie outside those of the imagined body.
const LEEWAY: f64 = 0.15;

impl Player<'_> {
    /// Leaves a finding as it is if there is no double.
    pub fn prove(&mut self, finding: &mut Finding) {
        let level = self.trial.level;
        let Some(double) = &mut self.trial.double else { return };
        if !finding.links.is_empty() {
            double.prepare(level, finding.depends_on);
        }
        finding.links = finding.links.iter().filter_map(|link| self.proven(link)).collect();
        finding.is_proven = true;
    }

    fn run_for_proof(&mut self, link: &Link, most: u32) -> Option<RunUp> {
        self.trial.stand(link.start).then(|| self.run_on(link.from, link.side, link.side * f32::MAX, most))
    }

    fn proven(&mut self, link: &Link) -> Option<Link> {
        let level = self.trial.level;
        let spare =
            link.slack.unwrap_or(0) + if link.run_ticks > 0 || link.slack.is_some() { level.ticks(LEEWAY) } else { 0 };
        let mut run = self.run_for_proof(link, link.run_ticks + spare)?;
        let last = run.moments.len() - 1;
        let is_cut_short = link.slack.is_some() && last as u32 == link.run_ticks + spare;
        if is_cut_short && self.succeeds(&run.moments[last], &link.manoeuvre, Some(link.from), link.to) {
            run = self.run_for_proof(link, u32::MAX)?;
        }
        let quest = Quest { from: link.from, to: link.to, run: &run, manoeuvre: &link.manoeuvre };
        let aim = run.moment_at(level.chart(), link.take_off.x);
        let (moment, slack) = if link.slack.is_some() {
            let around = (0..spare as usize).flat_map(|off| [Some(aim + off), aim.checked_sub(off + 1)]).flatten();
            let good = around.filter(|moment| *moment < run.moments.len()).find(|moment| self.works(quest, *moment))?;
            let window = self.window_around(quest, good, usize::MAX);
            let inset = window.len() / 4;
            if run.is_open_ended && window.end == run.moments.len() {
                (window.end - 1, None)
            } else {
                (aim.clamp(window.start + inset, window.end - 1 - inset), Some(window.len() as u32))
            }
        } else {
            (aim, None)
        };
        // With no good moment to either side, it may be a fluke of this very start.
        let is_alone = link.manoeuvre.is_timed() && slack.is_none_or(|slack| slack <= 2);
        (!is_alone || self.is_sure(quest, moment, false)).then_some(())?;
        Some(Link { slack, needs_forgiveness: link.needs_forgiveness, start: link.start, ..self.trace(quest, moment)? })
    }
}
