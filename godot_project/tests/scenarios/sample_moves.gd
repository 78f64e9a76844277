extends "../support/sample_scenario.gd"
## The sample moves.


func setups(dimension):
	return matrix({rate = [30, 60, 144]}) if dimension == 2 else []


func dash(keys):
	for key in keys:
		Keys.set_key(key, true)
	var start = player.position
	Keys.tap(KEY_X)
	await tick(ceili(0.15 * rate))
	Keys.release_all()
	return player.position - start


func test_the_dash_goes_eight_ways_as_far_and_once_per_flight():
	await open("moves/moves")
	var ways = {
		KEY_RIGHT: Vector2.RIGHT, KEY_UP: Vector2.UP, KEY_LEFT: Vector2.LEFT, KEY_DOWN: Vector2.DOWN
	}
	var keys = ways.keys()
	for index in 8:
		var held = [keys[index / 2], keys[(index + 1) / 2 % 4]]
		await tick()
		scene.go_to_flag(0)
		await wait(0.2)
		player.teleport(Vector2(5, -9) * TILE)
		near(await dash(held), (ways[held[0]] + ways[held[1]]).normalized() * 108.0, 0.5, "way")
	await tick()
	player.teleport(Vector2(5, -19) * TILE)
	near((await dash([KEY_UP])).x, 0.0, 15.0, "drift")
	check(not player.is_taken_over(), "dashed twice")


func test_a_dash_pressed_just_before_landing_is_buffered():
	await open("moves/moves")
	player.teleport(Vector2(2, -4) * TILE)
	await dash([KEY_RIGHT])
	await until(func(): return height() < 0.7)
	Keys.tap(KEY_X)
	await until(player.is_taken_over, 0.2)
	check(player.is_on_floor(), "dashed in the air")


func test_a_dash_slips_past_corners_above_and_below():
	await open("moves/moves")
	for place in [Vector2(27.5 * TILE - 40, -6 * TILE + 3), Vector2(38.5 * TILE, -22 + 27)]:
		scene.get_node("Ground").erase_cell(Vector2i(27, -6))
		scene.get_node("Ground").erase_cell(Vector2i(28, -6))
		scene.go_to_flag(0)
		await wait(0.2)
		scene.get_node("LowRoof").position.y = -64 + 10
		player.teleport(place + Vector2(0, -64 if place.y > 0 else 0))
		near((await dash([KEY_RIGHT])).x, 108.0, 1.0, "distance from %s" % place)


func test_the_ladder_is_climbed_and_jumped_off():
	await open("moves/moves")
	scene.go_to_flag(1)
	await run_to(28.3)
	await stop()
	await hold(KEY_UP, 0.6)
	var held_at = height()
	await wait(0.3)
	check(held_at > 2.0 and height() == held_at, "does not hold on")
	await hold(KEY_SPACE, 0.05)
	equal(jumps.size(), 1, "jumps")
	await hold(KEY_UP, 1.5)
	await check_standing_at(6, 28.0)


func test_crouching_gets_under_the_roof_and_lasts_until_there_is_room():
	await open("moves/moves")
	scene.go_to_flag(2)
	await hold(KEY_RIGHT, 1.0)
	check(progress() < 40.0, "walked in upright")
	Keys.set_key(KEY_DOWN, true)
	await run_to(41.0)
	Keys.set_key(KEY_DOWN, false)
	await jump()
	await wait(0.2)
	check(player.get_node("Crouch").is_crouching and jumps.is_empty(), "stood up or jumped")
	await run_to(45.0)
	check(not player.get_node("Crouch").is_crouching, "stayed down")


func test_presses_during_swings_chain_three_hits_and_a_pause_starts_over():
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
