extends "../support/reach_scenario.gd"
## What the reach map says of small levels, each link checked with the real body.


## Runs from `start` and presses jump once, on each tick in turn.
func count_real_take_offs(start, width):
	var count = 0
	for take_off in rate * 2:
		stand_at(start)
		for now in rate * 4:
			Level.apply(body, {move = 1.0, jump = now >= take_off})
			body.step(1.0 / rate)
			if actor.feet().y < -150 or (now > take_off + 1 and body.is_on_floor()):
				break
		var is_over = body.is_on_floor() and actor.feet().x > width - 9
		if count > 0 and not is_over:
			break
		count += int(is_over)
	return count


func test_slack_is_right_to_a_tick_on_seeded_gaps():
	var random = RandomNumberGenerator.new()
	for index in 8:
		random.seed = index
		rate = [30, 60, 60, 120][index % 4]
		Engine.physics_ticks_per_second = rate
		var width = random.randf_range(130, 215)
		var rise = random.randf_range(-60, 30)
		stage.free()
		stage = Stage.new(setup)
		add_child(stage)
		gap(width, rise, {coyote_time = random.randf_range(0.0, 0.15)})
		await tick(2)
		var route = map.get_route(at(-100, 0), at(width + 50, rise))
		if equal(route.size(), 1, "links over %.1f px" % width):
			var ticks = count_real_take_offs(route[0].start, width)
			var slack = map.get_slack(at(-100, 0), at(width + 50, rise))
			near(slack * rate, float(ticks), 1.001, "ticks of slack over %.1f px" % width)


func test_a_gap_that_takes_coyote_time_is_marked_and_a_wider_one_is_unreachable():
	gap(246)
	var route = map.get_route(at(-100, 0), at(300, 0))
	equal(kinds(at(-100, 0), at(300, 0)), [map.LINK_COYOTE_JUMP], "the route")
	check(route[0].needs_forgiveness and route[0].slack < 0.11, str(route))
	check_every_link()
	body.coyote_time = 0.0
	check(map.is_stale(), "the map is fresh after a change of the body")
	map.bake()
	equal(map.get_reach(at(-100, 0), at(300, 0)), map.REACH_NONE, "with no coyote time, the reach")
	equal(map.get_slack(at(-100, 0), at(300, 0)), 0.0, "the slack with no route")
	equal(map.get_slack(at(-100, 0), at(-200, 0)), INF, "the slack on one surface")


func test_each_move_opens_a_place_that_is_closed_without_it():
	stage.solid(-320, -32, 320, 0)
	stage.solid(-352, 0, -320, 640)
	add_map()
	var trials = [
		[Rect2(160, 0, 160, 150), {air_jumps = 1}, map.LINK_AIR_JUMP],
		[Rect2(160, 0, 160, 120), {ledge_grab_enabled = true}, map.LINK_LEDGE_GRAB],
		[Rect2(-220, 60, 100, 440), {wall_jump_enabled = true}, map.LINK_WALL_JUMP],
		[Rect2(640, -32, 100, 32), "Dash", map.LINK_DASH],
		[Rect2(16, 0, 100, 400), "Climb", map.LINK_CLIMB],
		[Rect2(900, -32, 100, 32), "Swim", map.LINK_SWIM],
	]
	stage.zone("ladder", 0, 0, 16, 400)
	stage.zone("water", 320, -200, 900, -16)
	for trial in trials:
		var rect = trial[0]
		var block = stage.block(rect.position.x, rect.position.y, rect.end.x, rect.end.y)
		var top = at(rect.get_center().x, rect.end.y)
		map.bake()
		check(not map.can_reach(at(-50, 0), top), "%s is reached with no move" % [trial])
		var extra = actor.add_move(trial[1]) if trial[1] is String else modifier(trial[1])
		if extra is Resource:
			body.add_modifier(extra)
		await tick()
		map.bake()
		equal(kinds(at(-50, 0), top), [trial[2]], "the route with %s" % [trial[1]])
		check_every_link()
		block.free()
		body.modifiers.clear()
		if extra is Node:
			extra.free()


func test_one_ways_slopes_and_a_low_tunnel():
	stage.solid(-320, -32, 640, 0)
	stage.solid(-320, 64, -160, 80, true)
	stage.solid(-336, 0, -320, 400)
	stage.solid(-160, 64, -144, 400)
	stage.polygon([Vector2(-100, 0), Vector2(0, 60), Vector2(100, 0)])
	stage.block(300, 22, 400, 600)
	add_map(200, 0)
	equal(kinds(at(200, 0), at(-200, 0)), [], "the route over the hill")
	equal(kinds(at(200, 0), at(-200, 80)), [map.LINK_JUMP], "the route up")
	equal(kinds(at(-200, 80), at(200, 0)), [map.LINK_DROP], "the route down")
	check(not map.can_reach(at(200, 0), at(500, 0)), "the tunnel is passed upright")
	actor.add_move("Crouch")
	await tick()
	map.bake()
	equal(kinds(at(200, 0), at(500, 0)), [map.LINK_CRAWL], "the route through the tunnel")
	check_every_link()


func test_a_floors_modifier_counts():
	var mud = stage.block(-320, -32, 0, 0)
	stage.block(200, -32, 400, 0)
	mud.set_meta("coyote_modifier", modifier({jump_scale = 0.3}))
	add_map(-100, 0)
	equal(map.get_reach(at(300, 0), at(-100, 0)), map.REACH_NO_WAY_BACK, "into the mud, the reach")
	check_every_link()


func test_hazards_by_group_and_by_layer_are_avoided():
	stage.solid(-320, -32, 960, 0)
	hazard(0, 0, 100, 10)
	stage.area(400, 0, 800, 10).collision_layer = 4
	add_map(-100, 0)
	equal(kinds(at(-100, 0), at(900, 0)), [map.LINK_JUMP], "the route")
	check_every_link()
	map.hazard_layers = 4
	map.bake()
	check(not map.can_reach(at(-100, 0), at(900, 0)), "the long hazard is crossed")


func test_beyond_a_lift_is_unknown():
	gap(700)
	stage.block(5000, -32, 5100, 0)
	equal(map.get_reach(at(-100, 0), at(800, 0)), map.REACH_NONE, "with no lift, the reach")
	stage.block(100, -16, 180, 0, "Animatable")
	map.bake()
	equal(map.get_reach(at(-100, 0), at(800, 0)), map.REACH_UNKNOWN, "the reach")
	equal(map.get_reach(at(-100, 0), at(5050, 0)), map.REACH_NONE, "far away, the reach")
	check(not map.can_reach(at(-100, 0), at(800, 0)), "the lift is counted on")


func test_a_place_inside_rock_or_over_nothing_is_not_reached():
	gap(100)
	stage.block(-300, 200, -200, 300)
	check(map.can_reach(at(-100, 150), at(200, 0)), "a place in the air means nothing")
	check(not map.can_reach(at(-100, 0), at(50, 0)), "the pit is reached")
	stage.block(150, 150, 350, 170)
	hazard(130, 170, 370, 175)
	map.bake()
	check(not map.can_reach(at(-100, 0), at(250, 170)), "a floor means the one under it")


func test_turned_gravity_and_flipped_tiles():
	stage.free()
	stage = Stage.new(setup.merged({turn = 1, ground = "tiles"}))
	add_child(stage)
	var tiles = stage.solid(-320, -32, 0, 0)
	stage.solid(160, -32, 320, 0)
	var wedge = [Vector2(-8, 8), Vector2(8, 0), Vector2(8, 8)]
	var tile = tiles.tile_set.get_source(0).get_tile_data(Vector2i(1, 0), 0)
	tile.set_collision_polygon_points(0, 0, wedge)
	tile.set_collision_polygon_one_way(0, 0, false)
	tiles.set_cell(Vector2i(-9, -1), 0, Vector2i(1, 0))
	tiles.set_cell(Vector2i(-8, -1), 0, Vector2i(1, 0), TileSetAtlasSource.TRANSFORM_FLIP_H)
	add_map(-300, 0)
	await tick(2)
	equal(map.get_surfaces().size(), 2, "surfaces")
	equal(kinds(at(-300, 0), at(200, 0)), [map.LINK_JUMP], "the route")
	check_every_link()
