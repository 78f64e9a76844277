extends "../support/reach_scenario.gd"
## What the reach map says of small levels, each link checked with the real body.

const FILE = "user://reach_test.map"


func gap(width, rise = 0, settings = {}):
	stage.solid(-320, -32, 0, 0)
	stage.block(width, rise - 32, width + 400, rise)
	add_map(-100, 0, settings)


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


func summary():
	var links = map.get_links().map(func(link): return [link.from.round(), link.kind, link.slack])
	links.sort()
	return links


func test_a_second_bake_after_a_change_is_that_of_a_new_map():
	for index in 12:
		stage.block(index * 260, index % 3 * 30 - 32, index * 260 + 120, index % 3 * 30)
	add_map(50, 0)
	check(map.can_reach(at(50, 0), at(2900, 60)), "the row is not crossed")
	stage.block(1460, -200, 1480, 400)
	check(map.is_stale(), "the map is fresh")
	map.bake()
	check(not map.is_stale() and not map.can_reach(at(50, 0), at(2900, 60)), "the wall is passed")
	var patched = summary()
	map.free()
	add_map(50, 0)
	equal(patched, summary(), "the links")


func test_a_long_bake_tells_its_progress_and_can_be_cancelled():
	for index in 300:
		stage.block(index * 200, -32, index * 200 + 100, 0)
	add_map(50, 0)
	var shares = []
	map.bake_progressed.connect(shares.append)
	map.start_bake()
	await map.bake_progressed
	map.cancel_bake()
	await tick(2)
	check(not map.is_baking() and map.is_stale() and shares.size() == 1, "it went on")
	shares.clear()
	map.start_bake()
	await map.baked
	var sorted = shares.duplicate()
	sorted.sort()
	check(shares.size() > 1 and shares == sorted and shares.back() <= 1.0, str(shares))
	check(map.can_reach(at(50, 0), at(59850, 0)), "the row is not crossed")


func test_a_saved_map_opens_and_a_stale_or_damaged_one_is_refused():
	gap(150)
	equal(map.save_file(FILE), OK, "saving")
	var links = map.get_links()
	map.free()
	add_map(-200, 0)
	equal(map.load_file(FILE), OK, "loading")
	check(not map.is_stale() and map.get_links() == links, "it has changed")
	var wall = stage.block(50, 0, 60, 500)
	equal(map.load_file(FILE), ERR_INVALID_DATA, "loading for another level")
	expect_error(["stale"])
	wall.free()
	var bytes = FileAccess.get_file_as_bytes(FILE)
	FileAccess.open(FILE, FileAccess.WRITE).store_buffer(bytes.slice(0, 40))
	equal(map.load_file(FILE), ERR_INVALID_DATA, "loading a part")
	expect_error(["damaged"])
	equal(map.get_links(), links, "the links")
	DirAccess.remove_absolute(FILE)


func test_a_map_of_version_1_opens():
	gap(150)
	equal(map.load_file("res://tests/fixtures/reach_map_1.bin"), OK, "loading")
	equal(kinds(at(-100, 0), at(200, 0)), [map.LINK_JUMP], "the route")
	check_every_link()


func test_a_timing_profile_gives_the_share_of_misses():
	gap(246)
	var bins = range(50).map(func(bin): return {0: 3, 20: 1}.get(bin, 0))
	var profile = {version = 1, on_time = 9, saved = 0, missed = 0, late = bins, early = bins}
	FileAccess.open(FILE, FileAccess.WRITE).store_string(JSON.stringify(profile))
	map.timing_profile = FILE
	near(map.get_route(at(-100, 0), at(300, 0))[0].miss_share, 0.25, 1e-6, "the share")
	DirAccess.remove_absolute(FILE)


func test_bad_set_ups_get_one_error():
	gap(100)
	map.body = null
	equal(map.bake(), ERR_UNCONFIGURED, "with no body, the bake")
	expect_error(["body is not set"])
	map.body = body
	check(not map.can_reach(Vector2(NAN, 0), Vector2.ZERO), "NaN is reached")
	expect_error(["from", "finite"])
	check(not map.play_link(99), "no link is played")
	expect_error(["99"])
	body.get_child(0).free()
	equal(map.bake(), ERR_UNCONFIGURED, "with no shape, the bake")
	expect_error(["no collision shape"])


func test_a_level_past_the_limit_is_refused():
	var lines = ConcavePolygonShape2D.new()
	var ends = PackedVector2Array()
	for index in 20100:
		var left = Vector2(index % 200 * 60, index / 200 * 60)
		ends.append_array([left, left + Vector2(10, 0)])
	lines.segments = ends
	stage.block(0, 0, 1, 1).get_child(0).shape = lines
	add_map(-500, 0)
	equal(map.bake(), ERR_OUT_OF_MEMORY, "the bake")
	expect_error(["20000 surfaces"])


func test_a_handler_may_free_the_level():
	gap(100)
	map.start_bake()
	await map.baked
	stage.free()
	stage = Stage.new(setup)
	add_child(stage)
	await tick(2)
	check(not is_instance_valid(map), "the map is still there")
