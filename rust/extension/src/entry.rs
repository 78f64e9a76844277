//! Where the engine starts the library.
//!
//! The bindings look up every method of every class at the start, and give up if one is missing, as
//! in a template that was built without a module. Their lazy tables would not mind, but are slow and
//! not safe with threads. So they are told that what is missing is there: nothing of ours calls it.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

use godot::init::InitStage;
use godot::prelude::*;

use crate::{census, input, three, two};

// These are as in the engine's `gdextension_interface.h`.
type Function = unsafe extern "C" fn();
type FindFunction = unsafe extern "C" fn(name: *const c_char) -> Option<Function>;
type FindClass = unsafe extern "C" fn(class: *const c_void) -> *mut c_void;
type FindMethod = unsafe extern "C" fn(class: *const c_void, method: *const c_void, hash: i64) -> *const c_void;

const FIND_METHOD: &CStr = c"classdb_get_method_bind";

struct Interface {
    find_function: FindFunction,
    find_class: FindClass,
    find_method: FindMethod,
}

static ENGINE: OnceLock<Interface> = OnceLock::new();

struct Coyote;

#[gdextension(entry_symbol = coyote_init_bindings)]
unsafe impl ExtensionLibrary for Coyote {
    fn on_stage_deinit(stage: InitStage) {
        // Engine objects must not outlive the engine.
        if stage == InitStage::Scene {
            input::shut_down();
            census::shut_down();
            two::body::engine::query::shut_down();
            three::body::engine::query::shut_down();
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn coyote_init(find: FindFunction, library: *mut c_void, initialization: *mut c_void) -> u8 {
    // SAFETY: the engine calls this with valid arguments, and the two functions have the types above.
    unsafe {
        let Some((class, method)) = find(c"classdb_get_class_tag".as_ptr()).zip(find(FIND_METHOD.as_ptr())) else {
            return 0;
        };
        ENGINE.get_or_init(|| Interface {
            find_function: find,
            find_class: transmute::<Function, FindClass>(class),
            find_method: transmute::<Function, FindMethod>(method),
        });
        coyote_init_bindings(Some(find_function), library.cast(), initialization.cast())
    }
}

unsafe extern "C" fn find_function(name: *const c_char) -> Option<Function> {
    // SAFETY: `name` is a C string, and whoever asks for that name casts the answer back to `FindMethod`.
    unsafe {
        if CStr::from_ptr(name) == FIND_METHOD {
            Some(transmute::<FindMethod, Function>(find_method))
        } else {
            (ENGINE.get()?.find_function)(name)
        }
    }
}

unsafe extern "C" fn find_method(class: *const c_void, method: *const c_void, hash: i64) -> *const c_void {
    // SAFETY: the arguments are passed on as they came. The class is asked for first, which logs no error.
    let found = ENGINE.get().and_then(|engine| unsafe {
        (!(engine.find_class)(class).is_null()).then(|| (engine.find_method)(class, method, hash))
    });
    found.filter(|found| !found.is_null()).unwrap_or(std::ptr::dangling())
}
