//! The table of settings as data, for what treats them all alike.

use crate::moves::Kind;
use crate::tuning::{Limits, Setting, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Number,
    Count,
    Switch,
    Layers,
}

#[derive(Debug)]
pub struct Row {
    pub name: &'static str,
    pub form: Form,
    pub limits: Limits,
    pub get: fn(&Tuning) -> f64,
    pub set: fn(&mut Tuning, f64),
}

macro_rules! form {
    (f64, RANGE) => {
        Form::Number
    };
    (i64, RANGE) => {
        Form::Count
    };
    (i64, LAYERS) => {
        Form::Layers
    };
    (bool, NONE) => {
        Form::Switch
    };
}

macro_rules! declare_rows {
    ({} $($group:literal { $(
        $(#[$doc:meta])* $name:ident: $type:ident = $defaults:tt, $hint:ident, $limits:ident, $shown:ident;
    )* })*) => {
        pub static ROWS: &[Row] = &[$($(Row {
            name: stringify!($name),
            form: form!($type, $hint),
            limits: Limits::$limits,
            get: |tuning| tuning.$name.number(),
            set: |tuning, number| tuning.$name = Setting::from_number(number),
        },)*)*];
    };
}

crate::settings!(declare_rows {});

macro_rules! move_rows {
    ({ $move:ident } $($(#[$doc:meta])* $name:ident: $type:ident = $defaults:tt, $hint:ident, $limits:ident;)*) => {
        &[$(Row {
            name: concat!(stringify!($move), "_", stringify!($name)),
            form: form!($type, $hint),
            limits: Limits::$limits,
            get: |tuning| tuning.$move.$name.number(),
            set: |tuning, number| tuning.$move.$name = Setting::from_number(number),
        },)*]
    };
}

/// In the order of `Kind`. The first row of each is its `enabled`.
static MOVE_ROWS: [&[Row]; 4] = [
    crate::move_settings!(dash, move_rows { dash }),
    crate::move_settings!(climb, move_rows { climb }),
    crate::move_settings!(swim, move_rows { swim }),
    crate::move_settings!(crouch, move_rows { crouch }),
];

impl Row {
    /// Those of the body, then those of the moves.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        ROWS.iter().chain(MOVE_ROWS.into_iter().flatten())
    }

    pub fn of(kind: Kind) -> &'static [Self] {
        MOVE_ROWS[kind as usize]
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        Self::all().find(|row| row.name == name).ok_or_else(|| format!("a body has no setting \"{name}\"."))
    }

    /// The name of a move's setting on its own node.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('_').map_or(self.name, |(_, rest)| rest)
    }

    pub fn factor_limits(&self) -> Limits {
        if self.limits.min < 0.0 { Limits::PULL } else { Limits::SHARE }
    }

    pub fn is_multipliable(&self) -> bool {
        matches!(self.form, Form::Number | Form::Count)
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
