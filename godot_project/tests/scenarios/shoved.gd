extends "../support/scenario.gd"
## Bodies that platforms and other bodies move about, with room to go.

const Mover = preload("../support/mover.gd")
const SMALL = Vector2(8, 11)


func setups(_dimension):
	return matrix({rate = [30, 144], shape = ["box", "capsule"], input = ["script"]})


func test_a_stack_of_three_rides_a_lift():
	var speeds = [60, 240]
	var lifts = []
	for index in speeds.size():
		var x = index * 300.0
		lifts.append(stage.block(x - 60, -16, x + 60, 0, "Animatable"))
		for storey in 3:
			stage.spawn_solid(x, 1 + storey * 33)
	await settle()
	for index in speeds.size():
		Mover.new(lifts[index], stage.to_world(0, speeds[index]))
	await wait(0.5)
	for index in stage.actors.size():
		var place = Vector2(index / 3 * 300, index % 3 * 32)
		place += stage.from_world(lifts[index / 3].position)
		near(stage.actors[index].feet(), place, 1.0, "the place of %d" % index)


func test_two_that_a_sudden_lift_presses_together_do_not_climb_each_other():
	var lift = stage.block(-60, -16, 60, 0, "Animatable")
	var pair = [1, 13].map(func(y): return stage.spawn_solid(0, y, {}, SMALL))
	await settle()
	Mover.new(lift, stage.to_world(0, 8.3 * rate))
	await tick(30)
	var heights = pair.map(func(actor): return actor.feet().y - stage.from_world(lift.position).y)
	near(heights.min(), 0.0, 0.5, "the lower feet")
	check(heights.max() < SMALL.y + 1.0, "the upper feet are at %s" % heights.max())


func test_a_stack_stays_one_on_a_lift_that_starts_faster_than_its_bodies_are_high():
	var lanes = matrix({step = [4.0, 8.3], is_top_first = [false, true]})
	var lifts = []
	for index in lanes.size():
		var x = index * 300.0
		lifts.append(stage.block(x - 60, -16, x + 60, 0, "Animatable"))
		for y in [13, 1] if lanes[index].is_top_first else [1, 13]:
			stage.spawn_solid(x, y, {max_platform_boost = 900.0}, SMALL)
	await settle()
	for index in lanes.size():
		Mover.new(lifts[index], stage.to_world(0, lanes[index].step * rate))
	await tick(30)
	for index in stage.actors.size():
		var is_top = lanes[index / 2].is_top_first == (index % 2 == 0)
		var place = Vector2(index / 2 * 300, SMALL.y if is_top else 0.0)
		place += stage.from_world(lifts[index / 2].position)
		near(stage.actors[index].feet(), place, 1.0, "a place in %s" % lanes[index / 2])


func test_a_sudden_lift_holds_the_lowest_of_three():
	var lift = stage.block(-60, -16, 60, 0, "Animatable")
	for storey in 3:
		stage.spawn_solid(0, 1 + storey * 12, {max_platform_boost = 900.0}, SMALL)
	await settle()
	Mover.new(lift, stage.to_world(0, 8.3 * rate))
	for now in 20:
		await tick()
		var depth = stage.from_world(lift.position).y - stage.actors[0].feet().y
		check(depth < 0.75, "it is %s into the lift on tick %d" % [depth, now])


func test_a_lift_that_starts_faster_than_the_body_is_high_takes_it_along():
	var lift = stage.block(-60, -16, 60, 0, "Animatable")
	var actor = stage.spawn_solid(0, 1, {}, SMALL)
	await settle()
	Mover.new(lift, stage.to_world(0, 500))
	await wait(0.3)
	near(actor.feet(), stage.from_world(lift.position), 0.5, "place")


func test_a_ram_pushes_over_a_lip_and_up_a_slope_and_crushes_nobody():
	var sizes = [Vector2(16, 32), SMALL]
	var lanes = matrix({lip = [0.0, 0.25, 1.0], speed = [60, 600], size = sizes})
	var rams = []
	for index in lanes.size():
		var y = index * 500.0
		stage.block(-200, y - 16, 500, y)
		if lanes[index].lip > 0:
			stage.block(20, y - 16, 500, y + lanes[index].lip)
		else:
			stage.polygon([Vector2(10, y - 5), Vector2(500, y + 160), Vector2(500, y - 5)])
		stage.spawn_solid(0, y + 1, {}, lanes[index].size)
		rams.append(stage.block(-100, y + 2, -10, y + 300, "Animatable"))
	await settle()
	for index in lanes.size():
		Mover.new(rams[index], stage.to_world(lanes[index].speed, 0))
	await wait(0.6)
	for index in lanes.size():
		var ahead = stage.actors[index].feet().x - stage.from_world(rams[index].position).x + 10
		near(ahead, lanes[index].size.x / 2, 1.0, "the lead in %s" % lanes[index])
		check(not "crushed" in stage.actors[index].events, "crushed in %s" % lanes[index])


func test_a_conveyor_carries_over_a_lip():
	var lips = [0.25, 1.0]
	for index in lips.size():
		var y = index * 200.0
		for belt in [
			stage.block(-200, y - 16, 20, y), stage.block(20, y - 16, 600, y + lips[index])
		]:
			belt.constant_linear_velocity = stage.to_world(100, 0)
		stage.spawn(0, y + 0.5)
	await wait(0.6)
	for actor in stage.actors:
		check(actor.feet().x > 45.0, "stopped at %s" % actor.feet())


func test_a_vice_crushes_once_and_does_not_throw():
	stage.block(-200, -16, 200, 0)
	var actor = stage.spawn(0, 1)
	await settle()
	Mover.new(stage.block(-100, 1, -12, 80, "Animatable"), stage.to_world(30, 0))
	Mover.new(stage.block(12, 1, 100, 80, "Animatable"), stage.to_world(-30, 0))
	for now in rate / 2:
		var from = actor.feet()
		await tick()
		near(actor.feet(), from, 30.0 / rate + 0.5, "place on tick %d" % now)
	equal(actor.events, ["crushed"], "events")


func test_four_on_one_point_all_get_apart():
	stage.block(-400, -16, 400, 0)
	var actors = range(4).map(func(_index): return stage.spawn_solid(0, 0))
	await wait(1.0)
	for index in actors.size():
		for other in actors.slice(0, index):
			var gap = actors[index].body.position.distance_to(other.body.position)
			check(gap > stage.length(15.0), "two are %s apart" % gap)
		check(actors[index].feet().length() < 48.0, "one is at %s" % actors[index].feet())
