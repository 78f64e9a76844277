extends "../support/geometry_scenario.gd"
## Heads on ceiling corners, feet on ledges, and run speed lost against a wall.


func under_corner(overlaps, settings = {}):
	stage.solid(-160, -32, 160, 0)
	stage.solid(0, 64, 64, 96)
	var actors = []
	for overlap in overlaps:
		actors += [stage.spawn(overlap - 8, 1, settings), stage.spawn(72 - overlap, 1, settings)]
	await wait(0.2)
	for actor in actors:
		actor.press()
	return actors


## Bodies that meet the side of a ledge at height 0 on their first tick, with their feet this low.
func beside_ledge(depths, one_way, settings = {}):
	stage.solid(0, -16 if one_way else -64, 160, 0, one_way)
	var actors = depths.map(func(depth): return stage.spawn(-8.3, -depth, settings))
	for actor in actors:
		actor.launch(300, 0)
		actor.steer(1)
	return actors


func test_a_fall_onto_the_very_corner_of_a_ledge_lands_in_2d():
	stage.solid(64, -64, 160, 0)
	var actors = []
	for index in 40:
		actors.append(stage.spawn(52.7, 9.7 + index * 0.01))
		actors.back().body.get_child(0).shape = RectangleShape2D.new()
		actors.back().body.get_child(0).shape.size = Vector2(16, 32)
		actors.back().steer(1)
		actors.back().launch(300, -900)
	await tick(3)
	equal(actors.filter(func(actor): return actor.feet().y < -1).size(), 0, "bodies that fell")


func test_a_clipped_corner_is_passed_at_full_height():
	var actors = await under_corner([0.3, 1.0, 2.1, 3.2, 3.9])
	await wait(0.45)
	for actor in actors:
		near(actor.top, 96.0, 0.96, "height")
		check(absf(actor.feet().x - 32.0) < 40.7, "nudged too far, to %s" % actor.feet().x)


func test_a_deeper_clip_bumps():
	var actors = await under_corner([4.4, 6.0, 8.0, 20.0])
	await wait(0.45)
	for actor in actors:
		check(actor.top < 92.0, "rose to %s" % actor.top)


func test_corner_correction_can_be_turned_off():
	var actors = await under_corner([3.9], {corner_correction = 0.0})
	await wait(0.45)
	check(actors[0].top < 94.0, "rose to %s" % actors[0].top)


func test_a_corner_never_pushes_against_the_held_direction_or_into_a_wall():
	stage.block(-64, 0, -14, 200)
	var actors = await under_corner([3.0], {air_acceleration_time = 100.0})
	await tick()
	actors[1].steer(-1)
	await wait(0.45)
	for actor in actors:
		check(actor.top < 94.0, "rose to %s" % actor.top)
	check(actors[0].feet().x > -6.1, "inside the wall")


func test_feet_that_just_miss_a_ledge_land_on_it():
	var actors = beside_ledge([0.3, 1.1, 2.0, 2.9], false)
	await wait(0.2)
	for actor in actors:
		near(actor.feet().y, 0.0, 0.2, "height")
		check(actor.feet().x > 35.0, "slowed down, at %s" % actor.feet().x)
		equal(actor.events, ["landed"], "events")


func test_feet_that_miss_by_more_fall():
	# Jolt rounds a box's edges, and a round foot meets the rounding below the top.
	var rounding = 2.5 if setup.suite == "jolt" and setup.shape == "capsule" else 0.0
	var actors = beside_ledge([4.5 + rounding, 6.0 + rounding, 12.0], false)
	actors += beside_ledge([3.0 + rounding], false, {ledge_correction = 0.0})
	await wait(0.3)
	for actor in actors:
		check(actor.feet().y < -3.0, "landed, at %s" % actor.feet())


func test_a_ledge_never_lifts_into_a_ceiling_or_against_the_held_direction():
	stage.block(-32, 29.5, 32, 64)
	var actor = beside_ledge([3.0], false)[0]
	actor.body.collision_mask = 1
	var backing = beside_ledge([3.0], false)[0]
	backing.body.add_collision_exception_with(stage.get_child(0))
	backing.steer(-1)
	await wait(0.3)
	check(actor.top < -2.0, "lifted into the ceiling")
	check(backing.feet().y < -10.0, "lifted against the held direction")


func test_one_way_ledges_are_forgiven_too_in_2d():
	var actors = beside_ledge([0.5, 2.0, 2.5, 7.5], true)
	await wait(0.25)
	equal(
		actors.map(func(actor): return actor.feet().y > -0.2), [true, true, true, false], "landed"
	)


func test_a_jump_that_almost_clears_a_one_way_platform_lands_on_it_in_2d():
	stage.solid(-160, -32, 160, 0)
	stage.solid(-160, 80, 160, 96, true)
	var actors = [92.3, 94.0, 91.0].map(
		func(height): return stage.spawn(0, 1, {jump_height = height})
	)
	await wait(0.2)
	for actor in actors:
		actor.press()
	await wait(1.0)
	equal(actors.map(func(actor): return roundi(actor.feet().y)), [96, 96, 0], "heights")


func test_run_speed_comes_back_if_the_wall_clears_in_time():
	stage.solid(0, -160, 160, 0)
	var settings = {air_acceleration_time = 2.0, ledge_correction = 0.0}
	var quick = stage.spawn(-9, -20, settings)
	var slow = stage.spawn(-9, -90, settings)
	var without = stage.spawn(-9, -20, settings.merged({momentum_time = 0.0}))
	for actor in [quick, slow, without]:
		actor.launch(300, 560)
		actor.steer(1)
	await wait(0.35)
	near(quick.velocity().x, 300.0, 1.0, "speed")
	if setup.shape == "box":
		check(without.velocity().x < 100.0, "speed came back with momentum_time off")
	check(slow.velocity().x < 100.0, "speed came back late")
