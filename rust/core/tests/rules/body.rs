//! Whole ticks, in a world of boxes.

use coyote_core::adaptive::{Situation, WindowPolicy};
use coyote_core::body::{Body, Game, JumpKind, Removed, Stance};
use coyote_core::boxes::Block;
use coyote_core::format::Kind;
use coyote_core::stored::Snapshot;
use coyote_core::tuning::Tuning;
use glam::{Vec2, Vec3};
use proptest::prelude::*;

use crate::player::{DEFAULTS, EVERYTHING, Player, block};

/// Refuses these kinds, and keeps what it was asked.
struct Referee(&'static [JumpKind], Vec<JumpKind>);

impl WindowPolicy for Referee {
    fn widest_platform(&self) -> Option<f32> {
        None
    }

    fn length(&self, situation: &Situation) -> f64 {
        situation.base
    }
}

impl Game for Referee {
    fn judges_jumps(&self) -> bool {
        true
    }

    fn allows_jump(&mut self, _: &mut Body, kind: JumpKind) -> Result<bool, Removed> {
        self.1.push(kind);
        Ok(!self.0.contains(&kind))
    }
}

fn rooms() -> impl Strategy<Value = Vec<Block>> {
    let inner = (0..24u8, 0..14u8, 1..6u8, 1..5u8).prop_map(|(x, y, width, height)| {
        let [left, bottom, right, top] = [x, y, x + width, y + height].map(|tiles| f32::from(tiles) * 16.0);
        block(left, bottom, right, top)
    });
    let walls = [
        block(-64.0, -64.0, 544.0, 0.0),
        block(-64.0, 400.0, 544.0, 464.0),
        block(-64.0, 0.0, 0.0, 400.0),
        block(480.0, 0.0, 544.0, 400.0),
    ];
    prop::collection::vec(inner, 0..12).prop_map(move |inner| [&walls[..], &inner].concat())
}

/// Steering, jump and down, each held for some ticks.
fn plays() -> impl Strategy<Value = Vec<(i8, bool, bool)>> {
    let stretch = (-1..=1i8, any::<bool>(), prop::bool::weighted(0.1), 1..15usize);
    prop::collection::vec(stretch, 20..40).prop_map(|stretches| {
        stretches.into_iter().flat_map(|(x, jump, down, ticks)| vec![(x, jump, down); ticks]).collect()
    })
}

fn play(player: &mut Player, (steering, jump_level, down): (i8, bool, bool)) {
    (player.steering, player.jump_level, player.down) = (steering.into(), jump_level, down);
    player.tick();
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 200, ..crate::seeded() })]

    #[test]
    fn a_late_press_jumps_in_coyote_time_only_and_at_full_height(rate in 30..=240u32, late in 1..40u32) {
        let mut player = Player::standing(Tuning { jump_buffer_time: 0.0, ..DEFAULTS }, rate, 30.0, &[]);
        player.steering = 1.0;
        player.until(|state| !state.is_grounded());
        (1..late).for_each(|_| _ = player.tick());
        let base = player.feet().y;
        (player.jump_level, player.top) = (true, f32::MIN);
        player.wait(0.5);
        let is_in_time = late * 10 <= rate;
        prop_assert_eq!(&player.jumps, &vec![JumpKind::Coyote; usize::from(is_in_time)]);
        prop_assert!(!is_in_time || (player.top - base - 96.0).abs() < 0.1);
    }

    #[test]
    fn a_corner_is_passed_up_to_the_set_overlap(rate in 30..=240u32, overlap in prop_oneof![0.1..3.9f32, 4.2..8.0f32]) {
        let mut player = Player::standing(DEFAULTS, rate, 500.0, &[block(8.0 - overlap, 64.0, 100.0, 96.0)]);
        player.jump_level = true;
        player.wait(0.5);
        let height = if overlap < 4.0 { 96.0 } else { 32.0 };
        prop_assert!((player.top - height).abs() < 0.2, "rose {}", player.top);
    }

    #[test]
    fn random_play_stays_out_of_solids_and_jumps_once_a_press(blocks in rooms(), inputs in plays(), rate in 30..=144u32) {
        let mut player = Player::new(EVERYTHING, rate, Vec2::new(240.0, 340.0), blocks);
        let mut presses = 0;
        for input in inputs {
            presses += usize::from(input.1 && !player.jump_level);
            play(&mut player, input);
            prop_assert!(!player.world.overlaps(), "inside a solid at {}", player.feet());
            prop_assert!(player.jumps.len() <= presses);
        }
    }

    #[test]
    fn a_state_that_is_saved_and_loaded_on_every_tick_plays_the_same(blocks in rooms(), inputs in plays()) {
        let mut straight = Player::new(EVERYTHING, 60, Vec2::new(240.0, 340.0), blocks);
        let (mut reloaded, mut sizes) = (straight.clone(), Vec::new());
        for input in inputs {
            let bytes = reloaded.saved();
            let mut state = Snapshot::from_bytes(Kind::Body2D, &bytes).unwrap().state;
            if let Some(support) = state.support() {
                *support = *reloaded.body.state.support().unwrap();
            }
            reloaded.body.state = state;
            play(&mut straight, input);
            play(&mut reloaded, input);
            prop_assert_eq!(straight.saved(), reloaded.saved());
            sizes.push(bytes.len());
        }
        sizes.sort_unstable();
        prop_assert!(sizes[sizes.len() / 2] < 128, "the median state takes {} bytes", sizes[sizes.len() / 2]);
    }
}

#[test]
fn a_ledge_is_caught_hung_from_and_mantled() {
    let mut player = Player::standing(EVERYTHING, 60, 500.0, &[block(20.0, 0.0, 200.0, 120.0)]);
    (player.steering, player.jump_level) = (1.0, true);
    player.until(|state| state.stance == Stance::Hang);
    assert!((player.feet().y - 88.0).abs() < 0.1, "hangs at {}", player.feet());
    player.body.state.script.press();
    player.until(|state| state.stance == Stance::Mantle);
    player.until(|state| state.is_grounded());
    assert!((player.feet().y - 120.0).abs() < 0.1, "stands at {}", player.feet());
}

#[test]
fn one_wall_gives_no_climb() {
    let mut player =
        Player::standing(Tuning { air_jumps: 0, ..EVERYTHING }, 60, 500.0, &[block(9.0, 0.0, 99.0, 900.0)]);
    player.steering = 1.0;
    for _ in 0..12 {
        player.body.state.script.press();
        player.wait(0.4);
    }
    assert!(player.jumps.contains(&JumpKind::Wall) && player.top < 96.0 + 80.5, "rose {}", player.top);
}

#[test]
fn a_refused_jump_is_offered_as_the_next_kind() {
    let mut player = Player::standing(EVERYTHING, 60, 30.0, &[]);
    player.steering = 1.0;
    player.until(|state| !state.is_grounded());
    let mut referee = Referee(&[JumpKind::Coyote], Vec::new());
    player.jump_level = true;
    player.tick_with(&mut referee);
    assert_eq!((referee.1, player.jumps), (vec![JumpKind::Coyote, JumpKind::Air], vec![JumpKind::Air]));
}

#[test]
fn a_moving_floor_carries_its_rider_and_adds_to_a_jump() {
    let mut player = Player::standing(DEFAULTS, 60, 500.0, &[]);
    for now in 0..30 {
        let floor = &mut player.world.blocks[0];
        (floor.low.x, floor.high.x) = (floor.low.x + 2.0, floor.high.x + 2.0);
        player.jump_level = now >= 20;
        player.tick();
    }
    assert!((player.feet().x - 60.0).abs() < 0.01 && player.feet().y > 50.0, "at {}", player.feet());
}

#[test]
fn a_body_that_is_taken_over_lands_and_is_handed_back_standing() {
    let mut player = Player::new(DEFAULTS, 60, Vec2::Y * 20.0, vec![block(-99.0, -32.0, 99.0, 0.0)]);
    player.body.state.take_over(false, false);
    player.body.state.launch_with_lock(Vec3::NEG_Y * 120.0, Vec3::Y, Default::default());
    player.until(|state| state.is_grounded());
    assert_eq!(player.body.state.stance, Stance::TakenOver);
    player.body.state.hand_back();
    player.jump_level = true;
    player.tick();
    assert_eq!(player.jumps, [JumpKind::Floor]);
}
