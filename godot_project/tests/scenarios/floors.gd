extends "../support/geometry_scenario.gd"
## Slopes, steps, floors on special layers, and gravity areas.


func hill(width, height):
	stage.solid(-320, -32, 640, 0)
	# Jolt rounds sharp tips into a lip, so they are buried.
	var tip = Vector2(width, height) * 0.2
	stage.polygon([-tip, Vector2(width, height), Vector2(width * 2 + tip.x, -tip.y)])


func run_and_stay_grounded(actor, goal):
	await wait(0.2)
	actor.forget()
	actor.steer(signf(goal))
	await until(func(): return absf(actor.feet().x) > absf(goal) or actor.is_airborne())
	check(actor.body.is_on_floor(), "left the floor at %s" % actor.feet())
	equal(actor.events, [], "events")


func test_it_stays_grounded_over_a_crest_at_full_speed():
	hill(100, 98)
	for start in [-30.0, -31.7, -33.3]:
		await run_and_stay_grounded(stage.spawn(start, 1), 260)


func test_it_does_not_slide_at_rest_on_a_slope():
	hill(100, 90)
	var actor = stage.spawn(50, 60)
	await wait(0.4)
	var start = actor.feet()
	await wait(1.0)
	near(actor.feet(), start, 0.05, "place")
	actor.press()
	await wait(0.5)
	near(actor.top - start.y, 96.0, 0.96, "jump height")


func test_too_steep_a_slope_gives_no_jump():
	stage.polygon([Vector2(0, -400), Vector2(200, 0), Vector2(400, -400)])
	var actor = stage.spawn(180, -15, {wall_jump_enabled = true})
	actor.steer(1)
	for index in rate / 2:
		actor.tap()
		await tick()
	equal(actor.events, [], "events")


func test_a_low_ledge_is_a_fall_and_not_a_slope():
	stage.solid(-160, -16, 0, 0)
	stage.solid(0, -32, 160, -16)
	var actor = stage.spawn(-30, 1)
	await wait(0.2)
	actor.forget()
	actor.steer(1)
	await wait(0.5)
	equal(actor.events, ["landed"], "events")


func test_stairs_are_walked_up_and_down_without_a_fall():
	stage.solid(-320, -32, 640, 0)
	for step in 4:
		stage.block(step * 20, 0, 200 - step * 20, (step + 1) * 6)
	for start in [-30.0, -31.7, -33.3]:
		var actor = stage.spawn(start, 1, {step_height = 7.0})
		await run_and_stay_grounded(actor, 230)
		near(actor.top, 24.0, 0.3, "height")


func test_a_step_that_is_too_high_blocks():
	stage.solid(-320, -32, 640, 0)
	stage.block(0, 0, 100, 8)
	var actor = stage.spawn(-30, 1, {step_height = 7.0})
	actor.steer(1)
	await wait(0.6)
	check(actor.feet().x < 0.0, "climbed, to %s" % actor.feet())


func test_floors_can_give_no_grace_or_no_jump_by_layer():
	stage.solid(-160, -32, 0, 0)
	var no_grace = [
		stage.spawn(-30, 1, {no_grace_layers = 1}), stage.spawn(-30, 1, {no_grace_layers = 2})
	]
	var no_jump = [
		stage.spawn(-90, 1, {no_jump_layers = 1}), stage.spawn(-90, 1, {no_grace_layers = 1})
	]
	no_grace.append(stage.spawn(-30, 1, {no_jump_layers = 1}))
	await wait(0.2)
	for actor in no_grace:
		actor.steer(1)
	await until(no_grace[0].is_airborne)
	for actor in no_grace + no_jump:
		actor.press()
	await wait(0.3)
	equal(no_grace.map(func(actor): return actor.jumps.size()), [0, 1, 0], "late jumps")
	equal(no_jump.map(func(actor): return actor.jumps.size()), [0, 1], "floor jumps")
	equal(no_jump[0].misses, [], "misses")


func gravity_area(left, right, ratio):
	var area = stage.block(left, -32, right, 800, "Area")
	area.collision_mask = stage.BODY_LAYER
	area.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	area.gravity *= ratio


func test_gravity_areas_scale_gravity_and_zero_is_safe():
	stage.solid(-320, -32, 640, 0)
	gravity_area(-100, 100, 0.5)
	gravity_area(200, 400, 0.0)
	var light = stage.spawn(0, 1)
	var ignoring = stage.spawn(0, 1, {gravity_areas_enabled = false})
	var floating = stage.spawn(300, 100, {air_jumps = 1})
	await wait(0.3)
	near(floating.feet().y, 100.0, 0.01, "height without gravity")
	for actor in [light, ignoring, floating]:
		actor.press()
	await wait(0.9)
	near(light.top, 192.0, 1.9, "height at half gravity")
	near(ignoring.top, 96.0, 0.96, "height with areas off")
	near(floating.velocity().y, 2.0 * sqrt(96.0 * 72.0) / 0.38, 0.1, "speed without gravity")
