//! A 16 by 32 body in a world of boxes, with x to the right and y up.

use coyote_core::body::{Body, Events, Game, JumpKind, Pace, State, Tick, Unscripted};
use coyote_core::boxes::{Block, BoxWorld};
use coyote_core::format::Kind;
use coyote_core::input::{Input, MoveButtons};
use coyote_core::net::journal::Journal;
use coyote_core::setup::Setup;
use coyote_core::stored::Snapshot;
use coyote_core::tuning::{Dimension, Tuning};
use glam::{Mat3, Vec2, Vec3};

pub const DEFAULTS: Tuning = Tuning::new(Dimension::Two);
pub const EVERYTHING: Tuning =
    Tuning { wall_jump_enabled: true, ledge_grab_enabled: true, air_jumps: 1, step_height: 6.0, ..DEFAULTS };

#[derive(Clone)]
pub struct Player {
    pub body: Body,
    pub world: BoxWorld,
    pub delta: f64,
    pub steering: f32,
    pub jump_level: bool,
    pub down: bool,
    pub up: bool,
    pub moves: MoveButtons,
    pub jumps: Vec<JumpKind>,
    pub top: f32,
}

pub fn block(left: f32, bottom: f32, right: f32, top: f32) -> Block {
    Block::new(Vec3::new(left, bottom, -64.0), Vec3::new(right, top, 64.0))
}

impl Player {
    pub fn new(tuning: Tuning, rate: u32, feet: Vec2, blocks: Vec<Block>) -> Self {
        let setup = Setup::new(Vec3::Y, 0.05, Vec3::new(1.0, 1.0, 0.0));
        let (mut state, position) = (State::default(), (feet + Vec2::Y * 16.0).extend(0.0));
        state.teleport(position);
        Self {
            body: Body { tuning, setup, state },
            world: BoxWorld::new(setup, position, Vec3::new(16.0, 32.0, 16.0), blocks),
            delta: 1.0 / f64::from(rate),
            steering: 0.0,
            jump_level: false,
            down: false,
            up: false,
            moves: MoveButtons::default(),
            jumps: Vec::new(),
            top: f32::MIN,
        }
    }

    /// On a floor whose top is at 0 and that ends at `edge`.
    pub fn standing(tuning: Tuning, rate: u32, edge: f32, others: &[Block]) -> Self {
        let mut player = Self::new(tuning, rate, Vec2::Y, [&[block(-2000.0, -32.0, edge, 0.0)], others].concat());
        player.wait(0.2);
        player
    }

    pub fn feet(&self) -> Vec2 {
        self.body.state.motion.position.truncate() - Vec2::Y * 16.0
    }

    pub fn tick_with(&mut self, game: &mut impl Game) -> Events {
        let button = self.body.state.script.take(self.jump_level);
        let calls = std::mem::take(&mut self.body.state.calls);
        let input = Input {
            direction: Vec3::X * self.steering,
            down: self.down,
            up: self.up,
            button,
            calls,
            moves: self.moves,
        };
        self.moves.dash = false;
        let mut tick = Tick::new(self.delta, Pace::ByHand, input);
        tick.ahead = self.body.state.facing().normalize_or(Vec3::X);
        self.body.tick(&mut self.world, game, &mut tick).unwrap();
        self.jumps.extend(tick.events.jumped.map(|jump| jump.kind));
        self.top = self.top.max(self.feet().y);
        tick.events
    }

    pub fn tick(&mut self) -> Events {
        self.tick_with(&mut Unscripted)
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / self.delta).ceil() as u32).for_each(|_| _ = self.tick());
    }

    pub fn until(&mut self, is_there: impl Fn(&State) -> bool) {
        assert!((0..2000).any(|_| is_there(&self.body.state) || (self.tick(), false).1), "stuck at {}", self.feet());
    }

    pub fn snapshot(&self, journal: Journal) -> Snapshot {
        Snapshot { state: self.body.state, basis: Mat3::IDENTITY, support_key: None, extras: None, journal }
    }

    pub fn saved(&self) -> Vec<u8> {
        self.snapshot(Journal::default()).to_bytes(Kind::Body2D)
    }
}
