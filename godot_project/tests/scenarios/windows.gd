extends "../support/scenario.gd"
## The window rules, for both bodies and for CoyoteAction, polled and by signal.

const TICKS_IN_A_TENTH = {30: 3, 60: 6, 120: 12, 144: 14, 240: 24}


func setups(dimension):
	var bodies = matrix({rate = RATES, shape = ["box", "capsule"]})
	if dimension == 3:
		return bodies + matrix({shape = ["box", "capsule"], ground = ["trimesh"]})
	return bodies + matrix({rate = RATES, subject = ["action"], listens = [false, true]})


func crowd(count, x, y, settings = {}):
	settings = settings.merged({listens = setup.get("listens", false)})
	return range(count).map(func(_index): return stage.spawn(x, y, settings))


func is_body():
	return setup.get("subject") != "action"


## Actor k - 1 presses on tick k after the ledge. Returns how many of them jumped.
func count_late_jumps(count, settings):
	stage.solid(-160, -32, 0, 0)
	var actors = crowd(count, -60, 1, settings)
	await until(actors[0].body.is_on_floor)
	for actor in actors:
		actor.steer(1)
	await until(actors[0].is_airborne)
	for actor in actors:
		actor.press()
		await tick()
	await wait(0.2)
	return leading_jumpers(actors, CoyoteBody2D.JUMP_COYOTE)


## Actor k - 1 presses on tick L - k. Returns how many of them jumped on tick L.
func count_early_jumps(count, settings):
	stage.solid(-160, -32, 160, 0)
	var scout = crowd(1, 0, 200, settings)[0]
	var fall = await until(scout.body.is_on_floor)
	var actors = crowd(count, 0, 200, settings)
	await tick(fall - count)
	for index in count:
		actors[count - 1 - index].press()
		await tick()
	check(actors.all(func(actor): return actor.jumps.is_empty()), "jumped before landing")
	await tick()
	var on_time = leading_jumpers(actors, CoyoteBody2D.JUMP_BUFFERED)
	await wait(0.2)
	equal(leading_jumpers(actors, CoyoteBody2D.JUMP_BUFFERED), on_time, "jumpers later on")
	return on_time


func leading_jumpers(actors, kind):
	var count = actors.filter(func(actor): return not actor.jumps.is_empty()).size()
	for actor in actors.slice(0, count):
		equal(actor.jumps, [kind if is_body() else -1], "jumps")
	return count


func test_coyote_time_is_exact_to_the_tick():
	var ticks = TICKS_IN_A_TENTH[rate]
	equal(await count_late_jumps(ticks + 2, {}), ticks, "late jumps")


func test_buffer_is_exact_to_the_tick():
	var ticks = TICKS_IN_A_TENTH[rate]
	equal(await count_early_jumps(ticks + 2, {}), ticks, "early jumps")


func test_a_window_rounded_by_a_scene_file_loses_no_tick():
	var rounded = float("%.6f" % (4.0 / rate))
	equal(await count_late_jumps(6, {coyote_time = rounded}), 4, "late jumps")


func test_a_window_just_short_of_a_tick_gains_none():
	equal(await count_early_jumps(6, {jump_buffer_time = 4.0 / rate - 0.0001}), 3, "early jumps")


func test_coyote_time_of_zero_is_off():
	equal(await count_late_jumps(2, {coyote_time = 0.0}), 0, "late jumps")


func test_buffer_of_zero_is_off():
	equal(await count_early_jumps(2, {jump_buffer_time = 0.0}), 0, "early jumps")


func test_windows_count_simulation_time():
	Engine.time_scale = 0.5
	var ticks = int(0.2 * rate + 0.001)
	equal(await count_late_jumps(ticks + 2, {}), ticks, "late jumps")


func test_an_ordinary_jump_needs_no_window_and_moves_on_the_next_tick():
	stage.solid(-160, -32, 160, 0)
	var actor = crowd(1, 0, 1, {coyote_time = 0.0, jump_buffer_time = 0.0})[0]
	await wait(0.3)
	actor.press()
	await tick()
	equal(actor.jumps.size(), 1, "jumps")
	check(actor.feet().y > 1.0, "the body has not moved")


func test_one_press_gives_one_jump_however_long_it_is_held():
	stage.solid(-160, -32, 160, 0)
	var actor = crowd(1, 0, 1)[0]
	await wait(0.2)
	actor.press()
	await wait(1.5)
	equal(actor.jumps.size(), 1, "jumps")


func test_no_grace_at_spawn_or_after_a_jump():
	stage.solid(-160, -32, 160, 0)
	var spawned = crowd(1, 0, 300)[0]
	var jumpers = crowd(3, 0, 1)
	spawned.press()
	await wait(0.2)
	for actor in jumpers:
		actor.tap()
	for actor in jumpers:
		await tick()
		actor.press()
	await wait(0.1)
	equal(spawned.jumps, [], "jumps at spawn")
	equal(jumpers.map(func(actor): return actor.jumps.size()), [1, 1, 1], "jumps")


func test_grace_opens_when_the_floor_goes_away():
	var floor_block = stage.solid(-160, -32, 160, 0)
	var actor = crowd(1, 0, 1)[0]
	await wait(0.3)
	floor_block.free()
	await tick(2)
	check(actor.is_airborne(), "still on the floor")
	actor.press()
	await tick()
	equal(actor.jumps.size(), 1, "jumps")


func test_windows_stand_still_in_a_pause_and_a_hit_stop():
	stage.solid(-160, -32, 0, 0)
	var actors = crowd(2, -30, 1)
	await until(actors[0].body.is_on_floor)
	for actor in actors:
		actor.steer(1)
	await until(actors[0].is_airborne)
	get_tree().paused = true
	await wait(0.3)
	get_tree().paused = false
	Engine.time_scale = 0.0
	await tick(20)
	actors[0].tap()
	await tick(20)
	equal(actors[0].jumps, [], "jumps during the hit-stop")
	Engine.time_scale = 1.0
	await tick()
	equal(actors[0].jumps.size(), 1, "jumps for the press in the hit-stop")
	await tick(TICKS_IN_A_TENTH[rate] - 2)
	actors[1].press()
	await tick()
	equal(actors[1].jumps.size(), 1, "jumps on the last tick of grace")
