extends "../support/sample_scenario.gd"
## The samples of the ready moves, and the moves that are written as scripts.


func setups(_dimension):
	return matrix({rate = [30, 60, 144]})


func reach_state(state):
	await until(func(): return player.state == state)


func jump_and_dash(edge):
	await run_to(edge)
	await jump()
	await wait(0.4)
	Keys.tap(KEY_X)


func test_the_course_can_be_finished_in_2d():
	await open("moves/moves")
	await jump_and_dash(7.9)
	await run_to(23.3)
	await stop()
	await hold(KEY_UP, 1.6)
	await check_standing_at(6, 23.0)
	await run_to(29.5)
	Keys.set_key(KEY_DOWN, true)
	await reach_state(player.STATE_SLIDE)
	await run_to(43.0)
	Keys.set_key(KEY_DOWN, false)
	await reach_state(player.STATE_SWIM)
	await run_to(54.5)
	await wait(1.5)
	await jump()
	await run_to(62.6)
	await stop()
	Keys.set_key(KEY_SHIFT, true)
	await hold(KEY_UP, 1.7)
	await check_standing_at(6, 63.0)
	await stop()
	await run_to(67.8)
	await jump()
	Keys.set_key(KEY_UP, true)
	await until(player.is_taken_over)
	await run_to(76.5)
	Keys.set_key(KEY_UP, false)
	await jump()
	await run_to(82.0)
	await check_standing_at(0, 82.0)


func test_the_course_can_be_finished_in_3d():
	await open("three_d/moves")
	await jump_and_dash(5.8)
	await reach_state(player.STATE_CLIMB)
	await run_to(21.5)
	Keys.set_key(KEY_SHIFT, true)
	await reach_state(player.STATE_SLIDE)
	await run_to(26.0)
	Keys.set_key(KEY_SHIFT, false)
	await reach_state(player.STATE_SWIM)
	await run_to(37.5)
	await wait(1.0)
	await jump()
	await run_to(40.0)
	await check_standing_at(4, 40.0)


## Glides to the rope, swings, jumps off and pounds.
func step_own_moves(now):
	var seconds = float(now) / rate
	player.move_input = float(seconds < 1.3)
	player.up_input = seconds < 1.3
	player.jump_input = seconds > 1.2
	player.down_input = seconds > 1.5
	player.step(1.0 / rate)
	return [player.position, player.velocity, player.state, player.modifiers.size()]


func test_the_glide_the_rope_and_the_pound_roll_back_exactly_in_2d():
	await open("moves/moves")
	player.auto_step = false
	player.player_controlled = false
	player.teleport(Vector2(67.5, -8.5) * TILE)
	var states = []
	var straight = []
	await get_tree().physics_frame
	for now in rate * 2:
		states.append(player.save_state())
		straight.append(step_own_moves(now))
	var swings = func(step): return step[2] == player.STATE_TAKEN_OVER and step[1].x != 0.0
	check(straight.any(func(step): return step[1].y == 70.0), "did not glide")
	check(straight.any(swings), "did not swing")
	check(straight.any(func(step): return step[1] == Vector2(0, 1000)), "did not pound")
	for from in range(rate * 2 - 5, -1, -1):
		player.load_state(states[from])
		for now in range(from, from + 5):
			if not equal(step_own_moves(now), straight[now], "tick %d from %d" % [now, from]):
				return


func test_the_glide_follows_a_recording_in_2d():
	await open("moves/moves")
	player.teleport(Vector2(2, -12) * TILE)
	player.start_recording()
	await hold(KEY_UP, 0.5)
	var end = player.position
	var recording = player.stop_recording()
	player.play_recording(recording)
	await tick(recording.get_tick_count())
	equal(player.position, end, "place")


func test_presses_during_swings_chain_three_hits_and_a_pause_starts_over_in_2d():
	await open("moves/moves")
	var hits = []
	player.get_node("Combo").struck.connect(hits.append)
	Keys.tap(KEY_Z)
	for hit in [1, 2]:
		await until(func(): return hits.size() == hit)
		Keys.tap(KEY_Z)
	await wait(1.2)
	for index in 2:
		Keys.tap(KEY_Z)
		await wait(0.6)
	equal(hits, [1, 2, 3, 1, 1], "hits")
