extends "../support/move_scenario.gd"
## Every ready move against every other, and against what a game does from outside.

## In the order in which they win.
const MOVES = ["Dash", "Climb", "Swim", "Crouch"]


func build():
	Keys.release_all()
	stage.free()
	await begin()
	stage.solid(-800, -32, 800, 0)
	stage.zone("ladder", -400, 0, 400, 480)
	var actor = spawn_with("Dash", 0, 1, {duration = 0.4, distance = 60.0})
	for name in MOVES.slice(1):
		actor.add_move(name)
	await wait(0.1)
	return actor


func ask_for(actor, name):
	match name:
		"Dash":
			actor.dash()
		"Climb":
			actor.hold_up(true)
		"Swim":
			stage.zone("water", -400, 0, 400, 480)
		"Crouch":
			actor.hold_move("Crouch", true)
	await tick(3)


func active(actor):
	return MOVES.filter(func(name): return actor.moves[name].is_active())


func test_of_two_moves_the_same_one_wins_in_either_order():
	for first in MOVES:
		for second in MOVES.filter(func(name): return name != first):
			var actor = await build()
			await ask_for(actor, first)
			equal(active(actor), [first], "moves")
			await ask_for(actor, second)
			var winner = MOVES[mini(MOVES.find(first), MOVES.find(second))]
			equal(active(actor), [winner], "moves after %s and %s" % [first, second])
			check_state(actor, winner.to_upper())
			equal(actor.move_events.count(first + " ended"), int(winner != first), "ends")


func test_a_launch_a_teleport_or_a_take_over_ends_each():
	var deeds = {
		launch = func(body): body.launch(stage.to_world(0, 500)),
		spring = func(body): body.velocity = stage.to_world(0, 500),
		bounce = func(body): body.bounce(stage.length(90.0), stage.length(90.0)),
		teleport = func(body): body.teleport(stage.to_world(600, 200)),
		take_over = func(body): body.take_over(),
	}
	for name in MOVES:
		for deed in deeds:
			var actor = await build()
			await ask_for(actor, name)
			var level = actor.feet().y
			deeds[deed].call(actor.body)
			await tick(2)
			equal(active(actor), [], "moves after %s of %s" % [deed, name])
			equal(actor.move_events.count(name + " ended"), 1, "ends")
			await wait(0.2)
			if deed == "teleport":
				near(actor.feet().x, 600.0, 0.01, "place")
			elif deed != "take_over":
				check(actor.top > level + 60.0, "%s swallowed %s" % [name, deed])


func test_each_goes_on_alike_from_a_saved_state_and_in_a_recording():
	for name in MOVES:
		var actor = await build()
		await ask_for(actor, name)
		var saved = actor.body.save_state()
		actor.body.start_recording()
		await tick(4)
		var soon = [actor.feet(), actor.body.state]
		actor.dash()
		actor.hold_up(false)
		actor.hold_move("Crouch", false)
		await wait(0.2)
		var end = [actor.feet(), actor.body.state]
		var recording = actor.body.stop_recording()
		actor.body.load_state(saved)
		# The engine rounds a rotation.
		if setup.turn == 0:
			equal(actor.body.save_state(), saved, "state in " + name)
		actor.body.play_recording(recording)
		for stop in [[4, soon], [recording.get_tick_count() - 4, end]]:
			await tick(stop[0])
			near(actor.feet(), stop[1][0], 0.1, "place in " + name)
			equal(actor.body.state, stop[1][1], "state in " + name)


func test_the_defaults_suit_the_dimension_and_a_wrong_set_up_warns():
	var body = ClassDB.instantiate("CoyoteBody%dD" % setup.dimension)
	var nodes = MOVES.map(func(name): return ClassDB.instantiate("Coyote" + name))
	for node in nodes:
		check("child of" in node.get_setting_warnings()[0], "no warning without a body")
		body.add_child(node)
		node.owner = body
	equal(nodes[0].distance, 108.0 if stage.is_flat else 3.0, "distance")
	check("action is empty" in nodes[0].get_setting_warnings()[0], "no warning of the action")
	check("shape" in nodes[3].get_setting_warnings()[-1], "no warning of the shape")
	nodes[1].speed = 7.0
	nodes[1].speed = -1.0
	expect_error(["speed"])
	var scene = PackedScene.new()
	scene.pack(body)
	var copy = scene.instantiate()
	var settings = ["dash_distance", "climb_speed", "swim_enabled"]
	equal(settings.map(copy.get_effective_setting), [nodes[0].distance, 7.0, true], "settings")
	body.free()
	copy.free()
