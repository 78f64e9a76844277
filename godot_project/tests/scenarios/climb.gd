extends "../support/move_scenario.gd"
## CoyoteClimb. The ladder is from x = 0 to 16.

const WALLS = {walls_enabled = true}


func under_ladder(x = 8, top = 160):
	stage.solid(-320, -32, 320, 0)
	stage.zone("ladder", 0, 0, 16, top)
	var actor = spawn_with("Climb", x, 1)
	await wait(0.2)
	actor.forget()
	return actor


func at_wall(settings = {}, top = 1600):
	stage.solid(-320, -32, 320, 0)
	stage.solid(16, 0, 320, top)
	var actor = spawn_with("Climb", 5, 1, settings.merged(WALLS))
	await wait(0.2)
	actor.forget()
	actor.hold_move("Climb", true)
	actor.hold_up(true)
	return actor


func test_it_climbs_holds_still_and_comes_down_to_the_floor():
	var actor = await under_ladder()
	var changes = count_state_changes(actor)
	actor.hold_up(true)
	await tick(rate / 2)
	actor.hold_up(false)
	await wait(0.3)
	near(actor.feet(), Vector2(8, 75), 0.2, "place")
	actor.hold_down(true)
	await wait(1.0)
	equal(changes, [CoyoteBody2D.STATE_CLIMB, CoyoteBody2D.STATE_IDLE], "states")
	equal(actor.move_events, ["Climb started", "Climb ended"], "signals")


func test_a_ladder_that_is_narrowly_missed_is_taken():
	var near_one = await under_ladder(-13)
	var far_one = spawn_with("Climb", -15, 1)
	for actor in [near_one, far_one]:
		actor.hold_up(true)
	await wait(0.5)
	check_state(near_one, "CLIMB")
	near(near_one.feet().x, 8.0, 0.1, "place")
	check_state(far_one, "IDLE")


func test_at_a_bare_top_it_stops_and_does_not_bob():
	var actor = await under_ladder(8, 64)
	actor.hold_up(true)
	await wait(0.6)
	var changes = count_state_changes(actor)
	await wait(0.5)
	near(actor.feet().y, 64.0, 0.2, "height")
	equal(changes, [], "states")


func test_it_goes_up_onto_and_down_through_a_one_way_top_in_2d():
	var actor = await under_ladder()
	for top in [160, 176]:
		var platform = stage.block(-64, top - 16, 64, top, "Static", true)
		var changes = count_state_changes(actor)
		actor.hold_down(false)
		actor.hold_up(true)
		await wait(1.6)
		near(actor.feet().y, float(top), 0.2, "height")
		check(actor.body.is_on_floor(), "not on the platform")
		actor.hold_up(false)
		actor.hold_down(true)
		await wait(1.6)
		near(actor.feet().y, 0.0, 0.2, "height")
		equal(changes.size(), 4, "count of states %s" % [changes])
		platform.free()


func test_walking_into_a_ladder_climbs_it_and_gets_onto_the_top_in_3d():
	var actor = await under_ladder(-40, 96)
	stage.solid(16, 0, 640, 96)
	actor.steer(1)
	await wait(0.4)
	check_state(actor, "CLIMB")
	await wait(1.0)
	check_state(actor, "RUN")
	near(actor.feet().y, 96.0, 0.2, "height")


func test_a_jump_works_on_it_and_for_coyote_time_after_letting_go():
	var on = await under_ladder()
	var actors = [on, spawn_with("Climb", 8, 1), spawn_with("Climb", 8, 1)]
	for actor in actors:
		actor.hold_up(true)
	await wait(0.8)
	on.press()
	var level = on.feet().y
	for actor in actors:
		actor.hold_up(false)
		actor.steer(int(actor != on))
	await until(func(): return is_in(actors[1], "FALL"))
	await tick(int(0.06 * rate))
	actors[1].tap()
	await wait(0.15)
	actors[2].tap()
	await wait(0.3)
	near(on.top - level, 96.0, 1.0, "height")
	var jumps = actors.map(func(actor): return actor.jumps)
	equal(jumps, [[CoyoteBody2D.JUMP_FLOOR], [CoyoteBody2D.JUMP_COYOTE], []], "jumps")


func test_vines_are_climbed_sideways_too():
	stage.zone("ladder", -160, -160, 160, 160)
	var actor = spawn_with("Climb", 0, 0)
	actor.hold_up(true)
	actor.steer(1)
	await wait(0.4)
	check_state(actor, "CLIMB")
	check(actor.feet().x > 50.0 and actor.feet().y > 50.0, "got to %s" % actor.feet())


func test_a_wall_is_climbed_until_the_stamina_is_gone():
	var actor = await at_wall({stamina = 1.0})
	await wait(1.2)
	near(actor.top, 150.0, 0.2, "height")
	equal(actor.move_events, ["Climb started", "Climb exhausted", "Climb ended"], "signals")
	actor.hold_move("Climb", false)
	actor.hold_up(false)
	await wait(0.8)
	equal(actor.moves.Climb.stamina_left, 1.0, "stamina after landing")


func test_jumping_up_a_wall_gains_at_most_one_jump_on_climbing():
	var actor = await at_wall({stamina = 1.5})
	actor.body.air_jumps = 0
	for attempt in 12:
		await wait(0.42)
		actor.release()
		actor.press()
		if actor.body.is_on_floor():
			break
	check(actor.jumps.size() >= 2 and actor.top < 225.0 + 80.0, "got to %s" % actor.top)


func test_it_hops_over_the_top_of_a_wall():
	var actor = await at_wall({}, 96)
	await wait(1.2)
	check_state(actor, "IDLE")
	near(actor.feet().y, 96.0, 0.2, "height")


func test_a_wall_gives_coyote_time_and_needs_no_button():
	var actor = await at_wall()
	actor.hold_move("Climb", false)
	actor.steer(1)
	await wait(0.6)
	check_state(actor, "CLIMB")
	actor.steer(-1)
	await tick(2)
	check_state(actor, "FALL")
	actor.press()
	await tick(2)
	equal(actor.jumps, [CoyoteBody2D.JUMP_WALL], "jumps")
