extends "../support/scenario.gd"
## Holds the moves that skip most of the engine's recovery to those of a plain CharacterBody.

const Mover = preload("../support/mover.gd")
const INSTANT = {acceleration_time = 0.0, turn_time = 0.0, stop_time = 0.0, step_height = 0.0}

var random = RandomNumberGenerator.new()


func setups(dimension):
	var grounds = ["static", "slope", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


func plain_twin_of(body):
	var twin = CharacterBody2D.new() if stage.is_flat else CharacterBody3D.new()
	twin.add_child(body.get_child(0).duplicate())
	twin.collision_layer = body.collision_layer
	twin.collision_mask = body.collision_mask
	twin.floor_snap_length = stage.length(8.0)
	twin.transform = body.transform
	stage.add_child(twin)
	twin.apply_floor_snap()
	return twin


func build(x, y):
	if setup.ground == "slope":
		var tilt = random.randf_range(-300, 300)
		var corners = [Vector2(-640, -tilt), Vector2(640, tilt), Vector2(0, -600)]
		stage.polygon(corners.map(func(corner): return corner + Vector2(x, y)))
	else:
		stage.solid(x - 640, y - 32, x + 640, y)
	return stage.spawn(x, y + 8, INSTANT)


func tick_alike(body, twin, tolerance):
	await get_tree().physics_frame
	twin.position = body.position
	twin.velocity = body.velocity
	twin.move_and_slide()
	await get_tree().process_frame
	near(body.position, twin.position, tolerance, "place")
	equal(body.is_on_floor(), twin.is_on_floor(), "is_on_floor()")


## The script sets the velocity, so that the twin knows what the body will move by.
func drop_alike(body, sideways):
	body.take_over()
	body.floor_snap_length = stage.length(8.0)
	body.position += stage.to_world(0, random.randf_range(20, 60))
	var twin = plain_twin_of(body)
	var fall = random.randf_range(0, 600)
	for now in 30:
		fall = 0.0 if body.is_on_floor() else fall + 25.0
		body.velocity = stage.to_world(sideways, -fall)
		await tick_alike(body, twin, stage.length(0.5))
	check(body.is_on_floor(), "it never landed")


func test_each_tick_of_a_run_ends_where_a_plain_move_does():
	random.seed = hash(setup.shape + setup.ground)
	for scene in 6:
		var actor = build(random.randi_range(-200, 200) * 16, scene * 1024)
		var body = actor.body
		await wait(0.3)
		actor.forget()
		var twin = plain_twin_of(body)
		# The engine finds a slope by halving the length of its snap, and the twin's is another.
		var tolerance = stage.length(0.5) if setup.ground == "slope" else body.safe_margin * 2.0
		for now in 60:
			if now % 10 == 0:
				actor.steer(random.randf_range(-1, 1))
			await tick()
			await tick_alike(body, twin, tolerance)
			near(body.get_real_velocity(), body.get_position_delta() * rate, 0.01, "real velocity")
		check(body.floor_stop_on_slope, "floor_stop_on_slope was left off")
		equal(actor.events, [], "events")
		actor.steer(0)


func test_a_landing_ends_where_a_plain_move_does():
	random.seed = hash(setup.shape + setup.ground)
	for scene in 12:
		var sideways = random.randf_range(-1, 1) * [0, 10, 150][scene % 3]
		await drop_alike(build(0, scene * 1024).body, sideways)


func test_a_ride_ends_where_a_plain_move_does():
	random.seed = hash(setup.shape + setup.ground)
	for scene in 4:
		var platform = stage.block(-400, scene * 1024 - 32, 400, scene * 1024, "Animatable")
		Mover.new(
			platform, stage.to_world(random.randf_range(-150, 150), random.randf_range(-30, 30))
		)
		await drop_alike(stage.spawn(0, scene * 1024, INSTANT).body, scene % 2 * 100.0)
