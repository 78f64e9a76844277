extends "../support/input_scenario.gd"
## Presses that are not meant for the game.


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


func test_keys_typed_in_a_dialog_or_a_sub_viewport_neither_steer_nor_jump():
	await stand()
	# Debian's release template logs errors on freeing any Container with a Control in it.
	var dialog = AcceptDialog.new() if OS.is_debug_build() else Window.new()
	dialog.visible = false
	for holder in [dialog, SubViewportContainer.new()]:
		var box = LineEdit.new()
		if holder == dialog:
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
