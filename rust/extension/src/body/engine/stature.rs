//! Shrinks a body's collision shape for a crouch.

use std::cell::RefCell;

use glam::Vec3;
use godot::prelude::*;

use super::body::EngineBody;
use super::dim;

#[derive(Default)]
pub struct Stature(RefCell<Option<Box<OwnShape>>>);

/// A copy of the body's shape that no other body shares. Resizing it in place keeps the body in its
/// areas, where swapping shapes would make it leave and enter them.
struct OwnShape {
    holder: Gd<dim::ShapeHolder>,
    shape: Gd<dim::Shape>,
    low: Option<Low>,
}

struct Low {
    share: f32,
    full_height: f32,
    full_place: dim::Vector,
    /// In the world's units.
    loss: f32,
}

/// In radii. Godot Physics finds no floor under a capsule that is exactly a ball.
const ROUNDEST: f32 = 2.02;

fn height_of(shape: &Gd<dim::Shape>) -> Option<f32> {
    let size = shape.get("size").try_to().ok().map(|size| dim::to_core(size).y);
    size.or_else(|| shape.get("height").try_to().ok())
}

/// Returns the height that it could be given.
fn set_height(shape: &mut Gd<dim::Shape>, height: f32) -> f32 {
    if let Ok(size) = shape.get("size").try_to() {
        shape.set("size", &dim::from_core(dim::to_core(size).with_y(height)).to_variant());
        return height;
    }
    let is_capsule = shape.is_dynamic_class_of::<dim::Capsule>();
    let height = height.max(if is_capsule { shape.get("radius").to::<f32>() * ROUNDEST } else { 0.0 });
    shape.set("height", &height.to_variant());
    height
}

/// The tallest shape that can shrink.
pub fn holder_in(body: &Gd<dim::Body>) -> Option<Gd<dim::ShapeHolder>> {
    let children = body.get_children();
    let holders = children.iter_shared().filter_map(|child| child.try_cast::<dim::ShapeHolder>().ok());
    let measured = holders.filter(|it| !it.is_disabled()).filter_map(|it| Some((height_of(&it.get_shape()?)?, it)));
    measured.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, holder)| holder)
}

impl OwnShape {
    fn take(body: &EngineBody) -> Option<Self> {
        let mut holder = holder_in(&body.node)?;
        let shape = holder.get_shape()?.duplicate_resource();
        holder.set_shape(&shape);
        Some(Self { holder, shape, low: None })
    }

    fn is_in_use(&self, body: &EngineBody) -> bool {
        self.holder.is_instance_valid()
            && self.holder.get_parent() == Some(body.node.clone().upcast())
            && !self.holder.is_disabled()
            && self.holder.get_shape().as_ref() == Some(&self.shape)
    }

    fn restore(&mut self) {
        if let Some(low) = self.low.take().filter(|_| self.holder.is_instance_valid()) {
            set_height(&mut self.shape, low.full_height);
            self.holder.set_position(low.full_place);
        }
    }

    fn lower(&mut self, share: f32, body: &EngineBody) {
        let (full_height, full_place) = (height_of(&self.shape).unwrap_or_default(), self.holder.get_position());
        let lost = full_height - set_height(&mut self.shape, full_height * share);
        let local = Vec3::from(dim::to_pose(self.holder.get_transform()).y_axis);
        let (global, up) = (dim::to_pose(body.transform()).transform_vector3(local), body.setup().up);
        self.holder.set_position(full_place - dim::from_core(local * global.dot(up).signum() * lost / 2.0));
        self.low = Some(Low { share, full_height, full_place, loss: lost * global.length() });
    }
}

impl Stature {
    pub fn is_low(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|own| own.low.is_some())
    }

    pub fn has_own_shape(&self) -> bool {
        self.0.borrow().is_some()
    }

    #[allow(dead_code, reason = "only 2D has a reach map")]
    pub fn at_full_height<R>(&self, body: &EngineBody, look: impl FnOnce() -> R) -> R {
        let share = self.0.borrow().as_ref().and_then(|own| Some(own.low.as_ref()?.share));
        share.inspect(|_| _ = self.shrink(body, 1.0));
        let seen = look();
        share.inspect(|share| _ = self.shrink(body, *share));
        seen
    }

    /// Returns the height that the body lacks. The engine runs scripts meanwhile, so nothing is borrowed.
    pub fn shrink(&self, body: &EngineBody, share: f32) -> f32 {
        let mut known = self.0.take();
        if let Some(mut old) = known.take_if(|own| !own.is_in_use(body)) {
            old.restore();
        }
        let Some(mut own) = known.or_else(|| OwnShape::take(body).map(Box::new)) else { return 0.0 };
        if own.low.as_ref().map_or(1.0, |low| low.share) != share {
            own.restore();
            if share < 1.0 {
                own.lower(share, body);
            }
            // A body enters the tree before its shapes do, and those then tell the engine by themselves.
            if own.holder.is_inside_tree() {
                own.holder.force_update_transform();
            }
            body.flush_changes();
        }
        let loss = own.low.as_ref().map_or(0.0, |low| low.loss);
        self.0.replace(Some(own));
        loss
    }
}
