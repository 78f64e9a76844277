extends "../support/sample_scenario.gd"
## Each room can be got through in the way that its sign says.


func enter(room):
	await open("rooms")
	for index in room:
		Keys.tap(KEY_N)
	await wait(0.1)


func test_the_ferry_and_the_lift_throw_the_player_on():
	await enter(0)
	player.teleport(scene.get_node("Props/Ferry").position + Vector2(48, -1))
	await until(func(): return progress() > 13.0)
	await jump()
	await hold(KEY_RIGHT, 0.3)
	await check_standing_at(0, 19.0)
	await stop()
	var lift = scene.get_node("Props/Lift")
	await until(func(): return lift.position.y == 0.0)
	player.teleport(lift.position + Vector2(48, -1))
	await until(func(): return lift.position.y <= -96.0)
	await tick(2)
	await jump()
	await run_to(25.5)
	await stop()
	await check_standing_at(7, 25.0)


func test_the_corner_room_is_passed():
	await enter(1)
	player.teleport(Vector2(34 * TILE + 7, -1))
	await wait(0.1)
	await jump()
	await wait(0.36)
	check(height() > 2.9, "bumped")
	await run_to(42.0)
	await until(player.is_on_floor)
	await jump()
	await run_to(44.0)
	await check_standing_at(3, 43.0)


func test_the_shaft_is_climbed_from_wall_to_wall():
	await enter(2)
	await run_to(56.5)
	await jump()
	for index in 10:
		await until(func(): return player.is_on_wall_only() or progress() > 58.0 or height() > 10.0)
		if height() > 10.0:
			break
		await jump()
		Keys.set_key(KEY_LEFT, index % 2 == 0)
		Keys.set_key(KEY_RIGHT, index % 2 == 1)
	await until(player.is_on_floor)
	check(height() >= 10.0, "got to a height of %s" % height())


func test_the_ledges_are_mantled():
	await enter(3)
	for wall in [67.5, 71.5]:
		await run_to(wall)
		await climb_ledge()
	await check_standing_at(8, 72.0)


func test_the_wide_gap_takes_an_air_jump():
	await enter(4)
	await jump_late()
	await wait(0.6)
	await jump()
	await check_standing_at(0, 93.6)


func test_the_planks_are_jumped_up_and_dropped_through():
	await enter(5)
	await run_to(104.0)
	await stop()
	for level in [2, 4, 6]:
		await jump()
		await check_standing_at(level, 102.0)
	Keys.set_key(KEY_DOWN, true)
	await jump()
	await check_standing_at(4, 102.0)


func test_the_hill_and_the_special_floors_are_crossed():
	await enter(6)
	var landings = []
	player.landed.connect(landings.append)
	await run_to(134.6)
	equal(landings, [], "landings on the hill")
	await jump()
	await run_to(140.5)
	equal(jumps, [], "jumps from the green floor")
	await jump()
	await check_standing_at(0, 145.0)


func test_low_gravity_reaches_the_last_ledge():
	await enter(8)
	await run_to(155.0)
	await jump()
	await check_standing_at(7, 157.5)
