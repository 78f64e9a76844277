//! `CoyoteModifier`: changes to settings as a resource.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use coyote_core::modifier::{Modifier, Way};
use coyote_core::rows::{Form, Row};
use coyote_core::stored::NamedModifier;
use coyote_core::tuning::{Dimension, Limits, Tuning};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags as Usage};

use crate::refusal::complain;

/// The name of the metadata, or of the tiles' custom data, that holds a floor's or an area's modifier.
pub const MARK: &str = "coyote_modifier";

static ALIVE: AtomicUsize = AtomicUsize::new(0);
static EDITS: AtomicU64 = AtomicU64::new(0);
/// Another process has the same instance numbers for other modifiers.
static SALT: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// While there is none, no body has to look for one.
pub fn any_exists() -> bool {
    ALIVE.load(Relaxed) > 0
}

/// Changes whenever any modifier does.
pub fn revision() -> u64 {
    EDITS.load(Relaxed)
}

/// Overrides or multiplies any of a body's settings, and leaves the body's own values as they are.
///
/// Put it in a body's `modifiers`, or name it `coyote_modifier` in the metadata of a floor or an
/// area, or in a tile's custom data. The last override wins, and every factor multiplies that.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CoyoteModifier {
    pub changes: Modifier,
    /// The key of the modifier that this one was made in place of, by loading a state.
    stands_in_for: Option<u32>,
    base: Base<Resource>,
}

impl Drop for CoyoteModifier {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

const FOLDERS: [(&str, Way); 2] = [("overrides", Way::Override), ("factors", Way::Factor)];

/// The inspector's list to add an override from. Its check boxes do nothing inside another resource.
const PICKER: &str = "add_override";

fn picked(choice: &Variant) -> Option<&'static Row> {
    Row::all().nth(usize::from(choice.try_to::<u16>().ok()?).checked_sub(1)?)
}

fn field_named(property: &StringName) -> Option<(&'static Row, Way)> {
    let property = property.to_string();
    let (folder, name) = property.split_once('/')?;
    Some((Row::named(name).ok()?, FOLDERS.into_iter().find(|(known, _)| *known == folder)?.1))
}

pub fn to_variant(row: &Row, number: f64) -> Variant {
    match row.form {
        Form::Number => number.to_variant(),
        Form::Count | Form::Layers => (number as i64).to_variant(),
        Form::Switch => (number != 0.0).to_variant(),
    }
}

fn number_in(name: &str, value: &Variant) -> Result<Option<f64>, String> {
    match value.get_type() {
        VariantType::NIL => Ok(None),
        VariantType::BOOL | VariantType::INT | VariantType::FLOAT => Ok(value.try_to_relaxed().ok()),
        other => Err(format!("{name} takes a number or a bool, not a {}.", other.godot_type_name())),
    }
}

#[godot_api]
impl IResource for CoyoteModifier {
    fn init(base: Base<Resource>) -> Self {
        ALIVE.fetch_add(1, Relaxed);
        Self { changes: Modifier::default(), stands_in_for: None, base }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let names: Vec<_> = Row::all().map(|row| row.name).collect();
        let choices = PropertyHintInfo {
            hint: PropertyHint::ENUM,
            hint_string: (&format!("Pick a setting,{}", names.join(","))).into(),
        };
        let picker =
            PropertyInfo { usage: Usage::EDITOR, ..PropertyInfo::new_var::<i64>(PICKER).with_hint_info(choices) };
        let fields = FOLDERS.into_iter().flat_map(|(folder, way)| Row::all().map(move |row| (folder, row, way)));
        let fields = fields.filter(|(_, row, way)| match way {
            Way::Override => self.changes.get(row, *way).is_some(),
            Way::Factor => row.is_multipliable(),
        });
        [picker].into_iter().chain(fields.map(|(folder, row, way)| self.describe(folder, row, way))).collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        if property == PICKER {
            return Some(0.to_variant());
        }
        let (row, way) = field_named(&property)?;
        Some(self.value_of(row, way))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == PICKER {
            if let Some(row) = picked(&value).filter(|row| self.changes.get(row, Way::Override).is_none()) {
                self.change(row.name, Way::Override, &(row.get)(&Tuning::new(Dimension::Two)).to_variant());
            }
            return true;
        }
        let Some((row, way)) = field_named(&property) else { return false };
        self.change(row.name, way, &value);
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        field_named(&property).map(|(_, way)| if way == Way::Factor { 1.0.to_variant() } else { Variant::nil() })
    }
}

#[godot_api]
impl CoyoteModifier {
    /// Makes the setting `name` act as `value`. Null takes the override away.
    #[func]
    fn set_override(&mut self, name: StringName, value: Variant) {
        self.change(&name.to_string(), Way::Override, &value);
    }

    /// The override of the setting `name`, or null.
    #[func]
    fn get_override(&self, name: StringName) -> Variant {
        self.look_up(&name, Way::Override)
    }

    /// Multiplies the setting `name`, by at most 100 and within its limits. 1 takes the factor away.
    #[func]
    fn set_factor(&mut self, name: StringName, factor: f64) {
        self.change(&name.to_string(), Way::Factor, &factor.to_variant());
    }

    /// Tells the inspector what picking a setting changes, so that undo takes it away.
    #[func]
    fn _get_linked_undo_properties(&self, property: GString, value: Variant) -> PackedStringArray {
        let row = picked(&value).filter(|_| property == PICKER);
        row.into_iter().map(|row| GString::from(&format!("overrides/{}", row.name))).collect()
    }

    /// The factor of the setting `name`, or 1.
    #[func]
    fn get_factor(&self, name: StringName) -> f64 {
        self.look_up(&name, Way::Factor).try_to().unwrap_or(1.0)
    }
}

impl CoyoteModifier {
    pub fn stand_in(saved: &NamedModifier) -> Gd<Self> {
        let mut made = Self::new_gd();
        let mut this = made.bind_mut();
        (this.changes, this.stands_in_for) = (saved.modifier.clone(), Some(saved.key));
        drop(this);
        made
    }

    pub fn is_stand_in_for(&self, other: &Self) -> bool {
        self.stands_in_for.is_some() && self.changes == other.changes
    }

    /// The game's own modifier is taken as it is now. A stand-in is only a copy, and may be an old one.
    pub fn is_current_for(&self, saved: &NamedModifier) -> bool {
        self.stands_in_for.is_none() || self.changes == saved.modifier
    }

    pub fn key(&self) -> u32 {
        self.stands_in_for.unwrap_or_else(|| SALT.hash_one(self.base().instance_id()) as u32)
    }

    pub fn named(&self) -> NamedModifier {
        NamedModifier { key: self.key(), modifier: self.changes.clone() }
    }

    fn look_up(&self, name: &StringName, way: Way) -> Variant {
        let row = Row::named(&name.to_string()).inspect_err(|cause| complain(cause));
        row.map(|row| self.value_of(row, way)).unwrap_or_default()
    }

    fn value_of(&self, row: &Row, way: Way) -> Variant {
        match (way, self.changes.get(row, way)) {
            (Way::Factor, factor) => factor.unwrap_or(1.0).to_variant(),
            (Way::Override, value) => value.map(|value| to_variant(row, value)).unwrap_or_default(),
        }
    }

    fn change(&mut self, name: &str, way: Way, value: &Variant) {
        let count = self.changes.changes().len();
        if let Err(cause) = Row::named(name).and_then(|row| self.changes.set(row, way, number_in(name, value)?)) {
            return complain(&cause);
        }
        EDITS.fetch_add(1, Relaxed);
        if way == Way::Override && count != self.changes.changes().len() {
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().emit_changed();
    }

    fn describe(&self, folder: &str, row: &Row, way: Way) -> PropertyInfo {
        let (name, is_set) = (format!("{folder}/{}", row.name), self.changes.get(row, way).is_some());
        let range = |limits: Limits| (PropertyHint::RANGE, limits.hint_for_either_dimension());
        let (mut info, (hint, text)) = match (way, row.form) {
            (Way::Factor, _) => (PropertyInfo::new_var::<f64>(&name), range(row.factor_limits())),
            (_, Form::Number) => (PropertyInfo::new_var::<f64>(&name), range(row.limits)),
            (_, Form::Count) => (PropertyInfo::new_var::<i64>(&name), range(row.limits)),
            (_, Form::Switch) => (PropertyInfo::new_var::<bool>(&name), (PropertyHint::NONE, String::new())),
            (_, Form::Layers) => {
                (PropertyInfo::new_var::<i64>(&name), (PropertyHint::LAYERS_2D_PHYSICS, String::new()))
            }
        };
        info.usage = if is_set { Usage::DEFAULT } else { Usage::EDITOR };
        info.with_hint_info(PropertyHintInfo { hint, hint_string: (&text).into() })
    }
}
