extends "../support/scenario.gd"
## Modifiers in a body's list, on floors and on areas.

const PRESETS = "res://addons/coyote/modifiers/"
const MARK = "coyote_modifier"


func setups(_dimension):
	return matrix({rate = [30, 60, 240]})


func factor(setting, value):
	var modifier = CoyoteModifier.new()
	modifier.set_factor(setting, value)
	return modifier


func speed_of(actor):
	return actor.body.get_effective_setting("speed") / stage.length(1.0)


func test_they_stack_leave_in_any_order_and_change_nothing_of_the_body():
	stage.solid(-3200, -32, 3200, 0)
	var actor = stage.spawn(0, 1)
	var slow = CoyoteModifier.new()
	slow.set_override("speed", stage.length(100.0))
	var all = [factor("speed", 2.0), slow, factor("speed", 0.25)]
	actor.steer(1)
	for order in [[0, 1, 2], [2, 0, 1], [1, 2, 0]]:
		for modifier in all + all:
			actor.body.add_modifier(modifier)
		equal(actor.body.modifiers.size(), 3, "count")
		await wait(0.4)
		near(actor.velocity().x, 50.0, 0.01, "speed with all")
		equal(actor.body.speed, stage.length(300.0), "own speed")
		for index in order:
			actor.body.remove_modifier(all[index])
		await wait(0.2)
		near(actor.velocity().x, 300.0, 0.01, "speed with none")


func test_a_change_of_the_list_or_of_a_shared_modifier_acts_at_once():
	var actors = [stage.spawn(0, 0), stage.spawn(0, 0)]
	var shared = factor("speed", 2.0)
	var gap = actors[0].body.widest_gap
	for actor in actors:
		actor.body.modifiers.append(shared)
		equal(speed_of(actor), 600.0, "speed")
	near(actors[0].body.widest_gap, gap * 2.0, gap * 0.01, "widest gap")
	shared.set_override("jump_height", stage.length(50.0))
	shared.set_factor("speed", 1.0)
	var path = actors[1].body.get_jump_preview().full
	var top = Array(path).map(func(point): return point.y).max()
	near(top, stage.length(50.0), stage.length(0.5), "height of the preview")
	actors[0].body.modifiers.clear()
	equal(actors[0].body.widest_gap, gap, "widest gap with none")


func test_a_floor_carries_one_from_the_moment_it_is_marked_and_through_coyote_time():
	var plain = stage.block(-400, -32, 0, 0)
	var mud = stage.block(0, -32, 100, 0)
	var actor = stage.spawn(3, 1)
	var modifier = load(PRESETS + "mud.tres")
	await wait(0.3)
	equal([actor.body.get_floor_node(), speed_of(actor)], [mud, 300.0], "floor and speed")
	mud.set_meta(MARK, modifier)
	await tick()
	near(speed_of(actor), 135.0, 0.001, "speed in mud")
	actor.body.teleport(stage.to_world(-3, 0))
	await tick(3)
	equal([actor.body.get_floor_node(), speed_of(actor)], [plain, 300.0], "floor and speed")
	actor.steer(1)
	await until(actor.is_airborne)
	equal(actor.body.get_floor_node(), null, "floor in the air")
	await tick()
	var level = actor.feet().y
	actor.press()
	await wait(0.5)
	near(actor.top - level, 48.0, 0.5, "height of a coyote jump from mud")
	equal(speed_of(actor), 300.0, "speed in the air")


func test_a_tile_carries_one_in_2d():
	setup.ground = "tiles"
	var tiles = stage.solid(-160, -16, 0, 0)
	stage.solid(0, -16, 160, 0, true)
	var actors = [stage.spawn(-2, 1), stage.spawn(2, 1), stage.spawn(166, 1)]
	var ice = load(PRESETS + "ice.tres")
	await wait(0.3)
	tiles.tile_set.add_custom_data_layer()
	tiles.tile_set.set_custom_data_layer_name(0, MARK)
	tiles.tile_set.set_custom_data_layer_type(0, TYPE_OBJECT)
	var data = tiles.get_cell_tile_data(Vector2i.ZERO)
	data.set_custom_data(MARK, ice)
	await wait(0.2)
	var times = actors.map(func(actor): return actor.body.get_effective_setting("stop_time"))
	equal(times, [0.06, 1.5, 1.5], "stop times")
	equal(actors[2].body.get_floor_tile_data(), data, "tile under the edge")
	equal(actors[0].body.get_floor_node(), tiles, "floor")


func test_areas_carry_one_also_on_no_layer_and_among_many():
	stage.solid(-3200, -32, 3200, 0)
	var actors = [0, 500, 1000].map(func(x): return stage.spawn(x, 1))
	var moon = load(PRESETS + "low_gravity.tres")
	for x in [0, 10, 500]:
		var area = stage.area(x - 100, -10, x + 100, 900)
		area.set_meta(MARK, moon)
		area.collision_layer = int(x != 500)
	for coins in [0, 1000]:
		for index in coins:
			stage.area(2000, index * 9, 2008, index * 9 + 8)
		await wait(0.3)
		for actor in actors:
			actor.forget()
			actor.press()
		await wait(2.2)
		for index in 3:
			actors[index].release()
			near(actors[index].top, [240.0, 240.0, 96.0][index], 1.0, "height %d" % index)


func test_a_load_brings_back_what_was_added_and_removed():
	var actor = stage.spawn(0, 0)
	var tuning = factor("speed", 2.0)
	var boots = factor("speed", 3.0)
	actor.body.modifiers = Array([tuning], TYPE_OBJECT, "CoyoteModifier", null)
	var plain = actor.body.save_state()
	actor.body.add_modifier(boots)
	actor.body.remove_modifier(tuning)
	var powered = actor.body.save_state()
	actor.body.load_state(plain)
	equal(actor.body.modifiers, [tuning], "list")
	actor.body.load_state(powered)
	equal(actor.body.modifiers, [boots], "list")
	var other = stage.spawn(0, 0)
	other.body.load_state(powered)
	equal(speed_of(other), 900.0, "speed of another body")
	other.body.add_modifier(boots)
	equal(speed_of(other), 900.0, "speed after adding it again")
	other.body.load_state(powered)
	other.body.remove_modifier(boots)
	equal(speed_of(other), 300.0, "speed after removing it")


func test_it_is_saved_with_only_what_it_changes():
	var path = "user://test_modifier_%d.tres" % OS.get_process_id()
	var modifier = factor("air_jumps", 2.0)
	modifier.set_override("coyote_time", 0.0)
	modifier.set_override("wall_jump_enabled", true)
	modifier.set_override("speed", 5)
	modifier.set_override("speed", null)
	ResourceSaver.save(modifier, path)
	equal(FileAccess.get_file_as_string(path).count("s/"), 3, "lines")
	var read = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	var values = ["coyote_time", "wall_jump_enabled", "speed"].map(read.get_override)
	equal(values + [read.get_factor("air_jumps")], [0.0, true, null, 2.0], "values")
	DirAccess.remove_absolute(path)


func test_the_inspector_adds_an_override_and_its_revert_takes_it_away():
	var modifier = CoyoteModifier.new()
	var shown = func(): return modifier.get_property_list().map(func(info): return info.name)
	modifier.set("add_override", 1)
	equal(modifier.get_override("coyote_time"), 0.1, "override")
	check("overrides/coyote_time" in shown.call(), "no field")
	modifier.set("overrides/coyote_time", modifier.property_get_revert("overrides/coyote_time"))
	check("overrides/coyote_time" not in shown.call(), "the field stayed")


func test_each_preset_changes_the_body_and_draws_no_warning():
	var body = stage.spawn(0, 0).body
	for file in ResourceLoader.list_directory(PRESETS):
		var settings = ["stop_time", "time_to_apex", "speed", "gravity_scale"]
		body.modifiers = Array([load(PRESETS + file)], TYPE_OBJECT, "CoyoteModifier", null)
		check(settings.map(body.get_effective_setting) != settings.map(body.get), file)
		equal(body.get_setting_warnings(), PackedStringArray(), "warnings of " + file)


func test_bad_input_gives_one_error_and_changes_nothing():
	var modifier = factor("speed", 2.0)
	modifier.set_factor("sped", 2.0)
	expect_error(["sped"])
	modifier.set_factor("speed", NAN)
	expect_error(["factor of speed"])
	modifier.set_factor("wall_jump_enabled", 2.0)
	expect_error(["wall_jump_enabled", "override"])
	modifier.set_override("speed", "fast")
	expect_error(["speed", "String"])
	equal([modifier.get_factor("speed"), modifier.get_override("speed")], [2.0, null], "values")
	stage.block(-64, -32, 64, 0).set_meta(MARK, "ice")
	var actor = stage.spawn(0, 1)
	await wait(0.3)
	expect_error([MARK, "CoyoteModifier"])
	for index in 25:
		actor.body.add_modifier(CoyoteModifier.new())
	expect_error(["24"])
