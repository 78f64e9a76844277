//! Casts and rays among the pieces. A view remembers the few that are near, as most questions are about one place.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;

use glam::{Mat3, Vec2, Vec3};
use smallvec::SmallVec;

use super::ground::{Fitting, Ground, Obstacle};
use super::hull;
use super::piece::Role;
use crate::ghost::Scenery;
use crate::modifier::Modifier;
use crate::reach::chart::Bounds;
use crate::reach::terrain::{Aid, Marks, ModifierKey, Terrain, View};
use crate::region::{Region, Zone};
use crate::world::{Cast, Collider, Extent, Hit, Regions};

/// In pixels: how far around a question the pieces are fetched.
const NEAR: f32 = 40.0;
/// In pixels: a hazard is kept this far from.
const BERTH: f32 = 0.5;
const MOST_PUSHES: usize = 6;

struct Nearby<'a> {
    bounds: Bounds,
    solids: Vec<(Bounds, &'a Obstacle)>,
    others: Vec<&'a Obstacle>,
}

struct Lens<'a> {
    ground: &'a Ground,
    is_low: Cell<bool>,
    nearby: RefCell<Nearby<'a>>,
}

fn collider(piece: usize) -> Collider {
    Collider { body: piece as u64 + 1, owner: 0 }
}

impl<'a> Lens<'a> {
    fn new(ground: &'a Ground) -> Self {
        let nearby = Nearby { bounds: Bounds::EMPTY, solids: Vec::new(), others: Vec::new() };
        Self { ground, is_low: false.into(), nearby: nearby.into() }
    }

    fn fitting(&self) -> &'a Fitting {
        if self.is_low.get() { self.ground.crouching() } else { &self.ground.standing }
    }

    fn role(&self, collider: Collider) -> Option<Role> {
        Some(self.ground.pieces.get((collider.body as usize).checked_sub(1)?)?.role)
    }

    fn near(&self, bounds: Bounds) -> Ref<'_, Nearby<'a>> {
        if !self.nearby.borrow().bounds.holds(&bounds) {
            let (fitting, nearby) = (self.fitting(), &mut *self.nearby.borrow_mut());
            nearby.bounds = bounds.grown(NEAR * self.ground.pixel);
            nearby.solids.clear();
            nearby.others.clear();
            for obstacle in fitting.index.within(nearby.bounds).map(|it| &fitting.obstacles[it]) {
                match self.ground.pieces[obstacle.piece].role {
                    Role::Solid { .. } => nearby.solids.push((obstacle.hull.bounds.grown(self.gap() * 0.8), obstacle)),
                    _ => nearby.others.push(obstacle),
                }
            }
        }
        self.nearby.borrow()
    }

    /// Whether a face stops the body. A one-way shape does so from one side, and is no wall at its corner.
    fn stops(&self, obstacle: &Obstacle, normal: Vec2, depth: f32) -> bool {
        let Role::Solid { one_way: Some(one_way), .. } = self.ground.pieces[obstacle.piece].role else { return true };
        let is_floor = || self.ground.setup.is_floor(self.ground.chart.to_world(normal));
        depth <= one_way.depth && normal.dot(one_way.direction) < -1e-4 && (normal.y <= 1e-4 || is_floor())
    }

    /// Pushes `place` out of what it is in. Between two solids that are too close the pushes never end, and
    /// the flag is false.
    fn freed(&self, mut place: Vec2, ignored: Option<Collider>) -> (Vec2, bool) {
        let is_free = (0..MOST_PUSHES).any(|_| {
            let (here, mut is_free) = (Bounds::at(place), true);
            for (_, obstacle) in self.near(here).solids.iter().filter(|(bounds, _)| bounds.meets(&here)) {
                let (depth, normal) = obstacle.hull.depth(place);
                if depth > -self.gap() * 0.8
                    && Some(collider(obstacle.piece)) != ignored
                    && self.stops(obstacle, normal, depth)
                {
                    (place, is_free) = (place + normal * (depth + self.gap()), false);
                }
            }
            is_free
        });
        (place, is_free)
    }

    /// What the engine keeps between a body and a solid.
    fn gap(&self) -> f32 {
        self.ground.setup.margin * 0.95
    }

    fn hit(&self, piece: usize, point: Vec2, normal: Vec2) -> Hit {
        let chart = &self.ground.chart;
        Hit { normal: chart.to_world(normal), point: chart.to_world(point), collider: collider(piece) }
    }

    /// The pieces that may hold a point within `bounds`.
    fn solids_in(&self, bounds: Bounds) -> SmallVec<[usize; 16]> {
        // A body with a corner on the point overlaps the piece.
        let corner = self.fitting().body[0][0];
        let places = Bounds { low: bounds.low - corner, high: bounds.high - corner }.grown(self.gap());
        let holds = |piece: &usize| self.ground.outline(*piece).bounds.meets(&bounds);
        let near = self.near(places);
        near.solids
            .iter()
            .filter(|it| it.1.part == 0 && it.0.meets(&places))
            .map(|it| it.1.piece)
            .filter(holds)
            .collect()
    }

    fn is_solid(&self, piece: usize) -> bool {
        matches!(self.ground.pieces[piece].role, Role::Solid { one_way: None, .. })
    }

    fn is_buried(&self, point: Vec2) -> bool {
        self.solids_in(Bounds::at(point))
            .into_iter()
            .any(|piece| self.is_solid(piece) && self.ground.outline(piece).depth(point).0 >= 0.0)
    }
}

impl Scenery for Lens<'_> {
    fn extent(&self, up: Vec3, forward: Vec3) -> Extent {
        let reach = |way: Vec3| {
            let way = self.ground.chart.of(way);
            self.fitting().body.iter().flatten().map(|corner| corner.dot(way)).fold(f32::MIN, f32::max)
        };
        Extent { below: reach(-up), above: reach(up), ahead: reach(forward), behind: reach(-forward) }
    }

    fn cast(&self, from: Vec3, motion: Vec3, ignoring: Option<Collider>) -> Cast {
        let (chart, skin) = (&self.ground.chart, self.gap() / 8.0);
        let (start, way) = (chart.of(from), chart.of(motion));
        let swept = |start: Vec2| Bounds::at(start).joined(Bounds::at(start + way));
        if self.is_open(swept(start)) {
            return Cast { travel: motion, hit: None };
        }
        let (freed, _) = self.freed(start, ignoring);
        let (push, swept, mut first) = (chart.to_world(freed - start), swept(freed), None::<(f32, Vec2, &Obstacle)>);
        for (_, obstacle) in self.near(swept).solids.iter().filter(|(bounds, _)| bounds.meets(&swept)) {
            let Some((share, normal)) = obstacle.hull.entry(freed, way, skin) else { continue };
            // Where two are met at once, the order of the list must not decide.
            let is_first = first.is_none_or(|(best, known, _)| (share, -normal.y) < (best, -known.y));
            if is_first
                && Some(collider(obstacle.piece)) != ignoring
                && self.stops(obstacle, normal, share * way.dot(normal))
            {
                first = Some((share, normal, obstacle));
            }
        }
        let Some((share, normal, &Obstacle { piece, part, .. })) = first else {
            return Cast { travel: push + motion, hit: None };
        };
        // It stops a hair short, and so never gets round the corner that it has met.
        let (share, corners) = ((share + skin * 2.0 / way.dot(normal)).max(0.0), &self.ground.pieces[piece].corners);
        let point = hull::contact(corners, &self.fitting().body[part], freed + way * share, normal, skin);
        Cast { travel: push + motion * share, hit: Some(self.hit(piece, point, normal)) }
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (from, to) = (self.ground.chart.of(from), self.ground.chart.of(to));
        let pieces = self.solids_in(Bounds::around([from, to])).into_iter();
        let entries = pieces.filter_map(|piece| Some((self.ground.outline(piece).entry(from, to - from, 0.0)?, piece)));
        let ((share, normal), piece) = entries.filter(|it| it.0.0 >= 0.0).min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        Some(self.hit(piece, from.lerp(to, share), normal))
    }

    fn layers(&self, collider: Collider) -> u32 {
        if let Some(Role::Solid { layers, .. }) = self.role(collider) { layers } else { 0 }
    }

    fn belt(&self, collider: Collider) -> Vec3 {
        if let Some(Role::Solid { belt, .. }) = self.role(collider) { belt.extend(0.0) } else { Vec3::ZERO }
    }

    fn regions(&self, at: Vec3, zone: Zone, margin: f32) -> Regions {
        let (chart, near) = (&self.ground.chart, Bounds::at(self.ground.chart.of(at)).grown(margin));
        let nearby = self.near(near);
        let pieces =
            nearby.others.iter().filter(|it| it.hull.bounds.meets(&near)).map(|it| &self.ground.pieces[it.piece]);
        let region = |corners: &[Vec2]| {
            let half = |index: usize| chart.to_world(corners[index] - corners[0]) / 2.0;
            Region {
                centre: chart.to_world(corners[0]) + half(2),
                half_axes: Mat3::from_cols(half(1), half(3), Vec3::ZERO),
            }
        };
        pieces.filter(|piece| piece.role == Role::Zone(zone)).map(|piece| region(&piece.corners)).collect()
    }

    fn shrink(&self, share: f32) -> f32 {
        if self.is_low.replace(share < 1.0) != (share < 1.0) {
            self.nearby.borrow_mut().bounds = Bounds::EMPTY;
        }
        if share < 1.0 { self.ground.shrinkage } else { 0.0 }
    }
}

impl View for Lens<'_> {
    fn marks(&self, at: Vec3) -> Marks {
        let (place, berth) = (self.ground.chart.of(at), BERTH * self.ground.pixel);
        let (mut marks, mut modifiers) =
            (Marks { is_barred: !self.freed(place, None).1, ..Marks::default() }, SmallVec::<[_; 4]>::new());
        for obstacle in &self.near(Bounds::at(place).grown(berth)).others {
            let (depth, _) = obstacle.hull.depth(place);
            match self.ground.pieces[obstacle.piece].role {
                Role::Hazard => marks.is_barred |= depth > -berth,
                _ if depth <= 0.0 => {}
                Role::Unknown { bars } => marks.is_barred |= bars,
                Role::Trigger(trigger) => marks.trigger = Some(trigger),
                Role::Modifier { key, priority } => modifiers.push((priority, key)),
                Role::Solid { .. } | Role::Zone(_) => {}
            }
        }
        if !modifiers.is_empty() {
            modifiers.sort_unstable();
            modifiers.dedup_by_key(|modifier| modifier.1);
            marks.modifiers.iter_mut().zip(modifiers).for_each(|(slot, (_, key))| *slot = key);
        }
        marks
    }

    fn is_open(&self, bounds: Bounds) -> bool {
        !self.near(bounds).solids.iter().any(|(solid, _)| solid.meets(&bounds))
    }

    fn floor_modifier(&self, at: Vec3, floor: Hit) -> ModifierKey {
        let (up, pixel) = (self.ground.chart.up, self.ground.pixel);
        let middle = at + up * (floor.point - at).dot(up);
        let is_under_middle = middle.distance(floor.point) < self.gap();
        let under =
            (!is_under_middle).then(|| self.ray(middle + up * pixel * 2.0, middle - up * pixel * 2.0)).flatten();
        if let Some(Role::Solid { modifier, .. }) = self.role(under.unwrap_or(floor).collider) { modifier } else { 0 }
    }
}

impl Terrain for Ground {
    fn view(&self) -> Box<dyn View + '_> {
        Box::new(Lens::new(self))
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn footholds(&self, bounds: Bounds, is_known: &mut dyn FnMut(Vec2) -> bool, found: &mut dyn FnMut(Vec2)) {
        let (lens, body) = (Lens::new(self), Bounds::around(self.standing.body.iter().flatten().copied()));
        let half_width = (body.high.x - body.low.x) / 2.0;
        let obstacles = self.standing.index.sorted_within(bounds).into_iter().map(|it| &self.standing.obstacles[it]);
        for obstacle in obstacles.filter(|it| matches!(self.pieces[it.piece].role, Role::Solid { .. })) {
            let floors = hull::sides(&self.pieces[obstacle.piece].corners)
                .filter(|side| self.setup.is_floor(self.chart.to_world(side.0)));
            for (_, first, last) in floors {
                let count = ((last.x - first.x).abs() / half_width.max(self.pixel * 2.0)).ceil();
                let points = (0..count as usize).map(|index| first.lerp(last, (index as f32 + 0.5) / count));
                // Under a low roof, there may be room only with a toe on the end.
                let toe = |end: Vec2, other: Vec2| {
                    (end.move_towards(other, self.pixel / 2.0), (end.x - other.x).signum() * (half_width - self.pixel))
                };
                for (point, shift) in points.map(|point| (point, 0.0)).chain([toe(first, last), toe(last, first)]) {
                    let above = Vec2::new(point.x + shift - body.middle().x, obstacle.hull.bounds.high.y + self.pixel);
                    let drop = Vec2::NEG_Y * (above.y - obstacle.hull.bounds.low.y);
                    let Some((share, _)) = obstacle.hull.entry(above, drop, 0.0) else { continue };
                    let place = above + drop * share;
                    if bounds.meets(&Bounds::at(place))
                        && !lens.is_buried(point + Vec2::Y * self.pixel)
                        && !is_known(place)
                    {
                        found(place);
                    }
                }
            }
        }
    }

    fn aids(&self, bounds: Bounds) -> Vec<Aid> {
        self.aid_index.sorted_within(bounds).into_iter().map(|number| self.aids[number]).collect()
    }

    fn unknowns(&self) -> &[Bounds] {
        &self.unknowns
    }

    fn parts(&self) -> &[(u32, Bounds, bool)] {
        &self.parts
    }

    fn modifiers(&self) -> &BTreeMap<ModifierKey, Modifier> {
        &self.modifiers
    }

    fn fastest_belt(&self) -> f32 {
        self.fastest_belt
    }
}
