extends "../support/scenario.gd"
## Random input on random levels with everything on.

const RandomLevel = preload("../support/random_level.gd")
const BODIES = 5
## How deep in a solid counts as inside it, in pixels.
const SKIN = 1.0


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


func is_inside_a_solid(actor, level):
	var feet = actor.feet()
	# The part that a box and a capsule share.
	var core = Rect2(feet + Vector2(-8, 8), Vector2(16, 16)).grow(-SKIN)
	var spine = Rect2(feet + Vector2(-1, SKIN), Vector2(2, 32 - SKIN * 2))
	var room = Rect2(0, -SKIN, RandomLevel.WIDTH, RandomLevel.HEIGHT)
	var is_round = setup.shape == "capsule"
	var hits = func(solid):
		return solid.intersects(core) or (solid.intersects(spine) and not is_round)
	return not room.has_point(feet) or level.solids.any(hits)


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
		sides = [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]
	# A lift may come this much closer before the body's tick.
	return sides.any(func(side): return body.test_move(body.transform, side * stage.length(7.0)))


## Whether no way down is open, straight or sliding along a face too steep to be a floor.
func is_wedged(body):
	var is_blocked = func(x): return body.test_move(body.transform, stage.to_world(x, -1.0))
	return [-1.0, 0.0, 1.0].all(is_blocked)


func test_never_inside_a_solid_never_non_finite_never_a_jump_without_a_right():
	var level = RandomLevel.new(stage, hash(setup.shape + setup.ground), "Animatable")
	var memories = []
	for index in BODIES:
		var start = level.spawn_point()
		stage.spawn(start.x, start.y, RandomLevel.EVERYTHING)
		memories.append(
			{
				input = {},
				pressed = -99,
				on_floor = -99,
				near_wall = -99,
				jumped = -99,
				air_jumps = 0
			}
		)
	var kinds = {}
	for now in setup.soak / BODIES / setups(setup.dimension).size():
		level.place_lifts(now / 60.0)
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
			if body.is_on_floor() or (body.state <= body.STATE_RUN and is_wedged(body)):
				memory.on_floor = now
			if is_near_a_wall(body) or body.state == body.STATE_HANG:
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
