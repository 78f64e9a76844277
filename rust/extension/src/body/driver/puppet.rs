//! Loading a state, and following those that another peer sends.

use coyote_core::net::follower::Follower;
use coyote_core::net::journal::Happening;
use coyote_core::stored::Snapshot;
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::dim;
use super::fields::{Driver, Strings};

use crate::refusal::outcome;
use crate::session::{PuppetMode, this_frame};

impl Driver {
    pub fn puppet_mode(&self) -> i64 {
        self.controls.borrow().gate.puppet_mode.get() as i64
    }

    pub fn set_puppet_mode(&self, value: i64) {
        PuppetMode::numbered(value).inspect(|mode| self.controls.borrow().gate.puppet_mode.set(*mode));
    }

    pub fn is_puppet(&self, frame: u64) -> bool {
        let controls = self.controls.borrow();
        let (mode, is_player, is_fed) = (controls.gate.puppet_mode.get(), controls.by_player, controls.fed.is_some());
        drop(controls);
        mode.makes_a_puppet(is_player && !is_fed, || self.seat.is_remote(&self.body.node, frame))
    }

    /// Takes in a change of owner, and says whether the body is a puppet now.
    pub(super) fn heed_authority(&self, frame: u64) -> bool {
        let is_puppet = self.is_puppet(frame);
        if is_puppet != self.controls.borrow().is_puppet {
            self.change_hands(is_puppet);
        }
        is_puppet
    }

    #[cold]
    fn change_hands(&self, is_puppet: bool) {
        let mut controls = self.controls.borrow_mut();
        controls.is_puppet = is_puppet;
        if !controls.is_tapped {
            controls.forget_player();
        }
        drop(controls);
        if let Some(strings) = self.strings.take() {
            self.load(strings.follower.newest().clone());
        }
    }

    pub fn set_saved_state(&self, bytes: PackedByteArray) {
        self.load_state(&bytes);
    }

    pub fn load_state(&self, bytes: &PackedByteArray) -> Error {
        let loaded = Snapshot::from_bytes(dim::STATE, bytes.as_slice()).map(|snapshot| {
            let frame = this_frame();
            let is_puppet = self.heed_authority(frame);
            if is_puppet || self.seat.is_remote(&self.body.node, frame) {
                // Games turn `_physics_process` off for the players of other peers.
                self.body.node.clone().set_physics_process_internal(true);
            }
            if is_puppet { self.receive(snapshot) } else { self.load(snapshot) }
        });
        outcome("load the state", loaded.map_err(Into::into))
    }

    fn load(&self, mut snapshot: Snapshot) {
        self.herald.borrow_mut().load(std::mem::take(&mut snapshot.journal), Some(self.state.get().stance));
        self.restore(snapshot);
    }

    fn receive(&self, mut snapshot: Snapshot) {
        if let Some(strings) = &mut *self.strings.borrow_mut() {
            return strings.follower.receive(snapshot);
        }
        let follower = Follower::new(snapshot.clone());
        self.strings.replace(Some(Box::new(Strings { follower, is_placed_by_game: false })));
        // The first tick tells of the stance.
        snapshot.state.stance = self.state.get().stance;
        self.restore(snapshot);
        if self.body.in_tree.get() {
            self.body.node.clone().reset_physics_interpolation();
        }
    }

    /// The tick of a body that another peer simulates.
    pub fn follow(&self) {
        if !is_main_thread() {
            self.body.node.clone().call_deferred("_follow_on_main_thread", &[]);
            return;
        }
        let frame = this_frame();
        if self.heed_authority(frame) {
            self.play_received();
        } else if !self.seat.is_remote(&self.body.node, frame) {
            self.body.node.clone().set_physics_process_internal(false);
        } else if !self.observer.muted.get() {
            let news = self.herald.borrow_mut().tell_received(Some(self.state.get().stance));
            self.tell(news);
        }
    }

    fn play_received(&self) {
        let Some(mut strings) = self.strings.take() else { return };
        let (old, place) = (self.state.get(), self.body.position());
        strings.is_placed_by_game |=
            place != old.motion.position && place == strings.follower.newest().state.motion.position;
        let mut passed = strings.follower.advance(self.body.node.get_physics_process_delta_time());
        let view = strings.follower.view();
        let (mut state, basis, extras) = (view.state(), view.basis(), view.shown().extras.clone());
        self.herald.borrow_mut().replace(view.shown().journal.clone());
        let is_placed_by_game = strings.is_placed_by_game;
        self.strings.replace(Some(strings));

        extras.into_iter().for_each(|extras| self.restore_extras(extras));
        self.turn_up(state.up);
        if !is_placed_by_game {
            self.put(state.motion.position, Some(basis));
        }
        if self.body.obstacle().is_none() {
            self.fit_shape(&state, true);
        }
        let (on_floor, wall) = state.touches();
        if on_floor == self.body.node.is_on_floor() && wall == old.touches().1 && state.floor() == old.floor() {
            state.motion.position = self.body.position();
            self.steering.notice_turn(&self.body);
            self.check_in(&state);
        } else {
            self.settle(state);
        }
        if passed.is_cut || passed.events.contains(&Happening::Teleported) {
            self.body.node.clone().reset_physics_interpolation();
        }
        let last_told = passed.events.iter().rfind(|what| matches!(what, Happening::Became(_)));
        if *last_told.unwrap_or(&Happening::Became(old.stance)) != Happening::Became(state.stance) {
            passed.events.push(Happening::Became(state.stance));
        }
        if !self.observer.muted.get() {
            self.tell(passed.events);
        }
    }
}
