//! An engine object that is passed to the engine on every tick.

use std::ops::{Deref, DerefMut};

use godot::meta::{AsArg, ref_to_arg};
use godot::prelude::*;

/// The bindings check the class of a `&Gd` by name on each call, but take an `Option` as it is.
pub struct Argument<T: GodotClass>(Option<Gd<T>>);

impl<T: GodotClass> Argument<T> {
    pub fn new(object: Gd<T>) -> Self {
        Self(Some(object))
    }

    pub fn pass(&self) -> impl AsArg<Option<Gd<T>>> {
        ref_to_arg(&self.0)
    }
}

impl<T: GodotClass> Deref for Argument<T> {
    type Target = Gd<T>;

    fn deref(&self) -> &Gd<T> {
        self.0.as_ref().expect("an argument is made with an object")
    }
}

impl<T: GodotClass> DerefMut for Argument<T> {
    fn deref_mut(&mut self) -> &mut Gd<T> {
        self.0.as_mut().expect("an argument is made with an object")
    }
}
