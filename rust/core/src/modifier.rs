//! Changes that are laid over a body's settings.

use smallvec::SmallVec;

use crate::rows::Row;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Override,
    Factor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub row: &'static Row,
    pub way: Way,
    pub value: f64,
}

/// Its changes are in a fixed order, so two with the same effect are equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifier(Vec<Change>);

impl Modifier {
    pub fn changes(&self) -> &[Change] {
        &self.0
    }

    fn place_of(&self, row: &Row, way: Way) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(row.name, way), |change| (change.row.name, change.way))
    }

    pub fn get(&self, row: &Row, way: Way) -> Option<f64> {
        self.place_of(row, way).ok().map(|index| self.0[index].value)
    }

    /// `None`, or a factor of 1, takes the change away. A refused value changes nothing.
    pub fn set(&mut self, row: &'static Row, way: Way, value: Option<f64>) -> Result<(), String> {
        match (way, value) {
            (Way::Override, Some(value)) => row.limits.check(row.name, value)?,
            (Way::Factor, Some(_)) if !row.is_multipliable() => {
                return Err(format!("{} is not an amount, so it takes an override and no factor.", row.name));
            }
            (Way::Factor, Some(value)) => {
                row.factor_limits().check(&format!("the factor of {}", row.name), value)?;
            }
            (_, None) => {}
        }
        let change =
            value.filter(|value| way == Way::Override || *value != 1.0).map(|value| Change { row, way, value });
        match (self.place_of(row, way), change) {
            (Ok(index), Some(change)) => self.0[index] = change,
            (Ok(index), None) => _ = self.0.remove(index),
            (Err(index), Some(change)) => self.0.insert(index, change),
            (Err(_), None) => {}
        }
        Ok(())
    }
}

/// Modifiers on top of each other. The last override wins, and every factor multiplies that.
pub struct Stack {
    tuning: Tuning,
    factors: SmallVec<[(&'static Row, f64); 32]>,
}

impl Stack {
    pub fn on(tuning: Tuning) -> Self {
        Self { tuning, factors: SmallVec::new() }
    }

    pub fn push(&mut self, modifier: &Modifier) {
        for &Change { row, way, value } in modifier.changes() {
            if way == Way::Override {
                (row.set)(&mut self.tuning, value);
            } else if let Some((_, factor)) = self.factors.iter_mut().find(|(known, _)| std::ptr::eq(*known, row)) {
                *factor = (*factor * value).clamp(f64::MIN, f64::MAX);
            } else {
                self.factors.push((row, value));
            }
        }
    }

    pub fn result(mut self) -> Tuning {
        for (row, factor) in self.factors {
            let value = (row.get)(&self.tuning) * factor;
            (row.set)(&mut self.tuning, value.clamp(row.limits.min, row.limits.max));
        }
        self.tuning
    }
}
