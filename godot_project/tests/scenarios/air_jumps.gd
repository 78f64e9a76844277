extends "../support/geometry_scenario.gd"
## Air jumps, and presses that should not spend one.

const ON = {air_jumps = 1}
const AIR = CoyoteBody2D.JUMP_AIR


func test_air_jumps_have_their_own_height_count_and_refill():
	stage.solid(-160, -32, 160, 0)
	var actor = stage.spawn(0, 200, {air_jumps = 2})
	await tick(2)
	var base = actor.feet().y
	actor.press()
	await wait(0.35)
	near(actor.top - base, 72.0, 0.72, "height")
	for index in 2:
		actor.tap()
		await wait(0.15)
	equal(actor.jumps, [AIR, AIR], "jumps")
	actor.body.refill_air_jumps()
	actor.tap()
	await tick()
	equal(actor.body.air_jumps_left, 1, "air jumps left")
	await until(actor.body.is_on_floor)
	equal(actor.body.air_jumps_left, 2, "air jumps left after landing")


func test_a_coyote_jump_spends_none():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-30, 1, ON)
	await wait(0.2)
	actor.steer(1)
	await until(actor.is_airborne)
	actor.press()
	await tick()
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")
	equal(actor.body.air_jumps_left, 1, "air jumps left")


func test_a_press_that_the_buffer_will_save_spends_none():
	stage.solid(-160, -32, 160, 0)
	var ticks = int(0.1 * rate + 0.001)
	var fall = await until(stage.spawn(0, 100.3).body.is_on_floor)
	var actors = range(ticks + 2).map(func(_index): return stage.spawn(0, 100.3, ON))
	await tick(fall - actors.size())
	for index in actors.size():
		actors[index].press()
		await tick()
		equal(actors[index].jumps, [AIR] if index < 2 else [], "jumps at once")
	await tick()
	for actor in actors.slice(2):
		equal(actor.jumps, [CoyoteBody2D.JUMP_BUFFERED], "jumps")


func test_the_press_becomes_an_air_jump_if_the_landing_does_not_come():
	var floor_block = stage.solid(-160, -32, 160, 0)
	var actor = stage.spawn(0, 8, ON)
	actor.press()
	await tick()
	equal(actor.jumps, [], "jumps")
	floor_block.free()
	await tick()
	equal(actor.jumps, [AIR], "jumps")
