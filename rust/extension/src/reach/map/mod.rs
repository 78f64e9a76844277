//! `CoyoteReachMap2D`.

mod baking;

use std::rc::Rc;
use std::time::Duration;

use coyote_core::format::Kind;
use coyote_core::reach::{Atlas, LinkKind, Map, Spot, Standing};
use coyote_core::timing::Report;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::global::Error;
use godot::prelude::*;

use super::baker::Baker;
use super::pointer::Pointer;
use crate::clock::is_editor;
use crate::lifeline::Lifeline;
use crate::refusal::{Refusal, accepts_vector, complain, outcome};
use crate::two::CoyoteBody;
use crate::two::dim::{from_core, to_core};
use crate::{files, report};

/// The maps of the scene that is being edited are in this group.
pub const EDITED: &str = "_coyote_reach_maps";

/// Finds where a body can get to in a level, and how much slack each jump has.
///
/// Put it in the level and set `body`. The editor then draws the map, and a game's tests and
/// `CoyoteNavigator2D` can ask it. In a game it costs nothing until it is first used.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct CoyoteReachMap2D {
    /// The body whose shape, settings and moves count.
    #[export]
    #[var(get = get_body, set = set_body)]
    body: PhantomVar<Option<Gd<CoyoteBody>>>,
    pub subject: Pointer<CoyoteBody>,
    /// Areas, bodies and tiles on these collision layers must not be touched.
    #[export(flags_2d_physics)]
    hazard_layers: u32,
    /// Nor must nodes in this group, or tiles with custom data of this name.
    #[export]
    #[init(val = "hazard".into())]
    hazard_group: StringName,
    /// Nodes in this group move or vanish, as an AnimatableBody2D may, so the map does not count on them.
    #[export]
    #[init(val = "moving".into())]
    moving_group: StringName,
    /// How far something that moves is taken to go. Within that, a place is unknown and not unreachable.
    #[export(range = (0.0, 2048.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 512.0)]
    moving_range: f32,
    /// A player's saved timing report. Each link then tells the share of tries that this player would miss.
    #[export(global_file = "*.json")]
    timing_profile: GString,
    pub baker: Baker,
    /// Why the last bake that nobody was waiting for has failed.
    fault: Option<String>,
    /// The drawn frame in which it last worked.
    last_turn: Option<u64>,
    lifeline: Rc<Lifeline>,
    base: Base<Node2D>,
}

impl CoyoteReachMap2D {
    fn spots(&mut self, from: Vector2, to: Vector2) -> Option<(Rc<Atlas>, Spot, Spot)> {
        (accepts_vector("from", to_core(from)) && accepts_vector("to", to_core(to))).then_some(())?;
        let atlas = self.atlas()?;
        let (from, to) = (atlas.spot(to_core(from))?, atlas.spot(to_core(to))?);
        Some((atlas, from, to))
    }

    pub fn range(&self) -> f32 {
        self.moving_range.clamp(0.0, coyote_core::vector::LARGEST)
    }

    pub fn profile(&self) -> Result<Option<Report>, Refusal> {
        (!self.timing_profile.is_empty()).then(|| report::read(&self.timing_profile)).transpose()
    }

    pub fn describe(&self, atlas: &Atlas, numbers: impl IntoIterator<Item = usize>) -> Array<VarDictionary> {
        let mut profile = None;
        outcome(&format!("load the timing profile \"{}\"", self.timing_profile), self.profile().map(|it| profile = it));
        let describe = |number: usize| {
            let (link, feet) = (&atlas.links[number], |origin| from_core(atlas.level.to_feet(origin)));
            let slack = link.slack_seconds(&atlas.level);
            vdict! {
                "id" => number as i64,
                "kind" => link.kind as i64,
                "start" => feet(link.start),
                "from" => feet(link.take_off),
                "to" => feet(link.landing),
                "slack" => slack,
                "needs_forgiveness" => link.needs_forgiveness,
                "miss_share" => profile.as_ref().map_or(0.0, |profile| profile.miss_share(slack)),
            }
        };
        numbers.into_iter().map(describe).collect()
    }
}

#[godot_api]
impl INode2D for CoyoteReachMap2D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::PREDELETE => self.lifeline.on_predelete(self.to_gd().upcast()),
            Notification::ENTER_TREE if is_editor() => self.base_mut().add_to_group(EDITED),
            Notification::VISIBILITY_CHANGED if is_editor() => self.cancel_bake(),
            Notification::INTERNAL_PROCESS | Notification::INTERNAL_PHYSICS_PROCESS => self.take_turn(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let profile = self.profile().err().map(|refusal| format!("timing_profile cannot be read: {}.", refusal.cause));
        let fault = self.fault.as_ref().map(|cause| format!("There is no map: {cause}."));
        fault.iter().chain(&profile).map(GString::from).collect()
    }
}

#[godot_api]
impl CoyoteReachMap2D {
    #[func]
    fn get_body(&self) -> Option<Gd<CoyoteBody>> {
        self.subject.get()
    }

    #[func]
    fn set_body(&mut self, value: Option<Gd<CoyoteBody>>) {
        self.subject.set(value);
    }

    /// A link with no time in the air.
    #[constant]
    const LINK_WALK: i64 = LinkKind::Walk as i64;
    /// Off an edge, with no jump.
    #[constant]
    const LINK_FALL: i64 = LinkKind::Fall as i64;
    /// Through a gap that takes a crouch.
    #[constant]
    const LINK_CRAWL: i64 = LinkKind::Crawl as i64;
    /// Down through a one-way platform.
    #[constant]
    const LINK_DROP: i64 = LinkKind::Drop as i64;
    /// A tapped jump.
    #[constant]
    const LINK_HOP: i64 = LinkKind::Hop as i64;
    /// A held jump.
    #[constant]
    const LINK_JUMP: i64 = LinkKind::Jump as i64;
    /// A jump that is best made after the edge.
    #[constant]
    const LINK_COYOTE_JUMP: i64 = LinkKind::CoyoteJump as i64;
    /// It catches a ledge. From here on, a link is named for the last of these that it uses.
    #[constant]
    const LINK_LEDGE_GRAB: i64 = LinkKind::LedgeGrab as i64;
    /// It takes an air jump.
    #[constant]
    const LINK_AIR_JUMP: i64 = LinkKind::AirJump as i64;
    /// It takes a wall jump.
    #[constant]
    const LINK_WALL_JUMP: i64 = LinkKind::WallJump as i64;
    /// It takes a dash.
    #[constant]
    const LINK_DASH: i64 = LinkKind::Dash as i64;
    /// It goes through water.
    #[constant]
    const LINK_SWIM: i64 = LinkKind::Swim as i64;
    /// It climbs a ladder or a wall.
    #[constant]
    const LINK_CLIMB: i64 = LinkKind::Climb as i64;
    /// It takes a spring.
    #[constant]
    const LINK_SPRING: i64 = LinkKind::Spring as i64;
    /// It takes a teleporter.
    #[constant]
    const LINK_TELEPORT: i64 = LinkKind::Teleport as i64;

    /// There is a route, and one back.
    #[constant]
    const REACH_BOTH_WAYS: i64 = Standing::Reachable as i64;
    /// There is a route, and none back.
    #[constant]
    const REACH_NO_WAY_BACK: i64 = Standing::NoWayBack as i64;
    /// There is none, unless something that the map cannot judge gives one.
    #[constant]
    const REACH_UNKNOWN: i64 = Standing::Unknown as i64;
    /// There is none.
    #[constant]
    const REACH_NONE: i64 = Standing::Unreachable as i64;

    /// A bake has ended, and the map is new. If its links could not be proven yet, this comes again when they are.
    #[signal]
    fn baked();

    /// On each frame of a bake that `start_bake()` began. `share` goes from 0 to 1.
    #[signal]
    fn bake_progressed(share: f64);

    /// Makes the map now. After the first time, only the regions that have changed are searched again. A level can
    /// have 500,000 tiles and shapes and 20,000 surfaces, and be 1,000,000 px across.
    #[func]
    fn bake(&mut self) -> Error {
        self.fault = None;
        outcome("bake the reach map", self.begin().and_then(|()| self.work(Duration::MAX)))
    }

    /// The same over many frames. The old map answers until `baked`.
    #[func]
    fn start_bake(&mut self) -> Error {
        self.fault = None;
        outcome("bake the reach map", self.begin())
    }

    /// Stops a bake, and keeps the old map.
    #[func]
    fn cancel_bake(&mut self) {
        self.baker.stop();
    }

    /// Whether a bake is under way, or its links are still to be proven by a real body.
    #[func]
    fn is_baking(&self) -> bool {
        self.baker.bake().is_some()
    }

    /// Whether there is no map, or the level or the body has changed since it was baked.
    #[func]
    fn is_stale(&mut self) -> bool {
        let digest = self.baker.atlas.as_ref().map(|atlas| atlas.map.digest);
        digest.is_none() || self.read_level().ok().map(|level| level.digest()) != digest
    }

    /// Whether the body can get from one global foot position to another. A place in the air means the surface
    /// under it. With no map yet, this and the next five bake one.
    #[func]
    fn can_reach(&mut self, from: Vector2, to: Vector2) -> bool {
        self.spots(from, to).is_some_and(|(atlas, from, to)| atlas.leads_to(from.surface, to.surface))
    }

    /// The same as one of the `REACH_` constants.
    #[func]
    fn get_reach(&mut self, from: Vector2, to: Vector2) -> i64 {
        let Some((atlas, from, to)) = self.spots(from, to) else { return Standing::Unreachable as i64 };
        atlas.standings(Some(from.surface), self.range())[to.surface] as i64
    }

    /// Seconds of slack in the tightest jump of the most forgiving route: INF if no jump needs timing, and 0 if there
    /// is no route.
    #[func]
    fn get_slack(&mut self, from: Vector2, to: Vector2) -> f64 {
        let slack = |(atlas, from, to): (Rc<Atlas>, _, _)| {
            let slacks =
                atlas.most_forgiving(from, to)?.into_iter().map(|it| atlas.links[it].slack_seconds(&atlas.level));
            Some(slacks.fold(f64::INFINITY, f64::min))
        };
        self.spots(from, to).and_then(slack).unwrap_or(0.0)
    }

    /// The links of that route in order, as `get_links()` gives them. It is empty on one surface, or with no route.
    #[func]
    fn get_route(&mut self, from: Vector2, to: Vector2) -> Array<VarDictionary> {
        let Some((atlas, from, to)) = self.spots(from, to) else { return Array::new() };
        self.describe(&atlas, atlas.most_forgiving(from, to).unwrap_or_default())
    }

    /// Every link: its `id`, its `kind`, the foot positions `start` of its run-up, `from` and `to`, its `slack`,
    /// `needs_forgiveness` and `miss_share`.
    #[func]
    fn get_links(&mut self) -> Array<VarDictionary> {
        self.atlas().map(|atlas| self.describe(&atlas, 0..atlas.links.len())).unwrap_or_default()
    }

    /// Every surface, as a line of foot positions.
    #[func]
    fn get_surfaces(&mut self) -> Array<PackedVector2Array> {
        let Some(atlas) = self.atlas() else { return Array::new() };
        let feet = |origin: &glam::Vec2| from_core(atlas.level.to_feet(*origin));
        atlas.map.surfaces.iter().map(|surface| surface.points().iter().map(feet).collect()).collect()
    }

    /// For tests: puts `body` at a link's start, has it make the link by `step()`, taking off `ticks_late` later, and says
    /// whether it did. No frame passes, so no spring or teleporter acts.
    #[func]
    fn play_link(&mut self, id: i64, #[opt(default = 0)] ticks_late: i64) -> bool {
        let atlas = self.baker.atlas.clone();
        let link = atlas.as_ref().and_then(|atlas| atlas.links.get(usize::try_from(id).ok()?));
        let (Some(atlas), Some(link), Some(mut body)) = (&atlas, link, self.subject.get()) else {
            complain(&format!("play_link() needs the map's body, and a link with the id {id}."));
            return false;
        };
        let (late, lifeline) = (ticks_late.clamp(i16::MIN.into(), i16::MAX.into()) as i32, self.lifeline.clone());
        let (_call, _reentry) = (lifeline.calls.begin(), self.base_mut());
        body.bind_mut().drive(|driver| driver.play_link(atlas, link, late))
    }

    /// Writes the map to a file, baking it first if it is stale.
    #[func]
    fn save_file(&mut self, path: GString) -> Error {
        let bytes = self
            .begin()
            .and_then(|()| self.work(Duration::MAX))
            .map(|()| self.baker.atlas.as_ref().map(|it| it.map.to_bytes()));
        outcome(
            &format!("save the reach map \"{path}\""),
            bytes.and_then(|bytes| files::write(&path, &bytes.unwrap_or_default())),
        )
    }

    /// Reads a map of up to 48 MiB. One that is damaged or stale gives an error and changes nothing.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        let map =
            files::read(&path, Kind::ReachMap.size_limit()).and_then(|bytes| Ok(Map::from_bytes(bytes.as_slice())?));
        let result = map.and_then(|map| self.read_level().and_then(|level| self.baker.take_in(level, map)));
        self.wake();
        outcome(&format!("load the reach map \"{path}\""), result)
    }
}
