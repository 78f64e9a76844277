//! Fetches the next body's memory while this one takes its turn.
//!
//! Thousands of bodies outgrow the processor's cache, and their ticks then wait for memory. They
//! take their turns in the same order on every frame, so the last frame says what will be needed.
//! A wrong guess costs time and changes nothing.

use std::cell::RefCell;
use std::ptr;

use godot::prelude::*;

const CACHE_LINE: usize = 64;
/// In bytes: a physics node, and the parts that the engine tends to allocate right after it.
const NODE_LENGTH: usize = 2560;
/// Fewer bodies fit in the cache, where fetching only costs.
const CROWD: usize = 256;

/// Memory that a turn reads. It is only named here and never read, so it may have been freed.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: usize,
    length: usize,
}

/// A body's class instance, driver and node, and the node that it rests on.
pub type Footprint = [Span; 4];

#[derive(Default)]
struct Order {
    turns: Vec<Footprint>,
    frame: u64,
    taken: usize,
}

thread_local! {
    static ORDER: RefCell<Order> = RefCell::default();
}

impl Span {
    /// With the counts that its `Rc` or cell keeps in front of it.
    pub fn of<T>(value: &T) -> Self {
        Self { start: ptr::from_ref(value).addr().saturating_sub(CACHE_LINE), length: CACHE_LINE + size_of::<T>() }
    }

    pub fn of_node<T: Inherits<Node>>(node: &Gd<T>) -> Self {
        Self { start: node.obj_sys().addr(), length: NODE_LENGTH }
    }

    fn fetch(&self) {
        for line in self.start / CACHE_LINE..(self.start + self.length).div_ceil(CACHE_LINE) {
            branches::prefetch_read_data::<u8, 0>(ptr::without_provenance(line * CACHE_LINE));
        }
    }
}

pub fn take_turn(frame: u64, footprint: Footprint) {
    ORDER.with_borrow_mut(|order| {
        if std::mem::replace(&mut order.frame, frame) != frame {
            order.turns.truncate(std::mem::take(&mut order.taken));
        }
        match order.turns.get_mut(order.taken) {
            Some(turn) => *turn = footprint,
            None => order.turns.push(footprint),
        }
        order.taken += 1;
        if order.turns.len() >= CROWD {
            order.turns.get(order.taken).into_iter().flatten().for_each(Span::fetch);
        }
    });
}
