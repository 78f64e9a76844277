extends "../support/scenario.gd"
## Random input on random levels with everything on. SOAK_SEED in the environment picks others.

const RandomLevel = preload("../support/random_level.gd")
const BODIES = 5
## How deep in a solid counts as inside it, in pixels.
const SKIN = 1.0

var seed_text = OS.get_environment("SOAK_SEED")


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


## What earlier tests left in the shared world changes the order of Jolt's contacts, and so the run.
func begin():
	await super()
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	stage.reparent(viewport)


func is_inside_a_solid(actor, level, height = 32):
	var feet = actor.feet()
	# The part that a box and a capsule share.
	var core = (
		Rect2(feet + Vector2(-8, minf(8, height / 2.0 - 1.25)), Vector2(16, maxf(height - 16, 2.5)))
		. grow(-SKIN)
	)
	var spine = Rect2(feet + Vector2(-1, SKIN), Vector2(2, height - SKIN * 2))
	var room = Rect2(0, -SKIN, RandomLevel.WIDTH, RandomLevel.HEIGHT)
	var is_round = setup.shape == "capsule"
	var hits = func(solid):
		return solid.intersects(core) or (solid.intersects(spine) and not is_round)
	return not room.has_point(feet) or level.solids.any(hits)


## The top of the lift that the feet are on or in, well inside its ends.
func lift_under(actor, level, depth):
	var feet = actor.feet()
	for index in 3:
		var rect = level.machines[index][1]
		var top = rect.end.y + stage.from_world(level.machines[index][0].position).y
		var is_over = feet.x > rect.position.x + 2.0 and feet.x < rect.end.x - 2.0
		if is_over and feet.y < top + 0.5 and feet.y > top - depth:
			return index
	return -1


## A lift that goes on rising there passes into the body.
func is_under_the_roof(actor):
	return actor.feet().y > RandomLevel.HEIGHT - 36.0


func check_solidity(actor, level, memory, where):
	var motion = actor.body.position - memory.from
	var lift = lift_under(actor, level, 30.0)
	var has_sunk = memory.lift >= 0 and lift == memory.lift and lift_under(actor, level, 1.5) < 0
	var is_hemmed_in = actor.body.is_on_wall() or actor.body.is_on_ceiling()
	var told = actor.body.get_real_velocity() / 60.0
	var crushes = "crushed" in actor.events
	var is_sound = (
		check(
			not has_sunk or is_under_the_roof(actor) or actor.body.down_input,
			"sank into its lift " + where
		)
		and check(absf(stage.from_world(motion).x) < 24.0, "thrown " + where)
		and check(not (crushes and memory.crushed), "crushed twice " + where)
		and (is_hemmed_in or near(told, motion, stage.length(0.1), "real motion " + where))
	)
	memory.crushed = crushes
	return is_sound


func has_right_to(kind, memory, now):
	var body = CoyoteBody2D
	if kind == body.JUMP_AIR:
		memory.air_jumps += 1
		return memory.air_jumps <= 1
	if kind == body.JUMP_WALL:
		return now - memory.near_wall <= 7
	if kind == body.JUMP_COYOTE:
		return now - memory.on_floor <= 6 and memory.on_floor > memory.jumped
	return memory.on_floor == now


func is_near_a_wall(body):
	var sides = [Vector2.LEFT, Vector2.RIGHT]
	if not stage.is_flat:
		sides = range(8).map(func(index): return Vector3.RIGHT.rotated(Vector3.UP, index * PI / 4))
		# Jolt's test overlooks a wall while something else presses on the body.
		var is_at_a_side = absf(body.position.z) > stage.length(RandomLevel.HALF_DEPTH - 8.0 - 7.0)
		if is_at_a_side or body.is_on_wall():
			return true
	# A lift may come this much closer before the body's tick.
	return sides.any(func(side): return body.test_move(body.transform, side * stage.length(7.0)))


## Other bodies and debris move between this look and the body's tick, and lie at any angle.
func is_near_something_loose(body, level):
	var others = level.debris + stage.actors.map(func(actor): return actor.body)
	var is_near = func(other):
		return other != body and other.position.distance_to(body.position) < stage.length(48.0)
	return others.any(is_near)


## Whether no way down is open, straight or sliding along a face too steep to be a floor.
func is_wedged(body):
	var is_blocked = func(x): return body.test_move(body.transform, stage.to_world(x, -1.0))
	return [-1.0, 0.0, 1.0].all(is_blocked)


func test_with_all_ready_moves_on_never_inside_a_solid_and_no_move_unannounced():
	var level = RandomLevel.new(stage, hash(setup.ground + setup.shape + seed_text), "Animatable")
	level.add_zones()
	var inputs = []
	for index in BODIES:
		var start = level.spawn_point()
		RandomLevel.add_moves(stage.spawn(start.x, start.y, RandomLevel.EVERYTHING))
		inputs.append({})
	var states = {}
	for now in setup.soak / BODIES / setups(setup.dimension).size() / 2:
		level.place_lifts(now / 60.0)
		for index in BODIES:
			if now % 400 == 399:
				var start = level.spawn_point()
				stage.actors[index].body.teleport(stage.to_world(start.x, start.y))
			inputs[index] = level.vary_moves(inputs[index])
			RandomLevel.apply(stage.actors[index].body, inputs[index])
		await tick()
		for actor in stage.actors:
			states[actor.body.state] = true
			var where = "on tick %d at %s in state %d" % [now, actor.feet(), actor.body.state]
			var height = 16 if actor.moves.Crouch.is_active() else 32
			if not check(not is_inside_a_solid(actor, level, height), "inside a solid " + where):
				return
			for name in actor.moves:
				var told = actor.move_events.count(name + " started")
				told -= actor.move_events.count(name + " ended")
				if not equal(told, int(actor.moves[name].is_active()), "%s %s" % [name, where]):
					return
	check(states.size() >= 11, "only these states came up: %s" % [states.keys()])


func test_never_inside_a_solid_never_non_finite_never_a_jump_without_a_right():
	var level = RandomLevel.new(stage, hash(setup.shape + setup.ground + seed_text), "Animatable")
	level.add_machines()
	var memories = []
	for index in BODIES:
		var start = level.spawn_point()
		stage.spawn_solid(start.x, start.y, RandomLevel.EVERYTHING)
		(
			memories
			. append(
				{
					input = {},
					pressed = -99,
					on_floor = -99,
					near_wall = -99,
					jumped = -99,
					air_jumps = 0,
					crushed = false,
				}
			)
		)
	var kinds = {}
	for now in setup.soak / BODIES / setups(setup.dimension).size():
		level.place_lifts(now / 60.0)
		level.place_machines(now / 60.0)
		for index in BODIES:
			var memory = memories[index]
			var body = stage.actors[index].body
			if now % 600 == 599:
				var start = level.spawn_point()
				body.teleport(stage.to_world(start.x, start.y))
			var input = level.vary(memory.input)
			if input.get("jump", false) and not memory.input.get("jump", false):
				memory.pressed = now
			memory.input = input
			RandomLevel.apply(body, input)
			var is_crowded = is_near_something_loose(body, level)
			var is_held = is_wedged(body) or is_crowded or is_under_the_roof(stage.actors[index])
			if body.is_on_floor() or (body.state <= body.STATE_RUN and is_held):
				memory.on_floor = now
			memory.from = body.position
			var stands = body.state <= body.STATE_RUN
			memory.lift = lift_under(stage.actors[index], level, 0.5) if stands else -1
			if is_near_a_wall(body) or is_crowded or body.state == body.STATE_HANG:
				memory.near_wall = now
		await tick()
		for index in BODIES:
			var actor = stage.actors[index]
			var memory = memories[index]
			memory.trail = memory.get("trail", []).slice(-3) + [[actor.feet(), actor.body.state]]
			var where = "on tick %d after %s" % [now, memory.trail]
			var is_sound = check(
				actor.body.position.is_finite() and actor.body.velocity.is_finite(), where
			)
			var is_out = not is_inside_a_solid(actor, level)
			is_sound = is_sound and check(is_out, "inside a solid " + where)
			is_sound = is_sound and check_solidity(actor, level, memory, where)
			for kind in actor.jumps:
				kinds[kind] = true
				is_sound = is_sound and check(now - memory.pressed <= 6, "no press " + where)
				is_sound = (
					is_sound
					and check(has_right_to(kind, memory, now), "kind %d %s" % [kind, where])
				)
				memory.pressed = -99
				memory.jumped = now
			if actor.landings:
				memory.air_jumps = 0
			actor.forget()
			if not is_sound:
				return
	check(kinds.size() >= 4, "only these kinds of jump came up: %s" % [kinds.keys()])
