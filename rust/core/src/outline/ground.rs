//! The pieces of a level, indexed for one body.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::Vec2;
use petgraph::unionfind::UnionFind;

use super::hull::{Corners, Hull, sides};
use super::piece::{Piece, Role, coarse};
use crate::modifier::Modifier;
use crate::reach::chart::{Bounds, Chart, Index};
use crate::reach::terrain::{Aid, AidKind, ModifierKey, digest};
use crate::reach::{Level, Subject};
use crate::region::Zone;
use crate::setup::Setup;

pub const MOST_PIECES: usize = 500_000;

/// A piece as one part of the body meets it.
pub struct Obstacle {
    pub hull: Hull,
    pub piece: usize,
    pub part: usize,
}

/// The level for the body at one height.
pub struct Fitting {
    pub body: Vec<Corners>,
    pub obstacles: Vec<Obstacle>,
    pub index: Index,
}

impl Fitting {
    fn new(pieces: &[Piece], body: Vec<Corners>) -> Self {
        let pairs = (0..pieces.len()).flat_map(|piece| (0..body.len()).map(move |part| (piece, part)));
        let obstacles: Vec<_> = pairs
            .map(|(piece, part)| Obstacle { hull: Hull::new(&pieces[piece].corners, &body[part]), piece, part })
            .collect();
        Self { index: Index::new(obstacles.iter().map(|it| it.hull.bounds)), obstacles, body }
    }
}

/// Its pieces are in the chart's coordinates.
pub struct Ground {
    pub chart: Chart,
    pub setup: Setup,
    pub pixel: f32,
    pub pieces: Vec<Piece>,
    /// Of the pieces themselves, for rays.
    outlines: Vec<OnceLock<Box<Hull>>>,
    pub standing: Fitting,
    crouching: OnceLock<Fitting>,
    /// The height that a crouch takes off.
    pub shrinkage: f32,
    pub bounds: Bounds,
    pub aids: Vec<Aid>,
    pub aid_index: Index,
    pub unknowns: Vec<Bounds>,
    pub parts: Vec<(u32, Bounds, bool)>,
    pub modifiers: BTreeMap<ModifierKey, Modifier>,
    pub fastest_belt: f32,
}

/// `body` is its convex parts, about its origin. There has to be one.
pub fn level(
    subject: Subject,
    body: &[Corners],
    mut pieces: Vec<Piece>,
    modifiers: BTreeMap<ModifierKey, Modifier>,
) -> Level {
    let (chart, tuning) = (subject.chart, subject.tuning_with([]));
    let to_chart = |vector: Vec2| chart.of(vector.extend(0.0));
    let shape_digest = digest(&body.iter().flatten().copied().map(coarse).collect::<Vec<_>>());
    let body: Vec<Corners> = body.iter().map(|part| part.iter().copied().map(to_chart).collect()).collect();
    pieces.retain(|piece| sides(&piece.corners).next().is_some());
    let (digests, mut fastest_belt): (Vec<_>, f32) = (pieces.iter().map(Piece::digest).collect(), 0.0);
    for piece in &mut pieces {
        piece.corners.iter_mut().for_each(|corner| *corner = to_chart(*corner));
        if let Role::Solid { one_way, belt, .. } = &mut piece.role {
            one_way.iter_mut().for_each(|it| it.direction = to_chart(it.direction));
            fastest_belt = fastest_belt.max(belt.length());
        }
    }
    let standing = Fitting::new(&pieces, body);
    let bounds_of =
        |obstacles: &[Obstacle]| obstacles.iter().map(|it| it.hull.bounds).fold(Bounds::EMPTY, Bounds::joined);
    let bounds: Vec<_> = standing.obstacles.chunks(standing.body.len()).map(bounds_of).collect();
    let is_unknown = |index: &usize| matches!(pieces[*index].role, Role::Unknown { .. });
    let mut parts: Vec<_> =
        (0..pieces.len()).map(|index| (digests[index], bounds[index], !is_unknown(&index))).collect();
    parts.sort_unstable_by_key(|part| part.0);
    let aids = aids(&pieces, &bounds, &standing);
    let ground = Ground {
        chart,
        setup: subject.setup,
        pixel: tuning.pixel(),
        crouching: OnceLock::new(),
        shrinkage: shrinkage(&standing.body, tuning.crouch.height_scale as f32),
        bounds: bounds_of(&standing.obstacles).grown(tuning.pixel() * 16.0),
        aid_index: Index::new(aids.iter().map(|aid| aid.bounds)),
        aids,
        unknowns: (0..pieces.len()).filter(is_unknown).map(|index| bounds[index]).collect(),
        parts,
        outlines: vec![OnceLock::new(); pieces.len()],
        pieces,
        standing,
        modifiers,
        fastest_belt,
    };
    Level::new(subject, shape_digest, Box::new(ground))
}

/// Tiles of one ladder, or of one pool, are one aid.
fn aids(pieces: &[Piece], bounds: &[Bounds], fitting: &Fitting) -> Vec<Aid> {
    let kind_of = |piece: &Piece| match piece.role {
        Role::Zone(Zone::Ladder) => Some(AidKind::Ladder),
        Role::Zone(Zone::Water) => Some(AidKind::Water),
        Role::Trigger(trigger) => Some(AidKind::Trigger(trigger)),
        _ => None,
    };
    let members = || pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, kind_of(piece)?)));
    let mut groups = UnionFind::new(pieces.len());
    for (index, kind) in members() {
        let touching = fitting.index.within(Bounds::around(pieces[index].corners.iter().copied()));
        let alike =
            touching.map(|it| fitting.obstacles[it].piece).filter(|other| kind_of(&pieces[*other]) == Some(kind));
        alike.for_each(|other| _ = groups.union(index, other));
    }
    let mut aids = BTreeMap::new();
    for (index, kind) in members() {
        let aid = aids.entry(groups.find_mut(index)).or_insert(Aid { kind, bounds: Bounds::EMPTY });
        aid.bounds = aid.bounds.joined(bounds[index]);
    }
    aids.into_values().collect()
}

fn waist(body: &[Corners]) -> f32 {
    Bounds::around(body.iter().flatten().copied()).middle().y
}

/// Only the straight part of a shape can go.
fn shrinkage(body: &[Corners], share: f32) -> f32 {
    let (all, waist) = (Bounds::around(body.iter().flatten().copied()), waist(body));
    let half = |is_upper: bool| Bounds::around(body.iter().flatten().copied().filter(|it| (it.y > waist) == is_upper));
    ((all.high.y - all.low.y) * (1.0 - share)).min(half(true).low.y - half(false).high.y)
}

impl Ground {
    pub fn outline(&self, piece: usize) -> &Hull {
        self.outlines[piece].get_or_init(|| Hull::new(&self.pieces[piece].corners, &[Vec2::ZERO]).into())
    }

    pub fn crouching(&self) -> &Fitting {
        self.crouching.get_or_init(|| {
            let (mut body, waist) = (self.standing.body.clone(), waist(&self.standing.body));
            body.iter_mut().flatten().filter(|corner| corner.y > waist).for_each(|corner| corner.y -= self.shrinkage);
            Fitting::new(&self.pieces, body)
        })
    }
}
