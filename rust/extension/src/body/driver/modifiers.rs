//! The floor and the areas of a body, and the modifiers that they carry.

use coyote_core::rows::Row;
use godot::prelude::*;
use smallvec::SmallVec;

use super::engine::areas;
use super::engine::floor::Floor;
use super::fields::Driver;
use super::stack::Handle;
use crate::census::with_census;
use crate::modifier::{self, MARK};
use crate::refusal::complain;

impl Driver {
    pub fn effective_setting(&self, name: &str) -> Variant {
        let row = Row::named(name).inspect_err(|cause| complain(cause));
        row.map(|row| modifier::to_variant(row, (row.get)(&self.tuning()))).unwrap_or_default()
    }

    pub fn floor(&self) -> Option<Floor> {
        (self.state.get().is_grounded() && self.body.obstacle().is_none() && self.body.has_size()).then(|| {
            self.body.read_setup();
            self.body.floor()
        })?
    }

    /// Finds the modifiers of the place where a tick starts.
    #[inline(never)]
    pub fn sense_place(&self) {
        let (has_floors, mark) =
            with_census(|census| (census.has_marked_floors(), census.mark.clone())).unwrap_or_default();
        let mut found = SmallVec::<[_; 2]>::new();
        if areas::interest().modifiers {
            let marked = areas::around(&self.body).into_iter().filter_map(|overlap| overlap.node());
            found.extend(marked.filter_map(|area| Some((area.get_priority(), self.in_metadata(&area, &mark)?))));
            found.sort_by_key(|(priority, _)| *priority);
        }
        let state = self.state.get();
        let floor = if !has_floors {
            Some(None)
        } else if state.is_grounded() {
            self.known_floor().map(|floor| self.modifier_of(floor, &mark))
        } else {
            // A coyote jump is a jump from the floor that was left.
            (!state.has_grace(&self.tuning.get())).then_some(None)
        };
        let stack = &mut *self.stack.borrow_mut();
        stack.areas.clear();
        for (_, modifier) in found {
            stack.areas.retain(|known| *known != modifier);
            stack.areas.push(modifier);
        }
        stack.floor = floor.unwrap_or(stack.floor.take());
    }

    fn known_floor(&self) -> Option<Floor> {
        let position = self.body.position();
        let known = self.last_floor.get().filter(|(then, _)| *then == position && self.cache.is_asleep());
        let floor = known.map(|(_, floor)| floor).or_else(|| self.floor())?;
        self.last_floor.set(Some((position, floor)));
        Some(floor)
    }

    fn modifier_of(&self, floor: Floor, mark: &StringName) -> Option<Handle> {
        let (node, name) = (floor.node()?, GString::from(mark));
        let data = floor.tile().filter(|tile| tile.has_custom_data(&name)).map(|tile| tile.get_custom_data(&name));
        data.and_then(|data| self.as_modifier(&data, &node)).or_else(|| self.in_metadata(&node, mark))
    }

    fn in_metadata(&self, node: &Node, mark: &StringName) -> Option<Handle> {
        node.has_meta(mark).then(|| self.as_modifier(&node.get_meta(mark), node))?
    }

    fn as_modifier(&self, value: &Variant, holder: &Node) -> Option<Handle> {
        let modifier = value.try_to().ok();
        if modifier.is_none() && value.booleanize() && !self.has_met_bad_mark.replace(true) {
            complain(&format!("{MARK} on \"{}\" must be a CoyoteModifier.", holder.get_name()));
        }
        modifier
    }
}
