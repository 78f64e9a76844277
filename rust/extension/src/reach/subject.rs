//! What a map needs to know of a body, and how a navigator works its controls.

use coyote_core::body::{Body, Tick};
use coyote_core::input::Input;
use coyote_core::modifier::{Modifier, Way};
use coyote_core::moves::Kind;
use coyote_core::outline::Corners;
use coyote_core::reach::chart::Chart;
use coyote_core::reach::{Atlas, Double, Link, Subject};
use coyote_core::rows::Row;
use glam::{Vec2, Vec3};
use godot::classes::{ClassDb, Shape2D};
use godot::prelude::*;

use super::shapes::{outlines, placed};
use crate::clock::tick_length;
use crate::refusal::complain;
use crate::two::body::driver::Driver;
use crate::two::body::driver::controls::{Held, Role};
use crate::two::body::engine::body::shapes_of;
use crate::two::dim;

#[derive(Clone)]
pub struct Portrait {
    pub subject: Subject,
    /// About its origin, at its full height.
    pub parts: Vec<Corners>,
    /// The same for a double, with its rotation and scale, and the engine's properties of it.
    pub shapes: Vec<(Gd<Shape2D>, Transform2D)>,
    pub turn: Transform2D,
    pub properties: Vec<(StringName, Variant)>,
    pub layers: u32,
    pub mask: u32,
    /// By `Zone`.
    pub tags: [StringName; 2],
}

/// The game's own body in the place of a double.
struct Played<'a>(&'a Driver);

impl Double for Played<'_> {
    fn tick(&mut self, body: &mut Body, tick: &mut Tick) {
        *body = self.0.play_tick(tick.input, tick.delta).unwrap_or(*body);
    }

    fn can_skip(&self) -> bool {
        false
    }
}

impl Driver {
    pub fn portrait(&self) -> Result<Portrait, &'static str> {
        let (node, setup) = (&self.body.node, self.body.read_setup());
        let turn = Transform2D { origin: Vector2::ZERO, ..self.body.transform() };
        // A crouch resizes the body's own shape.
        let copy = || shapes_of(node).map(|(shape, place)| (shape.duplicate_resource(), place)).collect::<Vec<_>>();
        let shapes = self.cache.stature.at_full_height(&self.body, copy);
        let part = |(shape, place): &(_, Transform2D)| {
            Some(outlines(shape)?.iter().map(|it| placed(it, turn * *place)).collect())
        };
        let parts: Vec<Vec<_>> =
            shapes.iter().map(part).collect::<Option<_>>().ok_or("the body has a SeparationRayShape2D")?;
        let parts: Vec<Corners> = parts.concat().into_iter().filter(|part| part.len() > 1).collect();
        if parts.is_empty() || !self.body.has_size() {
            return Err("the body has no collision shape");
        }
        let mut lacks = Modifier::default();
        for kind in Kind::ALL.into_iter().filter(|kind| self.link(*kind).is_none()) {
            lacks.set(&Row::of(kind)[0], Way::Override, Some(0.0)).expect("a move can be off");
        }
        let subject = Subject {
            settings: self.settings.get(),
            modifiers: self.stack.borrow().listed().map(|modifier| modifier.bind().changes.clone()).collect(),
            lacks,
            crouches_on_down: self.settings.get().crouch.enabled && !self.controls.borrow().has_action(Role::Crouch),
            setup,
            gait: self.body.gait(),
            chart: Chart { right: dim::right_of(setup.up), up: setup.up },
            delta: tick_length(),
        };
        let (layers, mask, tags) =
            (node.get_collision_layer(), node.get_collision_mask(), self.body.tags.borrow().clone());
        let listed = ClassDb::singleton().class_get_property_list_ex("CharacterBody2D").no_inheritance(true).done();
        let names = listed.iter_shared().filter_map(|property| property.get("name")?.try_to_relaxed().ok());
        let properties = names.map(|name: StringName| (name.clone(), node.get(&name))).collect();
        Ok(Portrait { subject, parts, shapes, turn, properties, layers, mask, tags })
    }

    /// The body as it is now. A script may have moved it since its last tick.
    pub fn now(&self) -> Body {
        let mut body = Body { tuning: self.tuning(), setup: self.body.setup(), state: self.state.get() };
        body.state.motion.position = self.body.position();
        body
    }

    /// The body after a tick, if that is still there.
    fn play_tick(&self, input: Input, delta: f64) -> Option<Body> {
        self.body.obstacle().is_none().then(|| self.obey(input))?;
        self.step_by_hand(delta);
        self.body.obstacle().is_none().then(|| self.now())
    }

    pub fn play_link(&self, atlas: &Atlas, link: &Link, late: i32) -> bool {
        if let Some(obstacle) = self.body.obstacle() {
            complain(&format!("play_link() cannot run: {obstacle}."));
            return false;
        }
        let (level, was_player) = (&atlas.level, self.player_controlled());
        let start = level.chart().to_world(link.start);
        self.set_player_controlled(false);
        self.teleport(dim::from_core(start));
        // It stands until a dash has cooled down, and a belt does not take it along meanwhile.
        let has_stood = (0..level.ticks(level.tuning.dash.cooldown.min(1.0)) + 3).all(|_| {
            self.body.set_velocity(Vec3::ZERO);
            self.play_tick(Input::default(), level.subject.delta).inspect(|_| self.body.set_position(start)).is_some()
        });
        let is_made = has_stood && atlas.play(link, late, self.now().state, &mut Played(self));
        self.obey(Input::default());
        self.set_player_controlled(was_player);
        is_made
    }

    /// Sets the script's controls, as a game's own code would.
    pub fn obey(&self, input: Input) {
        let stick = Vec2::X * input.direction.dot(dim::right_of(self.body.setup().up));
        self.controls.borrow_mut().script = Held { stick, down: input.down, up: input.up };
        self.remember(|state| {
            state.script.work(input.button.pressed, input.button.held);
            state.button(Kind::Dash).work(input.moves.dash, false);
            state.button(Kind::Crouch).work(false, input.moves.crouch);
        });
    }
}
