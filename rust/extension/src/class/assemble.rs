//! Turns the tables of settings and members into a Godot class.

macro_rules! assemble_body {
    ({ $header:tt first { $($first:tt)* } forgiveness { $($forgiveness:tt)* } after { $($after:tt)* } signals $signals:tt }
     $ungrouped:tt $top:tt $group:tt $rows:tt $($other_group:tt $other_rows:tt)*) => {
        assemble_body! { @groups $header $signals { $($after)* }
            $ungrouped $top { $($first)* } $group $rows { $($forgiveness)* } $($other_group $other_rows {})*
        }
    };

    // Each group of settings is followed by any other members.
    (@groups { $($header:tt)* } { $($signals:tt)* } { $($after:tt)* }
     $($group:tt { $(
        $(#[$($doc:tt)*])* $name:ident: $type:ident = $defaults:tt, $hint:ident, $limits:ident, $shown:ident;
     )* } { $($members:tt)* })*) => { pastey::paste! {
        impl Driver { $($(
            pub fn $name(&self) -> $type {
                self.settings.get().$name
            }

            pub fn [<set_ $name>](&self, value: $type) {
                if accepts(stringify!($name), value.number(), Limits::$limits) {
                    self.retune(|tuning| tuning.$name = value);
                }
            }
        )*)* }

        assemble_body! { @class { $($header)* } { $($signals)* }
            $(#[export_group(name = $group)] $(
                $(#[$($doc)*])*
                #[export]
                $name: $type [hint = $hint, hint_string = &Limits::$limits.hint(dim::DIMENSION),] => [<set_ $name>];
            )* $($members)*)*
            $($after)*
        }
    } };

    (@class { $(#[$($class_doc:tt)*])* $class:ident extends $base:ident, $interface:ident }
     { $($signals:tt)* }
     $($(#[$($attribute:tt)*])* $name:ident: $type:ty [$($option:tt)*] $(=> $setter:ident)? $(-> $plain_setter:ident)?;)*) => { pastey::paste! {
        $(#[$($class_doc)*])*
        #[derive(GodotClass)]
        #[class(tool, rename = $class, base = $base)]
        pub struct CoyoteBody {
            $(
                $(#[$($attribute)*])*
                #[var($($option)* $(set = $setter,)? $(set = $plain_setter,)? get = [<get_ $name>])]
                $name: PhantomVar<$type>,
            )*
            /// Shared, so that no borrow of the class is held while the engine or a script runs.
            driver: Rc<Driver>,
            base: Base<$base>,
        }

        #[godot_api]
        impl CoyoteBody {
            $($signals)*
            $(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    self.driver.$name()
                }
                $(
                    #[func]
                    fn $setter(&mut self, value: $type) {
                        self.drive(|driver| driver.$setter(value));
                    }
                )?
                // One that runs no script need not pay for letting scripts back in.
                $(
                    #[func]
                    fn $plain_setter(&self, value: $type) {
                        self.driver.$plain_setter(value);
                    }
                )?
            )*
        }

        #[godot_api]
        impl $interface for CoyoteBody {
            fn init(base: Base<$base>) -> Self {
                Self { $($name: PhantomVar::default(),)* driver: Rc::new(Driver::new(base.to_init_gd())), base }
            }

            // A script's `_physics_process` or `_ready` would replace ours. Notifications reach both.
            fn on_notification(&mut self, what: dim::Notification) {
                if what == dim::Notification::PREDELETE {
                    return self.driver.lifeline.on_predelete(self.driver.body.node.clone().upcast());
                }
                if what == dim::Notification::ENTER_TREE {
                    self.driver.outlet.get_or_init(|| Signals::of(self.to_gd()));
                }
                if let Some(handler) = Driver::handler_for(what) {
                    self.drive(handler);
                }
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.driver.adjust_property(property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.driver.warnings()
            }
        }
    } };
}
