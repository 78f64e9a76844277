extends "../support/sample_scenario.gd"
## Both 3D courses, from start to finish.


func setups(dimension):
	return [{}] if dimension == 3 else []


func board(platform, is_there):
	await stop()
	await until(func(): return not is_there.call(platform.position), 8.0)
	await until(func(): return is_there.call(platform.position), 8.0)
	await run_to(-platform.position.z)
	await stop()


func test_the_third_person_course_can_be_finished():
	await open("three_d/third_person")
	await jump_late()
	await check_standing_at(0, 11.2)
	await jump_late()
	await run_to(37.0)
	await check_standing_at(1, 37.0)
	await board(scene.get_node("Course/Ferry"), func(place): return place.z > -39.71)
	await until(func(): return progress() > 44.5)
	await run_to(progress())
	await jump()
	await run_to(55.5)
	await climb_ledge()
	await run_to(61.0)
	var lift = scene.get_node("Course/Lift")
	await board(lift, func(place): return place.y < 3.41)
	await until(func(): return lift.position.y > 6.39)
	await jump()
	await run_to(67.0)
	await check_standing_at(8.6, 67.0)


func test_the_rooftops_can_be_crossed():
	await open("three_d/first_person")
	for roof in [[0, 16.2], [-1.5, 32.6]]:
		await jump_late()
		await check_standing_at(roof[0], roof[1])
	await run_to(42.5)
	await climb_ledge()
	await jump_late()
	await check_standing_at(0, 61.1)
	await run_to(69.0)
	await hold(KEY_RIGHT, 0.14)
	await jump_late()
	await hold(KEY_RIGHT, 0.35)
	await jump()
	await check_standing_at(0, 77.6)
	check(player.JUMP_WALL in jumps, "no wall jump")


func test_the_mouse_turns_the_view_and_the_run_with_it():
	await open("three_d/first_person")
	var motion = InputEventMouseMotion.new()
	motion.screen_relative = Vector2(PI / 2.0 / 0.003, 0)
	Keys.send(motion)
	await hold(KEY_W, 0.2)
	near(player.velocity.normalized(), Vector3.RIGHT, 0.01, "heading")
