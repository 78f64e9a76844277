extends "../support/scenario.gd"
## What CoyoteAction does beyond the window and input rules that it shares with the jump.

var triggers = []


func setups(dimension):
	return matrix({rate = [30, 60, 144]}) if dimension == 2 else []


func make(name, listens = true):
	var action = CoyoteAction.new()
	Keys.spare_key(name)
	action.action = name
	if listens:
		action.triggered.connect(func(): triggers.append(name))
	add_child(action)
	return action


func test_a_press_is_kept_through_a_lock_and_acts_as_it_ends():
	var attack = make("test_attack")
	await tick()
	attack.lock(0.5)
	await tick()
	Keys.tap(Keys.spare_key("test_attack"))
	equal(1 + await until(func(): return not triggers.is_empty()), rate / 2, "ticks")
	await wait(0.3)
	equal(triggers.size(), 1, "triggers")


func test_script_presses_can_be_held_released_and_cancelled():
	var action = make("test_attack")
	action.available = false
	action.press()
	await tick()
	check(action.is_held(), "not held")
	near(action.get_buffer_time_left(), 0.1, 1e-6, "buffer left")
	action.release()
	action.cancel()
	action.available = true
	await tick(2)
	check(not action.is_held(), "still held")
	equal(triggers, [], "triggers")
	action.press()
	await tick()
	equal(triggers.size(), 1, "triggers")


func test_a_polled_press_waits_and_is_consumed_once():
	var action = make("test_attack", false)
	await tick()
	Keys.tap(Keys.spare_key("test_attack"))
	await tick(2)
	equal(
		[action.can_consume(), action.consume(), action.consume()], [true, true, false], "answers"
	)


func test_the_game_can_tell_which_was_pressed_last():
	var actions: Array[CoyoteAction] = [make("test_attack", false), make("test_dodge", false)]
	await tick()
	equal(CoyoteAction.pressed_last(actions), null, "with no press")
	for order in [[0, 1], [1, 0]]:
		for index in order:
			Keys.tap(Keys.spare_key(actions[index].action))
		await tick()
		equal(CoyoteAction.pressed_last(actions), actions[order[1]], "within one tick")
	Keys.tap(Keys.spare_key("test_dodge"))
	await tick()
	equal(CoyoteAction.pressed_last(actions), actions[1], "a tick later")
	var untyped = [actions[0], null, actions[1]]
	equal(CoyoteAction.pressed_last(untyped), actions[1], "from an untyped array")
	equal(CoyoteAction.pressed_last([actions[1], self]), null, "with another node")
	expect_error(["pressed_last", "CoyoteAction"])


func test_availability_that_lingers_after_a_trigger_gives_no_second_one():
	var action = make("test_attack")
	action.press()
	await tick(2)
	action.available = false
	await tick()
	action.press()
	await wait(0.2)
	equal(triggers.size(), 1, "triggers")


func test_it_steps_saves_and_replays_by_hand():
	var action = make("test_attack")
	action.auto_step = false
	action.available = false
	action.start_recording()
	action.button_input = true
	action.step(0.05)
	var saved = action.saved_state
	var recording = action.stop_recording()
	for steps in [2, 3]:
		action.saved_state = saved
		for index in steps - 1:
			action.step(0.05)
		action.available = true
		action.step(0.05)
	equal(triggers.size(), 1, "triggers")
	action.button_input = false
	equal(action.play_recording(recording), OK, "playing")
	action.available = true
	action.step(0.05)
	equal(triggers.size(), 2, "triggers after playback")
	check(action.load_state(stage.spawn(0, 0).body.save_state()) != OK, "took a body's state")
	expect_error(["CoyoteBody2D", "CoyoteAction"])


func test_it_gives_a_rigid_body_coyote_time():
	var floor_block = stage.solid(-160, -32, 160, 0)
	var crate = stage.block(-8, 0, 8, 16, "Rigid")
	crate.contact_monitor = true
	crate.max_contacts_reported = 1
	crate.can_sleep = false
	var action = make("test_attack")
	action.triggered.connect(crate.apply_central_impulse.bind(Vector2(0, -400)))
	var update = func(): action.available = crate.get_contact_count() > 0
	get_tree().physics_frame.connect(update)
	await wait(0.3)
	floor_block.free()
	await until(func(): return not action.available)
	Keys.tap(Keys.spare_key("test_attack"))
	await tick(2)
	get_tree().physics_frame.disconnect(update)
	check(crate.linear_velocity.y < -200.0, "did not jump")


func test_listening_takes_nothing_from_polling():
	var action = make("test_attack")
	var polls = []
	var poll = func(): polls.append(action.consume())
	await tick()
	for frame in [get_tree().physics_frame, get_tree().process_frame]:
		polls.clear()
		triggers.clear()
		frame.connect(poll)
		for index in 3:
			Keys.tap(Keys.spare_key("test_attack"))
			await wait(0.2)
		frame.disconnect(poll)
		equal([polls.count(true), triggers.size()], [3, 3], "polls and triggers")
	action.press()
	await tick()
	equal([action.can_consume(), CoyoteAction.pressed_last([action])], [true, action], "waiting")
	await wait(0.15)
	equal([action.consume(), triggers.size()], [false, 4], "a poll that comes too late")
