//! How early and late one player presses.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::chance::{NEAR_MISS, Timing, Verdict, Windows};
use crate::format::{self, FormatError};
use crate::window::Time;

/// Of the JSON profile.
const VERSION: u8 = 1;
pub const BIN_SECONDS: f64 = 0.01;
/// Enough to reach [`NEAR_MISS`].
pub const BINS: usize = 50;
pub const SIZE_LIMIT: usize = 64 << 10;
/// The share of near misses that a suggested window catches.
const CAUGHT: f64 = 0.95;
/// At this many presses a histogram halves, so it follows a player who improves.
const CAPACITY: u64 = 4096;

/// Bin `i` counts presses more than `i` and at most `i + 1` bin lengths off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub struct Histogram(Vec<u32>);

impl Default for Histogram {
    fn default() -> Self {
        Self(vec![0; BINS])
    }
}

impl TryFrom<Vec<u32>> for Histogram {
    type Error = String;

    fn try_from(bins: Vec<u32>) -> Result<Self, String> {
        if bins.len() == BINS {
            Ok(Self(bins))
        } else {
            Err(format!("a histogram has {} bins, not {BINS}", bins.len()))
        }
    }
}

impl Histogram {
    pub fn bins(&self) -> &[u32] {
        &self.0
    }

    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    fn add(&mut self, offset: Time) {
        if self.total() >= CAPACITY {
            self.0.iter_mut().for_each(|count| *count /= 2);
        }
        if let Some(bin) = (0..BINS).find(|bin| offset.is_within(Time::from_seconds(bin_end(*bin)))) {
            self.0[bin] += 1;
        }
    }

    /// The shortest window that catches 95% of these presses, or 0 if there are none.
    pub fn suggested_window(&self) -> f64 {
        let needed = self.total() as f64 * CAUGHT;
        let mut caught = 0.0;
        let enough = self.0.iter().position(|count| {
            caught += f64::from(*count);
            caught > 0.0 && caught >= needed
        });
        enough.map_or(0.0, bin_end)
    }
}

fn bin_end(bin: usize) -> f64 {
    (bin + 1) as f64 / (1.0 / BIN_SECONDS)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub on_time: u32,
    pub saved: u32,
    pub missed: u32,
    pub late: Histogram,
    pub early: Histogram,
}

#[derive(Serialize, Deserialize)]
struct Profile<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// Any version's content, to read the version before the rest.
#[derive(Deserialize)]
struct Unread {}

impl Report {
    pub fn record(&mut self, Verdict { timing, acted, mashed }: Verdict) {
        let (histogram, offset) = match timing {
            _ if mashed => return,
            Timing::OnTime => return self.on_time = self.on_time.saturating_add(1),
            Timing::Late(offset) => (&mut self.late, offset),
            Timing::Early(offset) => (&mut self.early, offset),
        };
        if offset.is_within(NEAR_MISS) {
            histogram.add(offset);
            let count = if acted { &mut self.saved } else { &mut self.missed };
            *count = count.saturating_add(1);
        }
    }

    /// `theirs`, with all that this report has gained or lost since it was `base`.
    pub fn merged(&self, base: &Self, theirs: &Self) -> Self {
        let count = |of: &dyn Fn(&Self) -> u32| of(theirs).saturating_add(of(self)).saturating_sub(of(base));
        let bins =
            |of: fn(&Self) -> &Histogram| Histogram((0..BINS).map(|bin| count(&|report| of(report).0[bin])).collect());
        Self {
            on_time: count(&|report| report.on_time),
            saved: count(&|report| report.saved),
            missed: count(&|report| report.missed),
            late: bins(|report| &report.late),
            early: bins(|report| &report.early),
        }
    }

    /// The share of the early and late presses that are off by more than half of `slack`.
    pub fn miss_share(&self, slack: f64) -> f64 {
        let outside = |bin: usize| ((bin_end(bin) - slack / 2.0) / BIN_SECONDS).clamp(0.0, 1.0);
        let missed: f64 =
            (0..BINS).map(|bin| (f64::from(self.late.0[bin]) + f64::from(self.early.0[bin])) * outside(bin)).sum();
        missed / (self.late.total() + self.early.total()).max(1) as f64
    }

    pub fn suggested_windows(&self) -> Windows {
        Windows { coyote: self.late.suggested_window(), buffer: self.early.suggested_window() }
    }

    pub fn to_json(&self) -> String {
        let profile = Profile { version: VERSION.into(), content: self };
        serde_json::to_string(&profile).expect("plain data encodes") + "\n"
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self, FormatError> {
        format::check_size(bytes.len(), SIZE_LIMIT)?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let damaged = |error: serde_json::Error| FormatError::Damaged(error.to_string());
        let mut json = serde_json::from_str(&text).map_err(damaged)?;
        restore_whole_numbers(&mut json);
        let Profile::<Unread> { version, .. } = Profile::deserialize(&json).map_err(damaged)?;
        if version != u64::from(VERSION) {
            return Err(FormatError::Version { found: version, newest: VERSION });
        }
        Self::deserialize(&json).map_err(damaged)
    }
}

/// A profile that has been through Godot's `JSON` class has 1.0 for 1.
fn restore_whole_numbers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(restore_whole_numbers),
        Value::Object(fields) => fields.values_mut().for_each(restore_whole_numbers),
        _ => {
            if let Some(number) = json.as_f64().filter(|number| number.fract() == 0.0) {
                *json = (number as i64).into();
            }
        }
    }
}
