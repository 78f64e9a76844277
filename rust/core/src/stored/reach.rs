//! A reach map, to and from the wire.

use glam::Vec2;

use super::values::{Number, Vector};
use super::wire;
use crate::format::{self, FormatError, Kind};
use crate::reach::chart::Bounds;
use crate::reach::map::Finding;
use crate::reach::pilot::{Cue, Manoeuvre, Steer, Until};
use crate::reach::surface::Surfaces;
use crate::reach::{Link, LinkKind, MOST_SURFACES, Map, Surface};
use crate::vector::LARGEST;

fn stored(point: Vec2) -> Vector {
    Vector(point.clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST)).extend(0.0))
}

fn live(Vector(point): Vector) -> Vec2 {
    point.truncate()
}

fn store_cue(Cue { steer, keys, until }: &Cue) -> wire::Cue {
    let (way, number) = match *steer {
        Steer::Hold(stick) => (0, stick),
        Steer::To(along) => (1, along),
        Steer::Home => (2, 0.0),
    };
    let (end, place) = match *until {
        Until::Ticks(ticks) => (0, Vec2::X * ticks as f32),
        Until::Airborne => (1, Vec2::ZERO),
        Until::Wall => (2, Vec2::ZERO),
        Until::Above(level) => (3, Vec2::X * level),
        Until::Below(level) => (4, Vec2::X * level),
        Until::Held => (5, Vec2::ZERO),
        Until::Launched(velocity) => (6, velocity),
        Until::Near(place) => (7, place),
    };
    (way, Number(number), *keys, end, stored(place))
}

fn read_cue((way, Number(number), keys, end, place): wire::Cue) -> Option<Cue> {
    let (steers, place) = ([Steer::Hold(number.clamp(-1.0, 1.0)), Steer::To(number), Steer::Home], live(place));
    let ends = [
        Until::Ticks(place.x as u32),
        Until::Airborne,
        Until::Wall,
        Until::Above(place.x),
        Until::Below(place.x),
        Until::Held,
        Until::Launched(place),
        Until::Near(place),
    ];
    Some(Cue { steer: *steers.get(usize::from(way))?, keys, until: *ends.get(usize::from(end))? })
}

fn store(finding: &Finding) -> wire::Finding {
    let link = |link: &Link| wire::Link {
        to: link.to,
        kind: link.kind as u8,
        start: stored(link.start),
        goes_left: link.side < 0.0,
        run_ticks: link.run_ticks as u16,
        cues: link.manoeuvre.cues.iter().map(store_cue).collect(),
        extras: link.manoeuvre.extras,
        take_off: stored(link.take_off),
        landing: stored(link.landing),
        ticks: link.ticks,
        slack: link.slack,
        needs_forgiveness: link.needs_forgiveness,
    };
    let depends_on = [finding.depends_on.low, finding.depends_on.high].map(stored);
    wire::Finding {
        links: finding.links.iter().map(link).collect(),
        depends_on,
        wanted: finding.wanted.clone(),
        is_proven: finding.is_proven,
    }
}

/// `count` is that of the surfaces.
fn read(from: usize, finding: wire::Finding, count: usize) -> Option<Finding> {
    let link = |link: wire::Link| {
        (link.to < count && link.slack != Some(0)).then_some(())?;
        Some(Link {
            from,
            to: link.to,
            kind: *LinkKind::ALL.get(usize::from(link.kind))?,
            start: live(link.start),
            side: if link.goes_left { -1.0 } else { 1.0 },
            run_ticks: link.run_ticks.into(),
            manoeuvre: Manoeuvre {
                cues: link.cues.into_iter().map(read_cue).collect::<Option<_>>()?,
                extras: link.extras,
            },
            take_off: live(link.take_off),
            landing: live(link.landing),
            ticks: link.ticks,
            slack: link.slack,
            needs_forgiveness: link.needs_forgiveness,
        })
    };
    let [low, high] = finding.depends_on.map(live);
    let links = finding.links.into_iter().map(link).collect::<Option<_>>()?;
    let wanted = Some(finding.wanted).filter(|wanted| wanted.iter().all(|it| *it < count))?;
    Some(Finding { links, depends_on: Bounds { low, high }, wanted, is_proven: finding.is_proven })
}

impl Map {
    pub fn to_bytes(&self) -> Vec<u8> {
        let surface = |(number, surface): (usize, &Surface)| wire::Surface {
            points: surface.points().iter().copied().map(stored).collect(),
            direct: self.direct[number].as_ref().map(store).unwrap_or_default(),
            flood: self.floods[number].as_ref().map(store),
        };
        let surfaces = self.surfaces.iter().enumerate().map(surface).collect();
        format::encode(Kind::ReachMap, &wire::ReachMap { digest: self.digest, surfaces })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let wire::ReachMap { digest, surfaces } = format::decode::<_, wire::ReachMap>(Kind::ReachMap, bytes)?;
        let (count, mut map, mut lines) = (surfaces.len(), Self { digest, ..Self::default() }, Vec::new());
        let mut add = |(from, surface): (usize, wire::Surface)| {
            let points: Vec<_> = surface.points.into_iter().map(live).collect();
            (count <= MOST_SURFACES && !points.is_empty() && points.is_sorted_by(|a, b| a.x <= b.x)).then_some(())?;
            lines.push(Surface::new(points));
            map.direct.push(Some(read(from, surface.direct, count)?));
            map.floods.push(surface.flood.map_or(Some(None), |flood| read(from, flood, count).map(Some))?);
            Some(())
        };
        surfaces.into_iter().enumerate().try_for_each(&mut add).ok_or_else(FormatError::impossible_value)?;
        Ok(Self { surfaces: Surfaces::new(lines), ..map })
    }
}
