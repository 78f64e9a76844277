//! The jump preview in the editor, and the help text for the manual.

mod drawing;
mod gizmo;
mod help;
mod selection;

use coyote_core::preview::Preview;
use coyote_core::tuning::Dimension;
use godot::classes::{Control, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use self::gizmo::CoyoteJumpGizmo;
use self::selection::selected;
use crate::bodies::as_host;
use crate::overlay::label::draw_label;
use crate::{three, two};

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct CoyoteEditorPlugin {
    gizmo: Option<Gd<CoyoteJumpGizmo>>,
    /// What is on screen, to redraw when the inspector or the selection changes it.
    shown: Vec<(InstanceId, Preview)>,
    /// A change of a shape or of a modifier tells the body nothing, so its warnings are watched here.
    warnings: Vec<PackedStringArray>,
    base: Base<EditorPlugin>,
}

impl CoyoteEditorPlugin {
    fn refresh_warnings(&mut self) {
        let nodes = selected::<Node>().into_iter().flat_map(|node| node.get_parent().into_iter().chain([node]));
        let warnings_of = |node: &Gd<Node>| Some(as_host(node.clone())?.own_warnings());
        let (bodies, warnings): (Vec<_>, Vec<_>) =
            nodes.filter_map(|node| Some((node.clone(), warnings_of(&node)?))).unzip();
        if std::mem::replace(&mut self.warnings, warnings) != self.warnings {
            bodies.into_iter().for_each(|mut body| body.update_configuration_warnings());
        }
    }
}

#[godot_api]
impl IEditorPlugin for CoyoteEditorPlugin {
    fn enter_tree(&mut self) {
        let gizmo = CoyoteJumpGizmo::new_gd();
        self.base_mut().add_node_3d_gizmo_plugin(&gizmo);
        self.base_mut().set_force_draw_over_forwarding_enabled();
        self.gizmo = Some(gizmo);
    }

    fn exit_tree(&mut self) {
        if let Some(gizmo) = self.gizmo.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmo);
        }
    }

    fn process(&mut self, _delta: f64) {
        self.refresh_warnings();
        let flat = selected::<two::CoyoteBody>().into_iter().map(|body| (body.instance_id(), body.bind().preview()));
        let solid = selected::<three::CoyoteBody>().into_iter().map(|body| (body.instance_id(), body.bind().preview()));
        let wanted: Vec<_> = flat.chain(solid).collect();
        if wanted == self.shown {
            return;
        }
        let old = std::mem::replace(&mut self.shown, wanted);
        for (id, _) in old.iter().chain(&self.shown) {
            if let Ok(mut body) = Gd::<Node3D>::try_from_instance_id(*id) {
                body.update_gizmos();
            }
        }
        self.base_mut().update_overlays();
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, viewport_control: Option<Gd<Control>>) {
        let Some(mut canvas) = viewport_control else { return };
        let scale = EditorInterface::singleton().get_editor_scale();
        for body in selected::<two::CoyoteBody>().iter().filter(|body| body.is_inside_tree()) {
            let up = body.get_up_direction();
            let feet = body.get_global_position() - up * body.bind().foot_depth();
            let view = body.get_viewport_transform();
            let place = |point: glam::Vec2| view * (feet - up.orthogonal() * point.x + up * point.y);
            for curve in drawing::curves(&body.bind().preview(), Dimension::Two) {
                let points: PackedVector2Array = curve.points.iter().copied().map(place).collect();
                canvas.draw_polyline_ex(&points, curve.color).width(2.0 * scale).antialiased(true).done();
                for label in &curve.labels {
                    let offset = Vector2::new(6.0, 5.0 - 13.0 * label.line) * scale;
                    draw_label(&mut canvas, place(label.at) + offset, &label.text, curve.color, (13.0 * scale) as i32);
                }
            }
        }
    }
}
