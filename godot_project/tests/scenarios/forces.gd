extends "../support/scenario.gd"
## Locked launches, bounces, wind and gravity.


func setups(_dimension):
	return matrix({rate = RATES})


func standing(count = 1, settings = {}):
	stage.solid(-3200, -32, 3200, 0)
	var actors = range(count).map(func(_index): return stage.spawn(0, 1, settings))
	await wait(0.2)
	for actor in actors:
		actor.forget()
	return actors


func pull(area, x, y):
	area.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	area.gravity_direction = stage.to_world(x, y).normalized()
	return area


func test_a_lock_keeps_the_launch_whatever_is_held():
	var actors = await standing(3)
	for index in 3:
		actors[index].steer(index - 1)
		actors[index].launch(-300, 0, 0.3)
	var ticks = int(0.3 * rate + 0.001)
	await tick(ticks)
	for actor in actors:
		near(actor.feet().x, -300.0 * ticks / rate, 0.05, "way in the lock")
	await wait(0.3)
	near(actors[1].feet().x, -99.0, 0.1, "way of the one that then stops")
	check(actors[2].velocity().x > 290.0, "steering did not come back")


func test_a_press_near_the_end_of_a_lock_is_buffered_and_an_early_one_is_not():
	var actors = await standing(2, {air_jumps = 1})
	for actor in actors:
		actor.launch(-300, 0, 0.3)
	actors[0].press()
	await wait(0.22)
	actors[1].press()
	await tick()
	equal(actors[1].jumps, [], "jumps in the lock")
	await wait(0.2)
	equal(actors[0].jumps, [], "jumps of the early press")
	equal(actors[1].jumps.size(), 1, "jumps of the late press")


func test_a_lock_until_landing_flies_a_parabola_and_a_teleport_ends_it():
	var actors = await standing(2, {air_jumps = 1})
	for actor in actors:
		actor.steer(-1)
		actor.launch(700, 600, CoyoteBody2D.LOCK_UNTIL_LANDING)
	await wait(0.2)
	actors[0].tap()
	actors[1].body.teleport(stage.to_world(0, 300))
	await wait(0.3)
	near(actors[0].velocity().x, 700.0, 0.01, "speed in flight")
	check(actors[1].velocity().x < 500.0, "the teleport kept the lock")
	await wait(1.5)
	equal(actors[0].jumps, [], "jumps")
	near(actors[0].velocity().x, -300.0, 0.01, "speed after landing")


func test_a_bounce_is_high_if_jump_is_held_or_pressed_just_before_or_after():
	var names = ["none", "held", "before", "after", "too early"]
	var actors = names.map(func(_name): return stage.spawn(0, 500, {air_jumps = 0}))
	actors[1].press()
	actors[4].tap()
	await wait(0.3)
	actors[2].tap()
	await tick(int(0.07 * rate))
	var level = actors[0].feet().y
	for actor in actors:
		actor.forget()
		actor.body.air_jumps = 1
		actor.body.bounce(stage.length(40.0), stage.length(120.0))
	await tick(int(0.07 * rate))
	actors[3].tap()
	await wait(0.8)
	for index in names.size():
		var height = 120.0 if index in [1, 2, 3] else 40.0
		near(actors[index].top - level, height, height / 100.0, names[index])
		equal(actors[index].jumps, [CoyoteBody2D.JUMP_BOUNCE], "jumps of " + names[index])


func test_a_bounce_from_landed_or_before_move_rises_as_far_in_any_gravity():
	stage.solid(-320, -32, 320, 0)
	var actors = [stage.spawn(0, 20, {gravity_scale = 0.5}), stage.spawn(0, 1)]
	var bounce = func(_value, actor): actor.body.bounce(stage.length(60.0), stage.length(90.0))
	actors[0].body.landed.connect(bounce.bind(actors[0]), CONNECT_ONE_SHOT)
	await wait(0.1)
	actors[1].body.before_move.connect(bounce.bind(actors[1]), CONNECT_ONE_SHOT)
	await wait(1.2)
	for actor in actors:
		near(actor.top, 60.0, 0.6, "height")
		equal(actor.jumps, [CoyoteBody2D.JUMP_BOUNCE], "jumps")


func test_wind_adds_to_the_motion_and_standing_in_it_is_idle():
	var actors = await standing(3)
	actors[1].steer(1)
	await wait(0.3)
	var starts = actors.map(func(actor): return actor.feet().x)
	actors[2].press()
	for actor in actors:
		actor.body.external_velocity = stage.to_world(-100, 0)
	await tick(rate)
	for index in 3:
		near(actors[index].feet().x - starts[index], [-100.0, 200.0, -100.0][index], 0.1, "way")
	equal(actors[0].body.state, CoyoteBody2D.STATE_IDLE, "state")
	equal(actors[0].velocity(), Vector2.ZERO, "velocity")


func test_jump_scale_changes_height_and_gravity_scale_changes_gravity():
	var actors = await standing(4)
	actors[0].body.jump_scale = 0.5
	actors[1].body.gravity_scale = 0.5
	actors[2].body.jump_scale = 0.0
	for actor in actors:
		actor.press()
	await wait(1.0)
	for index in 4:
		near(actors[index].top, [48.0, 192.0, 0.0, 96.0][index], 0.4, "height %d" % index)
	equal(actors[0].body.jump_gravity, actors[3].body.jump_gravity, "gravity")


func test_a_run_adds_its_share_of_the_bonus():
	var actors = await standing(2, {run_jump_bonus = 30.0})
	actors[1].steer(1)
	await wait(0.3)
	for actor in actors:
		actor.press()
	await wait(0.7)
	near(actors[0].top, 96.0, 0.5, "standing")
	near(actors[1].top, 126.0, 0.5, "running")


func test_an_updraft_lifts_a_resting_body_and_a_side_pull_takes_it_along():
	var actors = await standing(3)
	actors[1].body.teleport(stage.to_world(1000, 300))
	actors[2].body.teleport(stage.to_world(-1000, 300))
	pull(stage.area(-100, -10, 100, 2000), 0, 1)
	pull(stage.area(900, 100, 3000, 500), 1, 0)
	pull(stage.area(-1100, 100, -900, 2000), 0, 1).collision_layer = 0
	await tick(rate / 2)
	var way = 96.0 / 0.38 / 0.38 * 0.25
	near(actors[0].feet().y, way, 0.5, "height in the updraft")
	near(actors[1].feet(), Vector2(1000 + way, 300), 0.5, "place in the side pull")
	check(actors[2].velocity().y > 100.0, "an area on no layer does not pull")


func test_with_input_off_the_body_stands_falls_and_obeys_scripts():
	var actor = (await standing())[0]
	var action = CoyoteAction.new()
	action.action = actor.body.jump_action
	action.available = false
	actor.body.add_child(action)
	actor.body.teleport(stage.to_world(0, 3))
	actor.steer(1)
	actor.press()
	await tick()
	actor.body.input_enabled = false
	action.available = true
	check(not action.consume(), "a waiting press of an action acted")
	await wait(0.4)
	actor.release()
	actor.press()
	await tick()
	check(not action.consume(), "an action heard a press")
	await wait(0.2)
	equal([actor.jumps, actor.body.state], [[], CoyoteBody2D.STATE_IDLE], "jumps and state")
	actor.body.move_input = -1.0 if stage.is_flat else Vector2.LEFT
	actor.body.press_jump()
	await wait(1.0)
	equal(actor.jumps, [CoyoteBody2D.JUMP_FLOOR], "scripted jumps")
	near(actor.velocity().x, -300.0, 0.01, "scripted speed")
	actor.body.input_enabled = true
	await wait(0.3)
	equal(actor.jumps.size(), 1, "jumps once the player is back")
	near(actor.velocity().x, 300.0, 0.01, "speed with the key still held")


func test_a_move_can_ask_for_the_ordinary_jumps():
	stage.solid(8, -320, 64, 640)
	var actors = [0, 0, -200].map(
		func(x): return stage.spawn(x - 1, 200, {wall_jump_enabled = true})
	)
	await tick(2)
	for index in 3:
		actors[index].body.take_over(true, index > 0)
		actors[index].press()
	await wait(0.2)
	var jumps = actors.map(func(actor): return actor.jumps)
	equal(jumps, [[CoyoteBody2D.JUMP_FLOOR], [CoyoteBody2D.JUMP_WALL], []], "jumps")


func test_up_input_reads_the_player():
	var actor = (await standing())[0]
	for held in [true, false]:
		actor.hold_up(held)
		await tick()
		equal(actor.body.up_input, held, "up_input")


func test_drop_through_leaves_a_one_way_floor_only_in_2d():
	stage.solid(-64, 48, 64, 64, true)
	stage.solid(-64, -32, 64, 0)
	var actor = stage.spawn(0, 65)
	for attempt in 2:
		await wait(0.3)
		actor.body.drop_through()
		await wait(0.5)
		near(actor.feet().y, 0.0, 0.2, "height")
	equal(actor.jumps, [], "jumps")


func test_a_turning_platform_turns_its_rider_if_asked_to_in_3d():
	var disc = stage.block(-128, -32, 128, 0, "Animatable")
	var riders = [stage.spawn(40, 1, {turn_with_platform = true}), stage.spawn(40, 1)]
	riders.append(stage.spawn(40, 1, {turn_with_platform = true}))
	riders[2].body.reparent(disc)
	riders[0].body.move_relative_to = CoyoteBody3D.RELATIVE_TO_WORLD
	await wait(0.3)
	for index in rate:
		await get_tree().physics_frame
		disc.rotation.y = (index + 1.0) / rate
	await tick(4)
	near(riders[0].body.rotation.y, 1.0, 0.002, "turn")
	equal(riders[1].body.rotation.y, 0.0, "turn by default")
	near(riders[2].body.global_rotation.y, 1.0, 0.002, "turn of a child")
	riders[0].steer(1)
	await wait(0.1)
	near(riders[0].body.velocity.normalized(), Vector3.RIGHT, 0.001, "way of World input")


func test_all_of_it_is_in_a_saved_state_and_a_recording():
	var actors = await standing(3)
	var body = actors[0].body
	var boots = CoyoteModifier.new()
	boots.set_factor("max_fall_speed", 0.1)
	body.add_modifier(boots)
	body.gravity_scale = 0.8
	body.jump_scale = 1.2
	body.script_state = PackedByteArray([1, 2, 3])
	body.external_velocity = stage.to_world(30, 0)
	actors[0].launch(-200, 300, 0.25)
	await tick(2)
	actors[1].body.load_state(body.save_state())
	actors[1].body.player_controlled = false
	body.start_recording()
	await wait(0.6)
	equal(actors[1].feet(), actors[0].feet(), "place of the copy")
	equal(actors[1].body.script_state, body.script_state, "script_state")
	actors[0].hold_up(true)
	actors[0].press()
	await wait(0.8)
	var end = actors[0].feet()
	var recording = body.stop_recording()
	actors[2].body.play_recording(recording)
	await tick(recording.get_tick_count())
	near(actors[2].feet(), end, 0.001, "end of the replay")


func test_bad_values_are_refused():
	var body = (await standing())[0].body
	var before = body.save_state()
	body.launch(stage.to_world(1, 1), -2.0)
	expect_error(["lock_time"])
	body.bounce(2.0, 1.0)
	expect_error(["low height first"])
	body.bounce(NAN, 1.0)
	expect_error(["low_height"])
	body.external_velocity = stage.to_world(INF, 0)
	expect_error(["external_velocity"])
	body.script_state = "x".repeat(257).to_ascii_buffer()
	expect_error(["script_state", "256"])
	equal(body.save_state(), before, "state")
