//! Forces, modifiers and the ready moves, in the world of boxes.

use coyote_core::body::{JumpKind, Lock, Stance};
use coyote_core::format::{Kind, checksum};
use coyote_core::input::MoveButtons;
use coyote_core::modifier::{Modifier, Stack, Way};
use coyote_core::region::Zone;
use coyote_core::rows::Row;
use coyote_core::stored::{Extras, MOST_MODIFIERS, NamedModifier, Snapshot};
use coyote_core::tuning::Tuning;
use coyote_core::window::Time;
use glam::{Mat3, Vec2, Vec3};
use proptest::prelude::*;

use crate::player::{DEFAULTS, EVERYTHING, Player, block};

fn with_moves(mut tuning: Tuning) -> Tuning {
    (tuning.dash.enabled, tuning.climb.enabled, tuning.swim.enabled, tuning.crouch.enabled) = (true, true, true, true);
    (tuning.climb.walls_enabled, tuning.crouch.slide_enabled) = (true, true);
    tuning
}

fn factor(name: &str, value: f64) -> Modifier {
    let mut modifier = Modifier::default();
    modifier.set(Row::named(name).unwrap(), Way::Factor, Some(value)).unwrap();
    modifier
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 200, ..crate::seeded() })]

    #[test]
    fn a_lock_lasts_its_time_to_the_fraction_of_a_tick(rate in 30..=240u32, seconds in 0.01..0.6f64) {
        let mut player = Player::standing(Tuning { stop_time: 0.0, ..DEFAULTS }, rate, 2000.0, &[]);
        let lock = Lock { time_left: Time::from_seconds(seconds), until_landing: false };
        player.body.state.launch_with_lock(Vec3::X * -300.0, Vec3::Y, lock);
        player.wait(1.0);
        prop_assert!((f64::from(player.feet().x) + 300.0 * seconds).abs() < 0.01, "{}", player.feet());
    }

    #[test]
    fn a_bounce_rises_one_of_its_heights(rate in 30..=240u32, low in 30.0..80.0f32, lateness in 0.0..0.2f64) {
        let mut player = Player::new(EVERYTHING, rate, Vec2::ZERO, Vec::new());
        (player.body.tuning.air_jumps, player.body.state.up) = (0, Vec3::Y);
        player.body.bounce(low, 150.0);
        let ticks = (lateness / player.delta) as u32;
        (0..ticks).for_each(|_| _ = player.tick());
        player.jump_level = true;
        player.wait(1.0);
        let height = if f64::from(ticks) * player.delta <= 0.1 + 1e-6 { 150.0 } else { low };
        prop_assert!((player.top - height).abs() < 0.05, "{} for {height}", player.top);
        prop_assert_eq!(player.jumps, [JumpKind::Bounce]);
    }

    #[test]
    fn a_dash_goes_its_distance(rate in 30..=240u32, distance in 10.0..400.0f64, duration in 0.02..0.5f64) {
        let mut tuning = with_moves(DEFAULTS);
        (tuning.dash.distance, tuning.dash.duration) = (distance, duration);
        let mut player = Player::standing(tuning, rate, 2000.0, &[]);
        player.moves.dash = true;
        player.wait(1.0);
        prop_assert!((f64::from(player.feet().x) - distance).abs() < 0.01, "{}", player.feet());
    }

    #[test]
    fn a_swimmer_comes_to_rest_afloat_and_stays_a_swimmer(rate in 30..=240u32, height in -300.0..300.0f32, drag in 3.0..30.0f64) {
        let mut tuning = with_moves(DEFAULTS);
        tuning.swim.drag = drag;
        let mut player = Player::new(tuning, rate, Vec2::Y * height, Vec::new());
        player.world.zones.push((Zone::Water, block(-100.0, -900.0, 100.0, 0.0)));
        player.until(|state| state.stance == Stance::Swim);
        for _ in 0..rate * 7 {
            player.tick();
            prop_assert_eq!(player.body.state.stance, Stance::Swim);
        }
        prop_assert!((player.feet().y + 22.4).abs() < 0.4, "{}", player.feet());
    }

    #[test]
    fn with_every_move_a_body_stays_outside_and_its_state_reads_back(inputs in prop::collection::vec((any::<u8>(), 1..20u8), 60)) {
        let blocks = [block(-232.0, 0.0, -200.0, 900.0), block(200.0, 0.0, 232.0, 900.0), block(40.0, 20.0, 120.0, 90.0)];
        let mut player = Player::standing(with_moves(EVERYTHING), 60, 2000.0, &blocks);
        player.world.zones = vec![(Zone::Water, block(-200.0, 0.0, -90.0, 80.0)), (Zone::Ladder, block(0.0, 0.0, 16.0, 200.0))];
        for (bits, ticks) in inputs {
            let is_set = |bit: u8| bits >> bit & 1 == 1;
            player.steering = f32::from(is_set(0)) - f32::from(is_set(1));
            (player.jump_level, player.up, player.down) = (is_set(2), is_set(3), is_set(4));
            player.moves = MoveButtons { dash: is_set(5), grab: is_set(6), crouch: is_set(7) };
            for _ in 0..ticks {
                player.tick();
                prop_assert!(!player.world.overlaps(), "inside at {}", player.feet());
            }
            let saved = player.saved();
            prop_assert_eq!(Snapshot::from_bytes(Kind::Body2D, &saved).unwrap().to_bytes(Kind::Body2D), saved);
        }
    }

    #[test]
    fn factors_multiply_the_last_override_within_the_limits(first in 0.0..100.0f64, second in 0.0..100.0f64) {
        let mut slow = Modifier::default();
        slow.set(Row::named("speed").unwrap(), Way::Override, Some(500.0)).unwrap();
        let mut stack = Stack::on(DEFAULTS);
        [factor("speed", first), slow, factor("speed", second)].iter().for_each(|modifier| stack.push(modifier));
        prop_assert_eq!(stack.result(), Tuning { speed: (500.0 * (first * second)).min(1e6), ..DEFAULTS });
    }
}

#[test]
fn no_two_settings_share_a_stored_number() {
    let numbers: std::collections::HashSet<_> = Row::all().map(|row| checksum(row.name.as_bytes()) as u16).collect();
    assert_eq!(numbers.len(), Row::all().count());
}

#[test]
fn the_fullest_state_fits_its_size_limit_and_reads_back() {
    let mut modifier = Modifier::default();
    for row in Row::all() {
        modifier.set(row, Way::Override, Some(row.limits.max)).unwrap();
        modifier.set(row, Way::Factor, row.is_multipliable().then_some(0.3)).unwrap();
    }
    let named = NamedModifier { key: u32::MAX, modifier };
    let extras = Extras {
        script_state: vec![0xFF; 256],
        modifiers: vec![named.clone(); MOST_MODIFIERS],
        floor_modifier: Some(named),
        ..Extras::default()
    };
    let snapshot = Snapshot {
        state: Default::default(),
        basis: Mat3::IDENTITY,
        support_key: None,
        extras: Some(extras),
        journal: Default::default(),
    };
    assert_eq!(Snapshot::from_bytes(Kind::Body2D, &snapshot.to_bytes(Kind::Body2D)).unwrap().extras, snapshot.extras);
}
