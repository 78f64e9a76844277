//! The resource that makes windows follow the situation and the player.

use coyote_core::adaptive::{Adaptation, Situation, WindowKind};
use coyote_core::tuning::Limits;
use godot::classes::Curve;
use godot::global::Error;
use godot::prelude::*;

use crate::profile::Profile;
use crate::refusal::accepts;
use crate::report::CoyoteTimingReport;

/// Widens or narrows a body's coyote time and jump buffer to fit the situation and the player.
///
/// Set it as a body's `adaptive_windows`. Each curve gives a factor for the window, and one left
/// empty counts as 1. A window's length is fixed when it opens, and a window of 0 stays off.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct CoyoteAdaptiveWindows {
    /// No window gets shorter than this.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.05)]
    min_window: f64,
    /// No window gets longer than this.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.25)]
    max_window: f64,
    /// Seconds added while the player uses a touch screen, which answers late.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.05)]
    touch_bonus: f64,

    /// The factor by sideways speed, where 1 is the body's top speed.
    #[export_group(name = "Curves")]
    #[export]
    by_speed: Option<Gd<Curve>>,
    /// The factor by acceleration, in top speeds gained per second. Braking is negative.
    #[export]
    by_acceleration: Option<Gd<Curve>>,
    /// The factor for coyote time by the width of the platform just left, in pixels or metres.
    #[export]
    by_platform_width: Option<Gd<Curve>>,
    /// The factor by seconds in the air: this flight for the buffer, the last one for coyote time.
    #[export]
    by_jump_duration: Option<Gd<Curve>>,
    /// The factor by the body's `animation_length`, which a script sets.
    #[export]
    by_animation_length: Option<Gd<Curve>>,

    /// Widens each window to catch 95% of this player's near misses, once there have been 8.
    #[export_group(name = "Learning")]
    #[export]
    learning_enabled: bool,
    /// Where the learned profile is kept between runs. Empty keeps it for this run only.
    #[export]
    #[init(val = "user://coyote_timing.json".into())]
    profile_path: GString,

    profile: Option<Profile>,
    base: Base<Resource>,
}

#[godot_api]
impl CoyoteAdaptiveWindows {
    #[func]
    fn set_min_window(&mut self, value: f64) {
        if accepts("min_window", value, Limits::WINDOW) {
            self.min_window = value;
        }
    }

    #[func]
    fn set_max_window(&mut self, value: f64) {
        if accepts("max_window", value, Limits::WINDOW) {
            self.max_window = value;
        }
    }

    #[func]
    fn set_touch_bonus(&mut self, value: f64) {
        if accepts("touch_bonus", value, Limits::WINDOW) {
            self.touch_bonus = value;
        }
    }

    /// Adds what has been learned to `profile_path`. A body does this itself when it leaves the
    /// tree, when the app is sent to the background, and on the Web after each press.
    #[func]
    pub fn save_profile(&mut self) -> Error {
        self.profile.as_mut().map_or(Error::OK, Profile::save)
    }
}

impl CoyoteAdaptiveWindows {
    /// The report that all bodies with this resource share, if it learns.
    pub fn learned_report(&mut self) -> Option<Gd<CoyoteTimingReport>> {
        if !self.learning_enabled {
            return None;
        }
        if self.profile.as_ref().is_none_or(|profile| profile.path != self.profile_path) {
            self.save_profile();
            self.profile = Some(Profile::open(self.profile_path.clone()));
        }
        self.profile.as_ref().map(|profile| profile.report.clone())
    }

    /// A file that cannot be written is not tried, and complained of, after every press.
    pub fn save_after_press(&mut self) {
        self.profile.iter_mut().filter(|profile| !profile.has_failed).for_each(|profile| _ = profile.save());
    }

    pub fn widest_platform(&self) -> f32 {
        self.by_platform_width.as_ref().map_or(0.0, |curve| curve.get_max_domain())
    }

    pub fn warning(&self) -> Option<String> {
        (self.min_window > self.max_window)
            .then(|| "adaptive_windows has min_window above max_window, so every window is max_window.".into())
    }

    pub fn length(&mut self, situation: &Situation, animation_length: f64) -> f64 {
        let report = self.learned_report();
        let report = report.as_ref().map(|report| report.bind());
        let history = report.as_ref().map(|shared| match situation.kind {
            WindowKind::Coyote => &shared.report.late,
            WindowKind::Buffer => &shared.report.early,
        });
        let samples = [
            (&self.by_speed, Some(situation.speed)),
            (&self.by_acceleration, Some(situation.acceleration)),
            (&self.by_platform_width, situation.platform_width),
            (&self.by_jump_duration, Some(situation.jump_duration)),
            (&self.by_animation_length, Some(animation_length as f32)),
        ];
        let factors = samples.into_iter().filter_map(|(curve, at)| {
            Some(f64::from(curve.as_ref().filter(|curve| curve.get_point_count() > 0)?.sample(at?)))
        });
        let bonus = if situation.touch { self.touch_bonus } else { 0.0 };
        Adaptation { history, scale: factors.product(), bonus, min: self.min_window, max: self.max_window }
            .length(situation.base)
    }
}
