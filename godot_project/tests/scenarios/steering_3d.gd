extends "../support/scenario.gd"
## What only the 3D body does.

var actor
var body


func setups(dimension):
	return matrix({shape = ["box", "capsule"], input = ["default"]}) if dimension == 3 else []


func stand(settings = {}):
	var ground = stage.block(-800, -32, 800, 0, "Animatable")
	ground.get_child(0).shape.size.z = 25.0
	actor = stage.spawn(
		0, 1, settings.merged({acceleration_time = 0.0, turn_time = 0.0, stop_time = 0.0})
	)
	body = actor.body
	await wait(0.2)
	return ground


func heading(keys):
	for key in keys:
		Keys.set_key(key, true)
	await tick(2)
	Keys.release_all()
	return body.velocity / body.speed


func test_diagonals_are_no_faster_and_analog_strength_counts():
	await stand()
	near(await heading([KEY_UP]), Vector3.FORWARD, 0.001, "forward")
	near(await heading([KEY_DOWN, KEY_RIGHT]), Vector3(1, 0, 1).normalized(), 0.001, "diagonal")
	Input.action_press("ui_left", 0.4)
	near(await heading([]), Vector3.LEFT * 0.4, 0.001, "analog")


func test_input_is_relative_to_the_body_the_camera_or_a_node():
	await stand()
	var camera = Camera3D.new()
	add_child(camera)
	camera.rotation_degrees = Vector3(-90, -90, 0)
	body.movement_node = Node3D.new()
	add_child(body.movement_node)
	body.movement_node.rotation_degrees.y = 180
	body.rotation_degrees.y = 90
	var expected = [Vector3.LEFT, Vector3.RIGHT, Vector3.BACK]
	for mode in [body.RELATIVE_TO_BODY, body.RELATIVE_TO_CAMERA, body.RELATIVE_TO_NODE]:
		body.move_relative_to = mode
		near(await heading([KEY_UP]), expected[mode], 0.001, "heading")
	body.movement_node.free()
	near(await heading([KEY_UP]), Vector3.FORWARD, 0.001, "heading once the node is gone")


func test_it_turns_to_face_the_motion_at_the_set_speed():
	await stand({face_motion = true, face_speed = 180.0})
	Keys.set_key(KEY_LEFT, true)
	await tick(15)
	near(body.rotation_degrees.y, 45.0, 0.1, "angle on the way")
	await tick(30)
	near(-body.basis.z, Vector3.LEFT, 0.001, "forward")
	near(body.position.z, 0.0, 0.001, "drift")


func test_an_axis_lock_keeps_it_in_one_plane_at_full_speed():
	await stand({axis_lock_linear_z = true})
	near(await heading([KEY_UP, KEY_RIGHT]), Vector3.RIGHT, 0.001, "heading")
	var roof = stage.block(-100, 64, 100, 96)
	roof.position.z = 2.0 + 7.0 / 64.0
	await tick(2)
	Keys.set_key(KEY_SPACE, true)
	await wait(0.5)
	near(body.position.z, 0.0, 0.003, "depth after a bump on a corner")


func test_a_corner_is_passed_in_any_direction():
	await stand()
	var roof = stage.block(-100, 64, 100, 96)
	roof.position.z = 2.0 + 5.0 / 64.0
	Keys.set_key(KEY_SPACE, true)
	await wait(0.5)
	near(actor.top, 96.0, 0.96, "height")


func test_a_rotating_platform_carries_in_a_circle_and_throws_along_it():
	var ground = await stand()
	body.teleport(Vector3(3, 0.01, 0))
	await wait(0.2)
	var spin = func(): ground.rotation = Vector3(0, ground.rotation.y + 1.5 / 60.0, 0)
	get_tree().physics_frame.connect(spin)
	await wait(3.0)
	near(body.position.length(), 3.0, 0.01, "radius")
	var tangent = Vector3.UP.cross(body.position) * 1.5
	Keys.set_key(KEY_SPACE, true)
	await tick(2)
	get_tree().physics_frame.disconnect(spin)
	near(body.velocity.slide(Vector3.UP), tangent, 0.15, "sideways velocity")


func test_a_wall_jump_works_at_any_angle():
	await stand({wall_jump_enabled = true})
	var wall = stage.block(40, 0, 80, 800)
	wall.rotation_degrees.y = 30
	body.teleport(Vector3(0, 6, 0))
	Keys.set_key(KEY_RIGHT, true)
	await until(body.is_on_wall)
	var normal = body.get_wall_normal()
	Keys.set_key(KEY_SPACE, true)
	await tick()
	equal(actor.jumps, [body.JUMP_WALL], "jumps")
	near(body.velocity.dot(normal), body.wall_jump_speed, 0.01, "speed away from the wall")


func test_stairs_are_walked_down_at_any_angle_without_a_fall():
	await stand({step_height = 19.2})
	for step in 8:
		stage.block(-200, 0, step * 19.2, (8 - step) * 12.8).get_child(0).shape.size.z = 25.0
	if setup.shape == "capsule":
		body.get_child(0).shape.height = 1.8
		body.get_child(0).shape.radius = 0.4
		body.get_child(0).position.y = 0.9
	body.player_controlled = false
	for sideways in [0.0, 0.85, 0.95]:
		body.teleport(Vector3(-0.5, 1.61, -8))
		body.move_input = Vector2.ZERO
		await wait(0.2)
		actor.forget()
		body.move_input = Vector2(sqrt(1.0 - sideways * sideways), sideways)
		await until(func(): return body.position.x > 2.8)
		equal(actor.events, [], "events at %s" % sideways)


func test_a_scripts_turn_stays_while_the_body_is_idle():
	await stand({face_motion = true, face_speed = 180.0})
	await heading([KEY_LEFT])
	await tick()
	body.rotation_degrees.y = -90.0
	near(body.facing, Vector3.RIGHT, 0.001, "facing")
	await wait(0.3)
	near(body.rotation_degrees.y, -90.0, 0.01, "angle")
	body.look_at(body.position + Vector3.BACK)
	body.load_state(body.save_state())
	await wait(0.3)
	near(-body.basis.z, Vector3.BACK, 0.001, "forward after look_at()")
	body.facing = Vector3.LEFT
	await wait(0.6)
	near(-body.basis.z, Vector3.LEFT, 0.001, "forward after facing is set")
