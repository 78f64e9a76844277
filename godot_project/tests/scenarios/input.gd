extends "../support/input_scenario.gd"
## Every way to press. Bodies and CoyoteAction alike.


func test_a_key_jumps_with_no_set_up_and_its_echo_does_not():
	await stand()
	Keys.set_key(KEY_SPACE, true)
	equal(await count_jumps(), 1, "jumps")
	var echo = InputEventKey.new()
	echo.keycode = KEY_SPACE
	echo.pressed = true
	echo.echo = true
	Keys.send(echo)
	equal(await count_jumps(), 0, "jumps for an echo")


func test_gamepad_and_mouse_buttons_jump():
	var pad = InputEventJoypadButton.new()
	pad.button_index = JOY_BUTTON_Y
	var mouse = InputEventMouseButton.new()
	mouse.button_index = MOUSE_BUTTON_MIDDLE
	for event in [pad, mouse]:
		await bind("test_" + event.get_class(), event)
		for pressed in [true, false]:
			var sent = event.duplicate()
			sent.pressed = pressed
			Keys.send(sent)
		equal(await count_jumps(), 1, "jumps for " + event.get_class())


func test_a_wobbling_analog_trigger_is_one_press():
	var trigger = InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	await bind("test_trigger", trigger)
	for value in [0.1, 0.7, 0.9, 0.8, 1.0, 0.9, 0.0]:
		trigger = trigger.duplicate()
		trigger.axis_value = value
		Keys.send(trigger)
		await wait(0.3)
	equal(await count_jumps(), 1, "jumps")


func test_a_touch_screen_button_jumps():
	await stand()
	var button = TouchScreenButton.new()
	button.action = "ui_accept"
	button.shape = CircleShape2D.new()
	button.shape.radius = 1e4
	add_child(button)
	for pressed in [true, false]:
		var touch = InputEventScreenTouch.new()
		touch.pressed = pressed
		Keys.send(touch)
		equal(await count_jumps(), int(pressed), "jumps")


func test_action_press_jumps_held_or_tapped_between_ticks():
	await stand()
	Input.action_press("ui_accept")
	await tick()
	equal(actor.jumps.size(), 1, "jumps on the next tick")
	equal(await count_jumps(), 1, "jumps")
	Input.action_release("ui_accept")
	await tick()
	Input.action_press("ui_accept")
	Input.action_release("ui_accept")
	equal(await count_jumps(), 1, "jumps for a tap")


func test_a_press_just_before_a_pause_is_kept():
	await stand()
	Keys.tap(KEY_SPACE)
	get_tree().paused = true
	await tick(10)
	get_tree().paused = false
	equal(await count_jumps(), 1, "jumps")


func test_a_release_is_never_missed():
	await stand()
	for way in ["none", "pause", "pause and press again", "consumed", "focus lost"]:
		Keys.set_key(KEY_SPACE, true)
		await tick()
		var eater = run_script("func _input(_e): get_viewport().set_input_as_handled()")
		get_tree().paused = way.begins_with("pause")
		if way == "focus lost":
			# What the engine does to every action when the window loses focus.
			Input.action_release("ui_accept")
		elif way != "none":
			Keys.set_key(KEY_SPACE, false)
		if way == "pause and press again":
			Keys.set_key(KEY_SPACE, true)
		await tick()
		get_tree().paused = false
		eater.free()
		await tick()
		equal(await is_held(), way == "none", "held after " + way)
		Keys.release_all()
		equal(await count_jumps(), 1, "jumps")


func test_a_press_made_while_disabled_is_dropped():
	await stand()
	actor.body.process_mode = PROCESS_MODE_DISABLED
	Keys.set_key(KEY_SPACE, true)
	await tick(3)
	actor.body.process_mode = PROCESS_MODE_INHERIT
	equal(await count_jumps(), 0, "jumps")


func test_split_screen_players_are_independent():
	var players = []
	for index in 2:
		var container = SubViewportContainer.new()
		var viewport = SubViewport.new()
		var half = Stage.new(setup)
		viewport.add_child(half)
		container.add_child(viewport)
		add_child(container)
		Keys.spare_key("test_player_%d" % index)
		half.solid(-160, -32, 160, 0)
		players.append(half.spawn(0, 1, {jump_action = "test_player_%d" % index}))
	await wait(0.2)
	Keys.tap(Keys.spare_key("test_player_1"))
	await tick()
	equal(players.map(func(player): return player.jumps.size()), [0, 1], "jumps")


func test_a_missing_action_is_reported_once_and_an_empty_one_never():
	var missing = "no_such_action_for_" + setup.subject
	await stand({jump_action = missing})
	stage.spawn(0, 1, {jump_action = ""})
	Keys.tap(KEY_SPACE)
	await wait(0.5)
	expect_error([missing, "Input Map"])
	equal(stage.actors[1].jumps, [], "jumps with no action")


func test_the_bottom_button_jumps_while_ui_accept_has_no_gamepad_button():
	await stand()
	var is_pad = func(event): return event is InputEventJoypadButton
	var own = InputMap.action_get_events("ui_accept").filter(is_pad)[0]
	var other = own.duplicate()
	other.button_index = JOY_BUTTON_X
	InputMap.action_erase_event("ui_accept", own)
	for has_another in [false, true]:
		if has_another:
			InputMap.action_add_event("ui_accept", other)
		for pressed in [true, false]:
			var event = InputEventJoypadButton.new()
			event.device = 1
			event.pressed = pressed
			Keys.send(event)
			await tick(2)
			if pressed and not has_another:
				check(await is_held(), "not held")
		equal(await count_jumps(), int(not has_another), "jumps")
	InputMap.action_erase_event("ui_accept", other)
	InputMap.action_add_event("ui_accept", own)
