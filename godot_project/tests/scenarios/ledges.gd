extends "../support/geometry_scenario.gd"
## Grab, hang and mantle. The ledge's corner is at (0, 0), so hanging feet are at y = -32.

const Mover = preload("../support/mover.gd")
const ON = {ledge_grab_enabled = true}
const HANG = Vector2(-8, -32)


func hanging(count, settings = {}):
	if stage.get_child_count() == 0:
		stage.solid(0, -320, 160, 0)
	var actors = range(count).map(
		func(i): return stage.spawn(-8.3, -14 - i * 1.3, settings.merged(ON))
	)
	for actor in actors:
		actor.steer(1)
	await wait(0.3)
	for actor in actors:
		actor.steer(0)
	return actors


func test_a_falling_body_catches_the_ledge_and_hangs():
	var actors = await hanging(6)
	await wait(0.3)
	for actor in actors:
		near(actor.feet(), HANG, 0.3, "place")
		equal(actor.body.state, CoyoteBody2D.STATE_HANG, "state")


func test_no_grab_when_off_on_other_layers_or_on_a_sheer_wall():
	var actors = (
		await hanging(1, {ledge_grab_enabled = false}) + await hanging(1, {wall_layers = 2})
	)
	var below = stage.spawn(-8.3, -40, ON)
	below.steer(1)
	await wait(0.3)
	for actor in actors + [below]:
		check(actor.feet().y < -60.0, "hangs at %s" % actor.feet())


func test_a_collision_exception_on_the_ledge_does_not_hide_it():
	stage.solid(0, -320, 160, 0)
	var actor = stage.spawn(-8.3, -14, ON)
	actor.body.add_collision_exception_with(stage.block(0, 0, 160, 60))
	actor.steer(1)
	await wait(0.3)
	near(actor.feet(), HANG, 0.3, "place")


func test_jump_mantles_onto_the_ledge():
	var actor = (await hanging(1))[0]
	actor.press()
	await wait(0.1)
	equal(actor.body.state, CoyoteBody2D.STATE_MANTLE, "state")
	await wait(0.25)
	near(actor.feet(), Vector2(4, 0), 0.5, "place")
	equal(actor.events, ["landed"], "events")
	equal(actor.body.state, CoyoteBody2D.STATE_IDLE, "state")


func test_it_never_mantles_into_a_space_that_is_too_small():
	stage.solid(0, -320, 160, 0)
	stage.block(0, 28, 160, 40)
	var actor = (await hanging(1, {wall_jump_height = 20.0}))[0]
	equal(actor.body.state, CoyoteBody2D.STATE_HANG, "state")
	actor.press()
	await wait(0.3)
	check(actor.feet().x < -7.5, "went in, to %s" % actor.feet())
	equal(actor.jumps, [CoyoteBody2D.JUMP_WALL], "jumps")


func test_down_drops_and_the_ledge_is_not_caught_again():
	var actor = (await hanging(1))[0]
	actor.hold_down(true)
	await tick()
	actor.hold_down(false)
	actor.steer(1)
	await wait(0.4)
	check(actor.feet().y < -100.0, "hangs at %s" % actor.feet())


func test_a_jump_off_works_for_wall_coyote_time_after_letting_go():
	var ticks = int(0.1 * rate + 0.001)
	var actors = await hanging(1)
	for index in ticks + 1:
		var twin = stage.spawn(0, 100, ON)
		twin.body.load_state(actors[0].body.save_state())
		actors.append(twin)
	for actor in actors:
		actor.steer(-1)
	for index in actors.size():
		actors[index].press()
		await tick()
		equal(actors[index].jumps.size(), int(index <= ticks), "jumps on tick %d" % index)
	check(actors[0].feet().x < -30.0, "did not jump away")


func test_a_ledge_just_slipped_past_is_still_caught():
	stage.solid(0, -320, 160, 0)
	var actors = range(3).map(func(_index): return stage.spawn(-8.05, -20, ON))
	actors[1].body.wall_coyote_time = 0.0
	actors[1].body.ledge_correction = 0.0
	await until(func(): return actors[0].feet().y < -32.0)
	await wait(0.03)
	actors[0].steer(1)
	actors[1].steer(1)
	await wait(0.15)
	actors[2].steer(1)
	await wait(0.1)
	equal(actors.map(func(actor): return actor.feet().y > -33.0), [true, false, false], "hanging")


func test_a_moving_ledge_is_followed_and_mantled():
	var ledge = stage.block(0, -320, 160, 0, "Animatable")
	var actor = (await hanging(1))[0]
	var mover = Mover.new(ledge, stage.to_world(-60, 40))
	await wait(0.3)
	mover.velocity *= -1.0
	await wait(0.3)
	var lag = stage.from_world(mover.velocity) / rate
	near(actor.feet() - stage.from_world(mover.place) + lag, HANG, 0.5, "place")
	actor.press()
	await wait(0.4)
	near(actor.feet() - stage.from_world(mover.place) + lag, Vector2(4, 0), 1.0, "place on top")


func test_a_ledge_that_goes_away_drops_the_body():
	var actor = (await hanging(1))[0]
	stage.get_child(0).free()
	await tick(2)
	equal(actor.body.state, CoyoteBody2D.STATE_FALL, "state")


func test_a_knockback_ends_a_hang_or_a_mantle():
	var actors = await hanging(2)
	actors[1].press()
	await tick(2)
	for actor in actors:
		actor.body.velocity = stage.to_world(-400, 0)
	await wait(0.15)
	for actor in actors:
		check(actor.feet().x < -40.0, "stayed at %s" % actor.feet())


func test_a_thin_ledge_is_caught_and_mantled():
	var actors = []
	for lane in 4:
		stage.block(lane * 200, -pow(2, lane), lane * 200 + 100, 0)
		for index in 4:
			actors.append(stage.spawn(lane * 200 - 8.3, -12 - index * 1.3, ON))
			actors.back().steer(1)
	await wait(0.4)
	for actor in actors:
		near(actor.feet().y, HANG.y, 0.6, "height of the hang at %s" % actor.feet())
		actor.steer(0)
		actor.press()
	await wait(0.35)
	for actor in actors:
		near(actor.feet().y, 0.0, 0.6, "height after the mantle at %s" % actor.feet())
