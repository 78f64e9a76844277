extends "../support/scenario.gd"
## Every way to press, and presses that are not meant for the game. Bodies and CoyoteAction alike.

var actor


func setups(dimension):
	return matrix({input = ["default"], subject = ["body", "action"].slice(0, 4 - dimension)})


func stand(settings = {}):
	stage.solid(-1600, -32, 1600, 0)
	actor = stage.spawn(0, 1, settings)
	await wait(0.2)


func count_jumps():
	await wait(1.0)
	var count = actor.jumps.size()
	actor.forget()
	return count


func bind(action, event):
	if not InputMap.has_action(action):
		InputMap.add_action(action)
		InputMap.action_add_event(action, event)
	await stand({jump_action = action})


func run_script(source):
	var node = compile("Node", source).new()
	node.process_mode = PROCESS_MODE_ALWAYS
	add_child(node)
	return node


func is_held():
	if setup.subject == "action":
		return actor.body.jump.is_held()
	await wait(0.5)
	return actor.top > 90.0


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


func test_a_space_typed_in_a_text_box_is_no_jump():
	await stand()
	var box = LineEdit.new()
	add_child(box)
	box.grab_focus()
	box.edit()
	Keys.tap(KEY_SPACE)
	Keys.set_key(KEY_SPACE, true)
	Keys.set_key(KEY_LEFT, true)
	equal(await count_jumps(), 0, "jumps")
	equal(box.text, "  ", "text")
	if setup.subject == "body":
		near(actor.feet().x, 0.0, 0.01, "distance walked by the cursor key")
	Keys.release_all()
	box.release_focus()
	Keys.tap(KEY_SPACE)
	equal(await count_jumps(), 1, "jumps once the box has lost focus")


func test_a_press_that_any_handler_consumed_is_no_jump():
	await stand()
	for callback in ["_input", "_unhandled_key_input", "_unhandled_input"]:
		var eater = run_script("func %s(_e): get_viewport().set_input_as_handled()" % callback)
		for place in [0, -1]:
			move_child(eater, place)
			Keys.tap(KEY_SPACE)
			equal(await count_jumps(), 0, "jumps past " + callback)
		eater.free()


func test_the_key_that_closes_the_pause_menu_is_no_jump():
	await stand()
	var by_event = "func _input(_e): get_tree().paused = false"
	var by_poll = 'func _process(_d): get_tree().paused = not Input.is_action_pressed("ui_accept")'
	for source in [by_event, by_poll]:
		get_tree().paused = true
		var menu = run_script(source)
		await tick(3)
		Keys.set_key(KEY_SPACE, true)
		equal(await count_jumps(), 0, "jumps")
		check(not get_tree().paused, "still paused")
		menu.free()
		Keys.release_all()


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
	var own = InputMap.action_get_events("ui_accept").filter(func(event): return event is InputEventJoypadButton)[0]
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


func test_keys_typed_in_a_dialog_or_a_sub_viewport_neither_steer_nor_jump():
	await stand()
	for holder in [AcceptDialog.new(), SubViewportContainer.new()]:
		var box = LineEdit.new()
		if holder is AcceptDialog:
			holder.add_child(box)
			holder.ready.connect(holder.popup_centered)
		else:
			holder.add_child(SubViewport.new())
			holder.get_child(0).add_child(box)
		add_child(holder)
		box.grab_focus()
		box.edit()
		Keys.tap(KEY_SPACE)
		Keys.set_key(KEY_LEFT, true)
		equal(await count_jumps(), 0, "jumps in " + holder.get_class())
		equal(box.text, " ", "text")
		if setup.subject == "body":
			near(actor.feet().x, 0.0, 0.01, "distance walked by the cursor key")
		Keys.release_all()
		holder.free()
	Keys.set_key(KEY_LEFT, true)
	await wait(0.3)
	check(actor.feet().x < -50.0, "does not steer afterwards")


func test_a_freed_or_removed_listener_comes_back():
	await stand()
	var eater = run_script("func _input(_e): get_viewport().set_input_as_handled()")
	for frees in [true, false]:
		var listener = get_tree().root.get_node("CoyoteInputListener")
		if frees:
			listener.free()
		else:
			get_tree().root.remove_child(listener)
		await tick()
		for eats in [true, false]:
			eater.set_process_input(eats)
			Keys.tap(KEY_SPACE)
			equal(await count_jumps(), int(not eats), "jumps")
		if not frees:
			listener.free()
