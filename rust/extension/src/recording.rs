//! Recording input and playing it back, for bodies and actions alike.

use std::sync::Arc;

use coyote_core::format::Kind;
use coyote_core::input::Input;
use coyote_core::recording::{MAX_TICKS, Playhead, Recording};
use godot::global::Error;
use godot::prelude::*;

use crate::clock::tick_rate;
use crate::files;
use crate::refusal::{Refusal, complain, outcome};

/// A recorded run: the state that it started from and the input and length of every tick.
///
/// Get one from `stop_recording()` on a body or action, and pass it to `play_recording()`. It holds
/// no settings, so the same run can be tried against new ones.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct CoyoteRecording {
    recording: Arc<Recording>,
}

#[godot_api]
impl CoyoteRecording {
    /// The number of ticks recorded, at most 1,000,000.
    #[func]
    fn get_tick_count(&self) -> i64 {
        self.recording.tick_count() as i64
    }

    /// The physics ticks per second that it was made at. It plays at no other.
    #[func]
    fn get_tick_rate(&self) -> i64 {
        self.recording.tick_rate.into()
    }

    /// Writes the recording to a file.
    #[func]
    fn save_file(&self, path: GString) -> Error {
        outcome(&format!("save the recording \"{path}\""), files::write(&path, &self.recording.to_bytes()))
    }

    /// Reads a file of up to 48 MiB. A damaged one gives an error and changes nothing.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        let read = files::read(&path, Kind::Recording.size_limit())
            .and_then(|bytes| Ok(Recording::from_bytes(bytes.as_slice())?));
        outcome(&format!("load the recording \"{path}\""), read.map(|recording| self.recording = Arc::new(recording)))
    }
}

pub struct Playback {
    recording: Arc<Recording>,
    head: Playhead,
}

impl Playback {
    /// A playback at its start, once `load` has taken the recording's first state.
    pub fn load(
        recording: Option<Gd<CoyoteRecording>>,
        load: impl FnOnce(&[u8]) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        let refuse = |cause| Err(Refusal { code: Error::ERR_INVALID_PARAMETER, cause });
        let recording = recording.map(|recording| recording.bind().recording.clone()).unwrap_or_default();
        if recording.tick_count() == 0 {
            return refuse("it is empty".into());
        }
        if recording.tick_rate != tick_rate() {
            return refuse(format!(
                "it was made at {} ticks a second, and the game runs at {}",
                recording.tick_rate,
                tick_rate()
            ));
        }
        load(&recording.start)?;
        Ok(Self { recording, head: Playhead::default() })
    }
}

#[derive(Default)]
pub struct Tape {
    /// Kept until it is asked for, also once it has ended.
    recording: Option<Box<Recording>>,
    is_recording: bool,
    playback: Option<Playback>,
}

impl Tape {
    pub fn record(&mut self, start: Vec<u8>) {
        (self.recording, self.is_recording) = (Some(Box::new(Recording::new(tick_rate(), start))), true);
    }

    pub fn stop_recording(&mut self) -> Option<Gd<CoyoteRecording>> {
        self.is_recording = false;
        Some(Gd::from_object(CoyoteRecording { recording: self.recording.take()?.into() }))
    }

    /// A recording holds no loads, so one in progress cannot go on.
    pub fn play(&mut self, playback: Playback) {
        (self.playback, self.is_recording) = (Some(playback), false);
    }

    pub fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    pub fn stop_playback(&mut self) {
        self.playback = None;
    }

    /// The length of the tick to take when the game has gone on by `delta`, if one is due.
    pub fn due(&mut self, delta: f64) -> Option<f64> {
        self.playback.as_mut().map_or(Some(delta), |Playback { recording, head }| head.due(recording, delta))
    }

    pub fn is_running(&self) -> bool {
        self.is_recording || self.is_playing()
    }

    /// The input for this tick, and whether it is the last of a playback.
    pub fn pass(&mut self, live: Input, delta: f64) -> (Input, bool) {
        let (mut input, mut is_last) = (live, false);
        if let Some(Playback { recording, head }) = &mut self.playback {
            input = recording.input_at(head.tick).unwrap_or_default();
            head.tick += 1;
            is_last = head.tick >= recording.tick_count();
        }
        if is_last {
            self.stop_playback();
        }
        if self.is_recording && self.recording.as_mut().is_some_and(|recording| !recording.push(input, delta)) {
            self.is_recording = false;
            complain(&format!("the recording is full at {MAX_TICKS} ticks; later input is left out."));
        }
        (input, is_last)
    }
}
