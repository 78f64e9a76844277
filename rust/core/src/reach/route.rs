//! Questions to a finished map: what leads where, and by which links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use petgraph::algo::astar;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Reversed, Walker};

use super::attempt::Player;
use super::bake::with_player;
use super::chart::Bounds;
use super::envelope::Envelope;
use super::link::{Link, LinkKind};
use super::map::Map;
use super::terrain::{Double, Level};
use super::trial::Moment;
use crate::body::{Body, Stance, State};

/// In pixels: a place means the surface under it, if that is no farther down than this.
const FARTHEST_DROP: f32 = 512.0;
/// A navigator goes this many seconds out of its way to spare itself a jump with 0.1 s of slack.
const CAUTION: f32 = 1.0;

/// How a surface lies to the body's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Reachable,
    /// It can be reached, and then the body cannot get back.
    NoWayBack,
    Unknown,
    Unreachable,
}

/// A place on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub surface: usize,
    pub place: Vec2,
}

/// A map with its level, ready for questions.
pub struct Atlas {
    pub level: Arc<Level>,
    pub map: Map,
    pub links: Vec<Link>,
    pub(super) envelope: Envelope,
    /// The surfaces, joined by the numbers of their links.
    graph: DiGraph<(), usize, usize>,
    /// The ends of the links. An edge is a link, or a walk to the next end.
    stops: DiGraph<Spot, Option<usize>, usize>,
    /// By surface, from left to right.
    stops_on: Vec<Vec<NodeIndex<usize>>>,
    /// Every slack that a link has, from the least.
    widths: Vec<u32>,
    /// Nothing takes a body far in no time, so a route is never quicker than a run in a straight line.
    is_local: bool,
}

impl Atlas {
    pub fn new(level: Arc<Level>, map: Map) -> Self {
        let links: Vec<_> = map.links().cloned().collect();
        let (mut graph, mut stops) = (DiGraph::default(), DiGraph::<Spot, _, usize>::default());
        let mut stops_on: Vec<_> = map.surfaces.iter().map(|_| graph.add_node(())).map(|_| Vec::new()).collect();
        for (number, link) in links.iter().enumerate() {
            graph.add_edge(link.from.into(), link.to.into(), number);
            let [from, to] = [(link.from, link.take_off), (link.to, link.landing)].map(|(surface, place)| {
                stops_on[surface].push(stops.add_node(Spot { surface, place }));
                stops_on[surface][stops_on[surface].len() - 1]
            });
            stops.add_edge(from, to, Some(number));
        }
        for row in &mut stops_on {
            row.sort_by(|a, b| stops[*a].place.x.total_cmp(&stops[*b].place.x));
            stops.extend_with_edges(
                row.windows(2).flat_map(|pair| [(pair[0], pair[1], None), (pair[1], pair[0], None)]),
            );
        }
        let mut widths: Vec<_> = links.iter().map(Link::width).collect();
        widths.sort_unstable();
        widths.dedup();
        let is_local = links.iter().all(|link| link.kind != LinkKind::Teleport);
        Self { envelope: Envelope::new(&level, true), level, map, links, graph, stops, stops_on, widths, is_local }
    }

    /// The surface that feet at this place are on, or would come down on.
    pub fn spot(&self, feet: Vec3) -> Option<Spot> {
        self.spot_near(feet, None)
    }

    /// The same. A place over the `known` surface is taken to have a clear way down to it.
    pub(super) fn spot_near(&self, feet: Vec3, known: Option<usize>) -> Option<Spot> {
        let (level, place) = (&self.level, self.level.from_feet(feet));
        let surface = self.map.surfaces.below(place, level.height() / 2.0, FARTHEST_DROP * level.pixel())?;
        let below = self.map.surfaces[surface].at(place.x);
        let ends = [place, place.with_y(below.y + level.height() / 2.0)]
            .map(|end| level.to_feet(end + Vec2::Y * level.pixel()));
        let is_clear = || level.terrain.view().ray(ends[0], ends[1]).is_none();
        (known == Some(surface) || place.y - below.y <= level.height() / 2.0 || is_clear())
            .then_some(Spot { surface, place: below })
    }

    /// The surfaces that `from` leads to by links with at least this slack.
    fn reached(&self, from: usize, width: u32) -> impl Iterator<Item = usize> {
        let graph = EdgeFiltered::from_fn(&self.graph, move |edge| self.links[*edge.weight()].width() >= width);
        let mut search = Bfs::new(&graph, from.into());
        std::iter::from_fn(move || search.next(&graph).map(NodeIndex::index))
    }

    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        self.reached(from, 0).any(|surface| surface == to)
    }

    /// The quickest of the routes whose tightest link has the most slack.
    pub fn most_forgiving(&self, from: Spot, to: Spot) -> Option<Vec<usize>> {
        let leads_there = |width: &u32| self.reached(from.surface, *width).any(|surface| surface == to.surface);
        let width = self.widths[..self.widths.partition_point(leads_there)].last().copied().unwrap_or(0);
        self.route(from, to, |number| self.links[number].width() >= width)
    }

    /// The numbers of the links of a quick route with few tight jumps, among those that `may` be used.
    pub fn route(&self, from: Spot, to: Spot, may: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        if from.surface == to.surface {
            return Some(Vec::new());
        }
        let (start, end) = (self.nearest_stop(from)?, self.nearest_stop(to)?);
        let (delta, speed) = (self.level.subject.delta as f32, (self.level.tuning.speed as f32).max(1e-3));
        let walk = |from: NodeIndex<usize>, to: NodeIndex<usize>| {
            (self.stops[from].place.x - self.stops[to].place.x).abs() / speed
        };
        let usable = EdgeFiltered::from_fn(&self.stops, |edge| edge.weight().is_none_or(&may));
        let cost = |edge: petgraph::graph::EdgeReference<Option<usize>, usize>| match edge
            .weight()
            .map(|it| &self.links[it])
        {
            None => walk(edge.source(), edge.target()),
            Some(link) => {
                let risk = CAUTION * (0.1 / link.slack_seconds(&self.level) as f32).powi(2);
                let fuss = if link.kind > LinkKind::LedgeGrab { 0.5 } else { 0.2 };
                link.ticks as f32 * delta + risk + fuss
            }
        };
        let estimate = |stop| if self.is_local { walk(stop, end) } else { 0.0 };
        let (_, stops) = astar(&usable, start, |stop| stop == end, cost, estimate)?;
        Some(stops.windows(2).filter_map(|pair| self.stops[self.stops.find_edge(pair[0], pair[1])?]).collect())
    }

    fn nearest_stop(&self, spot: Spot) -> Option<NodeIndex<usize>> {
        let distance = |stop: &NodeIndex<usize>| (self.stops[*stop].place.x - spot.place.x).abs();
        self.stops_on[spot.surface].iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// For each surface. What cannot be judged is taken to stay within `range` of where it is.
    pub fn standings(&self, from: Option<usize>, range: f32) -> Vec<Standing> {
        let (surfaces, mut all) = (&self.map.surfaces, vec![Standing::Unreachable; self.map.surfaces.len()]);
        let Some(from) = from else { return all };
        self.reached(from, 0).for_each(|surface| all[surface] = Standing::NoWayBack);
        let mut unknowns: Vec<_> = self.level.terrain.unknowns().iter().map(|it| it.grown(range)).collect();
        let near = |unknown: &Bounds| surfaces.within(unknown.grown(self.envelope.rise));
        let mut ways_back = vec![from];
        while let Some(next) =
            unknowns.iter().position(|it| near(it).iter().any(|it| all[*it] != Standing::Unreachable))
        {
            for surface in near(&unknowns.swap_remove(next)) {
                ways_back.push(surface);
                if all[surface] == Standing::Unreachable {
                    let beyond: Vec<_> =
                        self.reached(surface, 0).filter(|it| all[*it] == Standing::Unreachable).collect();
                    beyond.into_iter().for_each(|surface| all[surface] = Standing::Unknown);
                }
            }
        }
        // A lift may be the way back, so only what leads to none is sure to have no way back.
        let mut search = Bfs::new(Reversed(&self.graph), from.into());
        search.stack.extend(ways_back.into_iter().map(NodeIndex::new));
        let homeward: Vec<_> =
            search.iter(Reversed(&self.graph)).filter(|it| all[it.index()] == Standing::NoWayBack).collect();
        homeward.into_iter().for_each(|surface| all[surface.index()] = Standing::Reachable);
        all
    }

    /// For each surface that `from` leads to, the last link of its most forgiving route.
    pub fn backbone(&self, from: usize) -> Vec<usize> {
        let (mut is_reached, mut chosen, mut next) =
            (vec![false; self.map.surfaces.len()], Vec::new(), BinaryHeap::new());
        let mut surface = Some(from);
        while let Some(reached) = surface {
            is_reached[reached] = true;
            let leaving = self.graph.edges(reached.into()).map(|edge| *edge.weight());
            next.extend(leaving.map(|number| (self.links[number].width(), Reverse(number))));
            let best = std::iter::from_fn(|| next.pop()).map(|it| it.1.0).find(|it| !is_reached[self.links[*it].to]);
            chosen.extend(best);
            surface = best.map(|number| self.links[number].to);
        }
        chosen
    }

    pub(super) fn with_player<R>(&self, play: impl FnOnce(Player) -> R) -> R {
        with_player(&self.level, &self.map.surfaces, &self.envelope, None, play)
    }

    /// Where the feet are on each tick from the take-off.
    pub fn path(&self, link: &Link) -> Vec<Vec3> {
        self.with_player(|mut player| player.path(link)).into_iter().map(|place| self.level.to_feet(place)).collect()
    }

    /// Works a real body that stands at the link's start, with the take-off `late` ticks later, and says whether it has
    /// made the link.
    pub fn play(&self, link: &Link, late: i32, start: State, real: &mut dyn Double) -> bool {
        let Some(ticks) = link.run_ticks.checked_add_signed(late) else { return false };
        with_player(&self.level, &self.map.surfaces, &self.envelope, Some(real), |mut player| {
            player.trial.load(&Moment::of(start));
            let run = player.run_on(link.from, link.side, link.side * f32::MAX, ticks);
            (run.is_open_ended || run.moments.len() > ticks as usize)
                && player.succeeds(&player.trial.moment(), &link.manoeuvre, Some(link.from), link.to)
        })
    }

    /// The surface that a real body stands on, unless it only dashes over it.
    pub(super) fn surface_under(&self, body: &Body) -> Option<usize> {
        let is_standing = body.state.is_grounded() && body.state.stance != Stance::Dash;
        is_standing
            .then(|| self.map.surfaces.under(self.level.chart().of(body.state.motion.position), self.level.pixel()))?
    }
}
