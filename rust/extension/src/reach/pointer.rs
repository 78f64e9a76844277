//! A property that names a node which may be freed.

use std::marker::PhantomData;

use godot::prelude::*;

pub struct Pointer<T>(Option<InstanceId>, PhantomData<T>);

impl<T> Default for Pointer<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: GodotClass> Pointer<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    pub fn set(&mut self, node: Option<Gd<T>>) {
        self.0 = node.map(|node| node.instance_id());
    }
}
