//! The settings of the ready moves. A modifier knows each as `MOVE_NAME`, such as `dash_distance`.

/// Passes one move's table to the macro `$then`, after `$args`.
///
/// A row is `name: type = (2D default, 3D default), inspector hint, limits;`.
#[macro_export]
macro_rules! move_settings {
    (dash, $then:ident $args:tt) => {
        $then! { $args
            /// Off, the body cannot dash.
            enabled: bool = (false, false), NONE, SWITCH;
            /// How far a dash goes.
            distance: f64 = (108.0, 3.0), RANGE, HEIGHT;
            /// Seconds that a dash lasts.
            duration: f64 = (0.15, 0.15), RANGE, RISE_TIME;
            /// Dashes the way that is held, up and down too. Off, a dash is always level.
            eight_way: bool = (true, true), NONE, SWITCH;
            /// Dashes before the next refill.
            charges: i64 = (1, 1), RANGE, COUNT;
            /// Seconds from the end of one dash until the next can start.
            cooldown: f64 = (0.2, 0.2), RANGE, DURATION;
            /// A floor, a ladder or water gives all charges back. Off, only `refill()` does.
            refill_on_landing: bool = (true, true), NONE, SWITCH;
            /// Seconds for which a press waits until a dash is possible. 0 turns it off.
            buffer_time: f64 = (0.1, 0.1), RANGE, WINDOW;
            /// Seconds, and at least two ticks, in which a late direction still aims the dash. 0 turns it off.
            aim_time: f64 = (0.04, 0.04), RANGE, WINDOW;
        }
    };
    (climb, $then:ident $args:tt) => {
        $then! { $args
            /// Off, the body cannot climb.
            enabled: bool = (false, false), NONE, SWITCH;
            /// Climbing speed.
            speed: f64 = (150.0, 2.5), RANGE, SPEED;
            /// A ladder or wall this far from the body is still taken.
            reach: f64 = (6.0, 0.15), RANGE, NUDGE;
            /// Any wall on the body's `wall_layers` can be climbed too.
            walls_enabled: bool = (false, false), NONE, SWITCH;
            /// Seconds on walls before the next landing. A jump straight up costs what climbing that far would.
            /// 0 is no limit.
            stamina: f64 = (3.0, 3.0), RANGE, DURATION;
        }
    };
    (swim, $then:ident $args:tt) => {
        $then! { $args
            /// Off, water is as air.
            enabled: bool = (false, false), NONE, SWITCH;
            /// Top swimming speed.
            speed: f64 = (160.0, 2.5), RANGE, SPEED;
            /// How quickly the water takes any other speed away. A dive goes its speed over this deep.
            drag: f64 = (6.0, 6.0), RANGE, RATE;
            /// How fast the body rises by itself, as a share of `speed`. Below 0 it sinks.
            buoyancy: f64 = (0.4, 0.4), RANGE, PULL;
            /// How far above the surface a jump out takes the feet, tapped or held.
            jump_height: f64 = (56.0, 1.0), RANGE, HOP;
        }
    };
    (crouch, $then:ident $args:tt) => {
        $then! { $args
            /// Off, the body stands up as soon as there is room.
            enabled: bool = (false, false), NONE, SWITCH;
            /// The crouched height, as a share of the standing one. A capsule gets no lower than it is wide.
            height_scale: f64 = (0.5, 0.5), RANGE, PART;
            /// The crouched speed, as a share of the body's `speed`.
            speed_scale: f64 = (0.4, 0.4), RANGE, PART;
            /// Crouching at a run slides.
            slide_enabled: bool = (false, false), NONE, SWITCH;
            /// Seconds in which level ground would stop a slide from top speed.
            slide_time: f64 = (0.9, 0.9), RANGE, RISE_TIME;
            /// A slope makes a slide no faster than this.
            max_slide_speed: f64 = (700.0, 12.0), RANGE, SPEED;
        }
    };
}

macro_rules! declare_move {
    ({ $move:ident } $($(#[$doc:meta])* $name:ident: $type:ty = ($flat:expr, $solid:expr), $hint:ident, $limits:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $move {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl $move {
            /// In 2D and in 3D.
            pub const DEFAULTS: [Self; 2] = [Self { $($name: $flat,)* }, Self { $($name: $solid,)* }];
        }
    };
}

move_settings!(dash, declare_move { DashTuning });
move_settings!(climb, declare_move { ClimbTuning });
move_settings!(swim, declare_move { SwimTuning });
move_settings!(crouch, declare_move { CrouchTuning });

/// In the order in which they win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dash,
    Climb,
    Swim,
    Crouch,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Dash, Self::Climb, Self::Swim, Self::Crouch];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveEvent {
    Started,
    Ended,
    /// A dash's refill, a climber's exhaustion or the start of a slide.
    Special,
}

impl MoveEvent {
    pub const ALL: [Self; 3] = [Self::Started, Self::Ended, Self::Special];
}
