extends "../support/geometry_scenario.gd"
## Wall slide and wall jump. The wall's faces are at x = -16 and x = 16.

const ON = {wall_jump_enabled = true}
const WALL = [CoyoteBody2D.JUMP_WALL]


func sliding(count, settings = {}, side = -1):
	if stage.actors.is_empty():
		stage.solid(-16, -320, 16, 480)
	var actors = range(count).map(
		func(_index): return stage.spawn(side * 26, 0, settings.merged(ON))
	)
	for actor in actors:
		actor.steer(-side)
	await wait(0.2)
	return actors


func test_holding_towards_a_wall_slides_slowly():
	var actor = (await sliding(1))[0]
	var states = []
	actor.body.state_changed.connect(states.append)
	var start = actor.feet().y
	await tick(rate / 2)
	near(start - actor.feet().y, 60.0, 0.5, "distance slid")
	equal(actor.body.state, CoyoteBody2D.STATE_WALL_SLIDE, "state")
	equal(states, [], "state changes")


func test_a_wall_gives_nothing_while_the_feature_is_off():
	var actor = (await sliding(1, {wall_jump_enabled = false}))[0]
	actor.press()
	await tick(2)
	equal(actor.jumps, [], "jumps")
	check(actor.velocity().y < -300.0, "the wall slowed the fall")


func test_left_and_right_mirror():
	var left = (await sliding(1))[0]
	var right = (await sliding(1, {}, 1))[0]
	var bases = [left.feet().y, right.feet().y]
	for actor in [left, right]:
		actor.forget()
		actor.press()
	for index in rate / 2:
		await tick()
		var mirrored = Vector2(-right.feet().x, right.feet().y - bases[1] + bases[0])
		near(left.feet(), mirrored, 0.1, "place")
	equal(left.jumps, WALL, "jumps")
	near(left.top - bases[0], 80.0, 0.8, "height")


func test_wall_coyote_time_is_exact_to_the_tick():
	var ticks = int(0.1 * rate + 0.001)
	var actors = await sliding(ticks + 2, {wall_reach = 0.0, air_acceleration_time = 0.0})
	for actor in actors:
		actor.steer(-1)
	await tick()
	for index in actors.size():
		actors[index].press()
		await tick()
		equal(actors[index].jumps, WALL if index < ticks else [], "jumps on tick %d" % (index + 1))


func test_a_wall_within_reach_counts_and_a_buffered_press_waits_for_it():
	stage.solid(-16, -320, 16, 480)
	var actors = [-24.5, -26.8, -27.5, -40.0].map(func(x): return stage.spawn(x, 0, ON))
	actors[3].launch(300, 0)
	actors[3].steer(1)
	for actor in actors:
		actor.press()
	await tick()
	equal(actors.map(func(actor): return actor.jumps), [WALL, WALL, [], []], "jumps")
	await wait(0.1)
	equal(actors[3].jumps, WALL, "buffered jumps")


func test_the_designer_decides_whether_one_wall_can_be_climbed():
	var actors = await sliding(2, {wall_jump_speed = 150.0})
	actors[1].body.single_wall_climb = true
	for index in rate * 2:
		for actor in actors.filter(func(each): return each.body.is_on_wall()):
			actor.release()
			actor.press()
		await tick()
	check(actors[0].top < 80.0, "climbed to %s" % actors[0].top)
	check(actors[1].top > 200.0, "climbed only to %s" % actors[1].top)


func test_two_walls_can_always_be_climbed():
	stage.solid(-112, -320, -80, 480)
	stage.solid(-16, -320, 16, 480)
	var actor = stage.spawn(-26, 0, ON)
	for index in rate * 3 / 2:
		actor.steer(1 if actor.jumps.size() % 2 == 0 else -1)
		if actor.body.is_on_wall():
			actor.release()
			actor.press()
		await tick()
	check(actor.top > 250.0, "climbed only to %s" % actor.top)


func test_only_walls_on_the_chosen_layers_count():
	var actors = await sliding(2, {wall_layers = 2})
	actors[1].body.wall_layers = 1
	await tick()
	for actor in actors:
		actor.press()
	await tick()
	equal(actors.map(func(actor): return actor.jumps), [[], WALL], "jumps")


func test_priority_is_floor_then_wall_then_air():
	stage.solid(-16, -320, 16, 480)
	stage.solid(-160, -32, -16, 0)
	var actor = stage.spawn(-24.5, 1, ON.merged({air_jumps = 1}))
	await wait(0.2)
	for index in 4:
		actor.release()
		actor.press()
		await wait(0.15)
	var body = actor.body
	equal(actor.jumps, [body.JUMP_FLOOR, body.JUMP_WALL, body.JUMP_AIR], "jumps")
