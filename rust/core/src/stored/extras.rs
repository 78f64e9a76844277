//! What a game sets on a body while it runs, and a saved state holds beside the body's own memory.

use super::wire;
use crate::format::{FormatError, checksum};
use crate::modifier::{Modifier, Way};
use crate::rows::Row;
use crate::tuning::Limits;

pub const MOST_SCRIPT_BYTES: usize = 256;
/// So many, each of which changes every setting, still fit in a state.
pub const MOST_MODIFIERS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub gravity_scale: f64,
    pub jump_scale: f64,
    pub input_enabled: bool,
    pub script_state: Vec<u8>,
    /// A bit for each modifier of the scene that has been taken away.
    pub removed_modifiers: u32,
    /// Those that have been added to the scene's.
    pub modifiers: Vec<NamedModifier>,
    /// That of the floor which the body has just left.
    pub floor_modifier: Option<NamedModifier>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedModifier {
    pub key: u32,
    pub modifier: Modifier,
}

impl Extras {
    pub(super) fn store(&self, stored: &mut wire::Body) {
        let Self {
            gravity_scale,
            jump_scale,
            input_enabled,
            script_state,
            removed_modifiers,
            modifiers,
            floor_modifier,
        } = self;
        stored.gravity_scale = Some(*gravity_scale).filter(|scale| *scale != 1.0);
        stored.jump_scale = Some(*jump_scale).filter(|scale| *scale != 1.0);
        stored.input_disabled = !input_enabled;
        stored.script_state = wire::Bytes(script_state.clone());
        stored.removed_modifiers = *removed_modifiers;
        stored.modifiers = modifiers.iter().map(NamedModifier::store).collect();
        stored.floor_modifier = floor_modifier.as_ref().map(NamedModifier::store);
    }

    pub(super) fn load(stored: &wire::Body) -> Result<Self, FormatError> {
        let (gravity_scale, jump_scale) = (stored.gravity_scale.unwrap_or(1.0), stored.jump_scale.unwrap_or(1.0));
        let is_in_range = Limits::PULL.check("", gravity_scale).and(Limits::SHARE.check("", jump_scale)).is_ok();
        if !is_in_range || stored.script_state.0.len() > MOST_SCRIPT_BYTES || stored.modifiers.len() > MOST_MODIFIERS {
            return Err(FormatError::impossible_value());
        }
        Ok(Self {
            gravity_scale,
            jump_scale,
            input_enabled: !stored.input_disabled,
            script_state: stored.script_state.0.clone(),
            removed_modifiers: stored.removed_modifiers,
            modifiers: stored.modifiers.iter().map(NamedModifier::load).collect::<Result<_, _>>()?,
            floor_modifier: stored.floor_modifier.as_ref().map(NamedModifier::load).transpose()?,
        })
    }
}

fn number_of(row: &Row) -> u16 {
    checksum(row.name.as_bytes()) as u16
}

impl NamedModifier {
    fn store(&self) -> wire::Modifier {
        let [overrides, factors] = [Way::Override, Way::Factor].map(|way| {
            let changes = self.modifier.changes().iter().filter(|change| change.way == way);
            changes.map(|change| (number_of(change.row), change.value)).collect()
        });
        wire::Modifier { key: self.key, overrides, factors }
    }

    fn load(stored: &wire::Modifier) -> Result<Self, FormatError> {
        let mut modifier = Modifier::default();
        for (way, changes) in [(Way::Override, &stored.overrides), (Way::Factor, &stored.factors)] {
            for (number, value) in changes {
                if let Some(row) = Row::all().find(|row| number_of(row) == *number) {
                    modifier.set(row, way, Some(*value)).map_err(|_| FormatError::impossible_value())?;
                }
            }
        }
        Ok(Self { key: stored.key, modifier })
    }
}
