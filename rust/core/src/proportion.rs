//! The lengths of a tuning, against each other and against the size of the body.

use crate::rows::{ROWS, Row};
use crate::tuning::{Dimension, Tuning};

/// A default length is out of proportion on a body this many times larger or smaller than its own.
const FAR_OFF: f64 = 3.0;

/// So many may be at their default because the designer wants just that.
const BY_CHANCE: usize = 2;

fn lengths() -> impl Iterator<Item = &'static Row> {
    ROWS.iter().filter(|row| row.limits.holds_a_length())
}

/// The body's own settings that `Tuning::scaled` changes.
pub fn scaled_rows() -> impl Iterator<Item = &'static Row> {
    lengths().chain(Row::named("art_scale"))
}

impl Tuning {
    /// The tuning that draws the same paths `factor` times as large.
    pub fn scaled(mut self, factor: f64) -> Result<Self, String> {
        for row in Row::all().filter(|row| row.limits.holds_a_length()).chain(Row::named("art_scale")) {
            let value = (row.get)(&self) * factor;
            row.limits.check(row.name, value)?;
            (row.set)(&mut self, value);
        }
        Ok(self)
    }

    /// What to scale by so that the lengths suit a body this high.
    pub fn factor_to_fit(&self, height: f64) -> f64 {
        let usual = if self.dimension == Dimension::Two { 32.0 } else { 2.0 };
        height / usual / self.art_scale
    }

    /// `height` is that of the collision shape, or 0.
    pub fn proportion_warnings(&self, height: f64) -> Vec<String> {
        let mut warnings = Vec::new();
        let (defaults, factor) = (Self::new(self.dimension), self.factor_to_fit(height));
        let is_untouched = |row: &&Row| {
            let default = (row.get)(&defaults) * self.art_scale;
            ((row.get)(self) - default).abs() < default * 1e-4 && !self.hides(row.name)
        };
        let untouched: Vec<_> = lengths().filter(is_untouched).map(|row| row.name).collect();
        if height > 0.0 && factor.max(factor.recip()) > FAR_OFF && untouched.len() > BY_CHANCE {
            warnings.push(format!(
                "The collision shape is {} high, and these suit one of {}: {}. Press Fit Lengths to Shape.",
                self.dimension.label(height),
                self.dimension.label(height / factor),
                untouched.join(", ")
            ));
        }
        for (name, other) in [("air_jump_height", self.air_jump_height), ("wall_jump_height", self.wall_jump_height)] {
            if !self.hides(name) && other > self.jump_height * 2.0 {
                warnings
                    .push(format!("{name} is over twice jump_height. scale_lengths() changes all lengths together."));
            }
        }
        warnings
    }
}
