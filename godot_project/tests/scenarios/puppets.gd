extends "../support/online_scenario.gd"
## Bodies and actions that another peer owns, under a MultiplayerSynchronizer.

const STATE = ["saved_state"]


func setups(_dimension):
	return matrix({gap = [1, 3, 6]})


func stand(properties, settings = {}):
	stage.solid(-4000, -32, 4000, 0)
	var pair = spawn_pair(0, 0, properties, settings)
	await wait(0.6)
	for actor in pair:
		actor.forget()
	return pair


func hop_about(actor):
	for index in 8:
		actor.steer([1, -1, 0][index % 3])
		actor.press()
		await tick(1 + index * 2)
		actor.release()
		await wait(0.7)


func check_alike(pair):
	await wait(0.8)
	near(pair[1].feet(), pair[0].feet(), 0.001, "place")
	for part in ["events", "jumps", "landings", "move_events"]:
		equal(pair[1].get(part), pair[0].get(part), part)
	for part in ["state", "facing", "velocity"]:
		equal(pair[1].body.get(part), pair[0].body.get(part), part)
	equal(pair[1].body.is_on_floor(), pair[0].body.is_on_floor(), "is_on_floor()")


func test_only_its_own_peer_simulates_a_player():
	var pair = spawn_pair(0, 100, [])
	var dash = pair[1].add_move("Dash")
	pair[0].steer(1)
	pair[1].dash()
	await wait(0.3)
	equal(pair.map(func(actor): return actor.body.is_puppet()), [false, true], "puppets")
	check(pair[0].feet().x > 20.0 and pair[0].feet().y < 90.0, "the owner did not move")
	near(pair[1].feet(), Vector2(0, 100), 0.001, "the puppet's place")
	equal(pair[1].move_events, [], "%s's signals" % dash.get_class())


func test_puppet_mode_decides_who_is_a_puppet():
	var body = far.spawn(0, 0).body
	var expected = {
		body.PUPPET_IF_REMOTE_PLAYER: [true, false, false],
		body.PUPPET_IF_REMOTE: [true, true, false],
		body.PUPPET_ALWAYS: [true, true, true],
		body.PUPPET_NEVER: [false, false, false],
	}
	for mode in expected:
		body.puppet_mode = mode
		for case in 3:
			body.player_controlled = case != 1
			body.set_multiplayer_authority(2 if case == 2 else 1)
			equal(body.is_puppet(), expected[mode][case], "mode %d in case %d" % [mode, case])


func test_the_state_alone_gives_places_and_each_event_once_through_loss():
	var pair = await stand(STATE)
	var floors = []
	pair[1].body.landed.connect(func(_speed): floors.append(pair[1].body.is_on_floor()))
	pair[1].body.jumped.connect(func(_kind): floors.append(not pair[1].body.is_on_floor()))
	wires[0].loss = 0.2
	await hop_about(pair[0])
	pair[0].steer(0)
	await check_alike(pair)
	equal(pair[1].jumps.size(), 8, "jumps")
	check(false not in floors, "is_on_floor() disagreed with a signal: %s" % [floors])


func test_a_whole_hop_between_two_states_is_told():
	var pair = await stand(STATE)
	wires[0].loss = 1.0
	pair[0].tap()
	await wait(0.6)
	equal([pair[0].landings.size(), pair[1].events], [1, []], "events so far")
	wires[0].loss = 0.0
	await check_alike(pair)


func test_it_moves_at_an_even_pace_and_teleports_at_once():
	var pair = await stand(STATE)
	pair[0].steer(1)
	await wait(1.0)
	var leaps = []
	for now in 90:
		if now == 40:
			pair[0].body.teleport(stage.to_world(-2000, 0))
		var before = pair[1].feet()
		await tick()
		var step = pair[1].feet().x - before.x
		if step < 0.0:
			leaps.append(step)
		elif now < 40:
			near(step, 5.0, 1.01, "step %d" % now)
		check(absf(pair[1].feet().y) < 0.3 and step < 35.0, "strayed on tick %d" % now)
	check(leaps.size() == 1 and leaps[0] < -2400.0, "went back by %s" % [leaps])


func test_a_replicated_position_is_not_fought():
	stage.solid(-4000, -32, 4000, 0)
	for properties in [["position"], ["position", "saved_state"], ["saved_state", "position"]]:
		var pair = spawn_pair(0, 0, properties)
		var sent = [pair[0].body.position]
		await wait(0.5)
		pair[0].steer(1)
		pair[0].press()
		for now in 60:
			sent.append(pair[0].body.position)
			var before = pair[1].feet().x
			await tick()
			check(pair[1].feet().x >= before - 0.001, "went back with %s" % [properties])
			var is_sent = func(place):
				return stage.from_world(place - pair[1].body.position).length() < 0.2
			check(now < 15 or sent.any(is_sent), "left the received places with %s" % [properties])
		equal(pair[1].jumps.size(), properties.size() - 1, "jumps")


func test_it_follows_with_its_physics_process_off():
	var pair = await stand(STATE)
	pair[1].body.set_physics_process(false)
	pair[0].press()
	await wait(0.6)
	await check_alike(pair)
	equal(pair[1].jumps.size(), 1, "jumps")


func test_a_body_changes_hands_in_the_middle_of_a_jump():
	var pair = await stand(STATE)
	pair[0].press()
	await tick(10)
	# The engine logs an error for a packet that is on its way from the old owner.
	wires[0].loss = 1.0
	await tick(4)
	for actor in pair:
		actor.body.set_multiplayer_authority(2)
	await wait(1.2)
	equal(pair.map(func(actor): return actor.body.is_puppet()), [true, false], "puppets")
	for actor in pair:
		equal([actor.jumps.size(), actor.landings.size()], [1, 1], "jumps and landings")
		actor.forget()
	pair[1].release()
	await hop_about(pair[1])
	pair[1].steer(0)
	await check_alike(pair)


func test_ready_moves_show_and_tell_on_a_puppet():
	var pair = await stand(STATE)
	for actor in pair:
		actor.add_move("Dash")
		actor.add_move("Crouch")
	await tick()
	pair[0].dash()
	await wait(0.5)
	pair[0].hold_move("Crouch", true)
	await check_alike(pair)
	check(pair[1].move_events.size() >= 3, "only %s" % [pair[1].move_events])
	var heights = pair.map(func(actor): return actor.body.get_child(0).position)
	equal(heights[1], heights[0], "the shape's place")
	pair[0].hold_move("Crouch", false)
	await check_alike(pair)


func test_an_action_triggers_once_for_each_press_of_its_owner():
	var pair = await stand(STATE)
	var key = Keys.spare_key("test_attack")
	var told = [[], []]
	for index in 2:
		var action = CoyoteAction.new()
		action.name = "Attack"
		action.action = "test_attack"
		action.triggered.connect(func(): told[index].append(Engine.get_physics_frames()))
		pair[index].body.add_child(action)
		replicate(action, STATE)
	await wait(0.5)
	wires[0].loss = 0.2
	for index in 8:
		Keys.tap(key)
		await tick(2 + index * 3)
	await wait(0.8)
	if equal([told[0].size(), told[1].size()], [8, 8], "triggers"):
		check(told[1][0] > told[0][0], "the puppet read the keyboard")


func test_a_peer_that_joins_late_is_told_nothing_old():
	var pair = await stand([])
	pair[0].tap()
	await wait(0.6)
	for actor in pair:
		actor.body.get_node("Synchronizer").free()
		replicate(actor.body, STATE)
	await wait(0.8)
	equal([pair[1].jumps, pair[1].landings], [[], []], "events")
	equal(pair[1].body.state, CoyoteBody2D.STATE_IDLE, "state")
