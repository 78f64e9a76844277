//! The overlay's panel: both windows and the timing report, at a size that leaves the game in view.

use coyote_core::timing::{BIN_SECONDS, BINS, Report};
use godot::classes::Control;
use godot::prelude::*;

use super::label::{BUFFER, COYOTE, MISSED, draw_label};

/// In the panel's own units, in which text is 13 high.
const FULL: Vector2 = Vector2::new(320.0, 164.0);
/// Only the bars and the histogram.
const COMPACT: Vector2 = Vector2::new(170.0, 76.0);
/// The most that the panel takes of the view's width and height.
const SHARE: f32 = 0.36;
/// Real pixels to a unit, below which text cannot be read.
const LEGIBLE: f32 = 0.62;

#[derive(Clone, Copy)]
pub struct Layout {
    pub area: Rect2,
    /// One of the panel's units, on the canvas.
    pub unit: f32,
    is_full: bool,
}

impl Layout {
    /// `density` is the real pixels that are drawn for one of the canvas.
    pub fn new(view: Vector2, density: f32) -> Self {
        let room = |size: Vector2| (view.x / size.x).min(view.y / size.y) * SHARE;
        let is_full = room(FULL) * density >= LEGIBLE;
        let size = if is_full { FULL } else { COMPACT };
        let wanted = if is_full { (room(FULL) * 0.71).max(0.85 / density) } else { LEGIBLE / density };
        let unit = wanted.min(room(size));
        let corner = Vector2::new(view.x - (size.x + 8.0) * unit, 8.0 * unit).round();
        Self { area: Rect2::new(corner, size * unit), unit, is_full }
    }

    pub fn label(&self, canvas: &mut Control, at: Vector2, text: &str, color: Color) {
        draw_label(canvas, at, text, color, ((13.0 * self.unit) as i32).max(1));
    }

    /// `windows` holds the seconds left and in all, of coyote time and of the buffer.
    pub fn draw(&self, canvas: &mut Control, windows: [(f64, f64); 2], report: &Report) {
        let at = |x: f32, y: f32| self.area.position + Vector2::new(10.0 + x, y) * self.unit;
        let (width, bar_start, floor, tallest_bin) =
            if self.is_full { (300.0, 110.0, 100.0, 48.0) } else { (150.0, 50.0, 70.0, 26.0) };
        let bars = [("coyote", COYOTE, 18.0), ("buffer", BUFFER, 36.0)];
        for ((name, color, y), (left, length)) in bars.into_iter().zip(windows) {
            let text = if self.is_full { format!("{name} {:.0} ms", left * 1000.0) } else { name.into() };
            self.label(canvas, at(0.0, y), &text, color);
            let share = if left > 0.0 { (left / length).min(1.0) as f32 } else { 0.0 };
            for (share, color) in [(1.0, color.with_alpha(0.2)), (share, color)] {
                let size = Vector2::new((width - bar_start) * share, 8.0) * self.unit;
                canvas.draw_rect(Rect2::new(at(bar_start, y - 9.0), size), color);
            }
        }
        let most = report.late.bins().iter().chain(report.early.bins()).max().map_or(1, |count| *count.max(&4));
        let bin_width = width / 2.0 / BINS as f32;
        let sides = [(&report.late, 1.0, COYOTE, windows[0].1), (&report.early, -1.0, BUFFER, windows[1].1)];
        for (histogram, side, color, length) in sides {
            for (bin, count) in histogram.bins().iter().enumerate() {
                let x = width / 2.0 + side * bin_width * (bin as f32 + 0.5);
                let height = 2.0 + tallest_bin * *count as f32 / most as f32;
                let color = if bin as f64 * BIN_SECONDS < length - 1e-6 { color } else { MISSED };
                canvas.draw_line_ex(at(x, floor), at(x, floor - height), color).width(2.0 * self.unit).done();
            }
        }
        if self.is_full {
            let suggested = report.suggested_windows();
            let counts = format!("{} on time, {} saved, {} missed", report.on_time, report.saved, report.missed);
            let advice = format!("95% caught by: coyote {:.2} s, buffer {:.2} s", suggested.coyote, suggested.buffer);
            self.label(canvas, at(0.0, 116.0), "500 ms early", BUFFER);
            self.label(canvas, at(width / 2.0 - 4.0, 116.0), "0", Color::WHITE);
            self.label(canvas, at(228.0, 116.0), "500 ms late", COYOTE);
            self.label(canvas, at(0.0, 137.0), &counts, Color::WHITE);
            self.label(canvas, at(0.0, 155.0), &advice, Color::WHITE);
        }
    }
}
