//! The modifiers that act on a body: its own list, then those of its areas, then its floor's.

use coyote_core::modifier::Stack as Pile;
use coyote_core::stored::{Extras, MOST_MODIFIERS, NamedModifier};
use coyote_core::tuning::Tuning;
use godot::prelude::*;
use smallvec::SmallVec;

use crate::modifier::{self, CoyoteModifier};

pub type Handle = Gd<CoyoteModifier>;
/// Has a null for each empty slot in the inspector.
pub type List = Array<Option<Handle>>;

/// How many modifiers that states have named are kept for a load to find again.
const MOST_KNOWN: usize = 128;

#[derive(Default)]
pub struct Stack {
    /// Scripts hold this very array, and may change it at any time.
    pub list: List,
    /// The list as it was last assigned. That is a setting, so a state holds only the difference.
    assigned: Vec<Handle>,
    pub areas: SmallVec<[Handle; 2]>,
    pub floor: Option<Handle>,
    known: Vec<Handle>,
    /// What the tuning was last worked out from.
    applied: SmallVec<[Handle; 2]>,
    revision: u64,
}

pub fn check_count(count: usize) -> Result<(), String> {
    if count > MOST_MODIFIERS { Err(format!("a body takes at most {MOST_MODIFIERS} modifiers.")) } else { Ok(()) }
}

impl Stack {
    pub fn listed(&self) -> impl Iterator<Item = Handle> {
        self.list.iter_shared().flatten().take(MOST_MODIFIERS)
    }

    /// Overlapping areas with the same modifier are one patch of mud.
    fn all(&self) -> impl Iterator<Item = Handle> {
        let floor = self.floor.iter().filter(|floor| !self.areas.contains(floor));
        self.listed().chain(self.areas.iter().chain(floor).cloned())
    }

    pub fn is_outdated(&self) -> bool {
        self.revision != modifier::revision() || !self.all().eq(self.applied.iter().cloned())
    }

    pub fn lay_over(&mut self, tuning: Tuning) -> Tuning {
        (self.applied, self.revision) = (self.all().collect(), modifier::revision());
        let mut result = Pile::on(tuning);
        self.applied.iter().for_each(|modifier| result.push(&modifier.bind().changes));
        result.result()
    }

    pub fn assign(&mut self, list: &List) {
        self.list = list.duplicate_shallow();
        self.assigned = self.listed().collect();
    }

    /// A state from another run has put a stand-in where the game thinks its own modifier is.
    fn place_of(&self, modifier: &Handle) -> Option<usize> {
        let find =
            |is_it: &dyn Fn(&Handle) -> bool| self.list.iter_shared().position(|it| it.is_some_and(|it| is_it(&it)));
        find(&|it| it == modifier).or_else(|| find(&|it| it.bind().is_stand_in_for(&modifier.bind())))
    }

    pub fn add(&mut self, modifier: &Handle) -> Result<(), String> {
        match self.place_of(modifier) {
            Some(index) => self.list.set(index, modifier),
            None => check_count(self.list.len() + 1).map(|()| self.list.push(modifier))?,
        }
        Ok(())
    }

    pub fn remove(&mut self, modifier: &Handle) {
        if let Some(index) = self.place_of(modifier) {
            self.list.remove(index);
        }
    }

    pub fn save(&mut self, extras: &mut Extras) {
        let listed: SmallVec<[_; 4]> = self.listed().collect();
        let mut rest = listed.iter().peekable();
        for (index, assigned) in self.assigned.iter().enumerate() {
            extras.removed_modifiers |= u32::from(rest.next_if_eq(&assigned).is_none()) << index;
        }
        extras.modifiers = rest.map(|added| self.name(added)).collect();
        extras.floor_modifier = self.floor.clone().map(|floor| self.name(&floor));
    }

    pub fn load(&mut self, extras: &Extras) {
        self.list.clear();
        let kept = self.assigned.iter().enumerate().filter(|(index, _)| extras.removed_modifiers >> index & 1 == 0);
        kept.for_each(|(_, assigned)| self.list.push(assigned));
        for saved in &extras.modifiers {
            let added = self.find(saved);
            self.list.push(&added);
        }
        self.floor = extras.floor_modifier.as_ref().map(|saved| self.find(saved));
    }

    fn name(&mut self, modifier: &Handle) -> NamedModifier {
        self.known.retain(|known| known != modifier);
        self.known.insert(0, modifier.clone());
        self.known.truncate(MOST_KNOWN);
        modifier.bind().named()
    }

    fn find(&mut self, saved: &NamedModifier) -> Handle {
        let is_it = |known: &&Handle| {
            let known = known.bind();
            known.key() == saved.key && known.is_current_for(saved)
        };
        let found = self.known.iter().find(is_it).cloned().unwrap_or_else(|| CoyoteModifier::stand_in(saved));
        self.name(&found);
        found
    }
}
