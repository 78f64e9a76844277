//! What a ready move's node and its body know of each other.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use coyote_core::body::State;
use coyote_core::modifier::{Modifier, Way};
use coyote_core::moves::{Kind, MoveEvent};
use coyote_core::rows::Row;
use coyote_core::tuning::{Dimension, Tuning};
use godot::prelude::*;

use crate::gate::Gate;
use crate::lifeline::Lifeline;
use crate::refusal::complain;

/// A body of either dimension, to the nodes under it.
pub trait Host {
    fn gate(&self) -> Rc<Gate>;
    /// As they act now.
    fn settings(&self) -> Tuning;
    fn with_state(&self, change: &mut dyn FnMut(&mut State));
    fn links(&self) -> &RefCell<Vec<Rc<Link>>>;
    /// To be called when a link has come, gone or changed.
    fn relink(&self);
    fn warnings_for(&self, link: &Link) -> Vec<String>;
    #[cfg(feature = "editor")]
    fn own_warnings(&self) -> PackedStringArray;
}

pub struct Link {
    pub kind: Kind,
    /// Those that have been set. The rest follow the dimension of the body.
    values: RefCell<Modifier>,
    pub action: RefCell<StringName>,
    pub tag: RefCell<StringName>,
    pub level: Cell<bool>,
    pub host: RefCell<Option<Weak<dyn Host>>>,
    /// Set by the class once it is fully made.
    pub node: OnceCell<InstanceId>,
    pub lifeline: Lifeline,
    signal: fn(InstanceId, MoveEvent),
}

impl Link {
    pub fn new(kind: Kind, signal: fn(InstanceId, MoveEvent)) -> Self {
        let tag = ["", "ladder", "water", ""][kind as usize].into();
        let (values, action, level, host, node, lifeline) = Default::default();
        let link = Self { kind, values, action, tag: RefCell::new(tag), level, host, node, lifeline, signal };
        link.set(&Row::of(kind)[0], 1.0);
        link
    }

    pub fn host(&self) -> Option<Rc<dyn Host>> {
        self.host.borrow().as_ref()?.upgrade()
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(*self.node.get()?).ok()
    }

    pub fn dimension(&self) -> Dimension {
        self.host().map_or(Dimension::Two, |host| host.settings().dimension)
    }

    /// The row that the node shows as `property`.
    pub fn row(&self, property: &str) -> Option<&'static Row> {
        Row::of(self.kind).iter().find(|row| row.short_name() == property)
    }

    pub fn value_in(&self, row: &Row, dimension: Dimension) -> f64 {
        self.values.borrow().get(row, Way::Override).unwrap_or_else(|| (row.get)(&Tuning::new(dimension)))
    }

    pub fn set(&self, row: &'static Row, value: f64) {
        let result = row.limits.check(row.short_name(), value);
        match result.and_then(|()| self.values.borrow_mut().set(row, Way::Override, Some(value))) {
            Ok(()) => self.tell_host(),
            Err(cause) => complain(&cause),
        }
    }

    pub fn tell_host(&self) {
        if let Some(host) = self.host() {
            host.relink();
        }
    }

    /// With no body, `look` is given a new state.
    pub fn with_state<R>(&self, look: impl Fn(&mut State, &Tuning) -> R) -> R {
        let mut result = None;
        if let Some(host) = self.host() {
            let tuning = host.settings();
            host.with_state(&mut |state| result = Some(look(state, &tuning)));
        }
        result.unwrap_or_else(|| look(&mut State::default(), &Tuning::new(Dimension::Two)))
    }

    pub fn emit(&self, event: MoveEvent) {
        if let Some(node) = self.node().filter(|_| !self.lifeline.is_freed()) {
            let _call = self.lifeline.calls.begin();
            (self.signal)(node.instance_id(), event);
        }
    }
}
