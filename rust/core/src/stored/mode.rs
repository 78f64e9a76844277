//! A body's mode and what its ready moves remember, to and from the wire.

use super::action::{age, window};
use super::values::{Direction, Number, Vector};
use super::wire;
use crate::arc::Flight;
use crate::body::bounce::Bounce;
use crate::body::mode::Mode;
use crate::body::mode::air::Air;
use crate::body::mode::crouch::Crouch;
use crate::body::mode::dash::Dash;
use crate::body::mode::ground::Ground;
use crate::body::mode::hang::Hang;
use crate::body::mode::ladder::OnLadder;
use crate::body::mode::mantle::Mantle;
use crate::body::mode::scripted::{Footing, Scripted};
use crate::body::mode::swim::Swim;
use crate::body::mode::wall_climb::OnWall;
use crate::body::move_memory::MoveMemory;
use crate::input::{Button, ScriptButton};
use crate::window::Time;

pub fn store_mode(mode: Mode) -> wire::Body {
    let mut stored = wire::Body::default();
    match mode {
        Mode::Ground(Ground { normal, skidding }) => {
            stored.ground = Some(wire::Ground { normal: Direction(normal), skidding });
        }
        Mode::Air(Air { flight, dropping, fall_limit, ran_off, bounce, coasts }) => {
            let held = match flight {
                Flight::Held { spare, gravity } => Some((Number(spare), Number(gravity))),
                Flight::Free => None,
            };
            let bounce = bounce.map(|Bounce { low, high, age }| (Number(low), Number(high), age.map(|age| age.0)));
            stored.air = wire::Air {
                coasts,
                bounce,
                held,
                dropping,
                fall_limit: Number(fall_limit),
                ran_off: ran_off.map(Number),
            };
        }
        Mode::Hang(Hang { normal }) => stored.hang = Some(Direction(normal)),
        Mode::Mantle(Mantle { normal, rise, forward, time_left }) => {
            let (normal, rise, forward) = (Direction(normal), Number(rise), Number(forward));
            stored.mantle = Some(wire::Mantle { normal, rise, forward, time_left: time_left.0 });
        }
        Mode::Dash(Dash { direction, parts, age, planned, made, footing }) => {
            stored = store_mode(footing.into());
            let (direction, planned, made) = (Direction(direction), Vector(planned), Vector(made));
            stored.dash = Some(wire::Dash { direction, parts, age: age.0, planned, made });
        }
        Mode::Ladder(OnLadder { toward }) => stored.ladder = Some(Direction(toward)),
        Mode::WallClimb(OnWall { normal, by_button }) => stored.wall_climb = Some((Direction(normal), by_button)),
        Mode::Swim(Swim { depth, draught }) => stored.swim = Some((Number(depth), Number(draught))),
        Mode::Crouch(Crouch { ground, slides }) => {
            stored = store_mode(Mode::Ground(ground));
            stored.crouch = Some(slides);
        }
        Mode::Scripted(Scripted { until_jump, ordinary_jumps, footing }) => {
            stored = store_mode(footing.into());
            stored.scripted = Some(wire::Scripted { until_jump, ordinary_jumps });
        }
    }
    stored
}

pub fn load_mode(stored: &wire::Body) -> Mode {
    let flight =
        stored.air.held.map_or(Flight::Free, |(spare, gravity)| Flight::Held { spare: spare.0, gravity: gravity.0 });
    let footing = match &stored.ground {
        Some(ground) => Footing::Ground(Ground { normal: ground.normal.0, skidding: ground.skidding }),
        None => Footing::Air(Air {
            flight,
            dropping: stored.air.dropping,
            coasts: stored.air.coasts,
            fall_limit: stored.air.fall_limit.0,
            ran_off: stored.air.ran_off.map(|height| height.0),
            bounce: stored.air.bounce.map(|(low, high, age)| Bounce { low: low.0, high: high.0, age: age.map(Time) }),
        }),
    };
    if let Some(wire::Scripted { until_jump, ordinary_jumps }) = stored.scripted {
        Mode::Scripted(Scripted { until_jump, ordinary_jumps, footing })
    } else if let Some(wire::Mantle { normal, rise, forward, time_left }) = stored.mantle {
        Mode::Mantle(Mantle { normal: normal.0, rise: rise.0, forward: forward.0, time_left: Time(time_left) })
    } else if let Some(Direction(normal)) = stored.hang {
        Mode::Hang(Hang { normal })
    } else if let Some(wire::Dash { direction, parts, age, planned, made }) = stored.dash {
        Mode::Dash(Dash { direction: direction.0, parts, age: Time(age), planned: planned.0, made: made.0, footing })
    } else if let Some(Direction(toward)) = stored.ladder {
        Mode::Ladder(OnLadder { toward })
    } else if let Some((Direction(normal), by_button)) = stored.wall_climb {
        Mode::WallClimb(OnWall { normal, by_button })
    } else if let Some((Number(depth), Number(draught))) = stored.swim {
        Mode::Swim(Swim { depth, draught })
    } else if let (Some(slides), Footing::Ground(ground)) = (stored.crouch, footing) {
        Mode::Crouch(Crouch { ground, slides })
    } else {
        footing.into()
    }
}

pub fn store_moves(moves: MoveMemory) -> wire::Moves {
    let MoveMemory { dash_press, dashes_used, cooldown, momentum, since_dash, stamina_used, respite, is_low, buttons } =
        moves;
    let bits = buttons.map(|button| wire::pack([button.called.pressed, button.called.held, button.last_level]));
    wire::Moves {
        dash_press_age: age(dash_press),
        dashes_used,
        cooldown: cooldown.0,
        momentum: Vector(momentum),
        dash_age: age(since_dash),
        stamina_used: stamina_used.0,
        respite: respite.0,
        is_low,
        buttons: bits.into_iter().rev().fold(0, |all, three| all << 3 | three),
    }
}

pub fn load_moves(stored: &wire::Moves) -> MoveMemory {
    MoveMemory {
        dash_press: window(stored.dash_press_age, None),
        dashes_used: stored.dashes_used,
        cooldown: Time(stored.cooldown),
        momentum: stored.momentum.0,
        since_dash: window(stored.dash_age, None),
        stamina_used: Time(stored.stamina_used),
        respite: Time(stored.respite),
        is_low: stored.is_low,
        buttons: std::array::from_fn(|index| {
            let [pressed, held, last_level] = wire::unpack(stored.buttons >> (index * 3));
            ScriptButton { called: Button { pressed, held, touch: false }, last_level }
        }),
    }
}
