//! Recording input and playing it back, for bodies and actions alike.

use std::rc::Rc;

use coyote_core::format::Kind;
use coyote_core::input::Input;
use coyote_core::recording::{MAX_TICKS, Recording};
use godot::global::Error;
use godot::prelude::*;

use crate::clock::tick_rate;
use crate::files;
use crate::refusal::{Refusal, complain, outcome};

/// A recorded run: the state that it started from and the input of every tick.
///
/// Get one from `stop_recording()` on a body or action, and pass it to `play_recording()`. It holds
/// no settings, so the same run can be tried against new ones.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct CoyoteRecording {
    recording: Rc<Recording>,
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

    /// Reads a file of up to 32 MiB. A damaged one gives an error and changes nothing.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        let read = files::read(&path, Kind::Recording.size_limit())
            .and_then(|bytes| Ok(Recording::from_bytes(bytes.as_slice())?));
        outcome(&format!("load the recording \"{path}\""), read.map(|recording| self.recording = Rc::new(recording)))
    }
}

#[derive(Default)]
pub enum Tape {
    #[default]
    Idle,
    Recording {
        recording: Recording,
        is_full: bool,
    },
    Playing {
        recording: Rc<Recording>,
        tick: usize,
    },
}

impl Tape {
    pub fn record(start: Vec<u8>) -> Self {
        Self::Recording { recording: Recording::new(tick_rate(), start), is_full: false }
    }

    /// A tape at its start, once `load` has taken the recording's first state.
    pub fn play(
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
        Ok(Self::Playing { recording, tick: 0 })
    }

    pub fn stop_recording(&mut self) -> Option<Gd<CoyoteRecording>> {
        let Self::Recording { recording, .. } = self else { return None };
        let recording = Rc::new(std::mem::take(recording));
        *self = Self::Idle;
        Some(Gd::from_object(CoyoteRecording { recording }))
    }

    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing { .. })
    }

    pub fn stop_playback(&mut self) {
        if self.is_playing() {
            *self = Self::Idle;
        }
    }

    /// The input for this tick, and whether it is the last of a playback.
    pub fn pass(&mut self, live: Input) -> (Input, bool) {
        match self {
            Self::Idle => {}
            Self::Recording { recording, is_full } => {
                if !recording.push(live) && !std::mem::replace(is_full, true) {
                    complain(&format!("the recording is full at {MAX_TICKS} ticks; later input is left out."));
                }
            }
            Self::Playing { recording, tick } => {
                let input = recording.input_at(*tick).unwrap_or_default();
                *tick += 1;
                let finished = *tick >= recording.tick_count();
                if finished {
                    *self = Self::Idle;
                }
                return (input, finished);
            }
        }
        (live, false)
    }
}
