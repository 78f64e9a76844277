//! Whether a node is this peer's to simulate, in a session of Godot's multiplayer.

use std::cell::Cell;

use coyote_core::net::packed::Packed;
use coyote_core::tuning::Limits;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{Engine, OfflineMultiplayerPeer};
use godot::init::is_main_thread;
use godot::prelude::*;

use crate::refusal::{accepts, complain};

/// The numbers are public constants.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PuppetMode {
    #[default]
    RemotePlayer,
    Remote,
    Always,
    Never,
}

impl PuppetMode {
    const ALL: [Self; 4] = [Self::RemotePlayer, Self::Remote, Self::Always, Self::Never];
    pub const HINT: &str = "If Remote Player,If Remote,Always,Never";

    pub fn numbered(number: i64) -> Option<Self> {
        accepts("puppet_mode", number as f64, Limits::choice(Self::ALL.len())).then(|| Self::ALL[number as usize])
    }

    pub fn makes_a_puppet(self, is_player: bool, is_remote: impl FnOnce() -> bool) -> bool {
        match self {
            Self::RemotePlayer => is_player && is_remote(),
            Self::Remote => is_remote(),
            Self::Always => true,
            Self::Never => false,
        }
    }
}

thread_local! {
    /// The physics frame in which the tree's own multiplayer was last asked, and its answer.
    static PEER_ID: Cell<Option<(u64, Option<i32>)>> = const { Cell::new(None) };
}

/// One node's place in the session.
#[derive(Default)]
pub struct Seat {
    /// It is known to use the tree's own multiplayer, and not that of a branch.
    is_usual: Cell<bool>,
}

impl Seat {
    pub fn leave_tree(&self) {
        self.is_usual.set(false);
    }

    /// This peer's id, if there is a session. Asking takes as long as a move, so a frame does it once.
    pub fn peer_id(&self, node: &Node, frame: u64) -> Option<i32> {
        match PEER_ID.get() {
            Some((then, id)) if then == frame && self.is_usual.get() => id,
            _ => self.ask(node, frame),
        }
    }

    pub fn is_remote(&self, node: &Node, frame: u64) -> bool {
        self.peer_id(node, frame).is_some_and(|id| id != node.get_multiplayer_authority())
    }

    #[cold]
    fn ask(&self, node: &Node, frame: u64) -> Option<i32> {
        if !is_main_thread() || !node.is_inside_tree() {
            return None;
        }
        let multiplayer = node.get_multiplayer();
        let peer = multiplayer.as_ref().and_then(|multiplayer| multiplayer.get_multiplayer_peer());
        let peer = peer.filter(|peer| {
            !peer.is_dynamic_class_of::<OfflineMultiplayerPeer>()
                && peer.get_connection_status() != ConnectionStatus::DISCONNECTED
        });
        let id = peer.map(|peer| peer.get_unique_id());
        self.is_usual.set(multiplayer == node.get_tree().get_multiplayer());
        if self.is_usual.get() {
            PEER_ID.set(Some((frame, id)));
        }
        id
    }
}

pub fn this_frame() -> u64 {
    Engine::singleton().get_physics_frames()
}

pub fn fed_input(number: i64) -> Option<Packed> {
    let packed = Packed::from_number(number);
    if packed.is_none() {
        complain(&format!("feed_input() takes 0 or a number from take_input(), and {number} is neither."));
    }
    packed
}
