//! When a map bakes: at once, a slice on each frame, or when the edited level changes.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use coyote_core::reach::{Atlas, Level};
use godot::classes::Engine;
use godot::prelude::*;

use super::CoyoteReachMap2D;
use crate::clock::is_editor;
use crate::reach::double::{Double, can_play};
use crate::reach::scan::Legend;
use crate::refusal::{Refusal, complain};
use crate::two::body::engine::query::IS_THREADED;

/// How much of each frame a bake takes, in a game and in the editor.
const SLICES: [Duration; 2] = [Duration::from_millis(4), Duration::from_millis(25)];

impl CoyoteReachMap2D {
    pub(super) fn read_level(&mut self) -> Result<Arc<Level>, Refusal> {
        let (hazard_group, moving_group) = (self.hazard_group.clone(), self.moving_group.clone());
        let legend = Legend { hazard_layers: self.hazard_layers, hazard_group, moving_group };
        let node = self.to_gd().upcast::<Node>();
        self.baker.read(&node, self.subject.get(), &legend)
    }

    pub(super) fn begin(&mut self) -> Result<(), Refusal> {
        let level = self.read_level()?;
        self.baker.start(level);
        self.wake();
        Ok(())
    }

    /// Physics on a thread can only be asked in its own frames.
    pub(super) fn wake(&mut self) {
        let is_baking = self.baker.bake().is_some();
        if *IS_THREADED {
            self.base_mut().set_physics_process_internal(is_baking);
        } else {
            self.base_mut().set_process_internal(is_baking);
        }
    }

    /// A bake's share of this frame.
    pub(super) fn take_turn(&mut self) {
        let frame = Engine::singleton().get_process_frames();
        // At time scale 0 no link can be proven, and the map at hand will do.
        let waits = self.baker.is_only_proving() && !can_play(&self.base());
        if self.last_turn.replace(frame) != Some(frame) && !waits {
            let result = self.work(SLICES[usize::from(is_editor())]);
            self.note(result);
        }
        self.wake();
    }

    pub(super) fn work(&mut self, time: Duration) -> Result<(), Refusal> {
        let (mut node, lifeline) = (self.to_gd().upcast::<Node>(), self.lifeline.clone());
        let _call = lifeline.calls.begin();
        let double = self.baker.wants_double(&node).map(|(portrait, solids)| {
            let _reentry = self.base_mut();
            Double::new(&mut node, &portrait, solids)
        });
        if self.baker.work(&node, double, time)? {
            self.signals().baked().emit();
        } else if let Some(share) = self.baker.bake().map(|bake| bake.progress()) {
            self.signals().bake_progressed().emit(share);
        }
        Ok(())
    }

    /// In the editor a fault is a warning on the node.
    fn note(&mut self, result: Result<(), Refusal>) {
        let fault = result.err().map(|refusal| refusal.cause);
        if std::mem::replace(&mut self.fault, fault) != self.fault {
            self.base_mut().update_configuration_warnings();
            self.fault
                .as_ref()
                .filter(|_| !is_editor())
                .inspect(|cause| complain(&format!("cannot bake the reach map: {cause}.")));
        }
    }

    /// Starts a bake if the level is not that of the map.
    #[cfg(feature = "editor")]
    pub fn follow_level(&mut self) {
        if self.subject.get().is_none() {
            self.baker = Default::default();
        }
        let result = self.read_level();
        let known =
            self.baker.bake().map(|bake| bake.level()).or(self.baker.atlas.as_ref().map(|it| &it.level)).cloned();
        let is_new = |level: &Arc<Level>| {
            known.is_none_or(|it| it.rules_digest != level.rules_digest || it.terrain.parts() != level.terrain.parts())
        };
        let result = result.map(|level| Some(level).filter(is_new).map(|level| self.baker.start(level)));
        self.wake();
        self.note(result.map(drop));
    }

    /// The map if there is one. If not, one is begun.
    pub fn atlas_soon(&mut self) -> Option<Rc<Atlas>> {
        if self.baker.atlas.is_none() && self.baker.bake().is_none() && self.fault.is_none() {
            let result = self.begin();
            self.note(result);
        }
        self.baker.atlas.clone()
    }

    pub(super) fn atlas(&mut self) -> Option<Rc<Atlas>> {
        if self.baker.atlas.is_none() {
            self.bake();
        }
        self.baker.atlas.clone()
    }
}
