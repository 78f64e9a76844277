use coyote_core::action::Action;
use coyote_core::chance::{Chance, Windows};
use coyote_core::input::{Button, ScriptButton};
use coyote_core::window::{Time, Window, ticks_in};
use proptest::prelude::*;

/// What happens on one tick: whether there is a floor, and whether there is a press.
type Script = Vec<(bool, bool)>;

fn scripts() -> impl Strategy<Value = Script> {
    let stretch = (any::<bool>(), prop::collection::vec(prop::bool::weighted(0.08), 1..60));
    prop::collection::vec(stretch, 1..12).prop_map(|stretches| {
        stretches
            .into_iter()
            .flat_map(|(floor, presses)| presses.into_iter().map(move |press| (floor, press)))
            .collect()
    })
}

/// The rules in whole numbers, with no time arithmetic to share a mistake with.
fn expected_jumps(script: &Script, rate: usize, coyote_ms: usize, buffer_ms: usize) -> Vec<usize> {
    let (mut last_floor, mut press, mut jumps) = (None, None, Vec::new());
    for (tick, (floor, pressed)) in script.iter().enumerate() {
        last_floor = if *floor { Some(tick) } else { last_floor };
        press = if *pressed { Some(tick) } else { press };
        let is_within = |since: Option<usize>, ms: usize| since.is_some_and(|since| (tick - since) * 1000 <= ms * rate);
        if is_within(last_floor, coyote_ms) && is_within(press, buffer_ms) {
            jumps.push(tick);
            (last_floor, press) = (None, None);
        }
    }
    jumps
}

/// The ticks with a jump, and the number of misses.
fn play(script: &Script, rate: usize, windows: Windows) -> (Vec<usize>, usize) {
    let (mut chance, mut jumps, mut misses) = (Chance::default(), Vec::new(), 0);
    for (tick, (floor, pressed)) in script.iter().enumerate() {
        chance.advance(Time::from_seconds(1.0 / rate as f64));
        misses += pressed.then(|| chance.note_press()).flatten().iter().count();
        misses += chance.take_miss(*floor, windows).iter().count();
        if *floor {
            chance.grace.open();
        }
        if chance.meeting(*floor, windows).is_some() {
            chance.spend();
            jumps.push(tick);
        }
    }
    (jumps, misses)
}

/// As a scene file or a 32-bit float hands it back.
fn windows(coyote_ms: usize, buffer_ms: usize) -> Windows {
    Windows { coyote: f64::from(coyote_ms as f32 / 1000.0), buffer: f64::from(buffer_ms as f32 / 1000.0) }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_jump_comes_outside_its_window_and_none_inside_is_lost(
        script in scripts(), rate in 30..=240usize, coyote in 0..400usize, buffer in 0..400usize
    ) {
        prop_assert_eq!(play(&script, rate, windows(coyote, buffer)).0, expected_jumps(&script, rate, coyote, buffer));
    }

    #[test]
    fn one_press_gives_at_most_one_jump_or_one_miss(
        script in scripts(), rate in 30..=240usize, coyote in 0..400usize, buffer in 0..400usize
    ) {
        let (jumps, misses) = play(&script, rate, windows(coyote, buffer));
        prop_assert!(jumps.len() + misses <= script.iter().filter(|(_, pressed)| *pressed).count());
        for pair in jumps.windows(2) {
            prop_assert!(script[pair[0] + 1..=pair[1]].iter().any(|(_, pressed)| *pressed));
        }
    }

    #[test]
    fn an_action_triggers_only_where_a_jump_could(
        script in scripts(), rate in 30..=240usize, coyote in 0..400usize, buffer in 0..400usize
    ) {
        let (mut action, windows) = (Action::default(), windows(coyote, buffer));
        let mut unspent = None;
        for (tick, (floor, pressed)) in script.iter().enumerate() {
            action.set_available(*floor);
            action.start_tick(1.0 / rate as f64, windows, Button { pressed: *pressed, ..Button::default() });
            unspent = if *pressed { Some(tick) } else { unspent };
            let is_waiting = unspent.is_some_and(|at| (tick - at) * 1000 <= buffer * rate);
            if action.consume(windows).is_some() {
                prop_assert!(is_waiting);
                prop_assert!(script[tick.saturating_sub(coyote * rate / 1000)..=tick].iter().any(|(floor, _)| *floor));
                unspent = None;
            } else {
                prop_assert!(!(is_waiting && *floor));
            }
        }
    }

    #[test]
    fn a_window_of_whole_ticks_survives_six_digits(rate in 30..=240u32, ticks in 1..30u32) {
        let delta = 1.0 / f64::from(rate);
        let length: f64 = format!("{:.6}", f64::from(ticks) * delta).parse().unwrap();
        let mut window = Window::default();
        window.open();
        let open_ticks = (0..100).take_while(|_| {
            window.advance(Time::from_seconds(delta));
            window.is_open(length)
        });
        prop_assert_eq!(open_ticks.count() as u32, ticks);
        prop_assert_eq!(ticks_in(length, delta), ticks);
    }
}

#[test]
fn a_tenth_of_a_second_is_3_6_12_and_14_ticks() {
    assert_eq!([30.0, 60.0, 120.0, 144.0].map(|rate| ticks_in(0.1, 1.0 / rate)), [3, 6, 12, 14]);
}

#[test]
fn a_level_presses_once_on_its_rising_edge() {
    let mut button = ScriptButton::default();
    assert_eq!([true, true, false, true].map(|level| button.take(level).pressed), [true, false, false, true]);
}
