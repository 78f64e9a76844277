extends "../support/scenario.gd"
## Impossible values from scripts, and settings that disagree.

var actor
var body


func setups(_dimension):
	return [{input = "script"}]


func stand():
	stage.solid(-160, -32, 160, 0)
	actor = stage.spawn(0, 1)
	body = actor.body
	await wait(0.2)


func numbers_of(object):
	var is_settable = func(property):
		var is_number = property.type in [TYPE_FLOAT, TYPE_INT]
		return is_number and object.has_method("set_" + property.name)
	return ClassDB.class_get_property_list(object.get_class(), true).filter(is_settable)


func test_every_number_refuses_nan_infinity_and_out_of_range():
	await stand()
	var action = CoyoteAction.new()
	add_child(action)
	var count = 0
	for object in [body, action, CoyoteAdaptiveWindows.new()]:
		for property in numbers_of(object).filter(func(each): return each.name != "facing"):
			count += 1
			var old = object.get(property.name)
			var below = -101.0 if property.name == "gravity_scale" else -2.0
			for value in [NAN, INF, below, 1e30] if property.type == TYPE_FLOAT else [-1, 1 << 40]:
				object.set(property.name, value)
				expect_error([property.name])
				equal(object.get(property.name), old, property.name)
	check(count > 35, "only %d properties were found" % count)


func test_methods_refuse_impossible_arguments():
	await stand()
	var before = body.save_state()
	for value in [NAN, INF, 1e30]:
		for method in ["launch", "teleport"]:
			body.call(method, stage.to_world(value, 1))
			expect_error([method])
		for method in ["step", "grant_grace"]:
			body.call(method, value)
			expect_error([method])
		actor.steer(value)
		expect_error(["move_input"])
	equal(body.save_state(), before, "state")


func test_an_impossible_velocity_is_put_back():
	await stand()
	for value in [NAN, INF, 1e30]:
		body.velocity = stage.to_world(value, 0)
		await tick(2)
		expect_error(["velocity"])
		near(actor.feet(), Vector2.ZERO, 0.2, "place")


func test_a_nan_position_is_put_back_in_2d():
	await stand()
	body.position = Vector2(NAN, 0)
	await tick(2)
	expect_error(["position"])
	near(actor.feet(), Vector2.ZERO, 0.2, "place")


func test_extreme_settings_keep_everything_finite():
	await stand()
	var random = RandomNumberGenerator.new()
	random.seed = 21
	var floats = numbers_of(body).filter(func(each): return each.hint == PROPERTY_HINT_RANGE)
	for index in 1500:
		var property = floats[random.randi() % floats.size()]
		var limits = property.hint_string.split(",")
		body.set(property.name, float(limits[random.randi() % 2]))
		body.wall_jump_enabled = true
		actor.steer(random.randi_range(-1, 1))
		actor.call(["press", "release"][random.randi() % 2])
		if index % 50 == 0:
			body.teleport(stage.to_world(0, 1))
		await tick()
		if not check(body.position.is_finite() and body.velocity.is_finite(), property.name):
			return


func test_settings_that_disagree_are_kept_and_warned_of():
	await stand()
	equal(body.get_setting_warnings(), PackedStringArray(), "warnings with the defaults")
	body.player_controlled = true
	var cases = [
		["min_jump_height", 500.0, "above jump_height"],
		["coyote_time", 0.3, "thin air"],
		["jump_buffer_time", 0.01, "shorter than one physics tick"],
		["jump_action", &"jmup", "jmup"],
	]
	for case in cases:
		var old = body.get(case[0])
		body.set(case[0], case[1])
		equal(body.get(case[0]), case[1], case[0])
		var warnings = body.get_setting_warnings()
		check(warnings.size() == 1 and case[2] in warnings[0], "warnings are %s" % warnings)
		body.set(case[0], old)


func test_step_refuses_to_run_inside_a_step_or_outside_the_tree():
	await stand()
	body.before_move.connect(body.step, CONNECT_ONE_SHOT)
	await tick()
	expect_error(["step()"])
	var loose = ClassDB.instantiate(body.get_class())
	loose.step(0.1)
	expect_error(["tree"])
	loose.free()
