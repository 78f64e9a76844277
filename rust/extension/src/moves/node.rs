//! What the properties and notifications of a move's node do.

use std::rc::Rc;

use coyote_core::tuning::Tuning;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::bodies::as_host;
use crate::clock::is_editor;
use crate::input::{offer_action_names, unknown_action_warning};
use crate::link::Link;
use crate::modifier::to_variant;

impl Link {
    pub fn join_parent(self: &Rc<Self>) {
        let Some(host) = self.node().and_then(|node| as_host(node.get_parent()?)) else { return };
        self.host.replace(Some(Rc::downgrade(&host)));
        host.links().borrow_mut().push(self.clone());
        host.relink();
    }

    pub fn leave_parent(self: &Rc<Self>) {
        if let Some(host) = self.host.take().and_then(|host| host.upgrade()) {
            host.links().borrow_mut().retain(|link| !Rc::ptr_eq(link, self));
            host.relink();
        }
    }

    pub fn setting(&self, name: &str) -> f64 {
        self.row(name).map_or(0.0, |row| self.value_in(row, self.dimension()))
    }

    pub fn set_setting(&self, name: &str, value: f64) {
        self.row(name).inspect(|row| self.set(row, value));
        self.refresh_warnings();
    }

    /// Godot knows one default for a class, and that is the one for 2D.
    pub fn default_of(&self, name: &str) -> Option<Variant> {
        let row = self.row(name).filter(|row| row.limits.holds_a_length())?;
        Some(to_variant(row, (row.get)(&Tuning::new(self.dimension()))))
    }

    pub fn adjust_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "action" {
            offer_action_names(property);
        } else if let Some(row) = self.row(&property.property_name.to_string()) {
            property.hint_info.hint_string = (&row.limits.hint(self.dimension())).into();
        }
    }

    pub fn warnings(&self) -> PackedStringArray {
        let Some(host) = self.host() else {
            return ["This only works as a child of a CoyoteBody2D or CoyoteBody3D."].map(GString::from).into();
        };
        let unknown = unknown_action_warning("action", &self.action());
        host.warnings_for(self).iter().chain(&unknown).map(GString::from).collect()
    }

    fn refresh_warnings(&self) {
        if let Some(mut node) = self.node().filter(|_| is_editor()) {
            node.update_configuration_warnings();
        }
    }

    pub fn action(&self) -> StringName {
        self.action.borrow().clone()
    }

    pub fn set_action(&self, value: StringName) {
        self.action.replace(value);
        self.tell_host();
        self.refresh_warnings();
    }

    pub fn tag(&self) -> StringName {
        self.tag.borrow().clone()
    }

    pub fn set_tag(&self, value: StringName) {
        self.tag.replace(value);
        self.tell_host();
    }

    pub fn button_input(&self) -> bool {
        self.level.get()
    }

    pub fn set_button_input(&self, value: bool) {
        self.level.set(value);
    }

    pub fn charges_left(&self) -> i64 {
        self.with_state(|state, tuning| state.dashes_left(tuning))
    }

    pub fn stamina_left(&self) -> f64 {
        self.with_state(|state, tuning| state.stamina_left(tuning))
    }

    pub fn press(&self) {
        self.with_state(|state, _| state.button(self.kind).press());
    }

    pub fn release(&self) {
        self.with_state(|state, _| state.button(self.kind).release());
    }

    pub fn refill(&self) {
        self.with_state(|state, _| state.refill(self.kind));
    }
}
