use coyote_core::body::{JumpKind, Stance};
use coyote_core::format::Kind;
use coyote_core::input::{Button, Input, MoveButtons};
use coyote_core::net::follower::Follower;
use coyote_core::net::herald::Herald;
use coyote_core::net::journal::{Happening, Journal};
use coyote_core::net::packed::{Packed, PressCounter};
use coyote_core::stored::Snapshot;
use glam::Vec3;
use proptest::prelude::*;

use crate::player::{DEFAULTS, Player};

const DELTA: f64 = 1.0 / 60.0;
const JUMPED: Happening = Happening::Jumped(JumpKind::Floor);

/// The states of a body that runs, and hops on these ticks, with all that happened to it.
fn play(ticks: usize, hops: &[usize]) -> (Vec<Snapshot>, Vec<Happening>) {
    let (mut player, mut journal) = (Player::standing(DEFAULTS, 60, 9000.0, &[]), Journal::default());
    let (mut states, mut all) = (Vec::new(), Vec::new());
    player.steering = 1.0;
    player.wait(0.5);
    for now in 0..ticks {
        states.push(player.snapshot(journal.clone()));
        player.jump_level = hops.contains(&now);
        let (before, events) = (player.body.state.stance, player.tick());
        let became = Some(player.body.state.stance).filter(|stance| *stance != before).map(Happening::Became);
        journal.advance(DELTA);
        for what in [events.jumped.map(|_| JUMPED), events.landed.map(Happening::Landed), became].into_iter().flatten()
        {
            journal.note(what);
            all.push(what);
        }
    }
    (states, all)
}

fn tick(herald: &mut Herald, what: Option<Happening>, is_muted: bool) -> Vec<Happening> {
    herald.begin_tick(DELTA);
    what.into_iter().for_each(|what| herald.note(what));
    if is_muted {
        herald.hold_back();
    }
    if !is_muted && herald.has_news() { herald.tell(None, || false).to_vec() } else { Vec::new() }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 200, ..crate::seeded() })]

    #[test]
    fn a_follower_tells_each_event_once_and_in_order_through_loss_and_disorder(
        hops in prop::collection::vec(0..300usize, 1..8),
        gap in 1..12usize,
        fates in prop::collection::vec((0..4u8, 0..4usize), 420),
    ) {
        let (states, all) = play(420, &hops);
        let (mut follower, mut told) = (Follower::new(states[0].clone()), Vec::new());
        for now in 1..500 {
            let arrives = |sent: &usize| (fates[*sent].0 > 0 || sent.is_multiple_of(gap * 3)) && sent + fates[*sent].1 == now;
            for sent in (0..states.len()).step_by(gap).filter(arrives) {
                follower.receive(states[sent].clone());
            }
            told.extend(follower.advance(DELTA).events);
        }
        prop_assert_eq!(told, all);
    }

    #[test]
    fn a_puppet_runs_at_an_even_pace(gap in 3..=6usize, delays in prop::collection::vec(0..2usize, 240)) {
        let (states, _) = play(240, &[100]);
        let (mut follower, mut last) = (Follower::new(states[0].clone()), 0.0);
        for now in 1..240 {
            for sent in (0..240).step_by(gap).filter(|sent| sent + delays[*sent] == now) {
                follower.receive(states[sent].clone());
            }
            follower.advance(DELTA);
            let x = follower.view().state().motion.position.x;
            prop_assert!(now < 40 || (x - last - 5.0).abs() < 1.01, "{} px on tick {now}", x - last);
            last = x;
        }
    }

    /// The server learns of each press `lag` ticks late, and goes back to it.
    #[test]
    fn an_event_is_told_once_whichever_tick_finds_it(lag in 1..12usize, gaps in prop::collection::vec(1..40usize, 1..10)) {
        let presses: Vec<_> = gaps.iter().scan(20, |at, gap| { *at += gap; Some(*at) }).collect();
        let (mut herald, mut journals, mut told) = (Herald::default(), vec![Journal::default(); 441], 0);
        for now in 0..440usize {
            let from = now.saturating_sub(lag);
            herald.load(journals[from].clone(), None);
            for again in from..=now {
                let is_known = presses.contains(&again) && again + lag <= now;
                told += tick(&mut herald, is_known.then_some(JUMPED), again < now).len();
                journals[again + 1] = herald.journal.clone();
            }
        }
        prop_assert_eq!(told, presses.len());
    }

    #[test]
    fn input_comes_back_from_its_number(axes in [-1.0..=1.0f32, -1.0..=1.0f32, -1.0..=1.0f32], flags in any::<[bool; 6]>(), counts in [0..8u8, 0..8u8]) {
        let [down, up, held, touch, grab, crouch] = flags;
        let (button, moves) = (Button { pressed: false, held, touch }, MoveButtons { dash: false, grab, crouch });
        let held = Input { direction: Vec3::from(axes), down, up, button, moves, ..Input::default() };
        let back = Packed::from_number(Packed { held, counts: Some(counts) }.to_number()).unwrap();
        prop_assert!(back.held.direction.distance(held.direction) < 1e-4);
        prop_assert_eq!(back, Packed { held: Input { direction: back.held.direction, ..held }, counts: Some(counts) });
    }

    #[test]
    fn a_press_acts_once_though_numbers_are_lost_or_repeated(losses in prop::collection::vec(any::<bool>(), 400)) {
        let (mut counter, mut seen, mut fed, mut presses) = (PressCounter::default(), [0, 0], Packed::default(), 0);
        for (frame, is_lost) in (0..).zip(losses) {
            let count = counter.report(frame / 20, frame, 60);
            if !is_lost || frame % 20 == 10 {
                fed = Packed { counts: Some([count, 0]), ..fed };
            }
            presses += u32::from(fed.read(&mut seen).button.pressed);
        }
        prop_assert_eq!(presses, 19);
    }
}

#[test]
fn an_event_that_a_correction_moves_is_not_told_again() {
    let mut herald = Herald::default();
    tick(&mut herald, None, false);
    let start = herald.journal.clone();
    let mut told: Vec<_> = (0..6).flat_map(|now| tick(&mut herald, (now == 1).then_some(JUMPED), false)).collect();
    herald.load(start, None);
    told.extend((0..7).flat_map(|now| tick(&mut herald, (now == 4).then_some(JUMPED), now < 6)));
    assert_eq!(told, [JUMPED]);
}

#[test]
fn after_a_rewind_events_happen_anew() {
    let mut herald = Herald::default();
    tick(&mut herald, None, false);
    let start = herald.journal.clone();
    for _ in 0..2 {
        assert_eq!(tick(&mut herald, Some(JUMPED), false), [JUMPED]);
        herald.load(start.clone(), None);
    }
}

#[test]
fn a_journal_is_stored_with_the_state_and_forgets_old_events() {
    let (states, all) = play(200, &[3]);
    let back = |tick: usize| Snapshot::from_bytes(Kind::Body2D, &states[tick].to_bytes(Kind::Body2D)).unwrap().journal;
    assert_eq!(back(60).recent().iter().map(|entry| entry.what).collect::<Vec<_>>(), all);
    assert_eq!((all[0], all[all.len() - 1]), (JUMPED, Happening::Became(Stance::Run)));
    assert_eq!(back(199).recent(), []);
}

#[test]
fn a_number_that_is_not_input_is_refused() {
    assert_eq!([0, 1, -1, i64::MAX].map(Packed::from_number), [Some(Packed::default()), None, None, None]);
}
