//! Text and colours that the overlay and the editor's preview share.

use godot::classes::Control;
use godot::prelude::*;

pub const COYOTE: Color = Color::from_rgb(1.0, 0.65, 0.2);
pub const BUFFER: Color = Color::from_rgb(0.35, 0.8, 1.0);
pub const MISSED: Color = Color::from_rgb(1.0, 0.35, 0.4);

/// Text with an outline, readable on any background.
pub fn draw_label(control: &mut Control, at: Vector2, text: &str, color: Color, size: i32) {
    let Some(font) = control.get_theme_default_font() else { return };
    control
        .draw_string_outline_ex(&font, at, text)
        .font_size(size)
        .size((size / 3).max(1))
        .modulate(Color::BLACK)
        .done();
    control.draw_string_ex(&font, at, text).font_size(size).modulate(color).done();
}
