use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use coyote_core::format::FormatError;
use coyote_core::modifier::Modifier;
use coyote_core::outline::{self, Corners, Piece, Role};
use coyote_core::preview::{self, Preview};
use coyote_core::reach::chart::Chart;
use coyote_core::reach::{Atlas, Bake, Level, Map, Subject};
use coyote_core::setup::{Gait, Setup};
use coyote_core::tuning::{Dimension, Tuning};
use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::Config;

const DEFAULTS: Tuning = Tuning::new(Dimension::Two);
const DELTA: f64 = 1.0 / 60.0;
const WIDTH: f32 = 16.0;

/// Left, top and width, with y up.
type Platform = (f32, f32, f32);

fn rectangle(low: Vec2, high: Vec2) -> Corners {
    [low, low.with_x(high.x), high, low.with_y(high.y)].into()
}

fn level(settings: Tuning, platforms: &[Platform]) -> Arc<Level> {
    let subject = Subject {
        settings,
        modifiers: Vec::new(),
        lacks: Modifier::default(),
        crouches_on_down: false,
        setup: Setup::new(Vec3::Y, 0.078, Vec3::new(1.0, 1.0, 0.0)),
        gait: Gait::default(),
        chart: Chart { right: Vec3::X, up: Vec3::Y },
        delta: DELTA,
    };
    let piece = |&(left, top, width): &Platform| Piece {
        corners: rectangle(Vec2::new(left, top - 20.0), Vec2::new(left + width, top)),
        role: Role::Solid { layers: 1, one_way: None, belt: Vec2::ZERO, modifier: 0 },
    };
    let body = rectangle(Vec2::new(-WIDTH / 2.0, 0.0), Vec2::new(WIDTH / 2.0, 32.0));
    Arc::new(outline::level(subject, &[body], platforms.iter().map(piece).collect(), BTreeMap::new()))
}

fn bake(level: Arc<Level>, old: Option<&Atlas>) -> Atlas {
    let map = Bake::new(level.clone(), old.map(|old| (&old.map, &*old.level))).work(Duration::MAX, None);
    Atlas::new(level, map.unwrap().unwrap())
}

/// The ticks of slack in the way from the middle of one platform to another.
fn slack(atlas: &Atlas, from: Platform, to: Platform) -> Option<u32> {
    let [from, to] = [from, to].map(|(left, top, width)| atlas.spot(Vec3::new(left + width / 2.0, top, 0.0)));
    Some(atlas.most_forgiving(from?, to?)?.into_iter().map(|link| atlas.links[link].width()).min().unwrap_or(u32::MAX))
}

fn across(settings: Tuning, gap: f32) -> Option<u32> {
    let platforms = [(-400.0, 0.0, 400.0), (gap, 0.0, 400.0)];
    slack(&bake(level(settings, &platforms), None), platforms[0], platforms[1])
}

/// One to a column, so that none overlap.
fn platforms() -> impl Strategy<Value = Vec<Platform>> {
    let column = |(index, (shift, top, width)): (usize, (f32, f32, f32))| (index as f32 * 200.0 + shift, top, width);
    prop::collection::vec((0.0..60.0_f32, 0.0..200.0_f32, 20.0..120.0_f32), 8)
        .prop_map(move |all| all.into_iter().enumerate().map(column).collect())
}

proptest! {
    #![proptest_config(Config { cases: 20, ..super::seeded() })]

    #[test]
    fn the_widest_gap_is_that_of_the_preview(speed in 100.0..500.0, jump_height in 50.0..150.0, coyote_time in 0.0..0.2) {
        let settings = Tuning { speed, jump_height, coyote_time, ledge_correction: 0.0, ..DEFAULTS };
        let stride = (speed * DELTA) as f32;
        let widest = preview::reach(&Preview::new(&settings, DELTA).late) + WIDTH;
        prop_assert!(across(settings, widest - stride * 2.0 - 2.0).is_some());
        prop_assert_eq!(across(settings, widest + stride + 1.0), None);
    }

    #[test]
    fn a_gap_that_is_a_stride_wider_has_a_tick_less(gap in 130.0..200.0_f32, strides in 1..8_u32) {
        let [near, far] = [gap, gap + strides as f32 * 5.0].map(|gap| across(DEFAULTS, gap).unwrap());
        prop_assert!((near - far).abs_diff(strides) <= 1, "{near} and {far}");
    }

    #[test]
    fn an_air_jump_never_takes_slack_away(all in platforms()) {
        let [plain, better] = [0, 1].map(|air_jumps| bake(level(Tuning { air_jumps, ..DEFAULTS }, &all), None));
        for to in &all {
            prop_assert!(slack(&better, all[0], *to) >= slack(&plain, all[0], *to).map(|ticks| ticks - 1));
        }
    }

    #[test]
    fn a_map_that_is_patched_equals_a_new_one(mut all in platforms(), index in 0..8_usize, lift in -80.0..80.0_f32) {
        let old = bake(level(DEFAULTS, &all), None);
        all[index].1 += lift;
        let [patched, new] = [Some(&old), None].map(|old| bake(level(DEFAULTS, &all), old));
        prop_assert_eq!(patched.links.len(), new.links.len());
        for (from, to) in all.iter().flat_map(|from| all.iter().map(move |to| (*from, *to))) {
            prop_assert_eq!(slack(&patched, from, to), slack(&new, from, to));
        }
    }

    #[test]
    fn a_map_is_stored_whole_and_damage_is_refused(all in platforms(), place: prop::sample::Index, bit in 0..8_u8) {
        let atlas = bake(level(Tuning { wall_jump_enabled: true, ..DEFAULTS }, &all), None);
        let mut bytes = atlas.map.to_bytes();
        let read = Map::from_bytes(&bytes).unwrap();
        prop_assert!(read.links().eq(&atlas.links) && *read.surfaces == *atlas.map.surfaces);
        let index = place.index(bytes.len());
        bytes[index] ^= 1_u8 << bit;
        prop_assert!(Map::from_bytes(&bytes).is_err());
    }
}

#[test]
fn a_level_with_nothing_in_it_has_an_empty_map() {
    let atlas = bake(level(DEFAULTS, &[]), None);
    assert!(atlas.links.is_empty() && atlas.spot(Vec3::ZERO).is_none());
}

#[test]
fn a_map_of_a_later_version_says_so() {
    let mut bytes = Map::default().to_bytes();
    bytes[1] = 2;
    assert_eq!(Map::from_bytes(&bytes).err(), Some(FormatError::Version { found: 2, newest: 1 }));
}

#[test]
fn odd_settings_end_in_a_map() {
    let odd = [
        Tuning { speed: 0.0, ..DEFAULTS },
        Tuning { gravity_scale: 0.0, ..DEFAULTS },
        Tuning { gravity_scale: -1.0, ..DEFAULTS },
        Tuning { jump_scale: 0.0, ..DEFAULTS },
        Tuning { max_fall_speed: 0.0, ..DEFAULTS },
        Tuning { speed: 50_000.0, jump_height: 50_000.0, air_jumps: 100, ..DEFAULTS },
    ];
    for settings in odd {
        let atlas = bake(level(settings, &[(0.0, 0.0, 200.0), (300.0, 0.0, 200.0)]), None);
        assert!(atlas.map.surfaces.len() <= 2, "{settings:?}");
    }
}
