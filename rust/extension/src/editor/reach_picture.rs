//! Draws one reach map: every surface, the most forgiving way into each, and more under the mouse.

use std::collections::HashMap;
use std::rc::Rc;

use coyote_core::reach::chart::Bounds;
use coyote_core::reach::{Atlas, Link, LinkKind, Standing};
use coyote_core::timing::Report;
use godot::classes::Control;
use godot::prelude::*;

use crate::overlay::label::{BUFFER, COYOTE, MISSED, draw_label};
use crate::reach::map::CoyoteReachMap2D;
use crate::two::dim::{from_core, to_core};

const EASY: Color = Color::from_rgb(0.45, 0.95, 0.5);
const FAIR: Color = Color::from_rgb(1.0, 0.92, 0.35);
const UNKNOWN: Color = Color::from_rgb(0.75, 0.7, 0.95);
/// By `Standing`.
const STANDINGS: [(Color, &str); 4] =
    [(EASY, "reachable"), (BUFFER, "no way back"), (UNKNOWN, "unknown"), (MISSED, "unreachable")];
/// Seconds of slack up to which a link has each colour. One with more is easy.
const SLACKS: [(f64, Color); 3] = [(0.06, MISSED), (0.12, COYOTE), (0.25, FAIR)];
/// By `LinkKind`.
const KINDS: [&str; 15] = [
    "walk",
    "fall",
    "crawl",
    "drop",
    "hop",
    "jump",
    "coyote jump",
    "ledge grab",
    "air jump",
    "wall jump",
    "dash",
    "swim",
    "climb",
    "spring",
    "teleport",
];
/// Of more links than this in view, only the tightest are drawn.
const MOST_LINKS: usize = 150;
/// On the screen. Where a jump is lower than this, the easy ones are left out.
const SMALLEST_JUMP: f32 = 16.0;
/// In points of the screen.
const HOVER: f32 = 8.0;

/// All that a picture is made from, but the timing profile.
#[derive(PartialEq)]
struct Source {
    map: InstanceId,
    atlas: *const Atlas,
    home: Option<usize>,
    range: f32,
}

pub struct Picture {
    source: Source,
    atlas: Rc<Atlas>,
    profile: Option<Report>,
    standings: Vec<Standing>,
    /// From the tightest.
    backbone: Vec<usize>,
    paths: HashMap<usize, Vec<Vector2>>,
}

fn source_of(map: &Gd<CoyoteReachMap2D>) -> Option<(Source, Rc<Atlas>)> {
    let node = map.bind();
    let (atlas, body) = (node.baker.atlas.clone()?, node.subject.get()?);
    let home = atlas.spot(body.bind().driver().feet()).map(|spot| spot.surface);
    Some((Source { map: map.instance_id(), atlas: Rc::as_ptr(&atlas), home, range: node.range() }, atlas))
}

fn distance(line: &[Vector2], to: Vector2) -> f32 {
    let segments = line.iter().zip(line.iter().skip(1).chain(line.last()));
    let nearest = |(a, b): (&Vector2, &Vector2)| {
        a.lerp(*b, ((to - *a).dot(*b - *a) / (*b - *a).length_squared().max(1e-6)).clamp(0.0, 1.0))
    };
    segments.map(|segment| nearest(segment).distance_to(to)).fold(f32::MAX, f32::min)
}

impl Picture {
    pub fn new(map: &Gd<CoyoteReachMap2D>) -> Option<Self> {
        let (source, atlas) = source_of(map)?;
        let mut backbone = source.home.map(|home| atlas.backbone(home)).unwrap_or_default();
        backbone.sort_by_key(|number| atlas.links[*number].width());
        let (standings, profile) = (atlas.standings(source.home, source.range), map.bind().profile().ok().flatten());
        Some(Self { source, atlas, profile, standings, backbone, paths: HashMap::new() })
    }

    pub fn shows(&self, map: &Gd<CoyoteReachMap2D>, reads_files: bool) -> bool {
        source_of(map).is_some_and(|(source, _)| source == self.source)
            && (!reads_files || map.bind().profile().ok().flatten() == self.profile)
    }

    fn color(&self, link: &Link) -> Color {
        SLACKS.iter().find(|(most, _)| link.slack_seconds(&self.atlas.level) <= *most).map_or(EASY, |(_, color)| *color)
    }

    fn caption(&self, link: &Link) -> String {
        let (kind, slack) = (KINDS[link.kind as usize], link.slack_seconds(&self.atlas.level));
        let mut text = if link.slack.is_some() {
            format!("{kind}: {:.0} ms of slack", slack * 1000.0)
        } else {
            format!("{kind}: no timing")
        };
        if link.needs_forgiveness {
            text += ", only with forgiveness";
        }
        if let Some(profile) = self.profile.as_ref().filter(|_| link.slack.is_some()) {
            text += &format!(", {:.0}% missed", profile.miss_share(slack) * 100.0);
        }
        text
    }

    pub fn draw(&mut self, canvas: &mut Gd<Control>, scale: f32, mouse: Option<Vector2>) {
        let Some(map) = Gd::<Node2D>::try_from_instance_id(self.source.map).ok().filter(|map| map.is_inside_tree())
        else {
            return;
        };
        let (atlas, view, size) = (self.atlas.clone(), map.get_viewport_transform(), canvas.get_size());
        let (level, surfaces) = (&atlas.level, &atlas.map.surfaces);
        let corners = [Vector2::ZERO, size, Vector2::new(size.x, 0.0), Vector2::new(0.0, size.y)];
        let seen = Bounds::around(corners.map(|corner| level.from_feet(to_core(view.affine_inverse() * corner))));
        let is_hovered = |line: &[Vector2]| mouse.is_some_and(|mouse| distance(line, mouse) < HOVER * scale);
        let (mut hovered, mut tip) = (None, None);
        let width = (view.a.length() * 3.0).clamp(2.0, 4.0) * scale;
        for number in surfaces.within(seen) {
            let points = surfaces[number].points();
            let line: Vec<_> =
                points.iter().chain(points.last()).map(|point| view * from_core(level.to_feet(*point))).collect();
            let (color, name) = STANDINGS[self.standings[number] as usize];
            canvas.draw_polyline_ex(&line[..line.len().max(3) - 1].into(), color).width(width).done();
            if is_hovered(&line) {
                (hovered, tip) = (Some(number), Some((name.to_string(), color)));
            }
        }
        for unknown in level.terrain.unknowns().iter().filter(|it| it.meets(&seen)) {
            let own = level.extent;
            let corners = [
                unknown.low + glam::Vec2::new(own.ahead, own.above),
                unknown.high - glam::Vec2::new(own.behind, own.below),
            ];
            let [first, last] = corners.map(|corner| view * from_core(level.chart().to_world(corner)));
            canvas.draw_rect(Rect2::from_position_end(first, last).abs(), UNKNOWN.with_alpha(0.4));
        }
        let is_seen =
            |number: &usize| Bounds::around([atlas.links[*number].take_off, atlas.links[*number].landing]).meets(&seen);
        let is_far = level.tuning.jump_height as f32 * view.a.length() < SMALLEST_JUMP * scale;
        let stands_out = |number: &usize| !is_far || self.color(&atlas.links[*number]) != EASY;
        let usual = self.backbone.iter().copied().filter(stands_out).filter(|_| hovered.is_none());
        let leaving = (0..atlas.links.len()).filter(|number| Some(atlas.links[*number].from) == hovered);
        for number in usual.chain(leaving).filter(is_seen).take(MOST_LINKS).collect::<Vec<_>>() {
            let link = &atlas.links[number];
            let path =
                self.paths.entry(number).or_insert_with(|| atlas.path(link).into_iter().map(from_core).collect());
            let line: Vec<_> = path.iter().map(|point| view * *point).collect();
            let is_pointed_at = hovered.is_none() && tip.is_none() && is_hovered(&line);
            self.draw_link(canvas, link, &line, scale * if is_pointed_at { 2.0 } else { 1.0 });
            if is_pointed_at {
                tip = Some((self.caption(link), self.color(link)));
            } else if hovered.is_some() && link.slack.is_some() {
                let text = format!("{:.0} ms", link.slack_seconds(level) * 1000.0);
                draw_label(
                    canvas,
                    line[line.len() - 1] + Vector2::new(4.0, -8.0) * scale,
                    &text,
                    self.color(link),
                    (12.0 * scale) as i32,
                );
            }
        }
        if let Some(((text, color), mouse)) = tip.zip(mouse) {
            draw_label(canvas, mouse + Vector2::new(16.0, 26.0) * scale, &text, color, (14.0 * scale) as i32);
        }
    }

    /// A ring marks a take-off that only forgiveness makes good, and a dot the landing.
    fn draw_link(&self, canvas: &mut Gd<Control>, link: &Link, line: &[Vector2], scale: f32) {
        let color = self.color(link).with_alpha(if link.slack.is_some() { 1.0 } else { 0.55 });
        if link.kind != LinkKind::Walk && line.len() > 1 {
            canvas.draw_polyline_ex(&line.into(), color).width(1.5 * scale).antialiased(true).done();
            canvas.draw_circle(line[line.len() - 1], 3.0 * scale, color);
        }
        if link.needs_forgiveness {
            canvas
                .draw_circle_ex(line[0], 6.0 * scale, Color::WHITE)
                .filled(false)
                .width(1.5 * scale)
                .antialiased(true)
                .done();
        }
    }
}
