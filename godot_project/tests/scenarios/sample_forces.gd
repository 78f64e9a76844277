extends "../support/sample_scenario.gd"
## The room with the enemy, the wind, the ice, the power-up and the cannon.


func test_the_room_can_be_finished():
	await open("forces/forces")
	await run_to(7.4)
	await until(func(): return player.velocity.x < 0.0)
	await stop()
	await until(player.is_on_floor)
	player.teleport(Vector2(8.5, -2) * TILE)
	player.velocity = Vector2.ZERO
	Keys.set_key(KEY_SPACE, true)
	await until(func(): return jumps == [player.JUMP_BOUNCE])
	await wait(0.25)
	await run_to(21.0)
	near(player.get_real_velocity().x, 130.0, 1.0, "speed into the wind")
	await run_to(30.0)
	await stop()
	await wait(0.4)
	check(player.velocity.x > 150.0, "the ice is not slippery")
	await run_to(47.0)
	await jump()
	await wait(0.35)
	await jump()
	await run_to(58.0)
	Keys.release_all()
	await check_standing_at(0, 73.0)


func test_no_prop_needs_more_than_ten_lines():
	for prop in ["spiky", "wind", "power_up", "cannon"]:
		var source = load("res://demo/forces/%s.gd" % prop).source_code
		check(source.count("\n") <= 10, prop + " is too long")
