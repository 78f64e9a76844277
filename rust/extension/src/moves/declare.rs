//! Turns a move's table of settings into a Godot class.

/// `members` are properties that forward to the `Link` methods of the same name, and `special` is
/// the signal for `MoveEvent::Special`.
macro_rules! declare_move {
    ({ $(#[$($class_doc:tt)*])* $class:ident is $kind:ident
       members { $($(#[$($attribute:tt)*])* $member:ident: $member_type:ty [$($option:tt)*] $(=> $setter:ident)?;)* }
       $(special { $(#[$($signal_doc:tt)*])* $special:ident })? }
     $($(#[$($doc:tt)*])* $name:ident: $type:ident = $defaults:tt, $hint:ident, $limits:ident;)*) => { pastey::paste! {
        $(#[$($class_doc)*])*
        #[derive(GodotClass)]
        #[class(tool, base = Node)]
        pub struct $class {
            $(
                $(#[$($attribute)*])*
                #[var($($option)* $(set = $setter,)? get = [<get_ $member>])]
                $member: PhantomVar<$member_type>,
            )*
            $(
                $(#[$($doc)*])*
                #[export]
                #[var(hint = $hint, hint_string = &Limits::$limits.hint(Dimension::Two), set = [<set_ $name>], get = [<get_ $name>])]
                $name: PhantomVar<$type>,
            )*
            link: Rc<Link>,
            base: Base<Node>,
        }

        #[godot_api]
        impl $class {
            /// The move has begun.
            #[signal]
            fn started();
            /// The move is over, for whatever reason.
            #[signal]
            fn ended();
            $(
                $(#[$($signal_doc)*])*
                #[signal]
                fn $special();
            )?

            /// The configuration warnings that the editor shows, for a game's own checks.
            #[func]
            fn get_setting_warnings(&self) -> PackedStringArray {
                self.link.warnings()
            }

            /// Whether the move is under way.
            #[func]
            fn is_active(&self) -> bool {
                self.link.with_state(|state, _| state.shows(Kind::$kind))
            }
            $(
                #[func]
                fn [<get_ $member>](&self) -> $member_type {
                    self.link.$member()
                }
                $(
                    #[func]
                    fn $setter(&mut self, value: $member_type) {
                        self.drive(|link| link.$setter(value));
                    }
                )?
            )*
            $(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    Setting::from_number(self.link.setting(stringify!($name)))
                }

                #[func]
                fn [<set_ $name>](&mut self, value: $type) {
                    self.drive(|link| link.set_setting(stringify!($name), value.number()));
                }
            )*
        }

        impl $class {
            /// Runs `action` while the engine is free to call back into this node.
            fn drive(&mut self, action: impl FnOnce(&Rc<Link>)) {
                let link = self.link.clone();
                let _reentry = self.base_mut();
                action(&link);
            }

            fn signal(id: InstanceId, event: MoveEvent) {
                let node = Gd::<Self>::from_instance_id(id);
                match event {
                    MoveEvent::Started => node.signals().started().emit(),
                    MoveEvent::Ended => node.signals().ended().emit(),
                    MoveEvent::Special => { $(node.signals().$special().emit())? }
                }
            }
        }

        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let link = Rc::new(Link::new(Kind::$kind, Self::signal));
                link.node.get_or_init(|| base.to_init_gd().instance_id());
                Self { $($member: PhantomVar::default(),)* $($name: PhantomVar::default(),)* link, base }
            }

            fn on_notification(&mut self, what: NodeNotification) {
                match what {
                    NodeNotification::PARENTED => self.drive(Link::join_parent),
                    NodeNotification::UNPARENTED => self.drive(Link::leave_parent),
                    NodeNotification::PREDELETE => self.link.lifeline.on_predelete(self.to_gd().upcast()),
                    _ => {}
                }
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.link.adjust_property(property);
            }

            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                self.link.default_of(&property.to_string())
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.link.warnings()
            }
        }
    } };
}
