//! A recording, to and from the wire.

use super::values::Vector;
use super::{version_1, wire};
use crate::format::{self, FormatError, Kind};
use crate::input::{Button, Calls, Input, MoveButtons};
use crate::recording::{MAX_TICKS, Recording, Run};
use crate::tuning::Limits;

impl Recording {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut start = 0;
        let runs =
            self.runs.iter().map(|&Run { input: Input { direction, down, up, button, calls, moves }, delta, end }| {
                wire::Run {
                    ticks: end - std::mem::replace(&mut start, end),
                    direction: Vector(direction),
                    buttons: wire::pack([
                        down,
                        button.pressed,
                        button.held,
                        button.touch,
                        up,
                        calls.drop_through,
                        calls.interrupt,
                        moves.dash,
                        moves.grab,
                        moves.crouch,
                    ]),
                    delta,
                }
            });
        let (tick_rate, start) = (self.tick_rate, wire::Bytes(self.start.clone()));
        format::encode(Kind::Recording, &wire::Recording { tick_rate, start, runs: runs.collect() })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let stored = format::decode::<wire::Recording, version_1::Recording>(Kind::Recording, bytes)?;
        let mut end = 0_u32;
        let runs = stored.runs.into_iter().map(|wire::Run { ticks, direction: Vector(direction), buttons, delta }| {
            let [down, pressed, held, touch, up, drop_through, interrupt, dash, grab, crouch] = wire::unpack(buttons);
            let (button, calls) = (Button { pressed, held, touch }, Calls { drop_through, interrupt });
            let input = Input { direction, down, up, button, calls, moves: MoveButtons { dash, grab, crouch } };
            end = end.saturating_add(ticks);
            let is_a_tick = delta.is_none_or(|delta| delta > 0.0 && delta <= Limits::DURATION.max);
            (ticks > 0 && is_a_tick && end as usize <= MAX_TICKS && direction.length() < 1.01).then_some(Run {
                input,
                delta,
                end,
            })
        });
        let runs = runs.collect::<Option<_>>().ok_or_else(FormatError::impossible_value)?;
        Ok(Self { tick_rate: stored.tick_rate, start: stored.start.0, runs })
    }
}
