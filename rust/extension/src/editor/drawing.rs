//! What the jump preview shows, for the 2D and 3D views alike.

use coyote_core::preview::{Preview, apex};
use coyote_core::tuning::Dimension;
use glam::{Vec2, Vec3};
use godot::prelude::*;

use crate::overlay::label::{BUFFER, COYOTE};

const AIR: Color = Color::from_rgb(0.6, 1.0, 0.6);
const DASH: Color = Color::from_rgb(1.0, 0.6, 1.0);

/// In the world.
#[derive(PartialEq)]
pub struct Curve {
    pub points: Vec<Vec3>,
    pub color: Color,
    pub labels: Vec<Label>,
}

#[derive(PartialEq)]
pub struct Label {
    pub at: Vec3,
    /// Lines of text above `at`, so that labels at the same place do not overlap.
    pub line: f32,
    pub text: String,
}

/// `axes` are the feet, and the ways ahead and up.
pub fn curves(preview: &Preview, dimension: Dimension, [feet, ahead, up]: [Vec3; 3]) -> Vec<Curve> {
    let (length, place) =
        (|value: f32| dimension.label(value.into()), |point: Vec2| feet + ahead * point.x + up * point.y);
    let late = if preview.late == preview.full { &[][..] } else { &preview.late };
    let jumps = [
        (&preview.full[..], "jump", Color::WHITE, true),
        (&preview.hop, "hop", BUFFER, true),
        (late, "coyote jump", COYOTE, false),
        (&preview.air, "air jump", AIR, true),
        (&preview.dash, "dash", DASH, false),
    ];
    let curve = |(line, (path, name, color, shows_top)): (u8, (&[Vec2], &str, Color, bool))| {
        let (top, end) = (apex(path), *path.last().filter(|_| path.len() > 1)?);
        let distance = if shows_top { length(end.x) } else { format!("{name} {}", length(end.x)) };
        let mut labels = vec![Label { at: place(end), line: -f32::from(line.max(1)), text: distance }];
        labels.extend(shows_top.then(|| Label {
            at: place(top),
            line: 1.0,
            text: format!("{name} {} high", length(top.y)),
        }));
        Some(Curve { points: path.iter().copied().map(place).collect(), color, labels })
    };
    (0..).zip(jumps).filter_map(curve).collect()
}

/// Gives the body of each dimension its drawing.
macro_rules! curves_of {
    ($body:expr, $dimension:expr) => {{
        let driver = $body.bind().driver();
        let (setup, preview) = (driver.body.read_setup(), driver.preview_in_level());
        $crate::editor::drawing::curves(
            &preview,
            $dimension,
            [driver.feet(), driver.ahead(&driver.state.get()), setup.up],
        )
    }};
}

pub(super) use curves_of;
