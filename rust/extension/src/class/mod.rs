//! The declaration of a body class. The bindings want every property and signal of a class in one
//! item with literal names, so this part, unlike `body/`, has to be macros.

#[macro_use]
mod assemble;
#[macro_use]
mod members;

/// The `Driver` accessors of a property that names an input action.
macro_rules! action_property {
    ($name:ident, $setter:ident, $role:expr) => {
        pub fn $name(&self) -> StringName {
            self.controls.borrow().action($role)
        }

        pub fn $setter(&self, value: StringName) {
            self.controls.borrow_mut().set_action($role, value, self.body.in_tree.get());
            self.refresh_inspector(false);
        }
    };
}
