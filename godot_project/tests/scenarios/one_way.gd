extends "../support/geometry_scenario.gd"
## One-way platforms, at heights 0 and 48 over a solid floor at -48.


func setups(dimension):
	return super(dimension) if dimension == 2 else []


func build():
	stage.solid(-160, -80, 160, -48)
	stage.solid(-160, -16, 160, 0, true)
	stage.solid(-160, 32, 160, 48, true)


func test_down_and_jump_drops_exactly_one_level_with_no_grace():
	build()
	var actors = [0.0, 0.4, -8.0].map(func(x): return stage.spawn(x, 49))
	actors[2].steer(0.2)
	await wait(0.2)
	for level in [0.0, -48.0]:
		for actor in actors:
			actor.hold_down(true)
			actor.press()
		await tick()
		actors[1].hold_down(false)
		actors[1].tap()
		await wait(0.5)
		for actor in actors:
			near(actor.feet().y, level, 0.2, "height")
			equal(actor.jumps, [], "jumps")
	actors[0].tap()
	await tick()
	equal(actors[0].jumps, [CoyoteBody2D.JUMP_FLOOR], "jumps with down held on a solid floor")


func test_no_drop_when_turned_off_or_half_on_solid_ground():
	stage.solid(-160, -16, 0, 0, true)
	stage.solid(0, -16, 160, 0)
	var actors = [stage.spawn(-50, 1, {drop_through_enabled = false}), stage.spawn(-2, 1)]
	await wait(0.2)
	for actor in actors:
		actor.hold_down(true)
		actor.press()
	await tick(2)
	for actor in actors:
		check(actor.feet().y > 1.0, "dropped")


func test_rising_through_gives_no_extra_jump():
	build()
	var settings = {jump_buffer_time = 0.0, min_jump_height = 130.0, jump_height = 130.0}
	var actors = range(12).map(func(i): return stage.spawn(0, -47, settings))
	for index in actors.size():
		actors[index].body.jump_height += index * 0.37
	await wait(0.2)
	for index in int(0.35 * rate):
		for actor in actors:
			actor.tap()
		await tick()
	for actor in actors:
		equal(actor.events, ["landed", "jumped"], "events")


func test_a_thick_margin_and_a_sinking_platform_can_be_dropped_through():
	var lift = stage.block(-160, -16, 160, 0, "Animatable", true)
	lift.get_child(0).one_way_collision_margin = 4.0
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	var mover = preload("../support/mover.gd").new(lift, stage.to_world(0, -150))
	await wait(0.2)
	actor.hold_down(true)
	actor.press()
	await wait(0.4)
	check(actor.feet().y < stage.from_world(mover.place).y - 50.0, "still on the platform")


func test_a_fall_lands_on_the_very_corner_as_on_a_solid_one():
	stage.solid(-160, -16, 0, 0, true)
	var falls = matrix(
		{down = [100, 450, 900], over = [0.3, 1.0, 2.5, 6.0], phase = [0.1, 0.5, 0.9]}
	)
	var box = RectangleShape2D.new()
	box.size = Vector2(16, 32)
	for fall in falls:
		var actor = stage.spawn(8.0 - fall.over, fall.down * (1.0 + fall.phase) / rate)
		# A round foot slips off any corner.
		actor.body.get_child(0).shape = box
		actor.launch(0, -fall.down)
	await wait(0.2)
	for index in falls.size():
		near(stage.actors[index].feet().y, 0.0, 0.3, "height after %s" % falls[index])
