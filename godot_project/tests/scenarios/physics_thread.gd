extends "../support/scenario.gd"
## A game whose physics runs on a separate thread. These run in a process of their own.

const RandomLevel = preload("../support/random_level.gd")
const Mover = preload("../support/mover.gd")


func setups(dimension):
	var setting = "physics/%dd/run_on_separate_thread" % dimension
	return [{}] if ProjectSettings.get_setting_with_override(setting) else []


func test_bodies_spawn_rest_ride_and_jump_with_a_clean_log():
	stage.solid(-800, -32, 800, 0)
	Mover.new(stage.block(200, 20, 400, 36, "Animatable"), stage.to_world(60, 0))
	var actors = []
	for index in 20:
		await [get_tree().physics_frame, get_tree().process_frame][index % 2]
		actors.append(stage.spawn(300 if index == 19 else index * -20, 38))
	await wait(0.6)
	var rider = actors.pop_back()
	check(rider.feet().x > 325.0, "the rider is at %s" % rider.feet())
	for actor in actors:
		actor.forget()
		actor.press()
	await wait(0.5)
	for actor in actors:
		near(actor.top, 96.0, 0.96, "height")


func test_a_reach_map_is_proven_in_physics_frames_in_2d():
	stage.solid(-320, -32, 0, 0)
	stage.solid(160, -32, 480, 0)
	var map = CoyoteReachMap2D.new()
	map.body = stage.spawn(-100, 0).body
	stage.add_child(map)
	var ends = [stage.to_world(-100, 0), stage.to_world(300, 0)]
	check(map.can_reach(ends[0], ends[1]) and map.is_baking(), "there is no answer at once")
	await map.baked
	check(map.can_reach(ends[0], ends[1]) and not map.is_baking(), "it is not proven")


func test_teleports_and_loads_work_in_any_frame_and_a_step_in_a_physics_frame():
	stage.solid(-800, -32, 800, 0)
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	var standing = actor.body.save_state()
	for frame in [get_tree().physics_frame, get_tree().process_frame]:
		await frame
		actor.body.teleport(stage.to_world(100, 200))
		actor.body.velocity *= 0.0
		await tick(5)
		check(actor.is_airborne() and actor.feet().y < 199.0, "did not fall")
		await frame
		actor.body.load_state(standing)
		actor.forget()
		actor.press()
		await tick(2)
		equal(actor.jumps, [actor.body.JUMP_FLOOR], "jumps")
		actor.release()
	actor.body.step(0.01)
	expect_error(["step()", "_physics_process"])
	await get_tree().physics_frame
	var before = actor.feet().y
	actor.body.step(0.01)
	check(actor.feet().y > before, "a step in a physics frame did nothing")


func test_random_play_keeps_to_the_room():
	var level = RandomLevel.new(stage, 11, "Animatable")
	stage.solid(-800, -64, 800, -32)
	var actor = stage.spawn(300, 420, RandomLevel.EVERYTHING.merged({player_controlled = false}))
	var input = {}
	for now in 2000:
		level.place_lifts(now / 60.0)
		input = level.vary(input)
		RandomLevel.apply(actor.body, input)
		await tick()
		if not check(actor.feet().y > -1.0, "fell out on tick %d" % now):
			return
	check(actor.jumps.size() > 10, "only %d jumps" % actor.jumps.size())
