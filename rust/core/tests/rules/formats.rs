use coyote_core::format::{self, FormatError, Kind};
use coyote_core::input::{Button, Input};
use coyote_core::recording::{MAX_TICKS, Recording};
use coyote_core::stored::{ActionSnapshot, Snapshot};
use coyote_core::timing::Report;
use glam::Vec3;
use proptest::prelude::*;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../../godot_project/tests/fixtures/", $name)).as_slice()
    };
}

const FIXTURES: [&[u8]; 9] = [
    fixture!("body_2d_v1.bin"),
    fixture!("body_3d_v1.bin"),
    fixture!("action_v1.bin"),
    fixture!("recording_v1.bin"),
    fixture!("mantle_2d_v1.bin"),
    fixture!("mantle_2d_v2.bin"),
    fixture!("ride_3d_v2.bin"),
    fixture!("wall_jump_2d_v2.bin"),
    fixture!("profile_v1.json"),
];

/// What each loader makes of the bytes, written out with every number in it.
fn load_as_everything(bytes: &[u8]) -> Vec<String> {
    let results = [
        Snapshot::from_bytes(Kind::Body2D, bytes).map(|value| format!("{value:?}")),
        Snapshot::from_bytes(Kind::Body3D, bytes).map(|value| format!("{value:?}")),
        ActionSnapshot::from_bytes(bytes).map(|value| format!("{value:?}")),
        Recording::from_bytes(bytes).map(|value| format!("{value:?}")),
        Report::from_json(bytes).map(|value| format!("{value:?}")),
    ];
    results.into_iter().flatten().collect()
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(format::checksum(&bytes).to_le_bytes());
    bytes
}

fn is_finite(loaded: &[String]) -> bool {
    !loaded.iter().any(|text| text.contains("NaN") || text.contains("inf"))
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 20_000, ..crate::seeded() })]

    #[test]
    fn arbitrary_payloads_never_panic_or_give_a_non_finite_value(
        kind in prop::sample::select(b"23AR".to_vec()), version in 1..=2u8, payload in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 0..200)
    ) {
        prop_assert!(load_as_everything(&payload).is_empty());
        prop_assert!(is_finite(&load_as_everything(&with_checksum([vec![kind, version], payload].concat()))));
    }

    #[test]
    fn mutations_are_refused_and_with_a_forged_checksum_still_finite(
        which in 0..FIXTURES.len() - 1, at in any::<prop::sample::Index>(), patch in prop_oneof![
            Just(f32::NAN.to_le_bytes().to_vec()),
            Just(f32::INFINITY.to_le_bytes().to_vec()),
            Just(vec![0xFF; 9]),
            prop::collection::vec(any::<u8>(), 1..4),
        ]
    ) {
        let mut bytes = FIXTURES[which].to_vec();
        let at = at.index(bytes.len());
        bytes[at..].iter_mut().zip(patch).for_each(|(old, new)| *old = new);
        prop_assert!(bytes == FIXTURES[which] || load_as_everything(&bytes).is_empty());
        bytes.truncate(bytes.len() - 4);
        prop_assert!(is_finite(&load_as_everything(&with_checksum(bytes))));
    }
}

#[test]
fn each_fixture_loads_as_its_own_kind_only_and_no_part_of_it_does() {
    for fixture in FIXTURES {
        assert_eq!(load_as_everything(fixture).len(), 1);
        assert!((0..fixture.len() - 1).all(|length| load_as_everything(&fixture[..length]).is_empty()));
    }
}

#[test]
fn a_length_that_promises_more_than_is_there_is_refused() {
    let huge = [0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F];
    let bytes = with_checksum([&[b'R', 1, 60, 0][..], &huge].concat());
    assert!(matches!(Recording::from_bytes(&bytes), Err(FormatError::Damaged(_))));
}

#[test]
fn the_fullest_recording_fits_its_size_limit_and_reads_back() {
    let input = |tick: usize| Input {
        direction: Vec3::splat(0.1 + (tick % 2) as f32 * 0.1),
        down: true,
        button: Button { pressed: tick.is_multiple_of(3), ..Button::default() },
        up: true,
        ..Input::default()
    };
    let mut recording = Recording::new(60, vec![1; 200]);
    assert_eq!((0..).take_while(|tick| recording.push(input(*tick), 1.0 / 60.0)).count(), MAX_TICKS);
    let read = Recording::from_bytes(&recording.to_bytes()).unwrap();
    assert_eq!([0, 77, MAX_TICKS].map(|tick| read.input_at(tick)), [Some(input(0)), Some(input(77)), None]);
}

#[test]
fn a_field_from_a_later_release_is_skipped() {
    let known = with_checksum(vec![b'A', 2, 0x81, 1, 0xC3]);
    let extended = with_checksum(vec![b'A', 2, 0x82, 1, 0xC3, 99, 0x92, 1, 2]);
    assert!(ActionSnapshot::from_bytes(&known).unwrap().action.is_available());
    assert_eq!(ActionSnapshot::from_bytes(&extended), ActionSnapshot::from_bytes(&known));
}

#[test]
fn a_payload_nested_without_end_is_refused() {
    let bytes = with_checksum([&[b'R', 2, 0x81, 99][..], &[0x91; 1 << 20]].concat());
    assert!(matches!(Recording::from_bytes(&bytes), Err(FormatError::Damaged(_))));
}

#[test]
fn version_1_is_written_again_as_the_same_value() {
    let action = ActionSnapshot::from_bytes(FIXTURES[2]).unwrap();
    assert_eq!(ActionSnapshot::from_bytes(&action.to_bytes()), Ok(action));
    let recording = Recording::from_bytes(FIXTURES[3]).unwrap();
    assert_eq!(Recording::from_bytes(&recording.to_bytes()), Ok(recording));
    let snapshot = Snapshot::from_bytes(Kind::Body2D, FIXTURES[4]).unwrap();
    assert_eq!(Snapshot::from_bytes(Kind::Body2D, &snapshot.to_bytes(Kind::Body2D)), Ok(snapshot));
}
