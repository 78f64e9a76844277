extends "../support/scenario.gd"
## How high jumps go.


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	var others = matrix({ground = grounds, turn = [1, 2, 3], input = ["script"]})
	return matrix({rate = RATES, shape = ["box", "capsule"]}) + others


func standing(count, settings = {}):
	stage.solid(-160, -32, 160, 0)
	var actors = range(count).map(func(_index): return stage.spawn(0, 1, settings))
	await wait(0.2)
	return actors


func check_height(actor, height, base = 0.0):
	near(actor.top - base, height, height * 0.01, "height")


func test_held_jump_and_shortest_tap_hit_their_heights_at_any_time_scale():
	var actors = await standing(3)
	for scale in [1.0, 0.5, 2.0]:
		Engine.time_scale = scale
		actors[0].press()
		actors[1].tap()
		actors[2].press()
		await tick()
		actors[2].release()
		await wait(1.0)
		check_height(actors[0], 96.0)
		check_height(actors[1], 32.0)
		# A tick of a fifteenth of a second is no longer the shortest tap.
		if scale / rate < 0.04:
			check_height(actors[2], 32.0)
		for actor in actors:
			actor.release()
			actor.forget()


func test_holding_longer_never_jumps_lower():
	var actors = await standing(int(0.45 * rate / (1 + rate / 100)))
	for actor in actors:
		actor.press()
	for actor in actors:
		actor.release()
		await tick(1 + rate / 100)
	await wait(0.3)
	for index in actors.size() - 1:
		check(actors[index + 1].top >= actors[index].top - 0.01, "lower at hold %d" % index)
	check_height(actors.back(), 96.0)


func test_apex_hang_adds_time_and_no_height():
	var actors = await standing(2, {apex_hang_time = 0.0})
	actors[1].body.apex_hang_time = 0.2
	for actor in actors:
		actor.press()
	await tick()
	await until(actors[0].body.is_on_floor)
	check(await until(actors[1].body.is_on_floor) > 0.08 * rate, "no more time in the air")
	check_height(actors[1], 96.0)


func test_time_to_apex_is_kept():
	var actor = (await standing(1))[0]
	actor.press()
	await tick()
	var ticks = 1 + await until(func(): return actor.velocity().y <= 0.0)
	equal(ticks, ceili(0.38 * rate), "ticks to the apex")


func test_coyote_jump_rises_as_far_as_a_floor_jump():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-30, 1)
	actor.steer(1)
	await until(func(): return actor.feet().y < -3.0)
	var base = actor.feet().y
	actor.press()
	await wait(0.6)
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")
	check_height(actor, 96.0, base)


func test_buffered_tap_is_a_short_hop_and_a_buffered_hold_a_full_jump():
	stage.solid(-160, -32, 160, 0)
	var actors = [stage.spawn(0, 30), stage.spawn(0, 30)]
	await until(func(): return actors[0].feet().y < 18.0)
	actors[0].tap()
	actors[1].press()
	for actor in actors:
		actor.forget()
	await wait(0.6)
	check_height(actors[0], 32.0)
	check_height(actors[1], 96.0)
	equal(actors[1].events, ["landed", "jumped"], "events")
	check(actors[1].body.last_jump_offset < 0.0, "the jump was not early")


func test_min_height_above_full_height_plays_as_one_height():
	var actor = (await standing(1, {min_jump_height = 200.0}))[0]
	actor.tap()
	await wait(0.6)
	check_height(actor, 96.0)


func test_fall_is_capped_and_impact_speed_is_the_speed_at_the_floor():
	stage.solid(-160, -32, 160, 0)
	var low = stage.spawn(0, 100)
	var high = stage.spawn(0, 500)
	await wait(1.0)
	var gravity = 2.0 * 96.0 / 0.38 / 0.38 * 1.5
	near(low.landings[0], sqrt(2.0 * gravity * 100.0), 4.0, "impact speed")
	near(high.landings[0], 900.0, 0.1, "top fall speed")


func test_changing_the_jump_in_mid_rise_keeps_that_jump_its_height():
	var changes = [
		["jump_height", stage.length(40)],
		["jump_height", stage.length(192)],
		["time_to_apex", 0.76]
	]
	var actors = await standing(changes.size())
	for actor in actors:
		actor.press()
	await tick(2)
	for index in changes.size():
		actors[index].body.set(changes[index][0], changes[index][1])
	await wait(0.9)
	for actor in actors:
		check_height(actor, 96.0)


func test_drag_from_a_script_leaves_a_tap_a_short_hop():
	var actor = (await standing(1))[0]
	actor.press()
	await tick()
	actor.body.velocity *= 0.99
	actor.release()
	await wait(0.5)
	check(actor.top < 32.5, "rose %s" % actor.top)
