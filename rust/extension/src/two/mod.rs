//! `CoyoteBody2D`: the shared body on 2D engine types.

#[path = "../body/mod.rs"]
pub mod body;
pub mod dim;
mod steering;

use godot::classes::{CharacterBody2D, ICharacterBody2D, TileData};

use self::body::prelude::*;

declare_body! {
    {
        /// A platformer character with fair controls: coyote time, jump buffering and more.
        ///
        /// Give it a collision shape and press Play. It runs, jumps and moves itself, so a script
        /// on it needs no `move_and_slide()`.
        CoyoteBody2D extends CharacterBody2D, ICharacterBody2D
    }
    input {}
}

#[godot_api(secondary)]
impl CoyoteBody {
    /// The data of the tile that the body stands on, or null.
    #[func]
    fn get_floor_tile_data(&self) -> Option<Gd<TileData>> {
        self.driver.floor()?.tile()
    }
}

trait LayersHint {
    const LAYERS: PropertyHint = PropertyHint::LAYERS_2D_PHYSICS;
}

impl LayersHint for PropertyHint {}
