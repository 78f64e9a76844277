//! Makes a map a piece at a time, and keeps all of an older one that a change has not touched.

use std::sync::Arc;
use std::time::{Duration, Instant};

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::attempt::Player;
use super::chart::{Bounds, Index};
use super::crew::share_out;
use super::envelope::Envelope;
use super::map::{Finding, Map};
use super::surface::Surfaces;
use super::terrain::{Double, Level};
use super::trial::Trial;
use super::{direct, flood, survey};

pub const MOST_SURFACES: usize = 20_000;
/// With more changed parts than this, one look at the whole level is quicker.
const MOST_CHANGES: usize = 2000;
/// In pixels: the survey goes through the level in strips this wide.
const STRIP: f32 = 1024.0;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has more than {MOST_SURFACES} surfaces")]
pub struct TooLarge;

enum Stage {
    /// The places still to be surveyed.
    Survey(Vec<Bounds>),
    /// The surfaces still to be searched from.
    Direct(Vec<usize>),
    Flood(Vec<(usize, Vec<usize>, Bounds)>),
}

impl Stage {
    fn jobs_left(&self) -> usize {
        match self {
            Self::Survey(jobs) => jobs.len(),
            Self::Direct(jobs) => jobs.len(),
            Self::Flood(jobs) => jobs.len(),
        }
    }
}

pub struct Bake {
    level: Arc<Level>,
    old: Map,
    /// Where the level has changed. `None` is everywhere.
    changes: Option<Vec<Bounds>>,
    map: Map,
    stage: Stage,
    /// What the stage has found and is still to be proven, by surface.
    found: Vec<(usize, Finding)>,
    /// The jobs that the stage started with.
    jobs: usize,
}

/// The parts that one level has and the other has not.
fn differences(old: &Level, new: &Level) -> Option<Vec<Bounds>> {
    let lacks = |level: &Level, key: &u32| level.terrain.parts().binary_search_by_key(key, |part| part.0).is_err();
    let only_in = |first: &Level, second: &Level| -> Vec<_> {
        first.terrain.parts().iter().filter(|part| lacks(second, &part.0)).map(|part| part.1).collect()
    };
    // A body feels walls, ledges and ladders from a little way off.
    let reach = new.width() + new.height() + (new.tuning.climb.reach + new.tuning.wall_reach) as f32;
    let changes: Vec<_> =
        [only_in(old, new), only_in(new, old)].concat().into_iter().map(|part| part.grown(reach)).collect();
    (old.rules_digest == new.rules_digest && changes.len() <= MOST_CHANGES).then_some(changes)
}

impl Bake {
    /// `old` is a finished map, and the level that it was for.
    pub fn new(level: Arc<Level>, old: Option<(&Map, &Level)>) -> Self {
        let changes = old.and_then(|(_, old)| differences(old, &level));
        let old = old.filter(|_| changes.is_some()).map(|(map, _)| map.clone()).unwrap_or_default();
        let index = Index::new(changes.iter().flatten().copied());
        let (kept, lost): (Vec<_>, Vec<_>) =
            old.surfaces.iter().cloned().partition(|it| index.within(it.bounds).next().is_none());
        let places = match &changes {
            Some(changes) => {
                changes.iter().copied().chain(lost.iter().map(|it| it.bounds.grown(level.width()))).collect()
            }
            None => strips(level.terrain.bounds(), STRIP * level.pixel()),
        };
        let map = Map { surfaces: Surfaces::new(kept), digest: level.digest(), ..Map::default() };
        Self { level, old, changes, map, found: Vec::new(), jobs: places.len(), stage: Stage::Survey(places) }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let (from, to) = match self.stage {
            Stage::Survey(_) => (0.0, 0.05),
            Stage::Direct(_) => (0.05, 0.7),
            Stage::Flood(_) => (0.7, 1.0),
        };
        to - (to - from) * (self.stage.jobs_left() + self.found.len()) as f64 / self.jobs.max(1) as f64
    }

    /// Works for about `time`, and returns the map once it is whole. With no `double`, that is not proven.
    pub fn work(&mut self, time: Duration, mut double: Option<&mut dyn Double>) -> Result<Option<Map>, TooLarge> {
        let (start, level) = (Instant::now(), &*self.level.clone());
        let has_time = || start.elapsed() < time;
        let (plain, envelope) = (Envelope::new(level, false), Envelope::new(level, true));
        loop {
            let Map { surfaces, direct, floods, .. } = &mut self.map;
            let mut prove = |surfaces: &Surfaces, mut finding: Finding| {
                let double = double.as_mut().map(|double| &mut **double as &mut dyn Double);
                with_player(level, surfaces, &envelope, double, |mut player| player.prove(&mut finding));
                Some(finding)
            };
            let next = match &mut self.stage {
                Stage::Survey(places) => {
                    places.pop().inspect(|place| survey::extend(level, surfaces, *place, MOST_SURFACES));
                    if surfaces.len() > MOST_SURFACES {
                        return Err(TooLarge);
                    }
                    places.is_empty().then(|| Stage::Direct(self.carry_over()))
                }
                Stage::Direct(sources) => {
                    let search = |source| {
                        let (links, depends_on) = with_player(level, surfaces, &envelope, None, |player| {
                            direct::links_from(player, &plain, source)
                        });
                        (source, Finding { links, depends_on, wanted: Vec::new(), is_proven: false })
                    };
                    let keep = |(source, finding): (usize, _)| direct[source] = prove(surfaces, finding);
                    share_out(sources, &mut self.found, has_time, search, keep)
                        .then(|| Stage::Flood(self.floods_needed(&envelope)))
                }
                Stage::Flood(jobs) => {
                    let search = |(source, wanted, seen): (usize, Vec<usize>, Bounds)| {
                        let (links, depends_on) = with_player(level, surfaces, &envelope, None, |player| {
                            flood::links_from(player, source, &wanted, seen)
                        });
                        (source, Finding { links, depends_on, wanted, is_proven: false })
                    };
                    let keep = |(source, finding): (usize, _)| floods[source] = prove(surfaces, finding);
                    if share_out(jobs, &mut self.found, has_time, search, keep) {
                        return Ok(Some(std::mem::take(&mut self.map)));
                    }
                    None
                }
            };
            if let Some(next) = next {
                self.jobs = next.jobs_left() + self.found.len();
                self.stage = next;
            }
            if !has_time() {
                return Ok(None);
            }
        }
    }

    /// Takes the old findings that still hold, and returns the surfaces that have none.
    fn carry_over(&mut self) -> Vec<usize> {
        let (mut old, new) = (std::mem::take(&mut self.old), &self.map.surfaces);
        let twin = |surface: &super::Surface| new.within(surface.bounds).into_iter().find(|it| new[*it] == *surface);
        let numbers: Vec<_> = old.surfaces.iter().map(twin).collect();
        let has_twin: FixedBitSet = numbers.iter().flatten().copied().collect();
        let lost = old.surfaces.iter().zip(&numbers).filter(|(_, number)| number.is_none()).map(|(it, _)| it.bounds);
        let gained = (0..new.len()).filter(|number| !has_twin.contains(*number)).map(|number| new[number].bounds);
        let changes = Index::new(
            self.changes.iter().flatten().copied().chain(lost).chain(gained).filter(|_| self.changes.is_some()),
        );
        let renumber = |mut finding: Finding| {
            changes.within(finding.depends_on.grown(self.level.width())).next().is_none().then_some(())?;
            for number in finding.links.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]).chain(&mut finding.wanted)
            {
                *number = numbers[*number]?;
            }
            finding.wanted.sort_unstable();
            Some(finding)
        };
        let [direct, floods] = [&mut old.direct, &mut old.floods].map(|findings| {
            let mut kept = vec![None; new.len()];
            for (finding, number) in findings.drain(..).zip(&numbers) {
                number.inspect(|number| kept[*number] = finding.and_then(renumber));
            }
            kept
        });
        (self.map.direct, self.map.floods) = (direct, floods);
        self.found = unproven(&self.map.direct);
        (0..self.map.direct.len()).filter(|source| self.map.direct[*source].is_none()).collect()
    }

    fn floods_needed(&mut self, envelope: &Envelope) -> Vec<(usize, Vec<usize>, Bounds)> {
        let Map { surfaces, direct, floods, .. } = &mut self.map;
        let (groups, reach) = closure(direct);
        let job = |(source, flood): (usize, &mut Option<Finding>)| {
            let (mut wanted, seen) = flood::neighbours(&self.level, surfaces, envelope, source);
            wanted.retain(|target| !reach[groups[source]].contains(groups[*target]));
            flood.take_if(|flood| flood.wanted != wanted);
            (flood.is_none() && !wanted.is_empty()).then_some((source, wanted, seen))
        };
        let jobs = floods.iter_mut().enumerate().filter_map(job).collect();
        self.found = unproven(floods);
        jobs
    }
}

fn unproven(findings: &[Option<Finding>]) -> Vec<(usize, Finding)> {
    let numbered = findings.iter().enumerate().filter_map(|(source, finding)| Some((source, finding.as_ref()?)));
    numbered.filter(|(_, finding)| !finding.is_proven).map(|(source, finding)| (source, finding.clone())).collect()
}

fn strips(all: Bounds, width: f32) -> Vec<Bounds> {
    let count = ((all.high.x - all.low.x) / width).ceil().clamp(1.0, 4096.0);
    let edge = |index: f32| all.low.x + (all.high.x - all.low.x) * index / count;
    let strip = |index: f32| Bounds { low: all.low.with_x(edge(index)), high: all.high.with_x(edge(index + 1.0)) };
    (0..count as u32).rev().map(|index| strip(index as f32)).filter(|_| all.low.x <= all.high.x).collect()
}

/// The group of each surface, whose members all lead to each other, and the groups that each group leads to.
fn closure(findings: &[Option<Finding>]) -> (Vec<usize>, Vec<FixedBitSet>) {
    let links = findings.iter().flatten().flat_map(|finding| &finding.links).map(|link| (link.from, link.to));
    let graph = DiGraph::<(), (), usize>::from_edges(links.chain((0..findings.len()).map(|own| (own, own))));
    // A group comes after all that it leads to.
    let members = kosaraju_scc(&graph);
    let (mut groups, mut reach) = (vec![0; findings.len()], Vec::<FixedBitSet>::new());
    for (group, members) in members.iter().enumerate() {
        members.iter().for_each(|member| groups[member.index()] = group);
        let mut all = FixedBitSet::with_capacity(group + 1);
        all.insert(group);
        for next in members.iter().flat_map(|member| graph.neighbors(*member)).map(|next| groups[next.index()]) {
            if !all.contains(next) {
                all.union_with(&reach[next]);
            }
        }
        reach.push(all);
    }
    (groups, reach)
}

pub(super) fn with_player<R>(
    level: &Level,
    surfaces: &Surfaces,
    envelope: &Envelope,
    double: Option<&mut dyn Double>,
    play: impl FnOnce(Player) -> R,
) -> R {
    let view = level.terrain.view();
    let mut trial = Trial::new(level, &*view);
    trial.double = double.map(|double| double as &mut dyn Double);
    play(Player::new(trial, surfaces, envelope))
}
