//! The debug overlay. It draws on the screen, so one class serves 2D and 3D.

use std::collections::VecDeque;

use coyote_core::body::{State, Tick};
use coyote_core::chance::{Timing, Verdict};
use coyote_core::timing::{BIN_SECONDS, BINS, Report};
use coyote_core::tuning::Tuning;
use glam::Vec3;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CanvasLayer, Control, IControl};
use godot::prelude::*;

use crate::report::CoyoteTimingReport;

const TRAIL_TICKS: usize = 240;
const MOST_MARKS: usize = 12;
pub const COYOTE: Color = Color::from_rgb(1.0, 0.65, 0.2);
pub const BUFFER: Color = Color::from_rgb(0.35, 0.8, 1.0);
const MISSED: Color = Color::from_rgb(1.0, 0.35, 0.4);
const PANEL: Color = Color::from_rgba(0.05, 0.05, 0.1, 0.8);
const BIN_WIDTH: f32 = 3.0;
const PANEL_SIZE: Vector2 = Vector2::new(BIN_WIDTH * 2.0 * BINS as f32 + 20.0, 164.0);

type Projection = fn(&Gd<Node>, Vec3) -> Option<Vector2>;

#[derive(GodotClass)]
#[class(init, internal, base = Control)]
pub struct CoyoteOverlay {
    #[init(val = (|_, _| None))]
    to_screen: Projection,
    trail: VecDeque<Vec3>,
    grace_zones: VecDeque<(Vec3, Vec3)>,
    marks: VecDeque<(Vec3, Verdict)>,
    last_press: Vec3,
    was_grounded: bool,
    /// Seconds left and in all, of coyote time and of the buffer.
    windows: [(f64, f64); 2],
    report: Option<Gd<CoyoteTimingReport>>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for CoyoteOverlay {
    fn process(&mut self, _delta: f64) {
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        self.draw_path();
        self.draw_panel();
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    queue.push_front(item);
    queue.truncate(most);
}

impl CoyoteOverlay {
    pub fn attach(mut body: Gd<Node>, to_screen: Projection) -> Gd<Self> {
        let (mut layer, mut overlay) = (CanvasLayer::new_alloc(), Self::new_alloc());
        overlay.bind_mut().to_screen = to_screen;
        overlay.set_anchors_preset(LayoutPreset::FULL_RECT);
        overlay.set_mouse_filter(MouseFilter::IGNORE);
        layer.set_layer(100);
        layer.set_process_mode(ProcessMode::ALWAYS);
        layer.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        layer.add_child(&overlay);
        body.add_child_ex(&layer).internal(InternalMode::BACK).done();
        overlay
    }

    pub fn remove(overlay: &Gd<Self>) {
        if let Some(mut layer) = overlay.is_instance_valid().then(|| overlay.get_parent()).flatten() {
            layer.queue_free();
        }
    }

    pub fn note(&mut self, state: &State, tuning: &Tuning, tick: &Tick, report: Gd<CoyoteTimingReport>) {
        let (coyote_left, buffer_left) = (state.coyote_time_left(tuning), state.buffer_time_left(tuning));
        if std::mem::replace(&mut self.was_grounded, state.is_grounded()) && !state.is_grounded() && coyote_left > 0.0 {
            let end = state.motion.position + state.motion.velocity * coyote_left as f32;
            push_bounded(&mut self.grace_zones, (state.motion.position, end), MOST_MARKS);
        }
        if tick.input.button.pressed {
            self.last_press = self.trail.front().copied().unwrap_or(state.motion.position);
        }
        for verdict in tick.events.verdicts().filter(|verdict| verdict.timing != Timing::OnTime) {
            push_bounded(&mut self.marks, (self.last_press, verdict), MOST_MARKS);
        }
        push_bounded(&mut self.trail, state.motion.position, TRAIL_TICKS);
        self.windows = [(coyote_left, tuning.coyote_time), (buffer_left, tuning.jump_buffer_time)];
        self.report = Some(report);
    }

    fn draw_path(&mut self) {
        let Some(body) = self.base().get_parent().and_then(|layer| layer.get_parent()) else { return };
        let to_screen = self.to_screen;
        let project = |point: Vec3| to_screen(&body, point);
        for (age, point) in self.trail.clone().into_iter().filter_map(project).enumerate() {
            let color = Color::WHITE.with_alpha(0.8 * (1.0 - age as f32 / TRAIL_TICKS as f32));
            self.base_mut().draw_rect(Rect2::new(point - Vector2::ONE, Vector2::splat(2.0)), color);
        }
        for (from, to) in self.grace_zones.clone() {
            if let (Some(from), Some(to)) = (project(from), project(to)) {
                self.base_mut().draw_line_ex(from, to, COYOTE.with_alpha(0.55)).width(10.0).done();
            }
        }
        for (point, verdict) in self.marks.clone() {
            let Some(point) = project(point) else { continue };
            let saved_by = if verdict.timing.offset() > 0.0 { COYOTE } else { BUFFER };
            let color = if verdict.acted { saved_by } else { MISSED };
            self.base_mut().draw_circle(point, 4.0, color);
            self.label(point + Vector2::new(8.0, -8.0), &verdict.to_string(), color);
        }
    }

    fn draw_panel(&mut self) {
        let corner = Vector2::new(self.base().get_size().x - PANEL_SIZE.x - 8.0, 8.0);
        self.base_mut().draw_rect(Rect2::new(corner, PANEL_SIZE), PANEL);
        let at = |x: f32, y: f32| corner + Vector2::new(10.0 + x, y);
        let bars = [("coyote", COYOTE, 18.0), ("buffer", BUFFER, 36.0)];
        for ((name, color, y), (left, length)) in bars.into_iter().zip(self.windows) {
            self.label(at(0.0, y), &format!("{name} {:.0} ms", left * 1000.0), color);
            let share = if left > 0.0 { (left / length).min(1.0) as f32 } else { 0.0 };
            self.base_mut().draw_rect(Rect2::new(at(110.0, y - 9.0), Vector2::new(190.0, 8.0)), color.with_alpha(0.2));
            self.base_mut().draw_rect(Rect2::new(at(110.0, y - 9.0), Vector2::new(190.0 * share, 8.0)), color);
        }
        let report: Report = self.report.as_ref().map(|shared| shared.bind().report.clone()).unwrap_or_default();
        let tallest = report.late.bins().iter().chain(report.early.bins()).max().map_or(1, |count| *count.max(&4));
        let middle = BIN_WIDTH * BINS as f32;
        let sides = [(&report.late, 1.0, COYOTE, self.windows[0].1), (&report.early, -1.0, BUFFER, self.windows[1].1)];
        for (histogram, side, color, length) in sides {
            for (bin, count) in histogram.bins().iter().enumerate() {
                let x = middle + side * BIN_WIDTH * (bin as f32 + 0.5);
                let height = 1.0 + 48.0 * *count as f32 / tallest as f32;
                let color = if bin as f64 * BIN_SECONDS < length - 1e-6 { color } else { MISSED };
                self.base_mut().draw_line_ex(at(x, 100.0), at(x, 100.0 - height), color).width(BIN_WIDTH - 1.0).done();
            }
        }
        self.label(at(0.0, 116.0), "500 ms early", BUFFER);
        self.label(at(middle - 4.0, 116.0), "0", Color::WHITE);
        self.label(at(228.0, 116.0), "500 ms late", COYOTE);
        let counts = format!("{} on time, {} saved, {} missed", report.on_time, report.saved, report.missed);
        self.label(at(0.0, 137.0), &counts, Color::WHITE);
        let suggested = report.suggested_windows();
        let advice = format!("95% caught by: coyote {:.2} s, buffer {:.2} s", suggested.coyote, suggested.buffer);
        self.label(at(0.0, 155.0), &advice, Color::WHITE);
    }

    fn label(&mut self, at: Vector2, text: &str, color: Color) {
        draw_label(&mut self.base_mut(), at, text, color, 13);
    }
}

/// Text with an outline, readable on any background.
pub fn draw_label(control: &mut Control, at: Vector2, text: &str, color: Color, size: i32) {
    let Some(font) = control.get_theme_default_font() else { return };
    control.draw_string_outline_ex(&font, at, text).font_size(size).size(4).modulate(Color::BLACK).done();
    control.draw_string_ex(&font, at, text).font_size(size).modulate(color).done();
}
