//! What the inspector shows of a body: presets, figures, hidden settings and warnings.

use coyote_core::arc;
use coyote_core::body::Body;
use coyote_core::ghost::Ghost;
use coyote_core::preview::{self, Course, Preview};
use coyote_core::tuning::{Dimension, Limits, PRESETS, Tuning};
use coyote_core::window::ticks_in;
use glam::Vec3;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::controls::Controls;
use super::dim;
use super::fields::Driver;
use crate::clock::{is_editor, tick_length};
use crate::input::offer_action_names;
use crate::refusal::accepts;

impl Driver {
    pub fn retune(&self, change: impl FnOnce(&mut Tuning)) {
        let (mut settings, old) = (self.settings.get(), self.tuning.get());
        change(&mut settings);
        self.settings.set(settings);
        self.work_out_tuning();
        self.refresh_inspector(self.tuning.get().hides_differently(&old));
    }

    /// 0 with no collision shape.
    pub fn height(&self) -> f64 {
        let extent = self.body.extent(self.body.read_setup().up, Vec3::ZERO);
        (extent.above + extent.below).into()
    }

    #[cfg(feature = "editor")]
    pub fn feet(&self) -> Vec3 {
        let up = self.body.read_setup().up;
        self.body.position() - up * self.body.extent(up, Vec3::ZERO).below
    }

    /// Rebuilding the property list interrupts a drag on a slider, so it is done only when needed.
    pub fn refresh_inspector(&self, list_changed: bool) {
        if is_editor() {
            let mut node = self.body.node.clone();
            node.update_configuration_warnings();
            if list_changed {
                node.notify_property_list_changed();
            }
        }
    }

    pub fn adjust_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        let names_action = Controls::names_action(&name);
        if (self.settings.get().hides(&name) && self.tuning().hides(&name))
            || self.hides_inherited(&name)
            || self.steering.hides(&name)
            || (names_action && !self.controls.borrow().by_player && self.auto_step.get())
        {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
        } else if names_action {
            offer_action_names(property);
        } else if name == "facing" && dim::DIMENSION == Dimension::Two {
            property.usage = PropertyUsageFlags::DEFAULT;
            property.hint_info = PropertyHintInfo { hint: PropertyHint::ENUM, hint_string: "Left:-1,Right:1".into() };
        } else if name == "platform_on_leave" {
            // A sinking platform never lowers a jump, so Godot's first two choices act alike.
            let adding = self.body.node.get_platform_on_leave().ord() % 2;
            property.hint_info.hint_string = (&format!("Add Upward Velocity:{adding},Do Nothing:2")).into();
        }
    }

    /// The body's own rules decide these. One that has been changed is shown, to be changed back.
    fn hides_inherited(&self, name: &str) -> bool {
        match name {
            "motion_mode" => self.body.node.get_motion_mode().ord() == 0,
            "floor_block_on_wall" => self.body.node.is_floor_block_on_wall_enabled(),
            _ => false,
        }
    }

    pub fn warnings(&self) -> PackedStringArray {
        let mut warnings = self.tuning().warnings(tick_length());
        warnings.extend(self.settings.get().proportion_warnings(self.height()));
        warnings.extend(self.controls.borrow().warnings());
        warnings.extend(self.steering.warning());
        warnings.extend(self.adaptive_windows().and_then(|windows| windows.bind().warning()));
        if self.body.node.get_motion_mode().ord() != 0 {
            warnings.push("motion_mode is Floating, so there is never a floor to jump from.".into());
        }
        warnings.iter().map(GString::from).collect()
    }

    /// 0 is "Custom"; the presets follow.
    pub fn forgiveness_preset(&self) -> i64 {
        self.settings.get().preset().map_or(0, |index| index as i64 + 1)
    }

    pub fn set_forgiveness_preset(&self, value: i64) {
        if accepts("forgiveness_preset", value as f64, Limits::choice(PRESETS.len() + 1)) && value > 0 {
            self.retune(|tuning| tuning.apply_preset(PRESETS[value as usize - 1]));
        }
    }

    pub fn preview(&self) -> Preview {
        Preview::new(&self.tuning(), tick_length())
    }

    /// Over flat ground where the level cannot be asked.
    pub fn preview_in_level(&self) -> Preview {
        if !self.body.can_cast() {
            return self.preview();
        }
        let Body { tuning, setup, state } = self.check_out();
        let (gait, start) = (self.body.gait(), self.body.position());
        let world = || Ghost::new(&self.body, setup, gait, start);
        Preview::in_level(&Course { world, tuning, setup, ahead: self.ahead(&state), delta: tick_length() })
    }

    pub fn coyote_ticks(&self) -> i64 {
        ticks_in(self.tuning().coyote_time, tick_length()).into()
    }

    pub fn jump_buffer_ticks(&self) -> i64 {
        ticks_in(self.tuning().jump_buffer_time, tick_length()).into()
    }

    pub fn jump_gravity(&self) -> f64 {
        arc::gravity(&self.tuning()) * self.tuning().gravity_scale
    }

    pub fn take_off_speed(&self) -> f64 {
        arc::speed_for(&self.tuning(), self.tuning().jump_height * self.tuning().jump_scale)
    }

    pub fn widest_gap(&self) -> f64 {
        preview::reach(&self.preview().late).into()
    }
}
