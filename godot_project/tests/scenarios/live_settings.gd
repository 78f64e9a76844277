extends "../support/scenario.gd"
## Settings that change in the middle of a move act on the next tick.


func setups(_dimension):
	return matrix({rate = [30, 144], input = ["script"]})


func falling(settings = {}):
	var actor = stage.spawn(0, 5000, settings)
	await wait(0.3)
	return actor


func test_a_lower_fall_limit_slows_a_fall_or_a_plunge_at_once():
	var actors = [await falling(), await falling()]
	actors[1].launch(0, -1500)
	await tick(2)
	near(actors[1].velocity().y, -1500.0, 0.01, "the speed of a plunge")
	for actor in actors:
		var start = actor.feet().y
		actor.body.max_fall_speed = stage.length(80.0)
		await tick()
		near(actor.feet().y - start, -80.0 / rate, 0.01, "the next tick's fall")


func test_gravity_changes_in_mid_fall():
	for change in [
		["jump_height", 0.5, 0.5], ["time_to_apex", 2.0, 0.25], ["fall_gravity_scale", 0.5, 0.5]
	]:
		var actor = await falling()
		var pull = actor.body.jump_gravity / stage.length(1.0) * 1.5 / rate
		var before = actor.velocity().y
		actor.body.set(change[0], actor.body.get(change[0]) * change[1])
		await tick()
		near(before - actor.velocity().y, pull * change[2], 0.01, "pull after " + change[0])


func test_steering_changes_in_mid_fall():
	var actor = await falling(
		{air_acceleration_time = 9.0, air_turn_time = 9.0, air_stop_time = 9.0}
	)
	var changes = [
		["air_acceleration_time", 0.0, 1, 300.0],
		["speed", stage.length(400.0), 1, 400.0],
		["air_turn_time", 0.0, -1, -400.0],
		["air_stop_time", 0.0, 0, 0.0],
	]
	for change in changes:
		actor.steer(change[2])
		await tick()
		actor.body.set(change[0], change[1])
		await tick()
		near(actor.velocity().x, change[3], 0.01, "speed after " + change[0])
	actor.launch(900, 0)
	actor.body.overspeed_drag = 1e7
	await tick()
	near(actor.velocity().x, 0.0, 0.01, "speed after overspeed_drag")
	actor.body.air_jumps = 1
	actor.press()
	await tick()
	equal(actor.jumps, [actor.body.JUMP_AIR], "jumps")


func test_wall_settings_change_in_mid_slide_and_mid_jump():
	stage.solid(8.1, 0, 100, 6000)
	var actor = await falling({wall_jump_lock_time = 5.0})
	actor.steer(1)
	await wait(0.1)
	for change in [
		["wall_jump_enabled", true, 120.0], ["wall_slide_speed", stage.length(30.0), 30.0]
	]:
		actor.body.set(change[0], change[1])
		await tick()
		near(actor.velocity().y, -change[2], 0.01, "fall after " + change[0])
	actor.press()
	await tick(2)
	actor.body.wall_jump_lock_time = 0.0
	await tick()
	check(actor.velocity().x > -299.0, "steering stayed locked")


func test_a_mantle_is_shortened():
	stage.solid(8.1, 0, 100, 120)
	var actor = stage.spawn(0, 100, {ledge_grab_enabled = true, mantle_time = 9.0})
	actor.steer(1)
	await until(func(): return actor.body.state == actor.body.STATE_HANG)
	actor.press()
	await tick(2)
	actor.body.mantle_time = 0.1
	await until(actor.body.is_on_floor, 0.2)
	near(actor.feet().y, 120.0, 0.2, "height")
