//! What the search is given: a body's rules, and the level around it.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::chart::{Bounds, Chart};
use crate::body::{Body, Tick};
use crate::format::checksum;
use crate::ghost::Scenery;
use crate::modifier::{Modifier, Stack};
use crate::rows::Row;
use crate::setup::{Gait, Setup};
use crate::tuning::Tuning;
use crate::world::{Extent, Hit};

/// Names a modifier by what it does. 0 is none.
pub type ModifierKey = u32;

pub fn key_of(modifier: &Modifier) -> ModifierKey {
    let changes: Vec<_> = modifier.changes().iter().map(|it| (it.row.name, it.way as u8, it.value)).collect();
    digest(&changes).max(1)
}

/// A number that is the same for equal data, in every run and on every platform.
pub fn digest(value: &impl serde::Serialize) -> u32 {
    checksum(&postcard::to_allocvec(value).expect("plain data encodes"))
}

/// What an area does to a body that enters it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// With `keeps_run`, the velocity is added to the body's speed along the floor.
    Launch {
        velocity: Vec3,
        keeps_run: bool,
    },
    Exit(Vec3),
}

/// What a body is in or touches, other than solids and zones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// A hazard, something that cannot be judged, or a gap of the body's own size.
    pub is_barred: bool,
    pub trigger: Option<Trigger>,
    /// From the lowest priority.
    pub modifiers: [ModifierKey; 4],
}

/// Something that takes a body farther than its own moves do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AidKind {
    Ladder,
    Water,
    Trigger(Trigger),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aid {
    pub kind: AidKind,
    /// Where the body is when it touches it.
    pub bounds: Bounds,
}

/// One searcher's view of the terrain.
pub trait View: Scenery {
    fn marks(&self, at: Vec3) -> Marks;
    fn floor_modifier(&self, at: Vec3, floor: Hit) -> ModifierKey;
    /// Whether a body anywhere within `bounds` is sure to touch no solid.
    fn is_open(&self, bounds: Bounds) -> bool;
}

/// A body in the game's own physics, which has the last word on every link.
pub trait Double {
    /// Comes before it is played within `bounds`.
    fn prepare(&mut self, _level: &Level, _bounds: Bounds) {}
    /// Takes a tick from where `body` is.
    fn tick(&mut self, body: &mut Body, tick: &mut Tick);

    /// Whether it can be put anywhere, and so be spared the ticks in open air.
    fn can_skip(&self) -> bool {
        true
    }
}

/// All places are those of the body's origin.
pub trait Terrain: Send + Sync {
    fn view(&self) -> Box<dyn View + '_>;
    fn bounds(&self) -> Bounds;
    /// Places that may be on a floor. Every floor within `bounds` has one, unless it `is_known`.
    fn footholds(&self, bounds: Bounds, is_known: &mut dyn FnMut(Vec2) -> bool, found: &mut dyn FnMut(Vec2));
    fn aids(&self, bounds: Bounds) -> Vec<Aid>;
    /// Where the things that cannot be judged are.
    fn unknowns(&self) -> &[Bounds];
    /// Every part that matters, sorted by a digest of it, and whether it stays where it is.
    fn parts(&self) -> &[(u32, Bounds, bool)];
    fn modifiers(&self) -> &BTreeMap<ModifierKey, Modifier>;
    fn fastest_belt(&self) -> f32;
}

/// The body that a map is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub settings: Tuning,
    pub modifiers: Vec<Modifier>,
    /// Turns off the moves that the body has no node for, whatever a floor says.
    pub lacks: Modifier,
    pub crouches_on_down: bool,
    pub setup: Setup,
    pub gait: Gait,
    pub chart: Chart,
    pub delta: f64,
}

impl Subject {
    pub fn tuning_with<'a>(&'a self, more: impl IntoIterator<Item = &'a Modifier>) -> Tuning {
        let mut stack = Stack::on(self.settings);
        self.modifiers.iter().chain(more).chain([&self.lacks]).for_each(|modifier| stack.push(modifier));
        stack.result()
    }

    /// A setting at its default is left out, so that a release with more settings gets the same number.
    fn digest(&self) -> u32 {
        let (defaults, Self { setup, gait, .. }) = (Tuning::new(self.settings.dimension), self);
        let changed = Row::all().filter(|row| (row.get)(&self.settings) != (row.get)(&defaults));
        let settings: Vec<_> = changed.map(|row| (row.name, (row.get)(&self.settings))).collect();
        let modifiers: Vec<_> = self.modifiers.iter().map(key_of).collect();
        let numbers = (setup.up.to_array(), setup.floor_max_angle, setup.margin, gait.snap_length, self.delta);
        let switches = [
            gait.inherits_platform_speed,
            setup.stops_on_slope,
            gait.slides_on_ceiling,
            gait.keeps_speed,
            self.crouches_on_down,
        ];
        digest(&(settings, modifiers, numbers, switches))
    }
}

pub struct Level {
    pub subject: Subject,
    pub terrain: Box<dyn Terrain>,
    /// With no floor's or area's modifier.
    pub tuning: Tuning,
    pub extent: Extent,
    /// Of all that a link anywhere depends on: the body, its shape, and the modifiers that the level has.
    pub rules_digest: u32,
}

impl Level {
    pub fn new(subject: Subject, shape_digest: u32, terrain: Box<dyn Terrain>) -> Self {
        let extent = terrain.view().extent(subject.chart.up, subject.chart.right);
        let modifiers: Vec<_> = terrain.modifiers().keys().collect();
        let rules_digest = digest(&(subject.digest(), shape_digest, modifiers, terrain.fastest_belt()));
        Self { tuning: subject.tuning_with([]), subject, terrain, extent, rules_digest }
    }

    /// Of the rules, and of all that stays where it is.
    pub fn digest(&self) -> u32 {
        let parts: Vec<_> = self.terrain.parts().iter().filter(|part| part.2).map(|part| part.0).collect();
        digest(&(self.rules_digest, parts))
    }

    pub fn chart(&self) -> &Chart {
        &self.subject.chart
    }

    pub fn pixel(&self) -> f32 {
        self.tuning.pixel()
    }

    pub fn width(&self) -> f32 {
        self.extent.ahead + self.extent.behind
    }

    pub fn height(&self) -> f32 {
        self.extent.above + self.extent.below
    }

    /// How near an end a body is trusted to stand.
    pub fn brink(&self) -> f32 {
        self.pixel() * 1.25 + self.terrain.fastest_belt() * self.subject.delta as f32 * 2.0
    }

    /// At least one.
    pub fn ticks(&self, seconds: f64) -> u32 {
        ((seconds / self.subject.delta).round() as u32).max(1)
    }

    pub fn to_feet(&self, origin: Vec2) -> Vec3 {
        self.chart().to_world(origin - Vec2::Y * self.extent.below)
    }

    pub fn from_feet(&self, feet: Vec3) -> Vec2 {
        self.chart().of(feet) + Vec2::Y * self.extent.below
    }
}
