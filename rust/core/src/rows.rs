//! The table of settings as data, for what treats them all alike.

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
    pub group: &'static str,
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
            group: $group,
            form: form!($type, $hint),
            limits: Limits::$limits,
            get: |tuning| tuning.$name.number(),
            set: |tuning, number| tuning.$name = Setting::from_number(number),
        },)*)*];
    };
}

crate::settings!(declare_rows {});

impl Row {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        ROWS.iter().find(|row| row.name == name).ok_or_else(|| format!("a body has no setting \"{name}\"."))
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
