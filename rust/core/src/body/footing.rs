//! The floor: staying on it, landing on it, losing it and dropping through it.

use glam::Vec3;

use super::{Control, Step};
use crate::adaptive::WindowKind;
use crate::arc::Flight;
use crate::tuning::Dimension;
use crate::window::Time;
use crate::world::{Collider, Hit, World};

/// A round foot rests on a step's edge at a walkable angle only when it is well onto or off it.
/// These are the shares of its radius to try.
const EDGE_NUDGES: [f32; 4] = [0.0, 0.12, 0.24, 0.36];

impl<W: World> Step<'_, W> {
    pub(super) fn is_on_layers(&self, collider: Collider, layers: i64) -> bool {
        layers != 0 && i64::from(self.world.layers(collider)) & layers != 0
    }

    pub(super) fn stands_on(&self, layers: i64) -> bool {
        layers != 0
            && self.state.is_grounded()
            && self.floor_collider().is_some_and(|floor| self.is_on_layers(floor, layers))
    }

    fn floor_collider(&self) -> Option<Collider> {
        let anchored = self.state.platform.anchor.and_then(|anchor| anchor.collider);
        anchored.or_else(|| self.floor_below())
    }

    pub(super) fn floor_below(&self) -> Option<Collider> {
        self.cast(self.state.position, -self.state.up * self.pixel() * 2.0).hit.map(|hit| hit.collider)
    }

    /// Brings the engine's contacts back in line after a teleport, a load or a change of parent.
    pub(super) fn restore_contacts(&mut self) {
        let was_standing = std::mem::take(&mut self.state.teleported);
        if !std::mem::take(&mut self.state.contacts_stale) && !was_standing {
            return;
        }
        let may_stand = was_standing
            && self.rise(self.state.velocity) <= 0.0
            && !self.is_clear(self.state.position, -self.state.up * self.world.margin() * 2.0);
        let floor = self.world.reset_contacts(self.state.touches_floor || may_stand, self.state.wall.contact);
        if let Some(floor) = floor.filter(|floor| may_stand && self.is_floor(*floor)) {
            self.state.floor = floor;
            self.state.touches_floor = true;
        } else if may_stand {
            self.world.reset_contacts(false, Vec3::ZERO);
        }
    }

    /// Where the body would stand after going `onward` and then down by at most `drop`. A round foot
    /// that meets an edge is moved further off it if `way` is 1, and further onto it if it is -1.
    pub(super) fn find_footing(&self, from: Vec3, onward: Vec3, way: f32, drop: f32) -> Option<(Vec3, Hit)> {
        let mut across_edge = Vec3::ZERO;
        for share in EDGE_NUDGES {
            let onward = onward + across_edge * share;
            if onward != Vec3::ZERO && !self.is_clear(from, onward) {
                return None;
            }
            let down = self.cast(from + onward, -self.state.up * drop);
            let hit = down.hit?;
            if self.is_floor(hit.normal) {
                return Some((from + onward + self.state.up * self.rise(down.travel), hit));
            }
            let direction = (self.along(hit.normal) * way).try_normalize()?;
            across_edge = direction * self.world.extent(self.state.up, direction).ahead;
        }
        None
    }

    /// Kept short of a right angle, where a slope would drop without end.
    fn steepest_floor(&self) -> f32 {
        (self.world.floor_max_angle() + 0.01).min(1.5)
    }

    /// How far a floor with this normal rises or falls over `distance`.
    pub(super) fn slope_drop(&self, normal: Vec3, distance: f32) -> f32 {
        distance * self.rise(normal).clamp(-1.0, 1.0).acos().min(self.steepest_floor()).tan()
    }

    /// Follows a floor that fell away as a slope or a step, and not as a ledge.
    pub(super) fn keep_floor(&mut self, start: Vec3) -> Option<Vec3> {
        let from = self.state.position;
        let run = self.along(self.tick.mean) * self.delta();
        let step = self.tuning.step_height as f32 + self.world.margin() * 2.0;
        let distance = run.length().max(self.along(from - start).length());
        let steepest = distance * self.steepest_floor().tan();
        let way = f32::from(self.tuning.step_height > 0.0);
        // A foot exactly on a step's edge gets no clear answer from either 3D engine.
        let past_edge = (run * way).try_normalize().map(|forward| forward * self.pixel() * 0.5);
        [Vec3::ZERO].into_iter().chain(past_edge).find_map(|onward| {
            let (landing, floor) = self.find_footing(from, onward, way, steepest * 2.0 + step)?;
            let drop = self.rise(from - landing);
            if drop > step + self.slope_drop(self.state.floor, distance) + self.slope_drop(floor.normal, distance) {
                return None;
            }
            self.place(landing + self.state.up * drop);
            self.world.snap(drop + self.pixel())
        })
    }

    /// A body that slid up over an edge or crest is thrown a little past the top. This sets it down,
    /// and returns the normal of the floor there.
    pub(super) fn settle_after_edge(&mut self, start: Vec3, floor: Vec3) -> Option<Vec3> {
        let (from, margin) = (self.state.position, self.world.margin());
        let (risen, distance) = (self.rise(from - start), self.along(from - start).length());
        // On an even slope the normal stays, and in 2D the slide up it touches it a second time.
        let left_it = || self.tuning.dimension == Dimension::Two && self.world.slide_count() < 2;
        if risen <= margin || (floor.distance(self.state.floor) <= 0.01 && !left_it()) {
            return None;
        }
        let down = self.cast(from, -self.state.up * (risen + distance * self.steepest_floor().tan()));
        let (below, drop) = (down.hit?.normal, -self.rise(down.travel));
        let is_due = drop > margin * 2.0 && drop <= risen + self.slope_drop(below, distance) && self.is_floor(below);
        is_due.then(|| self.place(from - self.state.up * drop)).and(Some(below))
    }

    /// Takes in whether the move ended on a floor.
    pub(super) fn meet_floor(&mut self, floor: Option<Vec3>) {
        let was_grounded = self.state.is_grounded();
        let velocity = self.state.velocity;
        self.state.touches_floor = floor.is_some();
        // Rising out of a floor, as through a one-way platform, is not standing on it.
        let is_rising = !was_grounded && self.rise(velocity) > 0.0;
        let Some(floor) = floor.filter(|floor| !is_rising || velocity.dot(*floor) < 0.0) else {
            self.state.floor = Vec3::ZERO;
            if was_grounded {
                self.adapt_window(WindowKind::Coyote);
                self.leave_platform();
            }
            self.state.air_time = self.state.air_time.plus(Time::from_seconds(self.tick.delta));
            return;
        };
        self.state.floor = floor;
        self.state.velocity = self.along(velocity) - std::mem::take(&mut self.state.platform.carried);
        if !was_grounded {
            self.tick.events.landed.get_or_insert(0.0);
            self.state.last_air_time = std::mem::take(&mut self.state.air_time);
            self.state.flight = Flight::Free;
            self.state.dropping = false;
            self.state.wall.land();
            self.state.refill_air_jumps();
        }
        self.anchor_to_floor();
    }

    /// Spends the press on dropping through the floor, if down is held and all of it is one-way.
    pub(super) fn drop_through(&mut self) -> bool {
        let wants_to =
            self.tuning.dimension == Dimension::Two && self.tuning.drop_through_enabled && self.tick.input.down;
        if !wants_to || !self.state.is_grounded() || self.state.control != Control::Own {
            return false;
        }
        let down = -self.state.up;
        let Some(below) = self.skip_towards(down) else { return false };
        self.place(below);
        // A sinking platform would otherwise catch the body again.
        self.state.velocity += down * (self.tick.carry.dot(down) / self.delta()).max(0.0);
        self.leave_platform();
        self.state.let_go();
        self.state.chance.spend();
        self.state.dropping = true;
        true
    }
}
