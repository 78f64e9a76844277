//! The debug overlay. It draws on the screen, so one class serves 2D and 3D.

pub mod label;
mod panel;

use std::collections::VecDeque;

use coyote_core::body::{State, Tick};
use coyote_core::chance::{Timing, Verdict};
use coyote_core::tuning::Tuning;
use glam::Vec3;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CanvasLayer, ColorRect, Control, IControl};
use godot::prelude::*;

use self::label::{BUFFER, COYOTE, MISSED};
use self::panel::Layout;
use crate::report::CoyoteTimingReport;

const TRAIL_TICKS: usize = 240;
const MOST_MARKS: usize = 12;
const PANEL: Color = Color::from_rgba(0.05, 0.05, 0.1, 0.8);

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
        let area = self.layout().area;
        if let Some(mut backing) = self.base().try_get_node_as::<ColorRect>("Panel") {
            backing.set_position(area.position);
            backing.set_size(area.size);
        }
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        let (layout, windows) = (self.layout(), self.windows);
        let report = self.report.as_ref().map(|shared| shared.bind().report.clone()).unwrap_or_default();
        self.draw_path(layout);
        layout.draw(&mut self.base_mut(), windows, &report);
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
        let mut backing = ColorRect::new_alloc();
        backing.set_name("Panel");
        backing.set_color(PANEL);
        backing.set_draw_behind_parent(true);
        backing.set_mouse_filter(MouseFilter::IGNORE);
        overlay.add_child(&backing);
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

    fn layout(&self) -> Layout {
        let density = self.base().get_viewport().map_or(1.0, |viewport| viewport.get_stretch_transform().a.length());
        Layout::new(self.base().get_size(), density)
    }

    fn draw_path(&mut self, layout: Layout) {
        let unit = layout.unit;
        let Some(body) = self.base().get_parent().and_then(|layer| layer.get_parent()) else { return };
        let to_screen = self.to_screen;
        let project = |point: Vec3| to_screen(&body, point);
        for (age, point) in self.trail.clone().into_iter().filter_map(project).enumerate() {
            let color = Color::WHITE.with_alpha(0.8 * (1.0 - age as f32 / TRAIL_TICKS as f32));
            self.base_mut().draw_rect(Rect2::new(point - Vector2::splat(unit), Vector2::splat(2.0 * unit)), color);
        }
        for (from, to) in self.grace_zones.clone() {
            if let (Some(from), Some(to)) = (project(from), project(to)) {
                self.base_mut().draw_line_ex(from, to, COYOTE.with_alpha(0.55)).width(10.0 * unit).done();
            }
        }
        for (point, verdict) in self.marks.clone() {
            let Some(point) = project(point) else { continue };
            let saved_by = if verdict.timing.offset() > 0.0 { COYOTE } else { BUFFER };
            let color = if verdict.acted { saved_by } else { MISSED };
            self.base_mut().draw_circle(point, 4.0 * unit, color);
            layout.label(&mut self.base_mut(), point + Vector2::new(8.0, -8.0) * unit, &verdict.to_string(), color);
        }
    }
}
