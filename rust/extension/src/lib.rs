//! The Godot classes: read the world, ask the core, move, emit.
//!
//! `body/` is written once and compiled twice, inside `two` and inside `three`. Each of those
//! gives it a `dim` module with that dimension's engine types under common names.
#![allow(clippy::duplicate_mod)]

#[macro_use]
mod class;

mod action;
mod adaptive;
#[cfg(feature = "count-allocations")]
mod allocations;
mod argument;
mod clock;
#[cfg(feature = "editor")]
mod editor;
mod files;
mod input;
mod lookahead;
mod overlay;
mod recording;
mod refusal;
mod report;
mod three;
mod two;

use godot::init::InitStage;
use godot::prelude::*;
use godot::sys;

struct Coyote;

#[gdextension(entry_symbol = coyote_init_with_banner)]
unsafe impl ExtensionLibrary for Coyote {
    fn on_stage_deinit(stage: InitStage) {
        // Engine objects must not outlive the engine.
        if stage == InitStage::Scene {
            input::shut_down();
            two::body::query::shut_down();
            three::body::query::shut_down();
        }
    }
}

/// The entry symbol. The bindings print a banner that has no switch, and a game's output is its own.
///
/// # Safety
/// Only Godot calls this, with the arguments that its extension interface promises.
#[unsafe(no_mangle)]
unsafe extern "C" fn coyote_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    let _silence = gag::Gag::stdout();
    // SAFETY: the arguments are Godot's, passed on unchanged.
    unsafe { coyote_init_with_banner(get_proc_address, library, initialization) }
}
