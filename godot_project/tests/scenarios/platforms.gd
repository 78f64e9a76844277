extends "../support/geometry_scenario.gd"
## Moving platforms.

const Mover = preload("../support/mover.gd")
const GRAVITY = 2.0 * 96.0 / 0.38 / 0.38
const TAKE_OFF = 2.0 * 96.0 / 0.38

var mover
var platform


func riders(count, x, y, settings = {}):
	if setup.ground == "tiles":
		platform = stage.solid(-160, -32, 160, 0)
		platform.use_kinematic_bodies = true
	else:
		platform = stage.block(-160, -32, 160, 0, "Animatable")
	var actors = range(count).map(func(index): return stage.spawn(index * 0.3, 1, settings))
	await wait(0.2)
	mover = Mover.new(platform, stage.to_world(x, y))
	await wait(0.2)
	for actor in actors:
		actor.forget()
	return actors


func place_on_platform(actor):
	return actor.feet() - stage.from_world(mover.place)


func boosted(speed):
	return pow(TAKE_OFF + speed, 2) / 2.0 / GRAVITY


func check_jump_height(actor, height):
	var base = actor.feet().y
	actor.press()
	await tick()
	await until(func(): return actor.velocity().y <= 0.0)
	near(actor.top - base, height, height * 0.01, "height")


func test_a_rider_stays_put_through_reversals_and_emits_nothing():
	var actor = (await riders(1, 120, -150))[0]
	var start = actor.feet()
	near(stage.from_world(actor.body.get_real_velocity()), Vector2(120, -150), 5.0, "real velocity")
	for leg in 4:
		mover.velocity *= -1.0
		await tick(rate / 3)
	equal(actor.events, [], "events")
	near(actor.feet(), start, 0.5, "place")


func test_a_jump_keeps_the_sideways_speed_and_lands_where_it_left():
	var actor = (await riders(1, 200, 0))[0]
	var start = place_on_platform(actor)
	actor.press()
	await wait(0.3)
	near(actor.velocity().x, 200.0, 0.5, "speed in the air")
	await wait(0.8)
	near(place_on_platform(actor), start, 0.5, "place on the platform")


func test_a_jump_gains_the_upward_speed_once():
	await check_jump_height((await riders(1, 0, 150))[0], boosted(150))


func test_the_boost_has_a_cap():
	await check_jump_height(
		(await riders(1, 0, 150, {max_platform_boost = 100.0}))[0], boosted(100)
	)


func test_a_sinking_platform_never_lowers_a_jump():
	await check_jump_height((await riders(1, 0, -120))[0], 96.0)


func test_do_nothing_turns_inheritance_off():
	var actor = (await riders(1, 100, 60, {platform_on_leave = 2}))[0]
	await check_jump_height(actor, 96.0)
	near(actor.velocity().x, 0.0, 0.01, "sideways speed")


func test_the_boost_outlasts_the_platform_by_momentum_time():
	var ticks = int(0.1 * rate + 0.001)
	var actors = await riders(ticks + 2, 0, 150)
	mover.velocity *= 0.0
	await tick()
	for index in actors.size():
		actors[index].press()
		await tick()
		var speed = actors[index].velocity().y + GRAVITY / rate
		near(speed, TAKE_OFF + (150.0 if index < ticks else 0.0), 1.0, "speed %d" % index)


func test_a_coyote_jump_gets_the_boost_once():
	var actor = (await riders(1, 100, 100))[0]
	actor.steer(1)
	await until(actor.is_airborne)
	await tick()
	actor.press()
	await tick()
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")
	near(actor.velocity(), Vector2(400, TAKE_OFF + 100 - GRAVITY / rate), 1.5, "velocity")


func test_hit_stop_and_slow_motion_on_a_platform_are_harmless():
	var actor = (await riders(1, 120, -60))[0]
	var start = place_on_platform(actor)
	for scale in [0.0, 1.0, 0.2, 0.0, 1.0]:
		Engine.time_scale = scale
		await tick(5)
		check(actor.body.position.is_finite() and actor.body.velocity.is_finite(), "not finite")
	near(place_on_platform(actor), start, 0.5, "place on the platform")
	equal(actor.events, [], "events")


func test_a_teleport_leaves_no_platform_speed():
	var actor = (await riders(1, 200, 0))[0]
	actor.press()
	await tick(2)
	actor.body.teleport(stage.to_world(0, 500))
	await tick(2)
	near(actor.feet().x, 0.0, 0.01, "drift")


func test_a_conveyor_carries_and_boosts():
	var belt = stage.block(-160, -32, 160, 0)
	var actor = stage.spawn(0, 1)
	await wait(0.3)
	belt.constant_linear_velocity = stage.to_world(90, 0)
	await tick(rate / 3)
	near(actor.feet().x, 30.0, 0.2, "distance")
	actor.press()
	await tick(2)
	near(actor.velocity().x, 90.0, 0.1, "speed in the air")


func test_a_body_that_was_frozen_is_not_caught_up_or_flung():
	var actor = (await riders(1, 60, 0))[0]
	var frozen_at = actor.feet().x
	actor.body.set_physics_process(false)
	await wait(0.4)
	actor.body.set_physics_process(true)
	actor.press()
	await tick()
	near(actor.feet().x, frozen_at, 3.0, "place")
	check(actor.velocity().x < 61.0, "left at %s" % actor.velocity())


func test_a_written_velocity_has_no_platform_speed_left_in_it():
	var actors = await riders(2, 200, 0, {air_stop_time = 1.0})
	for actor in actors:
		actor.press()
	await wait(0.2)
	actors[0].body.velocity = stage.to_world(-100, 0)
	actors[1].body.velocity = stage.to_world(100, 0)
	actors[1].body.teleport(stage.to_world(0, 500))
	await tick(rate / 6)
	near(actors[0].velocity().x, -50.0, 0.1, "speed")
	near(actors[1].velocity().x, 50.0, 0.1, "speed after a teleport")


func test_a_platform_that_moves_on_every_other_tick_gives_its_mean_speed():
	# Two ticks at 30 Hz are a stop and a start.
	Engine.physics_ticks_per_second = maxi(rate, 60)
	var actors = await riders(2, 0, 0)
	for index in 12:
		mover.velocity = stage.to_world(240 * (index % 2), 0)
		if index >= 10:
			actors[index - 10].press()
		await tick()
	for actor in actors:
		near(actor.velocity().x, 120.0, 0.5, "sideways speed")
