//! The editor's side: the jump preview, the reach map's picture, a check at export, and the help text.

mod drawing;
mod export;
mod gizmo;
mod help;
mod reach_picture;
mod reach_view;
mod selection;

use coyote_core::tuning::Dimension;
use godot::classes::{Control, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use self::drawing::{Curve, curves_of};
use self::export::CoyoteExportCheck;
use self::gizmo::CoyoteJumpGizmo;
use self::reach_view::ReachView;
use self::selection::selected;
use crate::bodies::as_host;
use crate::overlay::label::draw_label;
use crate::{three, two};

/// Seconds between two looks at the selected bodies.
const LOOK: f64 = 0.04;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct CoyoteEditorPlugin {
    gizmo: Option<Gd<CoyoteJumpGizmo>>,
    export_check: Option<Gd<CoyoteExportCheck>>,
    /// What is on screen, to redraw when the inspector or the selection changes it.
    shown: Vec<(InstanceId, Vec<Curve>)>,
    /// Seconds until the previews are played again.
    wait: f64,
    reach: ReachView,
    /// A change of a shape or of a modifier tells the body nothing, so its warnings are watched here.
    warnings: Vec<PackedStringArray>,
    base: Base<EditorPlugin>,
}

impl CoyoteEditorPlugin {
    fn refresh_previews(&mut self) {
        let flat = selected::<two::CoyoteBody>()
            .into_iter()
            .map(|body| (body.instance_id(), curves_of!(body, Dimension::Two)));
        let solid = selected::<three::CoyoteBody>()
            .into_iter()
            .map(|body| (body.instance_id(), curves_of!(body, Dimension::Three)));
        let old = std::mem::replace(&mut self.shown, flat.chain(solid).collect());
        if old != self.shown {
            let bodies =
                old.iter().chain(&self.shown).filter_map(|(id, _)| Gd::<Node3D>::try_from_instance_id(*id).ok());
            bodies.for_each(|mut body| body.update_gizmos());
            self.base_mut().update_overlays();
        }
    }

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
impl CoyoteEditorPlugin {
    #[func]
    fn note_edit(&mut self) {
        self.reach.note_edit();
    }
}

#[godot_api]
impl IEditorPlugin for CoyoteEditorPlugin {
    fn enter_tree(&mut self) {
        let gizmo = CoyoteJumpGizmo::new_gd();
        self.base_mut().add_node_3d_gizmo_plugin(&gizmo);
        self.base_mut().set_force_draw_over_forwarding_enabled();
        self.gizmo = Some(gizmo);
        let check = CoyoteExportCheck::new_gd();
        self.base_mut().add_export_plugin(&check);
        self.export_check = Some(check);
        let on_edit = Callable::from_object_method(&self.to_gd(), "note_edit");
        if let Some(mut history) = self.base_mut().get_undo_redo() {
            for signal in ["history_changed", "version_changed"] {
                history.connect_flags(signal, &on_edit, godot::classes::object::ConnectFlags::DEFERRED);
            }
        }
    }

    fn exit_tree(&mut self) {
        if let Some(check) = self.export_check.take() {
            self.base_mut().remove_export_plugin(&check);
        }
        if let Some(gizmo) = self.gizmo.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmo);
        }
    }

    fn process(&mut self, delta: f64) {
        self.wait -= delta;
        if self.wait <= 0.0 {
            self.wait = LOOK;
            self.refresh_warnings();
            self.refresh_previews();
        }
        let tree = self.base().get_tree();
        if self.reach.refresh(&tree) {
            self.base_mut().update_overlays();
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, viewport_control: Option<Gd<Control>>) {
        let Some(mut canvas) = viewport_control else { return };
        let scale = EditorInterface::singleton().get_editor_scale();
        self.reach.draw(&mut canvas, scale);
        for (id, curves) in &self.shown {
            let Some(body) = Gd::<Node2D>::try_from_instance_id(*id).ok().filter(|body| body.is_inside_tree()) else {
                continue;
            };
            let view = body.get_viewport_transform();
            let place = |point| view * two::dim::from_core(point);
            for curve in curves {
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
