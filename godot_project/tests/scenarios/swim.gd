extends "../support/move_scenario.gd"
## CoyoteSwim. The surface is at 0.

const AFLOAT = -22.4


func afloat(settings = {}, height = 100):
	stage.solid(-480, -352, 480, -320)
	stage.zone("water", -480, -320, 480, 0)
	var actor = spawn_with("Swim", 0, height, settings)
	await wait(3.0)
	return actor


func test_a_dive_comes_to_rest_on_a_calm_surface():
	var actor = await afloat()
	equal(actor.move_events, ["Swim started"], "signals")
	var changes = count_state_changes(actor)
	actor.hold_up(true)
	actor.steer(1)
	for now in rate:
		await tick()
		if not near(actor.feet().y, AFLOAT, 0.01, "height"):
			break
	near(actor.velocity().x, 160.0, 1.0, "speed")
	equal(changes, [], "states")


func test_it_dives_the_same_way_at_any_rate_and_a_held_jump_rises():
	var actor = await afloat({buoyancy = 0.0}, -100)
	near(actor.feet().y, -100.0, 0.01, "height with no buoyancy")
	actor.hold_down(true)
	await tick(rate)
	near(actor.feet().y, -100.0 - 160.0 * (1.0 - (1.0 - exp(-6.0)) / 6.0), 0.05, "depth")
	actor.hold_down(false)
	actor.press()
	await wait(2.5)
	near(actor.feet().y, AFLOAT, 0.01, "height")
	equal(actor.jumps, [], "jumps")


func test_a_tap_just_under_the_surface_is_buffered_and_clears_the_bank():
	var actor = await afloat()
	stage.solid(16, -320, 480, 48)
	actor.hold_down(true)
	await wait(0.3)
	actor.hold_down(false)
	actor.hold_up(true)
	actor.steer(1)
	await until(func(): return actor.feet().y > -36.0)
	actor.forget()
	actor.tap()
	await wait(0.8)
	equal(actor.jumps, [CoyoteBody2D.JUMP_BUFFERED], "jumps")
	near(actor.top, 56.0, 0.6, "height")
	check_state(actor, "RUN")


func test_it_walks_out_up_a_beach_and_wades_in_the_shallows():
	var actor = await afloat()
	stage.polygon([Vector2(0, -100), Vector2(400, 60), Vector2(1600, 60), Vector2(1600, -100)])
	var changes = count_state_changes(actor)
	actor.steer(1)
	await wait(2.5)
	check(actor.feet().y > 20.0, "got to %s" % actor.feet())
	equal(changes, [CoyoteBody2D.STATE_RUN], "states")


func test_a_heavy_body_sinks_to_the_bottom_and_stays():
	var actor = await afloat({buoyancy = -1.0})
	near(actor.feet().y, -320.0, 0.2, "height")
	equal([actor.move_events, actor.landings], [["Swim started"], []], "signals")


func test_water_ends_a_lock_until_landing():
	var actor = await afloat({}, -50)
	actor.launch(100, 500, CoyoteBody2D.LOCK_UNTIL_LANDING)
	await wait(1.0)
	actor.steer(-1)
	await wait(1.0)
	check_state(actor, "SWIM")
	near(actor.velocity().x, -160.0, 2.0, "speed")
