//! An imagined body in the level, or its double, which can be put back to any moment that it has had.

use glam::{Vec2, Vec3};

use super::chart::Bounds;
use super::terrain::{Double, Level, ModifierKey, Trigger, View};
use crate::body::{Body, Events, Lock, Pace, Stance, State, Tick, Unscripted};
use crate::ghost::Ghost;
use crate::input::Input;
use crate::moves::Kind;
use crate::tuning::Tuning;
use crate::world::{Hit, World};

/// What the level is doing to the body.
#[derive(Clone, Copy, Default)]
struct Place {
    floor_modifier: ModifierKey,
    area_modifiers: [ModifierKey; 4],
    inside: Option<Trigger>,
    /// The engine tells a game of an area one tick after the body has entered it.
    due: Option<Trigger>,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub state: State,
    floor: Option<Hit>,
    place: Place,
}

impl Moment {
    /// That of a real body.
    pub fn of(mut state: State) -> Self {
        state.forget_world();
        Self { state, floor: None, place: Place::default() }
    }
}

/// Changes the settings that a trial plays by.
pub type Tweak = fn(&mut Tuning, &Level);

pub struct Trial<'a> {
    pub level: &'a Level,
    pub body: Body,
    /// Everywhere that it has been.
    pub visited: Bounds,
    /// As of the last tick.
    pub is_barred: bool,
    pub fired: Option<Trigger>,
    /// How far it is put off its course at each press after the take-off.
    pub drift: f32,
    /// Takes the ticks in which the body could touch something.
    pub double: Option<&'a mut dyn Double>,
    /// The double has not taken the last tick.
    is_double_behind: bool,
    view: &'a dyn View,
    ghost: Ghost<'a>,
    place: Place,
    tweak: Option<Tweak>,
    is_strict: bool,
    has_modifiers: bool,
}

impl<'a> Trial<'a> {
    pub fn new(level: &'a Level, view: &'a dyn View) -> Self {
        let setup = level.subject.setup;
        Self {
            level,
            body: Body { tuning: without_gravity_areas(level.tuning), setup, state: State::default() },
            visited: Bounds::EMPTY,
            is_barred: false,
            fired: None,
            drift: 0.0,
            double: None,
            is_double_behind: true,
            view,
            ghost: Ghost::new(view, setup, level.subject.gait, Vec3::ZERO),
            place: Place::default(),
            tweak: None,
            is_strict: false,
            has_modifiers: !level.terrain.modifiers().is_empty(),
        }
    }

    pub fn position(&self) -> Vec2 {
        self.level.chart().of(self.body.state.motion.position)
    }

    pub fn velocity(&self) -> Vec2 {
        self.level.chart().of(self.body.state.motion.velocity)
    }

    pub fn is_in_trigger(&self) -> bool {
        self.place.inside.is_some()
    }

    pub fn moment(&self) -> Moment {
        Moment { state: self.body.state, floor: self.ghost.floor, place: self.place }
    }

    pub fn load(&mut self, moment: &Moment) {
        (self.body.state, self.ghost.position) = (moment.state, moment.state.motion.position);
        (self.ghost.floor, self.is_barred, self.is_double_behind) = (moment.floor, false, true);
        self.move_into(moment.place);
        self.fit_ghost();
    }

    fn fit_ghost(&mut self) {
        let is_low = self.body.state.shows(Kind::Crouch);
        self.ghost.shrink(if is_low { self.body.tuning.crouch.height_scale as f32 } else { 1.0 });
    }

    /// Stands the body at rest near `place`, and says whether there is a free floor.
    pub fn stand(&mut self, place: Vec2) -> bool {
        let (up, pixel, margin) = (self.body.setup.up, self.level.pixel(), self.body.setup.margin);
        self.ghost.shrink(1.0);
        let wanted = self.level.chart().to_world(place);
        let freed = wanted + self.ghost.cast(wanted, Vec3::ZERO, None).travel;
        let down = self.ghost.cast(freed, -up * (pixel * 3.0 + self.body.tuning.step_height as f32), None);
        let mut state = State::running(up, Vec3::ZERO);
        state.motion.position = freed + down.travel + up * margin * 0.95;
        self.load(&Moment { state, floor: down.hit, place: Place::default() });
        if !down.hit.is_some_and(|hit| self.body.setup.is_floor(hit.normal)) {
            return false;
        }
        // A tick shows whether it swims here, and lets it take in its floor. A belt is not to move it yet.
        self.tick(Input::default());
        (self.body.state.motion, self.ghost.position) = (state.motion, state.motion.position);
        self.body.state.is_grounded() && !self.is_barred && !self.is_in_trigger()
    }

    pub fn tweak(&mut self, tweak: Option<Tweak>) {
        self.tweak = tweak;
        self.retune();
    }

    /// Turns all forgiveness off or on, and returns how it was.
    pub fn set_strict(&mut self, is_strict: bool) -> bool {
        let was_strict = std::mem::replace(&mut self.is_strict, is_strict);
        self.retune();
        was_strict
    }

    fn move_into(&mut self, place: Place) {
        let old = std::mem::replace(&mut self.place, place);
        if (old.floor_modifier, old.area_modifiers) != (place.floor_modifier, place.area_modifiers) {
            self.retune();
        }
    }

    fn retune(&mut self) {
        let Place { floor_modifier, area_modifiers, .. } = self.place;
        let floor = Some(floor_modifier).filter(|floor| !area_modifiers.contains(floor));
        let keys = area_modifiers.into_iter().chain(floor);
        let mut modifiers = keys.filter_map(|key| self.level.terrain.modifiers().get(&key)).peekable();
        let is_plain = modifiers.peek().is_none();
        self.body.tuning =
            without_gravity_areas(if is_plain { self.level.tuning } else { self.level.subject.tuning_with(modifiers) });
        if self.is_strict {
            let tuning = &mut self.body.tuning;
            tuning.apply_preset(0.0);
            (tuning.corner_correction, tuning.ledge_correction, tuning.momentum_time) = Default::default();
        }
        self.tweak.inspect(|tweak| tweak(&mut self.body.tuning, self.level));
    }

    fn sense_floor(&mut self) {
        let state = &self.body.state;
        let floor_modifier = match self.ghost.floor.filter(|_| state.is_grounded()) {
            Some(floor) => self.view.floor_modifier(state.motion.position, floor),
            None if state.has_grace(&self.body.tuning) => self.place.floor_modifier,
            None => 0,
        };
        self.move_into(Place { floor_modifier, ..self.place });
    }

    pub fn tick(&mut self, input: Input) -> Events {
        if self.has_modifiers {
            self.sense_floor();
        }
        if self.drift != 0.0 && (input.button.pressed || input.moves.dash) {
            self.stray();
        }
        let mut tick = Tick::new(self.level.subject.delta, Pace::OutOfStep, input);
        tick.ahead = self.body.state.facing().normalize_or(self.level.chart().right);
        self.advance(&mut tick);
        self.fired = self.place.due;
        self.fired.inspect(|trigger| self.fire(*trigger));
        let marks = self.view.marks(self.ghost.position);
        self.is_barred = marks.is_barred || self.teeters();
        let due = marks.trigger.filter(|trigger| self.place.inside != Some(*trigger));
        self.move_into(Place { inside: marks.trigger, due, area_modifiers: marks.modifiers, ..self.place });
        self.visited = self.visited.joined(Bounds::at(self.position()));
        tick.events
    }

    fn advance(&mut self, tick: &mut Tick) {
        let is_doubled = self.double.as_ref().is_some_and(|double| !(double.can_skip() && self.flies_free(tick.input)));
        let was_behind = std::mem::replace(&mut self.is_double_behind, !is_doubled);
        let Some(double) = self.double.as_mut().filter(|_| is_doubled) else {
            return self.body.tick(&mut self.ghost, &mut Unscripted, tick).expect("no script removes the body");
        };
        if was_behind {
            self.body.state.forget_world();
        }
        double.tick(&mut self.body, tick);
        self.ghost.position = self.body.state.motion.position;
        self.fit_ghost();
        self.ghost.reset_contacts(self.body.state.is_grounded(), Vec3::ZERO);
    }

    /// Whether the next tick is through open air, where the two bodies go alike.
    fn flies_free(&self, input: Input) -> bool {
        let (Body { state, tuning, .. }, place) = (&self.body, self.position());
        let step = self.velocity() * self.level.subject.delta as f32;
        let lift = if step.y > 0.0 { 0.0 } else { tuning.ledge_correction as f32 };
        let way = Bounds::around([place + Vec2::Y * lift, place + step * 1.25]);
        matches!(state.stance, Stance::Jump | Stance::Fall)
            && !(input.button.pressed || input.moves.dash)
            && state.touches() == (false, Vec3::ZERO)
            && self.view.is_open(way.grown(self.level.pixel() * 2.0))
    }

    fn stray(&mut self) {
        let Body { state, tuning, .. } = &mut self.body;
        if matches!(state.stance, Stance::Jump | Stance::Fall | Stance::Swim)
            && (state.stance == Stance::Swim || !state.has_grace(tuning))
            && state.touches().1 == Vec3::ZERO
        {
            self.ghost.position += self.ghost.slip(self.ghost.position, self.level.chart().right * self.drift);
            state.motion.position = self.ghost.position;
        }
    }

    /// Whether only the last hair of a foot is on the floor, as over a hole of the body's own size beside a wall.
    fn teeters(&self) -> bool {
        let (wall, hair, up) = (self.body.state.touches().1, self.level.pixel() * 0.3, self.body.setup.up);
        self.ghost.floor.filter(|_| wall != Vec3::ZERO).is_some_and(|floor| {
            let inside = floor.point - wall * hair;
            (floor.point - self.ghost.position).dot(wall) > self.ghost.extent(up, wall).ahead - hair
                && self.ghost.ray(inside + up * hair * 2.0, inside - up * hair * 2.0).is_none()
        })
    }

    #[cold]
    fn fire(&mut self, trigger: Trigger) {
        let Body { state, setup, .. } = &mut self.body;
        match trigger {
            Trigger::Launch { velocity, keeps_run } => {
                let run = if keeps_run { setup.along(state.motion.velocity) } else { Vec3::ZERO };
                state.launch_with_lock(velocity + run, setup.up, Lock::default());
            }
            Trigger::Exit(place) => {
                state.teleport(place);
                self.ghost.position = place;
            }
        }
    }
}

/// The map keeps out of them.
fn without_gravity_areas(tuning: Tuning) -> Tuning {
    Tuning { gravity_areas_enabled: false, ..tuning }
}
