extends "../support/scenario.gd"
## Launches, teleports, and what else a game's scripts do to a body.

const GRAVITY = 2.0 * 96.0 / 0.38 / 0.38


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix({rate = [30, 60, 144], shape = ["box", "capsule"], ground = grounds})


func standing(count, settings = {}):
	stage.solid(-800, -32, 800, 0)
	var actors = range(count).map(func(_index): return stage.spawn(0, 1, settings))
	await wait(0.2)
	for actor in actors:
		actor.forget()
	return actors


func test_no_press_or_release_weakens_a_spring():
	for by_write in [false, true]:
		var actors = await standing(7, {air_jumps = 1, jump_buffer_time = 0.05})
		var bases = []
		actors[0].press()
		actors[1].press()
		await tick()
		actors[0].release()
		actors[2].tap()
		for actor in actors:
			bases.append(actor.feet().y)
			if by_write:
				actor.body.velocity = stage.to_world(0, 1500)
			else:
				actor.launch(0, 1500)
		for actor in actors.slice(3):
			await tick()
			actor.tap()
		actors[1].release()
		await wait(1.3)
		for index in actors.size():
			var height = 1500.0 * 1500.0 / 2.0 / GRAVITY
			near(actors[index].top - bases[index], height, 1.0, "height %d" % index)
			actors[index].body.free()


func test_a_spring_in_the_landed_handler_beats_a_buffered_press():
	stage.solid(-160, -32, 160, 0)
	var actor = stage.spawn(0, 12)
	actor.body.landed.connect(func(_speed): actor.launch(0, 1000))
	await until(func(): return actor.feet().y < 9.0)
	actor.tap()
	await wait(0.9)
	equal(actor.jumps, [], "jumps")
	equal(actor.misses, [], "misses")
	near(actor.top, 1000.0 * 1000.0 / 2.0 / GRAVITY, 1.0, "height")


func test_a_weak_launch_closes_grace():
	var actor = (await standing(1))[0]
	actor.launch(0, 250)
	actor.press()
	await wait(0.15)
	equal(actor.jumps, [], "jumps")


func test_sideways_speed_above_top_speed_fades():
	var actor = (await standing(1, {stop_time = 0.0, turn_time = 0.0}))[0]
	actor.launch(800, 0)
	actor.steer(-1)
	await tick(rate / 6)
	near(actor.velocity().x, 800.0 - 1000.0 / 6.0, 1.0, "speed")


func test_a_teleport_leaves_no_floor_grace_or_buffer():
	var actors = await standing(3)
	actors[0].body.teleport(stage.to_world(0, 300))
	check(actors[0].is_airborne(), "is_on_floor() is stale")
	actors[1].body.position = stage.to_world(0, 300)
	actors[2].tap()
	actors[2].body.teleport(stage.to_world(100, 0.05))
	actors[0].press()
	actors[1].press()
	await wait(0.3)
	for actor in actors:
		equal(actor.jumps, [], "jumps")
	check(actors[2].body.is_on_floor(), "did not find the new floor")


func test_a_small_write_to_position_is_no_teleport():
	var actor = (await standing(1))[0]
	actor.body.position += stage.to_world(2, 0)
	actor.press()
	await tick()
	equal(actor.events, ["jumped"], "events")


func test_running_reaches_and_loses_speed_in_the_set_times():
	var third = 1.0 / 3.0
	var actor = (await standing(1, {acceleration_time = third, stop_time = third}))[0]
	var states = []
	actor.body.state_changed.connect(states.append)
	actor.steer(-1)
	await tick(rate / 3)
	near(actor.velocity().x, -300.0, 0.1, "speed")
	near(actor.feet().x, -50.0, 0.2, "distance")
	equal(actor.body.facing, -1 if stage.is_flat else Vector3.LEFT, "facing")
	actor.steer(0)
	await tick(rate / 3 + 1)
	near(actor.feet().x, -100.0, 0.2, "distance after stopping")
	actor.press()
	await wait(1.0)
	var body = actor.body
	var jump = [body.STATE_JUMP, body.STATE_FALL, body.STATE_IDLE]
	equal(states, [body.STATE_RUN, body.STATE_IDLE] + jump, "states")


func test_seams_emit_nothing():
	for index in 40:
		stage.solid(index * 16 - 32, -16, index * 16 - 16, 0)
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	actor.steer(1)
	await tick()
	actor.forget()
	actor.body.state_changed.connect(actor.events.append)
	await wait(1.5)
	equal(actor.events, [], "events")
	check(actor.feet().x > 430.0, "caught on a seam at %s" % actor.feet())


func test_signal_handlers_may_do_anything():
	var nest = Node.new()
	add_child(nest)
	var signals = [
		"jumped", "landed", "state_changed", "jump_requested", "before_move", "after_move"
	]
	var deeds = [
		func(body): body.load_state(body.save_state()),
		func(body): body.coyote_time = body.jump_buffer_time_left,
		func(body): body.launch(stage.to_world(0, 100)),
		func(body): body.teleport(stage.to_world(50, 50)),
		func(body): body.reparent(nest),
		func(body): body.get_parent().remove_child(body),
		func(body): body.queue_free(),
	]
	var actors = await standing(signals.size() * deeds.size())
	var done = []
	for index in actors.size():
		var body = actors[index].body
		var handler = func(_argument):
			deeds[index % deeds.size()].call(body)
			done.append(index)
		body.connect(signals[index / deeds.size()], handler, CONNECT_ONE_SHOT)
		actors[index].tap()
	await wait(1.2)
	equal(done.size(), actors.size(), "handlers run")
	for actor in actors.filter(func(each): return is_instance_valid(each.body)):
		check(actor.body.is_on_floor() or not actor.body.is_inside_tree(), "not back on the floor")
		actor.body.free()


func test_a_script_with_every_callback_takes_nothing_away():
	var actor = (await standing(1))[0]
	attach(
		actor.body,
		(
			"var seen\nfunc _ready(): pass\nfunc _input(_e): pass\nfunc _unhandled_input(_e): pass\n"
			+ "func _physics_process(_d): seen = position"
		)
	)
	actor.press()
	await tick()
	equal(actor.jumps.size(), 1, "jumps")
	near(stage.from_world(actor.body.seen).y, 0.0, 0.2, "the height that the script saw")
	actor.body.set_physics_process(false)
	var frozen = actor.feet()
	await tick(5)
	equal(actor.feet(), frozen, "place while frozen")


func test_a_changed_window_acts_on_the_next_tick():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-30, 1)
	await wait(0.2)
	actor.steer(1)
	await until(actor.is_airborne)
	await tick()
	near(actor.body.coyote_time_left, 0.1 - 1.0 / rate, 1e-6, "coyote time left")
	await wait(0.15)
	actor.body.coyote_time = 0.29
	actor.press()
	await tick()
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")


func test_up_direction_may_flip_at_any_time():
	stage.solid(-160, 128, 160, 160)
	var actor = (await standing(1))[0]
	actor.body.up_direction *= -1.0
	actor.press()
	await wait(0.6)
	equal(actor.events, ["landed", "missed"], "events")
	near(actor.feet().y, 96.0, 0.2, "height on the ceiling")
	actor.release()
	actor.press()
	await tick(ceili(0.38 * rate))
	near(actor.feet().y, 0.0, 1.0, "the top of a jump from the ceiling")


func test_near_misses_are_reported_once_with_their_timing():
	stage.solid(-160, -32, 0, 0)
	var late = stage.spawn(-30, 1)
	await wait(0.2)
	late.steer(1)
	await until(late.is_airborne)
	var early = stage.spawn(-100, 50)
	early.press()
	await tick(rate / 6 - 1)
	late.press()
	await wait(0.6)
	equal(late.misses.size(), 1, "late misses")
	equal(late.misses[0][0], CoyoteBody2D.MISS_TOO_LATE, "reason")
	near(late.misses[0][1], 1.0 / 6.0, 1e-6, "seconds late")
	equal(early.misses.size(), 1, "early misses")
	equal(early.misses[0][0], CoyoteBody2D.MISS_TOO_EARLY, "reason")
	near(early.misses[0][1], 0.224, 1.0 / rate, "seconds early")


func test_a_tapped_air_jump_late_in_a_spring_never_lowers_it():
	var actors = await standing(6, {air_jumps = 1})
	for actor in actors:
		actor.launch(0, 900)
	for actor in actors:
		await wait(0.08)
		actor.tap()
	await wait(0.6)
	for actor in actors:
		check(actor.top > 900.0 * 900.0 / 2.0 / GRAVITY - 0.5, "rose %s" % actor.top)


func test_an_edge_gives_no_grace_to_a_body_launched_over_it():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-50, 1)
	await wait(0.2)
	actor.launch(900, 0)
	await until(actor.is_airborne)
	actor.press()
	await tick()
	equal(actor.jumps, [], "jumps")
