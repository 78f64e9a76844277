extends "../support/scenario.gd"
## Stepping by hand, saved states, and resimulation.

const RandomLevel = preload("../support/random_level.gd")
const DELTA = 1.0 / 60.0
const BY_HAND = {auto_step = false}
## A state also holds its latest events, for other peers.
const ROOM_FOR_EVENTS = 48


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


func advance(level, actor, now, input):
	level.place_lifts((now + 1) * DELTA)
	if now % 300 == 0:
		actor.body.teleport(stage.to_world(660 - now * 7 % 640, 420))
	RandomLevel.apply(actor.body, input)
	actor.forget()
	actor.body.step(DELTA)
	return [
		actor.body.global_transform,
		actor.body.velocity,
		actor.events + actor.jumps + actor.move_events,
		actor.body.state
	]


func test_rolling_back_at_every_tick_matches_the_straight_run():
	await roll_back(false)


func test_rolling_back_at_every_tick_matches_with_all_ready_moves_on():
	await roll_back(true)


func roll_back(has_moves):
	var level = RandomLevel.new(stage, hash(setup.ground + setup.shape), "Static")
	var settings = RandomLevel.EVERYTHING.merged(BY_HAND).merged({face_motion = true})
	var actor = stage.spawn(660, 90, settings)
	if has_moves:
		level.add_zones()
		RandomLevel.add_moves(actor)
	var count = setup.soak / 40
	var inputs = [{}]
	var straight = []
	var states = []
	var seen = {}
	var start = actor.body.save_state()
	await tick()
	await get_tree().physics_frame
	for now in count:
		inputs.append(level.vary_moves(inputs.back()) if has_moves else level.vary(inputs.back()))
		straight.append(advance(level, actor, now, inputs[now]))
		seen[actor.body.state] = true
	level.place_lifts(0.0)
	actor.body.load_state(start)
	var sizes = []
	for now in count:
		states.append(actor.body.save_state())
		sizes.append(states.back().size())
		var from = maxi(0, now - level.random.randi_range(1, 10))
		level.place_lifts(from * DELTA)
		actor.body.load_state(states[from])
		for again in range(from, now + 1):
			if not equal(
				advance(level, actor, again, inputs[again]),
				straight[again],
				"tick %d from %d" % [again, from]
			):
				return
	check(seen.size() >= (9 if has_moves else 5), "only these states came up: %s" % [seen.keys()])
	sizes.sort()

	var limit = (176 if stage.is_flat else 256) + (80 if has_moves else 0) + ROOM_FOR_EVENTS
	check(sizes.back() <= limit, "a state took %d bytes" % sizes.back())
	check(sizes[count / 2] < 128 or not stage.is_flat, "the median is %d bytes" % sizes[count / 2])


func test_step_takes_its_own_delta_in_any_frame_and_at_time_scale_zero():
	stage.solid(-800, -32, 800, 0)
	for scale in [1.0, 0.0]:
		Engine.time_scale = scale
		for delta in [1.0 / 30.0, 1.0 / 200.0]:
			var actor = stage.spawn(0, 1, BY_HAND.merged({air_acceleration_time = 0.0}))
			await tick(2)
			near(actor.feet().y, 1.0, 0.001, "height before any step")
			for index in 20:
				actor.body.step(delta)
			check(actor.body.is_on_floor(), "did not land")
			actor.press()
			actor.steer(1)
			for index in roundi(0.5 / delta):
				actor.body.step(delta)
				actor.measure()
			near(actor.top, 96.0, 0.96, "height")
			near(actor.feet().x, 150.0, 4.0, "distance")


func test_a_state_saved_inside_coyote_time_holds_the_window():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-30, 1)
	await wait(0.2)
	var standing = actor.body.save_state()
	actor.steer(1)
	await until(actor.is_airborne)
	await tick(3)
	var saved = actor.body.saved_state
	check(saved.size() <= 128, "the state takes %d bytes" % saved.size())
	for late in [3, 4]:
		await wait(0.3)
		actor.forget()
		actor.body.saved_state = saved
		await tick(late - 1)
		actor.tap()
		await tick()
		equal(actor.jumps.size(), int(late == 3), "jumps on tick %d" % (3 + late))
	actor.body.load_state(standing)
	check(actor.body.is_on_floor(), "is_on_floor() was not restored")
	equal(actor.body.save_state(), standing, "a state saved straight after loading")


func test_another_body_takes_over_a_state_on_a_moving_platform():
	var lift = stage.block(-160, -32, 160, 0)
	var first = stage.spawn(0, 1, BY_HAND)
	var second = stage.spawn(0, 1, BY_HAND)
	stage.remove_child(second.body)
	await get_tree().physics_frame
	for now in 40:
		if now == 20:
			second.body.load_state(first.body.save_state())
			stage.add_child(second.body)
		lift.position += stage.to_world(2, 1)
		lift.force_update_transform()
		for actor in [first, second].slice(0, 1 if now < 20 else 2):
			actor.body.jump_input = now > 30
			actor.body.step(DELTA)
	equal(second.body.position, first.body.position, "place")
	check(first.feet().x > 60.0, "was not carried")


func test_a_skew_from_rounding_is_no_part_of_a_state_in_2d():
	var body = stage.spawn(0, 1, BY_HAND).body
	var plain = body.save_state()
	body.transform.y.x = 1.2e-7
	equal(body.save_state(), plain, "the state")


func test_muted_bodies_emit_no_events_but_run_hooks():
	stage.solid(-160, -32, 160, 0)
	var actor = stage.spawn(0, 1, {signals_muted = true})
	var hooks = []
	actor.body.jump_requested.connect(hooks.append)
	await wait(0.2)
	actor.tap()
	await wait(0.6)
	equal(actor.events, [], "events")
	equal(hooks, [CoyoteBody2D.JUMP_FLOOR], "hooks")
	equal(actor.body.get_timing_report().get_on_time_count(), 0, "reported jumps")


func test_bad_bytes_give_an_error_and_change_nothing():
	var body = stage.spawn(0, 1).body
	await tick()
	var good = body.save_state()
	var other = ClassDB.instantiate("CoyoteBody%dD" % (5 - setup.dimension))
	var flipped = good.duplicate()
	flipped[9] ^= 1
	var newer = good.duplicate()
	newer[1] = 3
	var huge = good.duplicate()
	huge.resize(100_000)
	var cases = {
		"cut short": good.slice(0, -3),
		"no header": PackedByteArray(),
		"checksum": flipped,
		"version 3": newer,
		"limit": huge,
		other.get_class(): other.save_state(),
		"is not": "some other file".to_utf8_buffer(),
	}
	other.free()
	for cause in cases:
		check(body.load_state(cases[cause]) != OK, "accepted bytes for " + cause)
		expect_error([cause])
		equal(body.save_state(), good, "state")
