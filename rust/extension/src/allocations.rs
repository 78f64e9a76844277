//! Counts the library's heap allocations for the benchmark. A debug build could not: there the
//! bindings allocate on every call.

use std::alloc::System;

use godot::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(GodotClass)]
#[class(no_init)]
struct AllocationCounter;

#[godot_api]
impl AllocationCounter {
    #[func]
    fn count() -> i64 {
        let stats = ALLOCATOR.stats();
        (stats.allocations + stats.reallocations) as i64
    }
}
