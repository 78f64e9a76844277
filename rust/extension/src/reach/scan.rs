//! Reads a level's bodies and areas into pieces.

use std::collections::BTreeMap;

use coyote_core::modifier::Modifier;
use coyote_core::outline::{Corners, MOST_PIECES, OneWay, Piece, Role};
use coyote_core::reach::terrain::{ModifierKey, key_of};
use coyote_core::region::Zone;
use coyote_core::vector::is_sane;
use godot::classes::{AnimatableBody2D, Area2D, CollisionObject2D, PhysicsServer2D, RigidBody2D, StaticBody2D};
use godot::prelude::*;
use smallvec::SmallVec;

use super::link::CoyoteReachLink2D;
use super::shapes::{box_of, flat, outlines, placed};
use super::subject::Portrait;
use crate::modifier::{CoyoteModifier, MARK};
use crate::tag::is_tagged;
use crate::two::body::engine::body::shapes_of;

pub const ZONES: [Zone; 2] = [Zone::Ladder, Zone::Water];

/// What the map's own properties say of the level.
#[derive(Clone, Default)]
pub struct Legend {
    pub hazard_layers: u32,
    pub hazard_group: StringName,
    pub moving_group: StringName,
}

pub struct Scan<'a> {
    pub body: &'a Portrait,
    pub legend: &'a Legend,
    pub pieces: Vec<Piece>,
    pub modifiers: BTreeMap<ModifierKey, Modifier>,
    speed: f32,
}

/// One shape of a solid.
pub struct Solid {
    pub layers: u32,
    pub one_way_margin: Option<f32>,
    pub belt: Vector2,
    pub moves: bool,
    pub modifier: ModifierKey,
}

impl<'a> Scan<'a> {
    pub fn new(body: &'a Portrait, legend: &'a Legend) -> Self {
        let speed = body.subject.tuning_with([]).speed as f32;
        Self { body, legend, pieces: Vec::new(), modifiers: BTreeMap::new(), speed }
    }

    pub fn is_full(&self) -> bool {
        self.pieces.len() > MOST_PIECES
    }

    pub fn add(&mut self, outline: &Corners, place: Transform2D, role: Role) {
        let corners = placed(outline, place);
        if corners.iter().all(|corner| is_sane(corner.extend(0.0))) {
            self.pieces.push(Piece { corners, role });
        }
    }

    pub fn key_in(&mut self, value: &Variant) -> ModifierKey {
        value.try_to::<Gd<CoyoteModifier>>().map_or(0, |modifier| {
            let changes = &modifier.bind().changes;
            let key = key_of(changes);
            self.modifiers.insert(key, changes.clone());
            key
        })
    }

    pub fn key_on(&mut self, node: &Node) -> ModifierKey {
        if node.has_meta(MARK) { self.key_in(&node.get_meta(MARK)) } else { 0 }
    }

    pub fn is_hazard(&self, node: &Node, layers: u32) -> bool {
        layers & self.legend.hazard_layers != 0 || is_tagged(node, &self.legend.hazard_group)
    }

    /// What a solid is to the body, if anything. `place` is that of its shape.
    pub fn role_of(&self, solid: &Solid, is_hazard: bool, place: Transform2D) -> Option<Role> {
        let Solid { layers, belt, modifier, .. } = *solid;
        let one_way = solid.one_way_margin.map(|margin| OneWay {
            direction: flat(place.b).normalize_or_zero(),
            depth: margin.max(self.body.subject.setup.margin),
        });
        // A belt that cannot be run against is a floor in one direction only.
        let moves = solid.moves || (belt != Vector2::ZERO && belt.length() >= self.speed);
        match (is_hazard, layers & self.body.mask != 0) {
            (false, false) => None,
            _ if moves => Some(Role::Unknown { bars: true }),
            (true, _) => Some(Role::Hazard),
            (false, true) => Some(Role::Solid { layers, one_way, belt: flat(belt), modifier }),
        }
    }

    fn add_shapes(&mut self, node: &CollisionObject2D, role: impl Fn(&Self, u32, Transform2D) -> Option<Role>) {
        let owners = node.get_shape_owners();
        for owner in owners.as_slice().iter().map(|owner| *owner as u32).filter(|it| !node.is_shape_owner_disabled(*it))
        {
            let place = node.get_global_transform() * node.shape_owner_get_transform(owner);
            let Some(role) = role(self, owner, place) else { continue };
            let shapes =
                (0..node.shape_owner_get_shape_count(owner)).filter_map(|it| node.shape_owner_get_shape(owner, it));
            shapes.filter_map(|shape| outlines(&shape)).flatten().for_each(|outline| self.add(&outline, place, role));
        }
    }

    /// Says whether the body moves.
    pub fn add_static_body(&mut self, node: &Gd<StaticBody2D>, moves: bool) -> bool {
        let moves = moves || node.is_dynamic_class_of::<AnimatableBody2D>();
        if PhysicsServer2D::singleton().body_get_space(node.get_rid()).is_valid() {
            let (layers, belt) = (node.get_collision_layer(), node.get_constant_linear_velocity());
            let (modifier, moves) = (self.key_on(node), moves || node.get_constant_angular_velocity() != 0.0);
            self.add_shapes(node, |scan, owner, place| {
                let is_one_way = node.is_shape_owner_one_way_collision_enabled(owner);
                let one_way_margin = is_one_way.then(|| node.get_shape_owner_one_way_collision_margin(owner));
                scan.role_of(
                    &Solid { layers, one_way_margin, belt, moves, modifier },
                    scan.is_hazard(node, layers),
                    place,
                )
            });
        }
        moves
    }

    /// A crate may be a step up, but it is not taken to stay in the way.
    pub fn add_rigid_body(&mut self, node: &Gd<RigidBody2D>) {
        let role = (node.get_collision_layer() & self.body.mask != 0)
            .then_some(Role::Unknown { bars: node.is_freeze_enabled() });
        self.add_shapes(node, |_, _, _| role);
    }

    pub fn add_area(&mut self, area: &Gd<Area2D>, moves: bool) {
        if !PhysicsServer2D::singleton().area_get_space(area.get_rid()).is_valid() {
            return;
        }
        let (sees_body, mut roles) = (area.get_collision_mask() & self.body.layers != 0, SmallVec::<[_; 2]>::new());
        let link = area.get_children().iter_shared().find_map(|child| child.try_cast::<CoyoteReachLink2D>().ok());
        roles.extend(link.and_then(|link| link.bind().trigger()).filter(|_| sees_body).map(Role::Trigger));
        roles.extend(self.is_hazard(area, area.get_collision_layer()).then_some(Role::Hazard));
        let key = if sees_body { self.key_on(area) } else { 0 };
        roles.extend((key != 0).then(|| Role::Modifier { key, priority: area.get_priority() }));
        let pulls =
            self.body.subject.settings.gravity_areas_enabled && area.get_gravity_space_override_mode().ord() != 0;
        roles.extend((pulls && sees_body).then_some(Role::Unknown { bars: true }));
        let or_unknown = |role| if moves { Role::Unknown { bars: true } } else { role };
        roles.into_iter().for_each(|role| self.add_shapes(area, |_, _, _| Some(or_unknown(role))));
        for zone in ZONES.into_iter().filter(|zone| is_tagged(area, &self.body.tags[*zone as usize])) {
            for (shape, place) in shapes_of(area) {
                self.add(&box_of(shape.get_rect()), area.get_global_transform() * place, or_unknown(Role::Zone(zone)));
            }
        }
    }
}
