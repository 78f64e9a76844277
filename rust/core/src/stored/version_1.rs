//! Version 1 of the binary formats, and its migration. It is postcard, so the order of every field
//! and variant here is the format.

use glam::Vec3;
use serde::Deserialize;
use smallvec::SmallVec;

use super::values::{self, Number};
use super::wire;

#[derive(Clone, Copy, Deserialize)]
enum Component {
    Zero,
    One,
    MinusOne,
    Other(f32),
}

/// A vector that is checked as a `T` is.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[Component; 3]", bound = "T: TryFrom<values::Vector>")]
struct Packed<T>(T);

type Vector = Packed<values::Vector>;
type Direction = Packed<values::Direction>;

impl<T: TryFrom<values::Vector>> TryFrom<[Component; 3]> for Packed<T> {
    type Error = &'static str;

    fn try_from(components: [Component; 3]) -> Result<Self, Self::Error> {
        let unpack = |component| match component {
            Component::Zero => 0.0,
            Component::One => 1.0,
            Component::MinusOne => -1.0,
            Component::Other(other) => other,
        };
        let vector = values::Vector::try_from(SmallVec::from(components.map(unpack)))?;
        T::try_from(vector).map(Self).map_err(|_| "not a direction")
    }
}

/// Its age, and a fixed length.
#[derive(Clone, Copy, Deserialize)]
struct Window(Option<(u64, Option<u64>)>);

impl Window {
    fn age(self) -> Option<u64> {
        Some(self.0?.0)
    }

    fn length(self) -> Option<u64> {
        self.0?.1
    }
}

#[derive(Deserialize)]
struct Button {
    pressed: bool,
    held: bool,
    touch: bool,
}

#[derive(Deserialize)]
struct Press {
    script: Button,
    script_level: bool,
    grace: Window,
    unspent: Window,
    last: Window,
    mashed: bool,
    excused: bool,
}

#[derive(Deserialize)]
enum Flight {
    Free,
    Held(Number, Number),
}

#[derive(Deserialize, PartialEq)]
enum Control {
    Own,
    Script,
    ScriptUntilJump,
}

#[derive(Deserialize)]
pub struct Body {
    position: Vector,
    velocity: Vector,
    up: Direction,
    facing: Direction,
    stance: u8,
    control: Control,
    press: Press,
    flight: Flight,
    air_jumps_used: u32,
    floor: Direction,
    touches_floor: bool,
    teleported: bool,
    dropping: bool,
    skidding: bool,
    air_time: u64,
    last_air_time: u64,
    acceleration: Number,
    anchor: Option<(Vector, Vector)>,
    boost: Vector,
    moved: Window,
    slowed: bool,
    carried: Vector,
    wall_contact: Direction,
    wall_touching: bool,
    wall_normal: Direction,
    wall_grace: Window,
    steering_lock: u64,
    last_wall_jump: Option<(Direction, Vector)>,
    lost_run: Option<(Vector, Window)>,
    hold: Option<Hold>,
    regrab: u64,
    basis: [Vector; 3],
    support_key: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Hold {
    normal: Direction,
    mantle: Option<(Number, Number, u64)>,
}

#[derive(Deserialize)]
pub struct Action {
    press: Press,
    available: bool,
    seen_available: bool,
    since_trigger: Window,
    lock: u64,
    held: bool,
}

#[derive(Deserialize)]
pub struct Recording {
    tick_rate: u32,
    start: Vec<u8>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    direction: Vector,
    down: bool,
    button: Button,
    /// The first tick after the run.
    end: u32,
}

impl From<Press> for wire::Press {
    fn from(old: Press) -> Self {
        Self {
            grace_age: old.grace.age(),
            grace_length: old.grace.length(),
            unspent_age: old.unspent.age(),
            unspent_length: old.unspent.length(),
            last_age: old.last.age(),
            mashed: old.mashed,
            excused: old.excused,
            script_pressed: old.script.pressed,
            script_held: old.script.held,
            script_level: old.script_level,
        }
    }
}

impl From<Body> for wire::Body {
    fn from(old: Body) -> Self {
        let held = if let Flight::Held(spare, gravity) = old.flight { Some((spare, gravity)) } else { None };
        let mantle = |Hold { normal, mantle }| {
            mantle.map(|(rise, forward, time_left)| wire::Mantle { normal: normal.0, rise, forward, time_left })
        };
        let ground = wire::Ground { normal: old.floor.0, skidding: old.skidding };
        let scripted = wire::Scripted { until_jump: old.control == Control::ScriptUntilJump, ordinary_jumps: false };
        Self {
            position: old.position.0,
            velocity: old.velocity.0,
            up: old.up.0,
            basis: Some(old.basis.map(|axis| axis.0)),
            facing: old.facing.0,
            stance: old.stance,
            lacks_extras: true,
            press: old.press.into(),
            air_jumps_used: old.air_jumps_used,
            air_time: old.air_time,
            last_air_time: old.last_air_time,
            acceleration: old.acceleration,
            regrab: old.regrab,
            platform: wire::Platform {
                anchor: old.anchor.map(|(local, world)| (local.0, world.0)),
                key: old.support_key,
                boost: old.boost.0,
                moved_age: old.moved.age(),
                slowed: old.slowed,
                carried: old.carried.0,
                ..wire::Platform::default()
            },
            wall: wire::Wall {
                contact: old.wall_contact.0,
                touching: old.wall_touching,
                normal: old.wall_normal.0,
                grace_age: old.wall_grace.age(),
                steering_lock: old.steering_lock,
                last_jump: old.last_wall_jump.map(|(normal, position)| (normal.0, position.0)),
                lost_run: old.lost_run.map(|(velocity, window)| (velocity.0, window.age())),
            },
            touches_floor: old.touches_floor,
            may_stand: old.teleported,
            ground: (ground.normal.0 != Vec3::ZERO).then_some(ground),
            air: wire::Air { held, dropping: old.dropping, ..wire::Air::default() },
            hang: old.hold.filter(|hold| hold.mantle.is_none()).map(|hold| hold.normal.0),
            mantle: old.hold.and_then(mantle),
            scripted: (old.control != Control::Own).then_some(scripted),
            ..Self::default()
        }
    }
}

impl From<Action> for wire::Action {
    fn from(Action { press, available, seen_available, since_trigger, lock, held }: Action) -> Self {
        Self {
            press: press.into(),
            available,
            seen_available,
            trigger_age: since_trigger.age(),
            lock,
            held,
            ..Self::default()
        }
    }
}

impl From<Recording> for wire::Recording {
    fn from(old: Recording) -> Self {
        let mut start = 0;
        let runs = old.runs.into_iter().map(|Run { direction, down, button, end }| wire::Run {
            // Runs that are out of order come out empty, which the reader refuses.
            ticks: end.saturating_sub(std::mem::replace(&mut start, end)),
            direction: direction.0,
            buttons: wire::pack([down, button.pressed, button.held, button.touch]),
            delta: None,
        });
        Self { tick_rate: old.tick_rate, start: wire::Bytes(old.start), runs: runs.collect() }
    }
}
