//! All that a body remembers from one tick to the next.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::ledge::LedgeMemory;
use super::platform::PlatformMemory;
use super::wall::WallMemory;
use crate::arc::Flight;
use crate::chance::Chance;
use crate::format::{self, FormatError, Kind, direction, scalar, vector};
use crate::input::ScriptButton;
use crate::tuning::Tuning;
use crate::window::Time;
use crate::world::Collider;

/// What the body is doing, for animation. The numbers are public constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    WallSlide,
    Hang,
    Mantle,
    TakenOver,
}

/// Who decides the velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    #[default]
    Own,
    Script,
    /// A script, until the player jumps.
    ScriptUntilJump,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Where and how fast the last tick left the body. A difference is a script's write.
    #[serde(with = "vector")]
    pub position: Vec3,
    #[serde(with = "vector")]
    pub velocity: Vec3,
    #[serde(with = "direction")]
    pub up: Vec3,
    /// The last direction steered in; zero before the first.
    #[serde(with = "direction")]
    pub facing: Vec3,
    pub stance: Stance,
    pub control: Control,
    pub script: ScriptButton,
    pub(super) chance: Chance,
    pub(super) flight: Flight,
    pub(super) air_jumps_used: u32,
    /// The normal of the floor stood on; zero in the air.
    #[serde(with = "direction")]
    pub(super) floor: Vec3,
    /// The engine's `is_on_floor()`, which is also true while rising out of a floor.
    pub(super) touches_floor: bool,
    /// Moved by a script, so whether there is a floor is not known yet.
    pub(super) teleported: bool,
    /// Still inside the one-way platform that it dropped through.
    pub(super) dropping: bool,
    /// Launched along the floor and still faster than it can run, so an edge gives no grace.
    pub(super) skidding: bool,
    pub(super) air_time: Time,
    pub(super) last_air_time: Time,
    #[serde(with = "scalar")]
    pub(super) acceleration: f32,
    pub(super) platform: PlatformMemory,
    pub(super) wall: WallMemory,
    pub(super) ledge: LedgeMemory,
    /// The engine's contacts are not those of this state.
    #[serde(skip)]
    pub(super) contacts_stale: bool,
}

impl State {
    pub fn is_grounded(&self) -> bool {
        self.floor != Vec3::ZERO
    }

    pub fn coyote_time_left(&self, tuning: &Tuning) -> f64 {
        self.chance.grace.seconds_left(tuning.coyote_time)
    }

    pub fn buffer_time_left(&self, tuning: &Tuning) -> f64 {
        self.chance.press.seconds_left(tuning.jump_buffer_time)
    }

    pub fn wall_coyote_time_left(&self, tuning: &Tuning) -> f64 {
        self.wall.grace.seconds_left(tuning.wall_coyote_time)
    }

    pub fn air_jumps_left(&self, tuning: &Tuning) -> i64 {
        (tuning.air_jumps - i64::from(self.air_jumps_used)).max(0)
    }

    /// The platform or ledge being followed. A saved state has to name it some other way.
    pub fn support(&mut self) -> Option<&mut Option<Collider>> {
        self.platform.anchor.as_mut().map(|anchor| &mut anchor.collider)
    }

    pub(super) fn advance(&mut self, tick: Time) {
        self.chance.advance(tick);
        self.platform.advance(tick);
        self.wall.advance(tick);
        self.ledge.regrab.count_down(tick);
    }

    pub fn face(&mut self, direction: Vec3) {
        self.facing = direction.normalize_or(self.facing);
    }

    /// Leaves every floor, wall and ledge, with no grace.
    pub(super) fn let_go(&mut self) {
        self.floor = Vec3::ZERO;
        self.chance.grace.close();
        self.platform = PlatformMemory { carried: self.platform.carried, ..PlatformMemory::default() };
        self.wall.let_go();
        self.ledge.hold = None;
    }
}

/// A saved state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    basis: [Axis; 3],
    /// Names the state's support in a way that holds in another process.
    pub support_key: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Axis(#[serde(with = "vector")] Vec3);

impl Snapshot {
    pub fn new(state: State, basis: Mat3, support_key: Option<u32>) -> Self {
        Self { state, basis: [basis.x_axis, basis.y_axis, basis.z_axis].map(Axis), support_key }
    }

    pub fn basis(&self) -> Mat3 {
        Mat3::from_cols(self.basis[0].0, self.basis[1].0, self.basis[2].0)
    }

    pub fn to_bytes(&self, kind: Kind) -> Vec<u8> {
        format::encode(kind, self)
    }

    pub fn from_bytes(kind: Kind, bytes: &[u8]) -> Result<Self, FormatError> {
        let snapshot: Self = format::decode(kind, bytes)?;
        if !(1e-9..1e9).contains(&snapshot.basis().determinant().abs()) {
            return Err(FormatError::Damaged("it holds an impossible rotation".into()));
        }
        Ok(snapshot)
    }
}
