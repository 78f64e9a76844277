extends "../support/move_scenario.gd"
## CoyoteDash.

const WAYS = [
	Vector2(1, 0),
	Vector2(1, 1),
	Vector2(0, 1),
	Vector2(-1, 1),
	Vector2(-1, 0),
	Vector2(-1, -1),
	Vector2(0, -1),
	Vector2(1, -1)
]


func aim(actor, way):
	actor.steer(way.x)
	actor.hold_up(way.y > 0)
	actor.hold_down(way.y < 0)


func standing(settings = {}, edge = 1600):
	stage.solid(-1600, -32, edge, 0)
	var actor = spawn_with("Dash", 0, 1, settings)
	await wait(0.2)
	actor.forget()
	return actor


func test_it_goes_its_distance_in_its_duration_in_eight_directions():
	var actors = WAYS.map(func(_way): return spawn_with("Dash", 0, 0))
	for index in 8:
		aim(actors[index], WAYS[index])
		actors[index].dash()
	await wait(0.15 - 1e-6)
	for index in 8:
		near(actors[index].feet(), WAYS[index].normalized() * 108.0, 0.01, "end")
		check_state(actors[index], "DASH")
	await tick()
	for actor in actors:
		equal(actor.move_events, ["Dash started", "Dash ended"], "signals")


func test_with_nothing_held_it_goes_the_way_the_body_faces_and_stops():
	var actor = await standing({eight_way = false})
	actor.hold_up(true)
	actor.dash()
	await wait(0.5)
	near(actor.feet(), Vector2(108, 0), 0.15, "end")


func test_a_direction_two_ticks_late_still_counts_and_a_release_does_not():
	var actors = range(3).map(func(_index): return spawn_with("Dash", 0, 0))
	aim(actors[1], Vector2(1, 1))
	for actor in actors:
		actor.dash()
	await tick(2)
	aim(actors[0], Vector2(-1, 1))
	aim(actors[1], Vector2(1, 0))
	await tick(ceili(0.07 * rate))
	aim(actors[2], Vector2(0, 1))
	await tick(ceili(0.15 * rate - 1e-6) - 2 - ceili(0.07 * rate))
	for index in 3:
		var way = [Vector2(-1, 1), Vector2(1, 1), Vector2(1, 0)][index].normalized()
		near(actors[index].feet(), way * 108.0, 0.01, "end %d" % index)


func test_charges_run_out_and_come_back_on_landing_or_from_a_script():
	stage.solid(-1600, -32, 1600, 0)
	var actor = spawn_with("Dash", 0, 600, {charges = 2, cooldown = 0.0})
	var thrifty = spawn_with("Dash", 0, 1, {refill_on_landing = false})
	for attempt in 3:
		actor.dash()
		thrifty.dash()
		await wait(0.3)
	equal(
		[actor.move_events.count("Dash started"), actor.moves.Dash.charges_left], [2, 0], "dashes"
	)
	await until(func(): return actor.feet().y < 40.0)
	actor.forget()
	actor.dash()
	await wait(0.12)
	check("Dash started" in actor.move_events, "a press just before landing was not buffered")
	equal(thrifty.move_events.count("Dash started"), 1, "dashes with no refill")
	thrifty.moves.Dash.refill()
	equal(thrifty.moves.Dash.charges_left, 1, "charges")


func test_the_cooldown_holds_a_press_back():
	var actor = await standing({cooldown = 0.3})
	actor.dash()
	await wait(0.2)
	actor.dash()
	await wait(0.17)
	actor.dash()
	await tick()
	equal(actor.move_events, ["Dash started", "Dash ended", "Dash refilled"], "signals")
	await wait(0.14)
	equal(actor.move_events.count("Dash started"), 2, "dashes")


func test_it_slips_under_a_corner_and_onto_a_ledge():
	stage.block(50, 29, 400, 60)
	stage.block(-400, -60, -50, 3)
	var actors = [spawn_with("Dash", 0, 0), spawn_with("Dash", 0, 0)]
	for index in 2:
		actors[index].steer(1 - index * 2)
		actors[index].dash()
	await wait(0.15 - 1e-6)
	for actor in actors:
		# A round foot or head glances off the corner first.
		near(absf(actor.feet().x), 108.0, 1.0 if setup.shape == "box" else 5.0, "distance")


func test_it_slips_round_an_upright_corner_in_3d():
	var actor = await standing()
	stage.block(50, 0, 400, 60).position.z = 2.0 + stage.length(5.0)
	await tick(2)
	actor.dash()
	await wait(0.4)
	near(actor.feet().x, 108.0, 1.0, "distance")


func test_a_jump_out_of_a_ground_dash_keeps_its_speed_also_in_coyote_time():
	var early = await standing({}, 48)
	var late = spawn_with("Dash", 0, 1)
	await wait(0.2)
	early.dash()
	late.dash()
	await tick()
	early.press()
	await until(func(): return is_in(late, "FALL"))
	late.forget()
	var third = spawn_with("Dash", -500, 1)
	await wait(0.2)
	near(early.velocity().x, 720.0, 0.01, "speed")
	early.steer(-1)
	third.body.teleport(stage.to_world(-30, 0))
	await tick(2)
	third.dash()
	await until(func(): return third.feet().x > 70.0)
	third.press()
	await wait(0.2)
	equal(third.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")
	near(third.velocity().x, 720.0, 0.01, "speed after a coyote jump")
	check(early.velocity().x < 600.0, "steering back did not slow it")


func test_a_dash_up_leaves_no_grace_and_a_wall_no_speed():
	var actor = await standing()
	stage.solid(-80, 0, -16, 320)
	var blocked = spawn_with("Dash", 0, 1)
	await wait(0.2)
	actor.hold_up(true)
	blocked.steer(-1)
	for each in [actor, blocked]:
		each.dash()
	await tick(2)
	actor.tap()
	await wait(0.3)
	equal(actor.jumps, [], "jumps")
	near(blocked.feet().x, -8.0, 0.2, "place")


func test_modifiers_and_art_scale_reach_it():
	var actor = await standing()
	var boots = CoyoteModifier.new()
	boots.set_factor("dash_distance", 3.0)
	actor.body.add_modifier(boots)
	actor.body.scale_lengths(0.5)
	near(actor.moves.Dash.distance, stage.length(54.0), 1e-4, "own distance")
	actor.dash()
	await wait(0.5)
	near(actor.feet().x, 162.0, 0.15, "distance")
	boots.set_override("dash_enabled", false)
	actor.dash()
	await wait(0.2)
	near(actor.feet().x, 162.0, 0.15, "distance once it is off")


func test_no_dash_starts_or_goes_on_with_input_off():
	var actor = await standing({cooldown = 0.0})
	actor.dash()
	await tick()
	actor.body.input_enabled = false
	var place = actor.feet()
	await tick()
	actor.dash()
	await wait(0.05)
	actor.body.input_enabled = true
	await wait(0.3)
	near(actor.feet(), place, 0.1, "place")
	equal(actor.move_events.slice(0, 2), ["Dash started", "Dash ended"], "signals")
