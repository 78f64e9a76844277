//! What the jump preview shows, in (forward, up) from the feet, for the 2D and 3D views alike.

use coyote_core::preview::{Preview, apex, reach};
use coyote_core::tuning::Dimension;
use glam::Vec2;
use godot::prelude::*;

use crate::overlay::label::{BUFFER, COYOTE};

pub struct Curve {
    pub points: Vec<Vec2>,
    pub color: Color,
    pub labels: Vec<Label>,
}

pub struct Label {
    pub at: Vec2,
    /// Lines of text above `at`, so that labels at the same place do not overlap.
    pub line: f32,
    pub text: String,
}

pub fn curves(preview: &Preview, dimension: Dimension) -> Vec<Curve> {
    let length = |value: f32| dimension.label(value.into());
    let landing = |path: &[Vec2], line: f32, text: String| Label { at: Vec2::X * reach(path), line, text };
    let jump = |path: &[Vec2], name: &str, color: Color| {
        let top = Label { at: apex(path), line: 1.0, text: format!("{name} {} high", length(apex(path).y)) };
        Curve { points: path.to_vec(), color, labels: vec![top, landing(path, -1.0, length(reach(path)))] }
    };
    let mut curves = vec![jump(&preview.full, "jump", Color::WHITE), jump(&preview.hop, "hop", BUFFER)];
    if preview.late != preview.full {
        let gain = reach(&preview.late) - reach(&preview.full);
        let text = format!("coyote time +{}", length(gain));
        curves.push(Curve {
            points: preview.late.clone(),
            color: COYOTE,
            labels: vec![landing(&preview.late, 1.0, text)],
        });
    }
    curves.retain(|curve| curve.points.len() > 1);
    curves
}
