//! Every setting of a body, declared once with its defaults, range and help text.

use crate::chance::Windows;
pub use crate::limits::{Dimension, Limits, Setting};
use crate::moves::{ClimbTuning, CrouchTuning, DashTuning, SwimTuning};
use crate::window::ticks_in;

/// Passes the table of settings to the macro `$then`, after `$args`.
///
/// A row is `name: type = (2D default, 3D default), inspector hint, limits, shown when;`.
#[macro_export]
macro_rules! settings {
    ($then:ident { $($args:tt)* }) => { $then! { { $($args)* }
        // With no group, so that they show without a click.
        "" {
            /// Seconds after walking off a ledge in which a jump still works. 0 turns it off.
            coyote_time: f64 = (0.1, 0.1), RANGE, WINDOW, always;
            /// Seconds before landing in which a jump press is remembered. 0 turns it off.
            jump_buffer_time: f64 = (0.1, 0.1), RANGE, WINDOW, always;
        }
        "Forgiveness" {
            /// A head that clips a ceiling corner by up to this much slides past it. 0 turns it off.
            corner_correction: f64 = (4.0, 0.1), RANGE, NUDGE, always;
            /// Feet that miss a ledge by up to this much land on it, and hands catch it. It does not bridge
            /// a pit that the body ran into. 0 turns it off.
            ledge_correction: f64 = (4.0, 0.1), RANGE, NUDGE, always;
            /// Seconds for which a jump still gets the speed of a platform that stopped or was
            /// left, and for which run speed lost against a wall comes back. 0 turns both off.
            momentum_time: f64 = (0.1, 0.1), RANGE, WINDOW, always;
        }
        "Run" {
            /// Top running speed.
            speed: f64 = (300.0, 5.0), RANGE, SPEED, always;
            /// Seconds from standing to top speed on the floor. 0 is instant.
            acceleration_time: f64 = (0.08, 0.08), RANGE, RESPONSE, always;
            /// Seconds from top speed to standing on the floor. Long times feel like ice.
            stop_time: f64 = (0.06, 0.06), RANGE, RESPONSE, always;
            /// Seconds to brake from top speed on the floor while holding the other way.
            turn_time: f64 = (0.04, 0.04), RANGE, RESPONSE, always;
            /// Seconds from standing to top speed in the air. Long times commit the player to a jump.
            air_acceleration_time: f64 = (0.14, 0.14), RANGE, RESPONSE, always;
            /// Seconds from top speed to a straight fall when no direction is held.
            air_stop_time: f64 = (0.2, 0.2), RANGE, RESPONSE, always;
            /// Seconds to brake from top speed in the air while holding the other way.
            air_turn_time: f64 = (0.1, 0.1), RANGE, RESPONSE, always;
            /// How fast sideways speed above `speed` fades, such as after a knockback.
            overspeed_drag: f64 = (1000.0, 16.0), RANGE, DRAG, always;
            /// Steps up to this high are walked up and down without a jump or a fall. A lip of a pixel
            /// always is.
            step_height: f64 = (0.0, 0.3), RANGE, NUDGE, always;
        }
        "Jump" {
            /// How high a held jump rises. With `time_to_apex` it sets gravity.
            jump_height: f64 = (96.0, 1.5), RANGE, HEIGHT, always;
            /// How high the shortest tap rises. Set it to `jump_height` for jumps of one height.
            min_jump_height: f64 = (32.0, 0.5), RANGE, HOP, always;
            /// How much higher a held jump from the floor rises at top speed.
            run_jump_bonus: f64 = (0.0, 0.0), RANGE, HOP, always;
            /// Multiplies the height of every jump, and leaves gravity as it is. At 0 there are none.
            jump_scale: f64 = (1.0, 1.0), RANGE, SHARE, always;
            /// Seconds from take-off to the top of a held jump. Short is snappy, long is floaty.
            time_to_apex: f64 = (0.38, 0.38), RANGE, RISE_TIME, always;
            /// Multiplies gravity, and leaves the take-off speed as it is. Below 0 the body falls up.
            gravity_scale: f64 = (1.0, 1.0), RANGE, PULL, always;
            /// Gravity on the way down, as a multiple of gravity on the way up.
            fall_gravity_scale: f64 = (1.5, 1.5), RANGE, FACTOR, always;
            /// Seconds of light gravity after the top of a held jump, to aim the landing. 0 turns it off.
            apex_hang_time: f64 = (0.06, 0.06), RANGE, WINDOW, always;
            /// Gravity makes a fall no faster than this. Lowering it slows a faster fall at once.
            max_fall_speed: f64 = (900.0, 20.0), RANGE, SPEED, always;
            /// Jumps in mid-air before the next landing. 1 is a double jump.
            air_jumps: i64 = (0, 0), RANGE, COUNT, always;
            /// How high a held air jump rises.
            air_jump_height: f64 = (72.0, 1.1), RANGE, HEIGHT, with_air_jumps;
        }
        "Walls and Ledges" {
            /// Slide down a wall while holding towards it, and jump off it.
            wall_jump_enabled: bool = (false, false), NONE, SWITCH, always;
            /// Catch a ledge while falling and holding towards it. Jump mantles; down or away lets go.
            ledge_grab_enabled: bool = (false, false), NONE, SWITCH, always;
            /// Seconds after leaving a wall or ledge in which a jump off it still works, and after
            /// slipping past a ledge in which it is still caught. 0 turns it off.
            wall_coyote_time: f64 = (0.1, 0.1), RANGE, WINDOW, with_walls_or_ledges;
            /// A wall this close can be jumped off without touching it.
            wall_reach: f64 = (3.0, 0.08), RANGE, NUDGE, with_walls;
            /// Top falling speed while sliding. Set it to `max_fall_speed` for no slide.
            wall_slide_speed: f64 = (120.0, 2.0), RANGE, SPEED, with_walls;
            /// How high a held jump off a wall or ledge rises.
            wall_jump_height: f64 = (80.0, 1.25), RANGE, HEIGHT, with_walls_or_ledges;
            /// The speed at which a wall jump leaves the wall.
            wall_jump_speed: f64 = (300.0, 5.0), RANGE, SPEED, with_walls_or_ledges;
            /// Seconds without steering after a wall jump, so that still holding towards the wall
            /// does not undo it.
            wall_jump_lock_time: f64 = (0.12, 0.12), RANGE, WINDOW, with_walls_or_ledges;
            /// Lets repeated jumps climb one wall. When off, the same wall gives another jump only
            /// from no higher than the last.
            single_wall_climb: bool = (false, false), NONE, SWITCH, with_walls;
            /// Seconds to climb from a hang onto the ledge.
            mantle_time: f64 = (0.2, 0.2), RANGE, RISE_TIME, with_ledges;
            /// The collision layers whose walls and ledges count.
            wall_layers: i64 = (0xFFFF_FFFF, 0xFFFF_FFFF), LAYERS, MASK, with_walls_or_ledges;
        }
        "Surfaces" {
            /// The most speed that a moving platform adds to a jump. To inherit none, set
            /// `platform_on_leave` to Do Nothing.
            max_platform_boost: f64 = (600.0, 10.0), RANGE, SPEED, always;
            /// The force with which the body pushes a rigid body that it runs into, never to more than
            /// its own speed. 0 turns it off.
            push_force: f64 = (4000.0, 200.0), RANGE, FORCE, always;
            /// Down plus jump drops through a one-way platform.
            drop_through_enabled: bool = (true, false), NONE, SWITCH, in_2d;
            /// A rotating platform turns the body with it.
            turn_with_platform: bool = (false, false), NONE, SWITCH, in_3d;
            /// Gravity areas scale gravity by their strength over the project's default. One that points
            /// another way pulls that way.
            gravity_areas_enabled: bool = (true, true), NONE, SWITCH, always;
            /// Floors on these collision layers give no coyote time.
            no_grace_layers: i64 = (0, 0), LAYERS, MASK, always;
            /// Floors on these collision layers cannot be jumped from.
            no_jump_layers: i64 = (0, 0), LAYERS, MASK, always;
            /// All that `scale_lengths()` has multiplied by. It sizes the rules' own small lengths, such as
            /// the lip that is always walked over.
            art_scale: f64 = (1.0, 1.0), RANGE, ART, never;
        }
    } };
}

macro_rules! declare_tuning {
    ({} $($group:literal { $(
        $(#[$doc:meta])* $name:ident: $type:ty = ($flat:expr, $solid:expr), $hint:ident, $limits:ident, $shown:ident;
    )* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            pub dimension: Dimension,
            pub dash: DashTuning,
            pub climb: ClimbTuning,
            pub swim: SwimTuning,
            pub crouch: CrouchTuning,
            $($($(#[$doc])* pub $name: $type,)*)*
        }

        impl Tuning {
            pub const fn new(dimension: Dimension) -> Self {
                let index = dimension as usize;
                let (dash, climb) = (DashTuning::DEFAULTS[index], ClimbTuning::DEFAULTS[index]);
                let (swim, crouch) = (SwimTuning::DEFAULTS[index], CrouchTuning::DEFAULTS[index]);
                match dimension {
                    Dimension::Two => Self { dimension, dash, climb, swim, crouch, $($($name: $flat,)*)* },
                    Dimension::Three => Self { dimension, dash, climb, swim, crouch, $($($name: $solid,)*)* },
                }
            }

            /// Whether `other` hides different settings.
            pub fn hides_differently(&self, other: &Self) -> bool {
                false $($(|| self.$shown() != other.$shown())*)*
            }

            /// Whether `name` is a setting that has no effect at present.
            pub fn hides(&self, name: &str) -> bool {
                match name {
                    $($(stringify!($name) => !self.$shown(),)*)*
                    _ => false,
                }
            }
        }
    };
}

settings!(declare_tuning {});

/// Window lengths to start from: Off, Tight, Standard and Casual.
pub const PRESETS: [f64; 4] = [0.0, 0.07, 0.1, 0.15];
/// From here on players see the jump come out of thin air.
const VISIBLE_WINDOW: f64 = 0.3;

impl Tuning {
    /// The length that plays the part of one pixel in this body's art.
    pub fn pixel(&self) -> f32 {
        self.dimension.pixel() * self.art_scale as f32
    }

    pub fn has_moves(&self) -> bool {
        self.dash.enabled | self.climb.enabled | self.swim.enabled | self.crouch.enabled
    }

    pub fn windows(&self) -> Windows {
        Windows { coyote: self.coyote_time, buffer: self.jump_buffer_time }
    }

    fn named_windows(&self) -> [(&'static str, f64); 3] {
        [
            ("coyote_time", self.coyote_time),
            ("jump_buffer_time", self.jump_buffer_time),
            ("wall_coyote_time", self.wall_coyote_time),
        ]
    }

    /// The index in [`PRESETS`] that all windows in use are set to.
    pub fn preset(&self) -> Option<usize> {
        let is_set_to = |length: f64| {
            self.named_windows().iter().all(|(name, window)| self.hides(name) || (window - length).abs() < 1e-6)
        };
        PRESETS.into_iter().position(is_set_to)
    }

    pub fn apply_preset(&mut self, length: f64) {
        self.coyote_time = length;
        self.jump_buffer_time = length;
        self.wall_coyote_time = length;
    }

    /// Settings that are allowed but probably not meant.
    pub fn warnings(&self, delta: f64) -> Vec<String> {
        let windows = self.named_windows().into_iter().filter(|(name, _)| !self.hides(name));
        let mut warnings: Vec<_> = windows.filter_map(|(name, length)| window_warning(name, length, delta)).collect();
        if self.min_jump_height > self.jump_height {
            warnings.push("min_jump_height is above jump_height, so every jump rises jump_height.".into());
        }
        if self.wall_jump_enabled && self.wall_slide_speed > self.max_fall_speed {
            warnings.push("wall_slide_speed is above max_fall_speed, so walls do not slow a fall.".into());
        }
        if self.with_walls_or_ledges() && self.wall_layers == 0 {
            warnings.push("wall_layers is empty, so no wall or ledge counts.".into());
        }
        warnings
    }

    fn always(&self) -> bool {
        true
    }

    fn never(&self) -> bool {
        false
    }

    fn in_3d(&self) -> bool {
        self.dimension == Dimension::Three
    }

    fn in_2d(&self) -> bool {
        self.dimension == Dimension::Two
    }

    fn with_air_jumps(&self) -> bool {
        self.air_jumps > 0
    }

    fn with_walls(&self) -> bool {
        self.wall_jump_enabled
    }

    fn with_ledges(&self) -> bool {
        self.ledge_grab_enabled
    }

    pub(crate) fn with_walls_or_ledges(&self) -> bool {
        self.wall_jump_enabled || self.ledge_grab_enabled || (self.climb.enabled && self.climb.walls_enabled)
    }
}

fn window_warning(name: &str, length: f64, delta: f64) -> Option<String> {
    if length >= VISIBLE_WINDOW - 1e-6 {
        return Some(format!("{name} is {VISIBLE_WINDOW} s or more: players will see jumps come from thin air."));
    }
    short_window_warning(name, length, delta)
}

pub fn short_window_warning(name: &str, length: f64, delta: f64) -> Option<String> {
    (length > 0.0 && ticks_in(length, delta) == 0)
        .then(|| format!("{name} is shorter than one physics tick ({delta:.4} s), so it forgives nothing."))
}
