extends "../support/scenario.gd"
## The player's input as one number: taken from one body, and fed to another.

const DELTA = 1.0 / 60.0
const BY_HAND = {auto_step = false, player_controlled = false}

var source
var fed


func begin():
	await super()
	stage.solid(-4000, -32, 4000, 0)
	source = stage.spawn(0, 0, BY_HAND)
	fed = stage.spawn(0, 0, BY_HAND)
	await relay(10)


func relay(count):
	for index in count:
		await get_tree().physics_frame
		fed.body.feed_input(source.body.take_input())
		fed.body.step(DELTA)
		await get_tree().process_frame


func test_a_tap_between_two_ticks_is_one_short_hop():
	for index in 8:
		source.tap()
		await relay(30)
	equal(fed.jumps.size(), 8, "jumps")


func test_a_number_that_is_fed_again_presses_nothing_again():
	source.tap()
	var number = source.body.take_input()
	for index in 120:
		fed.body.feed_input(number)
		fed.body.step(DELTA)
	equal(fed.jumps.size(), 1, "jumps")


func test_a_press_survives_the_loss_of_its_number():
	source.tap()
	for index in 3:
		source.body.take_input()
		await tick()
	await relay(2)
	equal(fed.jumps.size(), 1, "jumps")


func test_a_press_that_the_interface_consumed_is_not_taken():
	var menu = Node.new()
	menu.set_script(compile("Node", "func _input(_event): get_viewport().set_input_as_handled()"))
	add_child(menu)
	source.tap()
	await relay(10)
	equal(fed.jumps, [], "jumps")
	menu.free()
	source.tap()
	await relay(2)
	equal(fed.jumps.size(), 1, "jumps")


func test_a_fed_body_moves_as_one_under_the_keys_with_every_move():
	stage.zone("ladder", 140, 0, 172, 300)
	source.body.auto_step = true
	source.body.player_controlled = true
	for name in ["Dash", "Climb", "Crouch"]:
		source.add_move(name)
		fed.add_move(name)
	await relay(5)
	var seen = {}
	var presses = [
		source.steer.bind(1),
		source.hold_up.bind(true),
		source.steer.bind(0),
		source.hold_up.bind(false),
		source.steer.bind(-1),
		source.press,
		source.dash,
		source.release,
		source.hold_move.bind("Crouch", true),
		source.steer.bind(0),
	]
	for press in presses:
		press.call()
		for now in 20:
			await relay(1)
			seen[fed.body.state] = true
			near(fed.feet(), source.feet(), 0.5, "place")
	equal(fed.move_events, source.move_events, "the moves' signals")
	for state in [fed.body.STATE_DASH, fed.body.STATE_CLIMB, fed.body.STATE_CROUCH]:
		check(state in seen, "state %d never came up" % state)


func test_the_direction_is_by_the_camera_of_the_player_in_3d():
	var camera = Camera3D.new()
	add_child(camera)
	for actor in [source, fed]:
		actor.body.move_relative_to = 1
	camera.rotation.y = PI
	source.steer(1)
	await tick()
	var number = source.body.take_input()
	camera.rotation.y = 0.0
	for index in 30:
		fed.body.feed_input(number)
		fed.body.step(DELTA)
	check(fed.feet().x < -100.0, "went to %s" % fed.feet())


func test_input_that_is_off_is_neither_taken_nor_obeyed():
	source.steer(1)
	for actor in [source, fed]:
		actor.body.input_enabled = false
		source.tap()
		await relay(40)
		actor.body.input_enabled = true
		source.steer(0)
		await relay(5)
		source.steer(1)
	equal(fed.jumps, [], "jumps")
	near(fed.feet().x, 0.0, 0.001, "place")


func test_a_forged_number_is_no_faster_and_a_wrong_one_is_refused():
	source.steer(1)
	await tick()
	fed.body.feed_input(source.body.take_input() | 0x7FFF_7FFF)
	fed.body.feed_input(12)
	expect_error(["feed_input()", "12"])
	for index in 60:
		fed.body.step(DELTA)
	check(fed.body.is_on_floor(), "left the floor")
	near(fed.body.velocity.length(), stage.length(300.0), stage.length(0.1), "speed")


func test_an_action_takes_and_is_fed_too():
	var key = Keys.spare_key("test_attack")
	var actions = [CoyoteAction.new(), CoyoteAction.new()]
	var told = []
	for action in actions:
		action.auto_step = false
		add_child(action)
	actions[0].action = "test_attack"
	actions[1].triggered.connect(told.append.bind(true))
	for now in 80:
		if now % 10 == 5:
			Keys.tap(key)
		await get_tree().physics_frame
		actions[1].feed_input(actions[0].take_input())
		actions[1].step(DELTA)
		await get_tree().process_frame
	equal(told.size(), 8, "triggers")
