extends "../support/scenario.gd"
## Holds a resting body, which skips its move, to a twin that is kept from resting.

const Mover = preload("../support/mover.gd")

var random = RandomNumberGenerator.new()
var ground
var area
var twins
var veil
var far_wall
var unused_wall


## Counts its parent's moves, which set the transform even when they change nothing.
class MoveCounter:
	const SOURCE = (
		'@warning_ignore_start("untyped_declaration")\nextends %s\nvar moves = 0\n'
		+ "func _notification(what):\n\tif what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED: moves += 1"
	)

	static func attach(body):
		var script = GDScript.new()
		script.source_code = SOURCE % body.get_class()
		script.reload()
		body.set_script(script)
		body.set_notify_local_transform(true)


func setups(dimension):
	var grounds = ["static", "moving", "slope", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


func build(is_veiled = false):
	match setup.ground:
		"moving":
			ground = stage.block(-160, -32, 160, 0, "Animatable")
		"slope":
			var tilt = random.randf_range(-60, 60)
			ground = stage.polygon([Vector2(-160, -tilt), Vector2(160, tilt), Vector2(0, -200)])
		_:
			ground = stage.solid(-160, -32, 160, 0)
	stage.block(-400, -300, 400, -260)
	area = stage.block(-200, -20, 200, 200, "Area")
	area.collision_mask = stage.BODY_LAYER
	area.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	if stage.is_flat:
		# With `is_veiled` the bodies stand behind it, which they can because it is one-way.
		veil = stage.block(-60, 24 if is_veiled else 80, 60, 90, "Static", true)
	if stage.is_flat and setup.ground == "static":
		ground.get_child(0).rotation = PI
	var place = Vector2(random.randf_range(-20, 20), random.randf_range(12, 30))
	twins = [stage.spawn(place.x, place.y), stage.spawn(place.x, place.y)]
	far_wall = stage.block(place.x + 106, 4, place.x + 140, 60)
	unused_wall = stage.block(place.x + 6, 4, place.x + 40, 60)
	unused_wall.get_child(0).disabled = true
	for twin in twins:
		MoveCounter.attach(twin.body)
	# A body with a collision exception never rests, and these two pass through each other anyway.
	twins[1].body.add_collision_exception_with(twins[0].body)


func to_both(deed):
	return func():
		for twin in twins:
			deed.call(twin.body)


func grow(body):
	var shape = body.get_child(0).shape
	var property = "size" if setup.shape == "box" else "height"
	shape.set(property, shape.get(property) * 1.2)


func jump_in_half_gravity():
	area.gravity *= 0.5
	await tick(3)
	for twin in twins:
		twin.body.press_jump()


## Flipped about its middle, the floor fills the same space, and holds nothing up.
func flip_one_way_floor(node):
	ground.get_child(0).rotation = 0.0
	ground.get_child(0).one_way_collision = true
	await tick(10)
	node.scale.y = -1.0


## The new floor touches the body just where the old one did.
func swap_for_conveyor(node, property, value):
	var conveyor = ground.duplicate()
	conveyor.constant_linear_velocity = stage.to_world(40, 0)
	ground.add_sibling(conveyor)
	node.set(property, value)


func disturbances():
	var x = twins[0].feet().x
	var list = {
		"floor freed": func(): ground.queue_free(),
		"floor out of the tree": func(): ground.process_mode = PROCESS_MODE_DISABLED,
		"floor sinks": func(): Mover.new(ground, stage.to_world(0, -random.randf_range(1, 200))),
		"floor rises": func(): Mover.new(ground, stage.to_world(0, random.randf_range(1, 200))),
		"floor slides": func(): Mover.new(ground, stage.to_world(random.randf_range(1, 200), 0)),
		"pushed":
		func(): Mover.new(stage.block(x - 40, 4, x - 9, 60, "Animatable"), stage.to_world(90, 0)),
		"pressed on":
		func(): Mover.new(stage.block(x - 5, 42, x + 5, 60, "Animatable"), stage.to_world(0, -60)),
		"built into": func(): stage.block(x + 6, -10, x + 40, 60),
		"wall switched on": func(): unused_wall.get_child(0).disabled = false,
		"wall moved in": func(): far_wall.position -= stage.to_world(100, 0),
		"wall's shape moved in": func(): far_wall.get_child(0).position -= stage.to_world(100, 0),
		"gravity changed": jump_in_half_gravity,
		"mask": to_both(func(body): body.collision_mask = 2),
		"nudged": to_both(func(body): body.position += stage.to_world(0.5, 0.5)),
		"velocity": to_both(func(body): body.velocity = stage.to_world(50, 0)),
		"up": to_both(func(body): body.up_direction = stage.to_world(1, 0.2).normalized()),
		"scaled": to_both(func(body): body.scale *= 1.2),
		"shape moved": to_both(func(body): body.get_child(0).position += stage.to_world(0, 3)),
		"shape resized": to_both(grow),
		"shape swapped": to_both(func(body): body.get_child(0).shape = area.get_child(0).shape),
		"shape disabled": to_both(func(body): body.get_child(0).disabled = true),
		"margin": to_both(func(body): body.safe_margin *= 8.0),
		"steered": to_both(func(body): body.move_input = Vector2.RIGHT if body is Node3D else 1.0),
		"launched": to_both(func(body): body.launch(stage.to_world(0, -50))),
		"taken over": to_both(func(body): body.take_over()),
		"no jumps here": to_both(func(body): body.no_jump_layers = 1),
		"hook": to_both(func(body): body.before_move.connect(func(_delta): body.velocity.x += 0.1)),
		"floating": to_both(func(body): body.motion_mode = 1),
	}
	if setup.ground == "tiles":
		list["tiles erased"] = ground.clear
		list["tile added"] = func(): ground.set_cell(Vector2i(5, -1), 0, Vector2i.ZERO)
		list["floor disabled"] = func(): ground.collision_enabled = false
	else:
		list["floor disabled"] = func(): ground.get_child(0).disabled = true
		list["floor layer"] = func(): ground.collision_layer = 0
		list["conveyor"] = func(): ground.constant_linear_velocity = stage.to_world(40, 0)
		var holder = ground.get_child(0)
		list["swapped by layer"] = swap_for_conveyor.bind(ground, "collision_layer", 0)
		list["swapped by disabling"] = swap_for_conveyor.bind(holder, "disabled", true)
		list["swapped by moving"] = swap_for_conveyor.bind(
			holder, "position", stage.to_world(0, -500)
		)
		list["swapped by emptying"] = swap_for_conveyor.bind(holder, "shape", null)
		list["exception"] = to_both(func(body): body.add_collision_exception_with(ground))
		list["exception on the floor"] = to_both(
			func(body): ground.add_collision_exception_with(body)
		)
	if stage.is_flat:
		list["one-way turned solid"] = func(): veil.get_child(0).one_way_collision = false
	if stage.is_flat and setup.ground == "static":
		list["one-way floor flipped"] = func(): await flip_one_way_floor(ground)
		list["one-way floor's shape flipped"] = func():
			await flip_one_way_floor(ground.get_child(0))
		list["floor turned one-way, upside down"] = func():
			ground.get_child(0).one_way_collision = true
	return list


func observe(twin):
	var body = twin.body
	var contacts = []
	for index in body.get_slide_collision_count():
		var collision = body.get_slide_collision(index)
		contacts.append(
			[collision.get_collider_id(), collision.get_normal(), collision.get_position()]
		)
	var touching = [
		body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling(), area.overlaps_body(body)
	]
	var motion = [body.position, body.velocity, body.get_real_velocity(), body.get_position_delta()]
	return {exact = [motion, touching, twin.events, body.state], contacts = contacts}


## Which point of a flat contact the engine reports differs from one move to the next.
func is_same_contact(a, b):
	return (
		a[0] == b[0]
		and a[1].distance_to(b[1]) < 0.002
		and absf((a[2] - b[2]).dot(a[1])) < stage.length(0.1)
	)


func check_alike(when):
	var seen = twins.map(observe)
	var contacts = [seen[0].contacts, seen[1].contacts]
	var same = contacts[0].size() == contacts[1].size()
	same = (
		same
		and range(contacts[0].size()).all(
			func(i): return is_same_contact(contacts[0][i], contacts[1][i])
		)
	)
	# In a wedge the floor's normal, which a state holds, flickers in its last digit.
	if twins[0].body.get_floor_normal() == twins[1].body.get_floor_normal():
		for index in 2:
			seen[index].exact.append(twins[index].body.save_state())
	return equal(seen[0].exact, seen[1].exact, when) and check(same, "%s: %s" % [when, contacts])


func test_a_resting_body_reacts_on_the_same_tick_as_one_that_moves():
	random.seed = hash(setup.shape + setup.ground)
	build()
	var slept = 0
	var names = disturbances().keys()
	for name in names:
		stage.free()
		await begin()
		build(name == "one-way turned solid")
		await wait(0.5)
		var moves = twins.map(func(twin): return twin.body.moves)
		await tick(random.randi_range(1, 5))
		slept += int(twins[0].body.moves == moves[0])
		check(twins[1].body.moves > moves[1], "the plain twin rested")
		await disturbances()[name].call()
		for index in 25:
			await tick()
			if not check_alike("%s, tick %d" % [name, index]):
				break
	check(slept > names.size() / 2, "it rested only %d times" % slept)
