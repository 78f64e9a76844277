//! The jump preview in the 3D view.

use coyote_core::tuning::Dimension;
use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode};
use godot::classes::{
    EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin, StandardMaterial3D, TextMesh,
};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::drawing::curves_of;
use super::selection::selected;
use crate::three::CoyoteBody;
use crate::three::dim::from_core;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin)]
pub struct CoyoteJumpGizmo {
    base: Base<EditorNode3DGizmoPlugin>,
}

fn material(color: Color) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(color);
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
    material.set_flag(Flags::DISABLE_FOG, true);
    material
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for CoyoteJumpGizmo {
    fn get_gizmo_name(&self) -> GString {
        "Coyote jump".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.is_dynamic_class_of::<CoyoteBody>())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let id = gizmo.get_node_3d().map(|node| node.instance_id());
        let Some(body) = selected::<CoyoteBody>().into_iter().find(|body| Some(body.instance_id()) == id) else {
            return;
        };
        let to_local = body.get_global_transform().affine_inverse();
        let place = |point| to_local * from_core(point);
        for curve in curves_of!(body, Dimension::Three) {
            let segments: PackedVector3Array = curve.points.windows(2).flatten().copied().map(place).collect();
            gizmo.add_lines_ex(&segments, &material(curve.color)).modulate(curve.color).done();
            let mut lettering = material(curve.color);
            lettering.set_billboard_mode(BillboardMode::ENABLED);
            lettering.set_flag(Flags::FIXED_SIZE, true);
            for label in curve.labels {
                let mut text = TextMesh::new_gd();
                text.set_text(&label.text);
                text.set_depth(0.0);
                text.set_pixel_size(0.0022);
                text.set_horizontal_alignment(HorizontalAlignment::LEFT);
                text.set_offset(Vector2::new(4.0, 14.0 * label.line));
                let transform = Transform3D::IDENTITY.translated(place(label.at));
                gizmo.add_mesh_ex(&text).material(&lettering).transform(transform).done();
            }
        }
    }
}
