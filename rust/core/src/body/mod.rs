//! One tick of a body: input and contacts in, motion and events out.
//!
//! A tick is [`Step::begin`], [`Step::next_jump`], [`Step::plan`] and [`Step::travel`], in that
//! order. The game's hooks run between them, and may change the [`State`] as they like.

mod commands;
mod corner;
mod footing;
mod jam;
mod jump;
mod ledge;
mod platform;
mod situation;
mod state;
mod travel;
mod wall;

use glam::Vec3;

pub use self::jump::{Jump, JumpKind};
pub use self::state::{Control, Snapshot, Stance, State};
use crate::adaptive::WindowKind;
use crate::arc::{Flight, Pull, Stride};
use crate::chance::Verdict;
use crate::input::Input;
use crate::run;
use crate::tuning::Tuning;
use crate::window::Time;
use crate::world::{Cast, Flatten, Surface, World};

/// What happened on a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    pub jumped: Option<Jump>,
    /// The timing of a jump from the floor, coyote and buffered ones included.
    pub made: Option<Verdict>,
    pub missed: Option<Verdict>,
    /// The impact speed.
    pub landed: Option<f32>,
    /// A property that a script set to an impossible value, which has been put back.
    pub refused: Option<&'static str>,
}

impl Events {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.missed.into_iter().chain(self.made)
    }
}

/// What a tick knows between its parts, and forgets at its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub delta: f64,
    pub input: Input,
    pub events: Events,
    /// The velocity that covers this tick's distance.
    mean: Vec3,
    /// The speed along "up" before gravity acted.
    first_rise: f32,
    /// How far the platform under the body has taken it, or will if the body `rides`.
    carry: Vec3,
    rides: bool,
    ridden: Option<Surface>,
    jumps_tried: u8,
}

pub struct Step<'a, W> {
    pub world: &'a mut W,
    pub tuning: &'a Tuning,
    pub state: &'a mut State,
    pub tick: &'a mut Tick,
}

impl<W: World> Step<'_, W> {
    /// Takes in what scripts wrote to the node.
    pub fn catch_up(&mut self) {
        self.tick.events.refused = self.state.notice_writes(self.world, self.tuning).or(self.tick.events.refused);
        self.notice_turned_gravity();
    }

    /// Takes in what changed since the last tick, and moves the windows on.
    pub fn begin(&mut self) {
        self.catch_up();
        self.state.advance(Time::from_seconds(self.tick.delta));
        if self.tick.input.button.pressed {
            self.tick.events.missed = self.state.chance.note_press();
            self.adapt_window(WindowKind::Buffer);
        }
        self.follow_platform();
        self.restore_contacts();
        let has_footing = self.has_footing();
        self.tick.events.missed =
            self.tick.events.missed.or(self.state.chance.take_miss(has_footing, self.tuning.windows()));
        self.state.skidding &=
            self.state.is_grounded() && self.state.velocity.length() > self.tuning.speed as f32 * 1.001;
        if has_footing && !self.state.skidding && !self.stands_on(self.tuning.no_grace_layers) {
            self.state.chance.grace.open();
        } else if self.state.is_grounded() {
            self.state.chance.grace.close();
        }
        self.hold_wall();
    }

    /// Decides this tick's velocity, with `jump` if there is one.
    pub fn plan(&mut self, jump: Option<Jump>) {
        let button = self.tick.input.button;
        self.reshape_jump(Flight::retune);
        if button.pressed || !button.held {
            // A new press means that the button has been up in between.
            self.reshape_jump(Flight::release);
        }
        if let Some(jump) = jump {
            self.perform(jump);
        }
        self.tick.first_rise = self.rise(self.state.velocity);
        let stride = if self.state.control != Control::Own {
            Stride { mean: self.state.velocity, end: self.state.velocity }
        } else if let Some(velocity) = self.ledge_velocity() {
            Stride { mean: velocity, end: velocity }
        } else {
            self.run_and_fall()
        };
        self.tick.mean += stride.mean;
        self.state.velocity = stride.end;
    }

    fn run_and_fall(&mut self) -> Stride<Vec3> {
        self.regain_run_speed();
        let (up, grounded) = (self.state.up, self.state.is_grounded());
        let carried = self.state.platform.carried;
        let own = self.along(self.state.velocity) - carried;
        let run = if self.state.wall.steering_lock > Time::ZERO {
            Stride { mean: own, end: own }
        } else {
            let direction = self.tick.input.direction;
            self.state.face(direction);
            run::advance(self.tuning, grounded, own, direction, self.delta())
        };
        let top_speed = self.tuning.speed.max(f64::EPSILON) as f32;
        self.state.acceleration = (run.end.length() - own.length()) / top_speed / self.delta();
        let fall = if grounded { Stride::default() } else { self.fall() };
        Stride { mean: run.mean + carried + up * fall.mean, end: run.end + carried + up * fall.end }
    }

    fn fall(&self) -> Stride<f32> {
        let rise = self.rise(self.state.velocity);
        if self.is_wall_sliding() {
            let top_speed = self.tuning.wall_slide_speed;
            return self.pull().with_top_speed(top_speed).advance(rise.max(-top_speed as f32), self.tick.delta);
        }
        self.pull().advance(rise, self.tick.delta)
    }

    fn pull(&self) -> Pull {
        // A resting body is asleep to the engine, which then stops watching its gravity.
        let exact = self.state.air_time == Time::ZERO;
        let scale = if self.tuning.gravity_areas_enabled { self.world.gravity_scale(exact) } else { 1.0 };
        Pull::new(self.tuning, self.state.flight, scale)
    }

    fn reshape_jump(&mut self, change: fn(&mut Flight, &Tuning, f32) -> f32) {
        if self.state.flight != Flight::Free {
            let rise = self.rise(self.state.velocity);
            self.state.velocity += self.state.up * (change(&mut self.state.flight, self.tuning, rise) - rise);
        }
    }

    /// A floor or wall that a new `up_direction` makes something else gives no jump.
    fn notice_turned_gravity(&mut self) {
        let up = self.world.up();
        let old_up = std::mem::replace(&mut self.state.up, up);
        if up == old_up {
            return;
        }
        let reference = if self.state.is_grounded() { self.state.floor } else { old_up };
        if !self.is_floor(reference) {
            self.state.let_go();
            self.state.flight = Flight::Free;
            self.state.platform.carried = Vec3::ZERO;
        } else if self.state.is_grounded() {
            self.state.velocity = self.along(self.state.velocity);
        }
    }

    fn delta(&self) -> f32 {
        self.tick.delta as f32
    }

    fn pixel(&self) -> f32 {
        self.tuning.dimension.pixel()
    }

    fn rise(&self, vector: Vec3) -> f32 {
        vector.dot(self.state.up)
    }

    fn along(&self, vector: Vec3) -> Vec3 {
        vector.flatten(self.state.up)
    }

    fn is_floor(&self, normal: Vec3) -> bool {
        // The engine allows the same hundredth of a radian.
        self.rise(normal) >= (self.world.floor_max_angle() + 0.01).cos()
    }

    fn holds_towards(&self, direction: Vec3) -> bool {
        self.tick.input.direction.dot(direction) > 0.1
    }

    fn cast(&self, from: Vec3, motion: Vec3) -> Cast {
        self.world.cast(from, motion, None)
    }

    fn is_clear(&self, from: Vec3, motion: Vec3) -> bool {
        self.world.is_clear(from, motion)
    }

    /// Directions along the floor to search in: left and right in 2D, eight in 3D.
    fn compass(&self) -> impl Iterator<Item = Vec3> + use<W> {
        let (first, second) = self.state.up.any_orthonormal_pair();
        let (free, up) = (self.world.free_axes(), self.state.up);
        let straight = [Vec3::X, Vec3::Y, Vec3::Z]
            .into_iter()
            .find(|axis| free.dot(*axis) == 0.0)
            .map(|locked| locked.cross(up).normalize_or_zero());
        let (first, count) = straight.map_or((first, 4), |only| (only, 1));
        let lines = [first, second, (first + second).normalize_or_zero(), (first - second).normalize_or_zero()];
        lines.into_iter().take(count).flat_map(|line| [line, -line])
    }
}
