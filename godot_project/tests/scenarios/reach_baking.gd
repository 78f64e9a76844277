extends "../support/reach_scenario.gd"
## Baking a reach map again, saving it, and misusing it.

const FILE = "user://reach_test.map"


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
	stage.block(0, -32, 5e6, 0)
	equal(map.bake(), ERR_OUT_OF_MEMORY, "the bake")
	expect_error(["px across"])


func test_a_handler_may_free_the_level():
	gap(100)
	map.start_bake()
	await map.baked
	stage.free()
	stage = Stage.new(setup)
	add_child(stage)
	await tick(2)
	check(not is_instance_valid(map), "the map is still there")


func test_a_careless_game_gets_only_the_addons_own_errors():
	var random = RandomNumberGenerator.new()
	var numbers = [0.0, -1.0, 8.0, 300.0, -250.0, 1e30, NAN]
	var pick = func(list): return list[random.randi() % list.size()]
	random.seed = 1
	gap(150)
	var navigator = add_navigator()
	var spares = []
	var place = func(): return Vector2(pick.call(numbers), pick.call([0.0, -50.0, NAN]))
	var spare = func():
		spares.append(stage.spawn(-50, 0).body)
		return spares.back()
	var free_spare = func():
		if spares:
			spares.pop_back().free()
	var deeds = [
		map.bake,
		map.start_bake,
		map.cancel_bake,
		map.is_stale,
		map.get_links,
		navigator.get_route,
		navigator.stop,
		func(): map.get_reach(place.call(), place.call()),
		func(): map.get_slack(place.call(), place.call()),
		func(): map.play_link(random.randi_range(-1, 3), random.randi_range(-99, 99)),
		func(): map.moving_range = pick.call(numbers),
		func(): map.body = pick.call([null, body, spare.call()]),
		func(): navigator.target_node = pick.call([null, spare.call()]),
		func(): navigator.target_position = place.call(),
		func(): navigator.arrival_distance = pick.call(numbers),
		func(): navigator.reach_map = pick.call([null, map, map]),
		func(): navigator.reparent(pick.call([stage, body, body])),
		func(): return [map.body, navigator.target_node],
		free_spare,
		func(): body.speed = pick.call([0.0, 300.0, 900.0]),
		func(): body.teleport(at(-100, 0)),
	]
	var is_busy = [false]
	var act = func(_share = 0):
		if not is_busy[0]:
			is_busy[0] = true
			pick.call(deeds).call()
			is_busy[0] = false
	for event in [map.baked, map.bake_progressed, navigator.arrived, navigator.blocked]:
		event.connect(act)
	for now in 400:
		pick.call(deeds).call()
		await tick()
	is_busy[0] = true
	equal(errors.take().filter(func(text): return not text.begins_with("Coyote: ")), [], "errors")
	map.body = body
	body.speed = 300.0
	check(map.bake() == OK and map.can_reach(at(-100, 0), at(200, 0)), "the map is broken")
