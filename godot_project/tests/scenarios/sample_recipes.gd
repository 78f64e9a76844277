extends "../support/sample_scenario.gd"
## The small scenes that each show one way to use the addon.


func animations_of_a_run_and_jump(read):
	var seen = []
	for index in 70:
		Keys.set_key(KEY_LEFT, index in range(3, 9))
		Keys.set_key(KEY_SPACE, index >= 7)
		await tick()
		if seen.is_empty() or seen.back() != read.call():
			seen.append(read.call())
	equal(seen, [&"idle", &"run", &"jump", &"fall", &"idle"], "animations")
	check(player.get_node("Sprite").flip_h, "not flipped")


func test_an_own_controller_jumps_late():
	await open("recipes/own_controller")
	await jump_late()
	check(player.velocity.y < -400.0, "did not jump")


func test_an_animated_sprite_follows_the_state():
	await open("recipes/animated_sprite")
	await animations_of_a_run_and_jump(func(): return player.get_node("Sprite").animation)


func test_an_animation_tree_follows_the_state():
	await open("recipes/animation_tree")
	await animations_of_a_run_and_jump(
		player.get_node("Tree")["parameters/playback"].get_current_node
	)


func test_the_enemy_crosses_the_wall_and_the_gap_to_the_player():
	await open("recipes/enemy")
	var enemy = scene.get_node("Armadillo")
	enemy.jumped.connect(jumps.append)
	await until(func(): return enemy.position.distance_to(player.position) < 45.0, 8.0)
	check(jumps.size() >= 2, "jumps: %s" % [jumps])


func test_the_companion_follows_the_player_to_every_floor():
	await open("recipes/companion")
	var pup = scene.get_node("Pup")
	var map = scene.get_node("ReachMap")
	var places = [Vector2(1000, -384), Vector2(90, -352), Vector2(1000, 0), Vector2(496, -384)]
	for place in places:
		check(map.can_reach(pup.position, place), "there is no way to %s" % place)
		player.teleport(place)
		await until(func(): return pup.is_on_floor() and pup.position.distance_to(place) < 34, 25.0)


func test_a_navigator_finishes_the_canyon_unaided():
	await open("canyon")
	var navigator = CoyoteNavigator2D.new()
	var events = []
	navigator.reach_map = scene.get_node("ReachMap")
	navigator.blocked.connect(events.append.bind("blocked"))
	scene.finished.connect(events.append.bind("finished"))
	player.player_controlled = false
	player.add_child(navigator)
	navigator.target_position = scene.get_node("Flags/Goal").global_position
	var is_over = func(): return not events.is_empty() or player.position.y > 200
	await until(is_over, 40.0)
	equal(events, ["finished"], "at %s, the events" % player.position)


func test_two_players_have_their_own_keys_and_pads():
	await open("recipes/two_players", "Player2")
	var first = scene.get_node("Player1")
	await hold(KEY_W, 0.1)
	check(not first.is_on_floor() and player.is_on_floor(), "W moved the wrong player")
	await wait(1.0)
	for pressed in [true, false]:
		var button = InputEventJoypadButton.new()
		button.device = 1
		button.pressed = pressed
		Keys.send(button)
		await tick()
	check(first.is_on_floor() and not player.is_on_floor(), "the second pad moved the wrong player")


func test_two_fingers_run_and_jump():
	await open("recipes/touch")
	var buttons = ["Left/Right", "Right/Jump"]
	for pressed in [true, false]:
		for index in 2:
			var touch = InputEventScreenTouch.new()
			var centre = (
				scene.get_node("TouchControls/" + buttons[index]).global_position + Vector2(64, 64)
			)
			touch.position = get_viewport().get_final_transform() * centre
			touch.index = index
			touch.pressed = pressed
			Keys.send(touch)
		await wait(0.2)
	equal(jumps.size(), 1, "jumps")
	check(progress() > 4.0, "did not run")
