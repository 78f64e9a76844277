extends "../support/scenario.gd"
## Stacks, lifts, crushers, and bodies that are inside one another.

const Tiles = preload("../support/tiles.gd")
const Mover = preload("../support/mover.gd")
const SIZES = [Vector2(16, 32), Vector2(8, 11), Vector2(40, 64)]


func setups(_dimension):
	return matrix({rate = [30, 60, 144], shape = ["box", "capsule"], input = ["script"]})


func check_stacks_ride(one_way):
	var stacks = []
	for index in 8:
		var x = index * 300.0
		var lift = stage.block(x - 60, -16, x + 60, 0, "Animatable", one_way)
		var heights = [1, 34] if index % 2 else [34, 1]
		var pair = heights.map(func(y): return stage.spawn_solid(x + index * 0.13, y))
		stacks.append([lift, pair[1 - index % 2], pair[index % 2]])
	await settle(0.3)
	for index in stacks.size():
		Mover.new(stacks[index][0], stage.to_world(0, [60, 240, -120, 7][index / 2]))
	for now in rate:
		await tick()
		for stack in stacks:
			var lower = stack[1].feet().y
			near(lower, stage.from_world(stack[0].position).y, 0.5, "the lower feet")
			if now > 3:
				near(stack[2].feet().y, lower + 32.0, 0.75, "the upper feet")
	for stack in stacks:
		equal(stack[1].events + stack[2].events, [], "events")


func test_a_stack_rides_a_lift():
	await check_stacks_ride(false)


func test_a_stack_rides_a_one_way_lift_in_2d():
	await check_stacks_ride(true)


func test_a_heavy_crate_on_its_head_leaves_the_floor_whole():
	stage.block(-160, -16, 160, 0, "Static", stage.is_flat)
	var actor = stage.spawn(0, 1)
	var crate = stage.block(-20, 300, 20, 340, "Rigid")
	crate.mass = 100.0
	crate.lock_rotation = true
	crate.collision_mask = stage.BODY_LAYER | 1
	await wait(0.2)
	actor.forget()
	for now in rate * 3 / 2:
		await tick()
		near(actor.feet().y, 0.0, 0.5, "height")
	equal(actor.events, [], "events")


func test_a_crusher_from_above_crushes_once_and_the_floor_holds():
	stage.block(-160, -16, 3000, 0, "Static", stage.is_flat and rate == 60)
	var movers = []
	for index in 9:
		var x = index * 300.0
		var size = SIZES[index % 3]
		stage.spawn_solid(x + index * 0.21, 1, {}, size)
		var gap = [4, 20, 150][index / 3]
		var block = stage.block(x - 60, size.y + gap, x + 60, size.y + gap + 40, "Animatable")
		movers.append(Mover.new(block, stage.to_world(0, 0)))
	await settle()
	for way in [-1, 1]:
		for index in 9:
			movers[index].velocity = stage.to_world(0, way * [25, 120, 600][index / 3])
		for now in rate:
			await tick()
			for index in 9:
				near(
					stage.actors[index].feet(), Vector2(index * 300.21, 0), 0.6, "place %d" % index
				)
		for index in 9:
			# A crusher that has gone all the way through comes back from below.
			if index >= 3:
				movers[index].get_parent().collision_layer = 0
			equal(stage.actors[index].events, ["crushed"], "events of %d" % index)
	await settle(0.0)
	stage.actors[0].press()
	await tick(2)
	equal(stage.actors[0].events, ["jumped"], "events afterwards")


func test_a_crusher_from_the_side_pushes_to_the_wall_and_no_further():
	stage.block(-400, -16, 3000, 0)
	for index in 3:
		var x = index * 900.0
		stage.block(x + 20, 0, x + 24, 100)
		stage.spawn(x, 1)
	await settle()
	for index in 3:
		var x = index * 900.0
		Mover.new(
			stage.block(x - 60, 1, x - 10, 80, "Animatable"),
			stage.to_world([40, 120, 500][index], 0)
		)
		stage.actors[index].steer(index - 1)
	for now in rate:
		await tick()
		for index in 3:
			var feet = stage.actors[index].feet() - Vector2(index * 900.0, 0)
			check(feet.x < 12.5 and absf(feet.y) < 0.6, "%d is at %s" % [index, feet])
	for actor in stage.actors:
		equal(actor.events, ["crushed"], "events")


func test_a_lift_crushes_against_a_ceiling_and_takes_the_body_down_again():
	stage.block(-160, 60, 160, 64)
	var mover = Mover.new(stage.block(-60, -40, 60, 0, "Animatable"), stage.to_world(0, 0))
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	actor.forget()
	for way in [1, -1]:
		mover.velocity = stage.to_world(0, 90 * way)
		await tick(rate / 2)
	await tick()
	check(actor.top < 28.5, "rose to %s" % actor.top)
	near(actor.feet(), stage.from_world(mover.get_parent().position), 0.5, "place")
	equal(actor.events, ["crushed"], "events")


func test_a_moving_tile_map_crushes_in_2d():
	stage.solid(-160, -32, 160, 0)
	var press = Tiles.new()
	press.use_kinematic_bodies = true
	press.position.x = -64
	stage.add_child(press)
	press.fill(Rect2(32, -80, 64, 32), false)
	var actor = stage.spawn(0, 1)
	for now in rate:
		press.position.y += 40.0 / rate
		await tick()
	equal(actor.events.count("crushed"), 1, "crushes")
	near(actor.feet(), Vector2.ZERO, 0.5, "place")


func test_a_brief_graze_is_no_crush():
	stage.block(-160, -16, 160, 0)
	var mover = Mover.new(stage.block(-60, 45, 60, 80, "Animatable"), stage.to_world(0, 0))
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	actor.forget()
	for way in [-1, 1]:
		mover.velocity = stage.to_world(0, 108 * way)
		await tick(rate / 6)
	near(actor.feet(), Vector2.ZERO, 0.3, "place")
	equal(actor.events, [], "events")


func test_bodies_on_one_point_separate_by_the_least_distance_and_stay():
	stage.block(-400, -16, 3000, 0)
	var pairs = []
	for index in 6:
		var offsets = [0.0, [0.0, 0.01, 3.0][index % 3]]
		pairs.append(
			offsets.map(func(x): return stage.spawn_solid(index * 400 + x, index / 3 * 40))
		)
	await wait(0.6)
	var places = stage.actors.map(func(actor): return actor.body.position)
	for index in pairs.size():
		var apart = pairs[index][0].body.position - pairs[index][1].body.position
		near(apart.length() / stage.length(1.0), 16.5, 1.0, "distance in pair %d" % index)
		for actor in pairs[index]:
			near(actor.feet(), Vector2(index * 400, 0), 11.0, "place in pair %d" % index)
	await wait(0.3)
	for index in places.size():
		near(stage.actors[index].body.position, places[index], stage.length(0.1), "later place")


func test_the_seam_of_two_lifts_is_one_floor():
	var lifts = []
	for index in 4:
		var x = index * 300.0
		lifts += [
			stage.block(x - 60, -16, x, 0, "Animatable"),
			stage.block(x, -16, x + 60, 0, "Animatable")
		]
		stage.spawn(x + index * 0.7, 1)
	await settle()
	for index in lifts.size():
		Mover.new(lifts[index], stage.to_world(0, [60, 240, -90, 20][index / 2]))
	for now in rate:
		await tick()
		for index in 4:
			var top = stage.from_world(lifts[index * 2].position).y
			near(stage.actors[index].feet(), Vector2(index * 300.7, top), 0.5, "place %d" % index)
	for actor in stage.actors:
		equal(actor.events, [], "events")


func test_a_body_spawned_exactly_on_the_floor_is_still_and_silent():
	stage.block(-160, -16, 160, 0)
	var actor = stage.spawn(0, 0)
	actor.body.state_changed.connect(actor.events.append)
	for now in 20:
		await tick()
		check(actor.body.is_on_floor(), "not on the floor on tick %d" % now)
		near(actor.feet(), Vector2.ZERO, 0.1, "place")
	equal(actor.events, [], "events")


func test_a_platforms_teleport_carries_nobody_and_gives_no_boost():
	var movers = []
	for index in 6:
		var platform = stage.block(-400, index * 400 - 16, 400, index * 400, "Animatable")
		movers.append(Mover.new(platform, stage.to_world(60 * (index % 2), 0)))
		stage.spawn(0, index * 400 + 1)
	await wait(0.3)
	var starts = stage.actors.map(func(actor): return actor.feet().x)
	for index in 6:
		movers[index].place += stage.to_world([-50, -100, -2000][index / 2], 0)
	await tick(2)
	for actor in stage.actors:
		actor.press()
	await tick()
	for index in 6:
		var actor = stage.actors[index]
		near(actor.feet().x, starts[index], 200.0 / rate, "place %d" % index)
		check(
			actor.velocity().x > -0.1 and actor.velocity().x < 61.0, "left at %s" % actor.velocity()
		)


func test_a_child_of_its_platform_is_carried_once():
	var platform = stage.block(-400, -16, 400, 0, "Animatable")
	var actors = [stage.spawn(0, 1), stage.spawn(0, 1)]
	actors[0].body.reparent(platform)
	await wait(0.2)
	Mover.new(platform, stage.to_world(90, 40))
	for now in rate * 2:
		if now == rate / 2:
			actors.map(func(actor): actor.press())
		await tick()
		near(actors[0].feet(), actors[1].feet(), 0.3, "place on tick %d" % now)
	equal(actors[0].events, actors[1].events, "events")


func test_it_pushes_loose_bodies_and_does_not_step_onto_them():
	stage.block(-400, -16, 3000, 0)
	var loose = []
	for index in 3:
		var x = index * 1000.0
		loose.append(stage.block(x + 20, 0, x + 34, 14, "Rigid"))
		loose.back().lock_rotation = true
		loose.back().mass = [1.0, 1.0, 1000.0][index]
		stage.spawn(x, 1, {step_height = 19.0, push_force = [4000.0, 0.0, 4000.0][index]})
	await settle(0.5)
	for actor in stage.actors:
		actor.steer(1)
	await wait(1.0)
	var ways = loose.map(func(body): return stage.from_world(body.position).x)
	check(ways[0] > 150.0 and ways[0] < 310.0, "the crate went %s" % ways[0])
	near(Vector2(ways[1], ways[2]), Vector2.ZERO, 2.0, "way with no force, and of a heavy one")
	for actor in stage.actors:
		check(actor.top < 1.0, "stepped up to %s" % actor.top)
