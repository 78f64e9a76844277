//! Ledges: grab, hang, mantle and let go.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Step;
use crate::arc::Flight;
use crate::format::{direction, scalar};
use crate::window::Time;
use crate::world::{Extent, Hit, World};

/// In pixels: how far past the wall's face the hands hold on.
const GRIP: f32 = 2.0;
/// Seconds after letting go in which no ledge is caught, so the same one is not caught again.
const REGRAB_DELAY: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LedgeMemory {
    pub hold: Option<Hold>,
    pub regrab: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hold {
    #[serde(with = "direction")]
    pub normal: Vec3,
    pub mantle: Option<Mantle>,
}

/// What is left of the way up and then forward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mantle {
    #[serde(with = "scalar")]
    rise: f32,
    #[serde(with = "scalar")]
    forward: f32,
    time_left: Time,
}

impl LedgeMemory {
    pub fn release(&mut self) {
        *self = Self { hold: None, regrab: Time::from_seconds(REGRAB_DELAY) };
    }
}

impl<W: World> Step<'_, W> {
    /// The top of a ledge from `above` over the hands to `below` under them, and its height over them.
    fn find_ledge(&self, normal: Vec3, extent: Extent, above: f32, below: f32) -> Option<(Hit, f32)> {
        let up = self.state.up;
        let hands = self.state.position + up * extent.above;
        let over_ledge = hands - normal * (extent.ahead + GRIP * self.pixel()) + up * above;
        // A mesh has no inside, so only the way there shows that this is open air.
        if self.world.ray(hands + up * above, over_ledge).is_some() {
            return None;
        }
        let top = self.world.ray(over_ledge, over_ledge - up * (above + below))?;
        (self.is_floor(top.normal) && self.is_wall_layer(&top)).then(|| (top, self.rise(top.point - hands)))
    }

    pub(super) fn grab_ledge(&mut self, normal: Vec3) {
        let fall_speed = -self.rise(self.state.velocity);
        let wants_to = self.tuning.ledge_grab_enabled && self.holds_towards(-normal) && !self.tick.input.down;
        if !wants_to || fall_speed < 0.0 || self.state.ledge.hold.is_some() || self.state.ledge.regrab > Time::ZERO {
            return;
        }
        let slipped = self.pull().fallen(fall_speed, self.tuning.wall_coyote_time + self.tick.delta);
        let reach = slipped + self.pixel().max(self.tuning.ledge_correction as f32);
        let extent = self.world.extent(self.state.up, -normal);
        let shoulder = extent.ahead + fall_speed * self.delta();
        let Some((top, height)) = self.find_ledge(normal, extent, reach, shoulder) else { return };
        let lift = self.state.up * height;
        // A round head loses touch with a thin ledge before the hands get to it, so that one is
        // caught ahead of time.
        let just_past = self.state.position + lift - self.state.up * extent.ahead * 0.25;
        let can_wait = height < 0.0 && !self.is_clear(just_past, -normal * self.world.margin() * 3.0);
        if can_wait || (self.rise(self.cast(self.state.position, lift).travel) - height).abs() > self.pixel() * 0.5 {
            return;
        }
        self.place(self.state.position + lift);
        self.state.let_go();
        self.state.velocity = Vec3::ZERO;
        self.state.platform.carried = Vec3::ZERO;
        self.state.flight = Flight::Free;
        self.state.face(-normal);
        self.state.wall.normal = normal;
        self.state.ledge.hold = Some(Hold { normal, mantle: None });
        self.anchor_to(top.collider);
    }

    /// Whether the tick starts in a hang. Lets go when asked to, or when the ledge is gone.
    pub(super) fn check_ledge(&mut self) -> bool {
        let Some(Hold { normal, mantle: None }) = self.state.ledge.hold else { return false };
        let slack = GRIP * self.pixel();
        let wants_off = self.tick.input.down || self.holds_towards(normal) || !self.tuning.ledge_grab_enabled;
        if wants_off || self.find_ledge(normal, self.world.extent(self.state.up, -normal), slack, slack).is_none() {
            self.release_ledge();
        }
        true
    }

    fn release_ledge(&mut self) {
        self.state.ledge.release();
        self.leave_platform();
        self.state.platform.anchor = None;
    }

    /// Spends the press on a mantle, if the body hangs and fits on top.
    pub(super) fn mantle(&mut self) -> bool {
        let Some(Hold { normal, mantle: None }) = self.state.ledge.hold else { return false };
        let (up, from) = (self.state.up, self.state.position);
        let extent = self.world.extent(up, -normal);
        let forward = (extent.ahead + extent.behind) * 0.75;
        // The second height clears a top that slopes up from the edge.
        let height = extent.above + extent.below + self.world.margin() * 2.0;
        let fits = |rise: &f32| {
            self.cast(from, up * *rise).travel.dot(up) >= rise - self.world.margin()
                && self.is_clear(from + up * *rise, -normal * forward)
        };
        let Some(rise) = [height, height + forward].into_iter().find(fits) else { return false };
        let time_left = Time::from_seconds(self.tuning.mantle_time);
        self.state.ledge.hold = Some(Hold { normal, mantle: Some(Mantle { rise, forward, time_left }) });
        self.state.chance.spend();
        self.state.wall.grace.close();
        true
    }

    /// This tick's velocity, if a ledge decides it.
    pub(super) fn ledge_velocity(&mut self) -> Option<Vec3> {
        let (up, delta) = (self.state.up, self.delta());
        let hold = self.state.ledge.hold.as_mut()?;
        let Some(mantle) = &mut hold.mantle else { return Some(Vec3::ZERO) };
        let share = delta / (mantle.time_left.seconds() as f32).max(delta);
        let distance = (mantle.rise + mantle.forward).clamp(0.0, crate::format::LARGEST) * share;
        let rise = distance.min(mantle.rise.max(0.0));
        // Cutting the corner would run into the wall, so a tick goes up or forward, not both.
        let forward = if rise > 0.0 { 0.0 } else { distance };
        mantle.rise -= rise;
        mantle.forward -= forward;
        mantle.time_left.count_down(Time::from_seconds(self.tick.delta));
        Some((up * rise - hold.normal * forward) / delta)
    }

    /// Keeps hold of the ledge after the move, or ends the mantle.
    pub(super) fn settle_on_ledge(&mut self, hold: Hold, bumped_head: bool) {
        let arrived = hold.mantle.is_some_and(|mantle| mantle.rise <= 0.0 && mantle.forward <= self.pixel() * 0.01);
        if arrived || bumped_head {
            self.state.velocity = Vec3::ZERO;
            self.release_ledge();
            let extent = self.world.extent(self.state.up, -hold.normal);
            let floor = arrived.then(|| self.world.snap(extent.ahead + extent.behind)).flatten();
            self.state.position = self.world.position();
            self.meet_floor(floor);
        } else if let Some(collider) = self
            .state
            .platform
            .anchor
            .and_then(|anchor| anchor.collider)
            .or_else(|| self.wall_towards(-hold.normal, self.pixel()).map(|(wall, _)| wall.collider))
        {
            self.anchor_to(collider);
        }
    }
}
