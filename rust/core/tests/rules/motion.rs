use coyote_core::arc::{self, Pull};
use coyote_core::preview::{self, Preview};
use coyote_core::run;
use coyote_core::tuning::{Dimension, Tuning};
use glam::Vec3;
use proptest::prelude::*;

const DEFAULTS: Tuning = Tuning::new(Dimension::Two);

fn jumps() -> impl Strategy<Value = Tuning> {
    (20.0..400.0, 0.05..1.0, 0.15..1.0, 0.0..0.3).prop_map(|(height, share, time, hang): (f64, f64, _, _)| Tuning {
        jump_height: height,
        min_jump_height: height * share,
        time_to_apex: time,
        apex_hang_time: hang,
        ..DEFAULTS
    })
}

fn height(tuning: &Tuning, rate: u32, held_ticks: u32) -> f64 {
    let delta = 1.0 / f64::from(rate);
    let (mut rise, mut flight) = arc::take_off(tuning, tuning.jump_height, 0.0, 0.0, 0.0);
    let mut height = 0.0;
    for tick in 0.. {
        if tick >= held_ticks {
            rise = flight.release(tuning, rise);
        }
        if rise <= 0.0 {
            break;
        }
        let stride = Pull::new(tuning, flight, 1.0).advance(rise, delta);
        height += f64::from(stride.mean) * delta;
        rise = stride.end;
    }
    height
}

fn distance_in_a_second(tuning: &Tuning, start: f32, direction: f32, rate: u32) -> f32 {
    let (delta, mut velocity) = (1.0 / rate as f32, Vec3::X * start);
    let strides = (0..rate).map(|_| {
        let stride = run::advance(tuning, true, velocity, Vec3::X * direction, delta);
        velocity = stride.end;
        stride.mean.x * delta
    });
    strides.sum()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn heights_hold_at_any_tick_rate(tuning in jumps(), rate in 30..=240u32) {
        prop_assert!((height(&tuning, rate, u32::MAX) / tuning.jump_height - 1.0).abs() < 1e-3);
        prop_assert!((height(&tuning, rate, 0) / tuning.min_jump_height - 1.0).abs() < 1e-3);
    }

    #[test]
    fn holding_longer_never_jumps_lower(tuning in jumps(), rate in 30..=240u32, held in 0..120u32) {
        prop_assert!(height(&tuning, rate, held + 1) >= height(&tuning, rate, held) - 0.01);
    }

    #[test]
    fn running_covers_the_same_ground_at_any_tick_rate(
        start in -900.0..900.0f32, direction in -1.0..1.0f32, rate in 30..=240u32, times in [0.0..0.5, 0.0..0.5, 0.0..0.5]
    ) {
        let tuning = Tuning { acceleration_time: times[0], stop_time: times[1], turn_time: times[2], ..DEFAULTS };
        let distances = [rate, 1000].map(|rate| distance_in_a_second(&tuning, start, direction, rate));
        prop_assert!((distances[0] - distances[1]).abs() < 0.1, "{distances:?}");
    }

    #[test]
    fn steering_never_exceeds_top_speed(turns in prop::collection::vec(0.0..6.3f32, 1..50)) {
        let mut velocity = Vec3::ZERO;
        for angle in turns {
            velocity = run::advance(&DEFAULTS, false, velocity, Vec3::new(angle.cos(), 0.0, angle.sin()), 0.1).end;
            prop_assert!(velocity.length() <= 300.1);
        }
    }
}

#[test]
fn a_body_whose_speed_is_set_to_zero_comes_to_rest() {
    let tuning = Tuning { speed: 0.0, ..DEFAULTS };
    assert_eq!(run::advance(&tuning, true, Vec3::X * 300.0, Vec3::X, 1.0).end, Vec3::ZERO);
}

#[test]
fn more_coyote_time_never_previews_a_shorter_reach() {
    let reach = |coyote_time| preview::reach(&Preview::new(&Tuning { coyote_time, ..DEFAULTS }, 1.0 / 60.0).late);
    let reaches = [0.0, 0.1, 0.2, 0.35, 5.0].map(reach);
    assert!(reaches.is_sorted() && reaches[1] > reaches[0] + 20.0, "{reaches:?}");
}
