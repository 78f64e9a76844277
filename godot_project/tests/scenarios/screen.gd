extends "../support/scenario.gd"
## The player's left and right are the screen's, whichever way is up.

const RADIUS = 200.0

var actor
var camera


func setups(dimension):
	var frames = ["body"] if dimension == 2 else ["body", "camera"]
	return matrix({input = ["default"], turns = [false, true], relative_to = frames})


func start(y):
	camera = Camera2D.new() if stage.is_flat else Camera3D.new()
	add_child(camera)
	actor = stage.spawn(0, y)
	if stage.is_flat:
		camera.ignore_rotation = false
	elif setup.relative_to == "camera":
		actor.body.move_relative_to = actor.body.RELATIVE_TO_CAMERA
	# A ball around the origin stands the same whether it turns or not.
	var holder = actor.body.get_child(0)
	holder.shape = CircleShape2D.new() if stage.is_flat else SphereShape3D.new()
	holder.shape.radius = stage.length(8.0)
	holder.position *= 0.0
	await wait(0.3)


func roll(node, up):
	var angle = Vector2(0, 1).angle_to(up)
	node.rotation = -angle if stage.is_flat else Vector3(0, 0, angle)


func set_up(up):
	actor.body.up_direction = stage.to_world(up.x, up.y).normalized()
	if setup.turns:
		roll(actor.body, up)


func between_floor_and_ceiling():
	stage.solid(-2000, -32, 2000, 0)
	stage.solid(-2000, 100, 2000, 132)
	await start(9)


func speed_for(key):
	Keys.release_all()
	await wait(0.2)
	Keys.set_key(key, true)
	await wait(0.3)
	return actor.velocity().x


func test_upside_down_right_is_the_screens_right():
	await between_floor_and_ceiling()
	set_up(Vector2(0, -1))
	await wait(0.5)
	near(await speed_for(KEY_RIGHT), 300.0, 0.1, "speed under a fixed camera")
	near(await speed_for(KEY_LEFT), -300.0, 0.1, "speed to the left")
	if not stage.is_flat:
		await speed_for(KEY_UP)
		near(actor.body.velocity.normalized(), Vector3.FORWARD, 0.001, "forward")
		actor.body.position.z = 0.0
	roll(camera, Vector2(0, -1))
	near(await speed_for(KEY_RIGHT), -300.0, 0.1, "speed under a camera that has turned")


func test_a_held_direction_keeps_to_the_screen_through_a_flip():
	await between_floor_and_ceiling()
	await speed_for(KEY_RIGHT)
	set_up(Vector2(0, -1))
	for now in 40:
		await tick()
		near(actor.velocity().x, 300.0, 0.1, "speed on tick %d" % now)
	var fed_back = stage.spawn(0, 90, {player_controlled = false})
	fed_back.body.transform = actor.body.transform
	fed_back.body.up_direction = actor.body.up_direction
	fed_back.body.get_child(0).disabled = true
	fed_back.body.move_input = actor.body.move_input
	await wait(0.3)
	if setup.relative_to == "body":
		near(fed_back.velocity().x, 300.0, 0.1, "speed of a body that is fed move_input")
	for now in 20:
		roll(camera, Vector2(0, 1).rotated(PI * (now + 1) / 20.0))
		await tick()
	await wait(0.3)
	near(actor.velocity().x, -300.0, 0.1, "speed once the camera has followed")


func test_a_held_direction_goes_all_the_way_round_a_planet():
	var planet = stage.block(-1, -1, 1, 1).get_child(0)
	planet.shape = CircleShape2D.new() if stage.is_flat else SphereShape3D.new()
	planet.shape.radius = stage.length(RADIUS)
	await start(RADIUS + 9)
	for follows in [false, true]:
		var angle = 0.0
		Keys.set_key(KEY_RIGHT, true)
		for now in 270:
			var before = actor.feet()
			set_up(before.normalized())
			if follows:
				roll(camera, before)
			await tick()
			angle -= before.angle_to(actor.feet())
		near(angle, 4.5 * 300.0 / (RADIUS + 8.0), 0.3, "angle with follows = %s" % follows)
		Keys.release_all()
		await wait(0.2)
