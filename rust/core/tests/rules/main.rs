//! Unit and seeded property tests of the rules.

mod body;
mod formats;
mod motion;
mod moves;
mod net;
mod player;
mod reach;
mod timing;
mod windows;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
