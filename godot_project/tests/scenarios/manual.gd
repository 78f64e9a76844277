extends "../support/reach_scenario.gd"
## The scripts of the manual, as they stand there.


func begin():
	await super()
	stage.solid(-640, -32, 640, 0)
	add_map()
	await tick(2)


func child(parent, node, title):
	node.name = title
	parent.add_child(node)
	return node


func give(script):
	stage.remove_child(body)
	body.set_script(load("res://tests/manual/%s.gd" % script))
	body.request_ready()
	stage.add_child(body)


func test_a_first_script():
	var sprite = child(body, Sprite2D.new(), "Sprite2D")
	var sound = child(body, AudioStreamPlayer.new(), "JumpSound")
	sound.stream = load("res://demo/sounds/jump.wav")
	var has_played = []
	give("character")
	body.jumped.connect(func(_kind): has_played.append(sound.playing))
	actor.steer(-1)
	actor.tap()
	await tick(3)
	check(sprite.flip_h and has_played == [true], "it is not flipped, or silent")


func test_respawning():
	var checkpoint = at(300, 0)
	actor.launch(200, 400)
	await tick(3)
	body.teleport(checkpoint)
	body.velocity = Vector2.ZERO
	await tick(3)
	near(actor.feet(), Vector2(300, 0), 0.2, "the place")


func test_knockback_and_a_cannon():
	body.before_move.connect(func(_delta): actor.events.append(body.velocity), CONNECT_ONE_SHOT)
	body.launch(Vector2(-300, 0), 0.3)  # goes 90 px, whatever is held
	body.launch(Vector2(620, -720), CoyoteBody2D.LOCK_UNTIL_LANDING)
	await until(func(): return not actor.landings.is_empty())
	near(actor.events[0].x, 620.0, 0.1, "the later launch's speed")
	check(actor.feet().x > 500, "it flew %s" % actor.feet())


func test_a_stomp():
	body.bounce(48.0, 170.0)
	await wait(1.0)
	near(actor.top, 48.0, 0.6, "the top")


func test_a_cutscene():
	body.input_enabled = false
	body.move_input = 1.0  # walks to its mark
	await wait(0.5)
	check(actor.feet().x > 100, "it has not walked")


func test_a_power_up():
	var boots := CoyoteModifier.new()
	boots.set_factor("speed", 1.5)
	boots.set_override("air_jumps", 1)
	body.add_modifier(boots)
	equal(body.get_effective_setting("speed"), 450.0, "the speed")
	equal(body.get_effective_setting("air_jumps"), 1, "the air jumps")


func test_an_own_controller():
	var own = load("res://tests/manual/own_controller.gd").new()
	own.add_child(body.get_child(0).duplicate())
	var jump = child(own, CoyoteAction.new(), "Jump")
	own.position = at(100, 2)
	stage.add_child(own)
	jump.press()
	await until(func(): return own.velocity.y < -300, 0.3)
	check(not own.is_on_floor(), "the early press was lost")


func test_a_level_is_tested():
	stage.block(200, 0, 300, 150)
	var player = body
	var start = at(0, 0)
	var goal = at(-500, 0)
	var secret = at(250, 150)
	check(not map.can_reach(start, secret), "the secret is open")
	var is_finishable: bool = map.can_reach(start, goal)
	var is_fair: bool = map.get_slack(start, goal) >= 0.1
	player.air_jumps = 1
	map.bake()
	var opens_secret: bool = map.can_reach(start, secret)
	check(is_finishable and is_fair and opens_secret, "the level fails")


func test_a_rewind():
	actor.steer(1)
	var moment: PackedByteArray = body.save_state()
	await get_tree().create_timer(1.0).timeout
	body.load_state(moment)
	near(actor.feet().x, 0.0, 0.1, "x")


func place_platforms(_tick):
	pass


func test_a_resimulation():
	var delta = 1.0 / rate
	var from = 0
	var now = 30
	var inputs = range(now).map(func(index): return {move = 1.0, jump = index > 9})
	body.auto_step = false
	var states = [body.save_state()]
	body.load_state(states[from])
	body.signals_muted = true
	for tick in range(from, now):
		place_platforms(tick)
		body.move_input = inputs[tick].move
		body.jump_input = inputs[tick].jump
		body.step(delta)
	body.signals_muted = false
	check(
		actor.feet().x > 100 and actor.feet().y > 50 and actor.jumps.is_empty(), str(actor.feet())
	)


func test_a_recording():
	actor.steer(1)
	body.start_recording()
	await get_tree().create_timer(1.0).timeout
	body.stop_recording().save_file("user://run.coyote")

	var recording := CoyoteRecording.new()
	if recording.load_file("user://run.coyote") == OK:
		body.play_recording(recording)
	actor.steer(0)
	near(actor.feet().x, 0.0, 0.1, "at the start, x")
	await body.playback_finished
	check(actor.feet().x > 250, "it has not run")
	DirAccess.remove_absolute("user://run.coyote")


func test_the_netfox_scripts():
	var input = child(body, load("res://tests/manual/netfox_input.gd").new(), "Input")
	body.auto_step = false
	give("netfox_body")
	Keys.set_key(KEY_RIGHT, true)
	for now in 30:
		await get_tree().physics_frame
		input.NetworkTime.clock.emit_changed()
		body._rollback_tick(1.0 / rate, now, true)
	check(actor.feet().x > 100, "it has not run")
