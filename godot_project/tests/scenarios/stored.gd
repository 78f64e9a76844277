extends "../support/scenario.gd"
## States that released versions saved in the middle of each move. Each must go on exactly as a body
## does that got there by itself.

const FIXTURE = "res://tests/fixtures/%s_%dd_v%d.bin"
const DELTA = 1.0 / 60.0
const SETTINGS = {
	auto_step = false, wall_jump_enabled = true, ledge_grab_enabled = true, air_jumps = 1
}

var lift
var actors = []


func setups(_dimension):
	return [{input = "script"}]


func start(x, y):
	stage.solid(-320, -32, 320, 0)
	stage.solid(64, 0, 160, 200)
	lift = stage.block(-300, 100, -200, 116)
	actors.append(stage.spawn(x, y, SETTINGS))
	await get_tree().physics_frame
	return actors[0]


func advance(count):
	for index in count:
		lift.position += stage.to_world(1.5, 0.5)
		lift.force_update_transform()
		for actor in actors:
			actor.body.step(DELTA)


func advance_to(state):
	for index in 120:
		if actors[0].body.state == state:
			return
		advance(1)
	check(false, "never came to state %d" % state)


## `sequel` is called with each actor and the tick, to play on.
func check_stored(moment, steering, sequel, first_version = 1):
	var live = actors[0]
	var bytes = live.body.save_state()
	var newest = FIXTURE % [moment, setup.dimension, bytes[1]]
	if not check(FileAccess.file_exists(newest), "wrote the missing fixture " + newest):
		FileAccess.open(newest, FileAccess.WRITE).store_buffer(bytes)
	for version in range(first_version, bytes[1] + 1):
		var actor = stage.spawn(0, 0, SETTINGS)
		for name in live.moves:
			actor.add_move(name)
		var stored = FileAccess.get_file_as_bytes(FIXTURE % [moment, setup.dimension, version])
		equal(actor.body.load_state(stored), OK, "loading version %d" % version)
		equal(actor.body.state, live.body.state, "state")
		actor.steer(steering)
		actors.append(actor)
	live.forget()
	for now in 50:
		for actor in actors:
			sequel.call(actor, now)
		advance(1)
		for actor in actors.slice(1):
			near(actor.feet(), live.feet(), 0.5, "place on tick %d" % now)
			equal(actor.body.state, live.body.state, "state on tick %d" % now)
	for actor in actors.slice(1):
		equal([actor.events, actor.jumps], [live.events, live.jumps], "events")


func press_at(when):
	return func(actor, now):
		if now == when:
			actor.press()


func hang():
	var actor = await start(50, 190)
	actor.steer(1)
	advance_to(actor.body.STATE_HANG)
	advance(3)
	return actor


func test_a_hang_still_loads():
	await hang()
	check_stored("hang", 1, press_at(30))
	near(actors.back().feet().y, 200.0, 0.5, "height after the mantle")


func test_a_mantle_still_loads():
	var actor = await hang()
	actor.tap()
	advance(4)
	check_stored("mantle", 1, func(each, _now): each.steer(0))
	near(actors.back().feet().y, 200.0, 0.5, "height")


func test_a_ride_still_loads():
	await start(-250, 120)
	advance(20)
	check_stored("ride", 0, press_at(1))
	check(actors.back().feet().x > -170.0, "lost the lift's speed")


func test_a_wall_jump_still_loads():
	var actor = await start(50, 120)
	actor.steer(1)
	advance_to(actor.body.STATE_WALL_SLIDE)
	actor.press()
	advance(3)
	equal(actor.jumps, [actor.body.JUMP_WALL], "jumps")
	check_stored("wall_jump", 1, press_at(28))


func test_a_held_jump_still_loads():
	var actor = await start(0, 1)
	advance(10)
	actor.press()
	advance(3)
	var release = func(each, now):
		if now == 4:
			each.release()
	check_stored("held_jump", 0, release)


func test_a_take_over_with_a_waiting_press_still_loads():
	var actor = await start(0, 60)
	actor.body.take_over()
	actor.body.velocity = stage.to_world(-100, 0)
	actor.press()
	advance(2)
	check_stored("take_over", 0, func(each, _now): each.body.hand_back())
	near(actors.back().feet().y, 0.0, 0.5, "height")


func check_move(name, state, y):
	var actor = await start(0, y)
	var tag = {Climb = "ladder", Swim = "water"}.get(name)
	if tag:
		stage.zone(tag, -100, 0, 60, 90)
	actor.add_move(name)
	actor.steer(-1)
	advance(3)
	actor.hold_up(name == "Climb")
	if name in ["Dash", "Crouch"]:
		actor.hold_move(name, true)
	advance_to(state)
	advance(3)
	actor.hold_up(false)
	if name in ["Dash", "Crouch"]:
		actor.hold_move(name, false)
	check_stored(name.to_lower(), -1, press_at(3), 2)


func test_a_dash_goes_on():
	await check_move("Dash", CoyoteBody2D.STATE_DASH, 0)


func test_a_climb_goes_on():
	await check_move("Climb", CoyoteBody2D.STATE_CLIMB, 40)


func test_a_swim_goes_on():
	await check_move("Swim", CoyoteBody2D.STATE_SWIM, 68)


func test_a_crouch_goes_on():
	await check_move("Crouch", CoyoteBody2D.STATE_CROUCH, 0)


func test_a_locked_launch_in_wind_with_a_modifier_goes_on():
	var actor = await start(0, 0)
	var boots = CoyoteModifier.new()
	boots.set_override("air_jumps", 2)
	boots.set_factor("speed", 0.5)
	actor.body.add_modifier(boots)
	actor.body.gravity_scale = 0.8
	actor.body.external_velocity = stage.to_world(20, 0)
	actor.launch(-150, 200, 0.3)
	advance(4)
	actor.steer(1)
	check_stored("knockback", 1, press_at(25), 2)
