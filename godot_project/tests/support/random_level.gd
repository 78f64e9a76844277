extends RefCounted
## A seeded, closed room with some of everything, and seeded input for it.

const WIDTH = 800
const HEIGHT = 480
## In 3D, from the middle to each side wall.
const HALF_DEPTH = 64
const EVERYTHING = {
	wall_jump_enabled = true,
	ledge_grab_enabled = true,
	air_jumps = 1,
	step_height = 6.0,
	no_grace_layers = 2,
	no_jump_layers = 4,
}

var random = RandomNumberGenerator.new()
var blocks = []
## The (x, y) rectangles of fixed solids.
var solids = []
var lifts = []
## Each is [node, its (x, y) rectangle at rest, how far it swings].
var machines = []
var debris = []
var _stage


## `lift_kind` is Animatable, or Static for lifts that a resimulation can move within a frame.
func _init(stage, seed_value, lift_kind):
	_stage = stage
	random.seed = seed_value
	_solid(Rect2(-64, -64, WIDTH + 128, 64))
	_solid(Rect2(-64, HEIGHT, WIDTH + 128, 64))
	_solid(Rect2(-64, 0, 64, HEIGHT))
	_solid(Rect2(WIDTH, 0, 64, HEIGHT))
	for index in 14:
		var corner = Vector2(random.randi_range(0, 28), random.randi_range(0, 18)) * 16
		var size = Vector2(random.randi_range(1, 6), random.randi_range(1, 5)) * 16
		if not stage.is_flat:
			# Jolt lets a body sink a little in a mesh gap exactly as wide as itself.
			size -= Vector2.ONE
		if index % 4 == 0 and stage.is_flat:
			stage.solid(corner.x, corner.y, corner.x + size.x, corner.y + 16, true)
		elif index % 4 == 1:
			blocks.append(stage.block(corner.x, corner.y, corner.x + size.x, corner.y + size.y))
			blocks.back().collision_layer = [1, 2, 4].get(random.randi() % 3)
			solids.append(Rect2(corner, size))
		else:
			_solid(Rect2(corner, size))
	for index in 2:
		var x = random.randf_range(50, 400)
		stage.polygon(
			[Vector2(x, -8), Vector2(x + 60, random.randf_range(20, 100)), Vector2(x + 130, -8)]
		)
	stage.block(560, 0, 640, 5).constant_linear_velocity = stage.to_world(-80, 0)
	var area = stage.block(100, 100, 300, 300, "Area")
	area.collision_mask = stage.BODY_LAYER
	area.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	area.gravity *= 0.4
	lifts = [stage.block(620, 60, 700, 76, lift_kind), stage.block(640, 190, 720, 250, lift_kind)]
	if not stage.is_flat:
		for side in [-1, 1]:
			var wall = stage.block(-64, -64, WIDTH + 64, HEIGHT + 64)
			wall.position.z = side * 3.0


func _solid(rect):
	_stage.solid(rect.position.x, rect.position.y, rect.end.x, rect.end.y)
	solids.append(rect)


func place_lifts(seconds):
	lifts[0].position = _stage.to_world(sin(seconds * 2.0) * 40.0, 0)
	lifts[1].position = _stage.to_world(0, sin(seconds * 1.5) * 60.0)
	for lift in lifts:
		lift.force_update_transform()


## Adds what cannot be rolled back, or crushes: lifts side by side and one above the other, crushers
## from above and from the side, and loose boxes.
func add_machines():
	var plans = [
		[Rect2(500, 330, 60, 12), Vector2(0, 50), _stage.is_flat],
		[Rect2(560, 330, 60, 12), Vector2(0, 50), _stage.is_flat],
		[Rect2(680, 370, 80, 12), Vector2(0, 90), _stage.is_flat],
		[Rect2(660, 40, 40, 40), Vector2(0, 38), false],
		[Rect2(735, 1, 30, 50), Vector2(33, 0), false],
	]
	for plan in plans:
		var rect = plan[0]
		var corner = rect.position
		var node = _stage.block(corner.x, corner.y, rect.end.x, rect.end.y, "Animatable", plan[2])
		machines.append([node, rect, plan[1]])
	for index in 4:
		debris.append(_stage.block(-6, -6, 6, 6, "Rigid"))
		debris.back().collision_mask |= _stage.BODY_LAYER
		debris.back().position = _stage.to_world(100 + index * 170, 440)


func place_machines(seconds):
	for machine in machines:
		var swing = machine[2] * sin(seconds * 2.2)
		machine[0].position = _stage.to_world(swing.x, swing.y)


## Ladders and water, where bodies come often.
func add_zones():
	for x in [96, 432, 760]:
		_stage.zone("ladder", x, 0, x + 16, 400)
	_stage.zone("water", 160, 0, 400, 96)


static func add_moves(actor):
	actor.add_move("Dash")
	actor.add_move("Climb", {walls_enabled = true})
	actor.add_move("Swim")
	actor.add_move("Crouch", {slide_enabled = true})


## The buttons of the ready moves, on top of `vary()`.
func vary_moves(input):
	var next = vary(input)
	for button in ["up", "Dash", "Climb", "Crouch"]:
		if random.randf() < 0.04:
			next[button] = random.randf() < 0.3
	return next


func spawn_point():
	return Vector2(random.randf_range(20, WIDTH - 20), 420)


## Changes a held input now and then, as hands do.
func vary(input):
	var next = input.duplicate()
	if random.randf() < 0.06:
		var sideways = random.randi_range(-1, 1)
		var depth = random.randf_range(-0.5, 0.5) * sideways
		next.move = float(sideways) if _stage.is_flat else Vector2(sideways, depth)
	if random.randf() < 0.1:
		next.jump = not input.get("jump", false)
	if random.randf() < 0.04:
		next.down = random.randf() < 0.2
	return next


static func apply(body, input):
	body.move_input = input.get("move", body.move_input * 0.0)
	body.jump_input = input.get("jump", false)
	body.down_input = input.get("down", false)
	body.up_input = input.get("up", false)
	for move in body.get_children().filter(func(child): return "button_input" in child):
		move.button_input = input.get(move.get_class().trim_prefix("Coyote"), false)
