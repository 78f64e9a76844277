extends "../support/scenario.gd"
## Things that are freed while a body or action is using them.

const SIGNALS = [
	"jumped",
	"landed",
	"state_changed",
	"jump_missed",
	"jump_requested",
	"before_move",
	"after_move",
	"playback_finished",
]
const COUNTS_DELETIONS = """
var deletions
func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		deletions.append(get_child_count())
"""


func setups(_dimension):
	return [{input = "script"}]


func test_a_level_may_be_freed_or_unloaded_after_awaiting_any_signal():
	for name in SIGNALS:
		for unloads in [false, true]:
			var level = Stage.new(setup)
			get_tree().root.add_child(level)
			get_tree().current_scene = level
			level.solid(-160, -32, 160, 0)
			var body = level.spawn(0, 60).body
			var deletions = []
			attach(body, COUNTS_DELETIONS)
			body.deletions = deletions
			body.press_jump()
			body.start_recording()
			await tick(3)
			body.play_recording(body.stop_recording())
			if name in ["jumped", "jump_requested"]:
				body.landed.connect(func(_speed): body.press_jump())
			await Signal(body, name)
			var later = []
			body.after_move.connect(later.append)
			if unloads:
				get_tree().unload_current_scene()
			else:
				level.free()
			await tick()
			check(not is_instance_valid(body), "the body outlived " + name)
			equal([deletions, later], [[1], []], "deletions and later signals after " + name)


func test_a_handler_may_free_an_action_or_what_holds_it():
	for way in ["by itself", "consume", "available", "step", "playback"]:
		var holder = Node.new()
		var action = CoyoteAction.new()
		holder.add_child(action)
		add_child(holder)
		action.available = way == "by itself"
		action.auto_step = way != "step"
		action.start_recording()
		action.press()
		await tick(2)
		var source = action.playback_finished if way == "playback" else action.triggered
		source.connect(func(): holder.free())
		match way:
			"by itself":
				action.press()
			"consume":
				action.available = true
				check(action.consume(), "consume() failed")
			"available":
				await get_tree().physics_frame
				action.available = true
			"step":
				action.available = true
				action.step(0.01)
			"playback":
				action.play_recording(action.stop_recording())
		await tick(4)
		check(not is_instance_valid(action), "the action outlived a trigger " + way)


func test_a_freed_collision_exception_changes_nothing():
	stage.solid(-160, -32, 160, 0)
	stage.solid(32, 0, 160, 120)
	var actor = stage.spawn(20, 1, {ledge_grab_enabled = true})
	var bullet = stage.block(-100, 100, -90, 110, "Rigid")
	actor.body.add_collision_exception_with(bullet)
	bullet.free()
	await wait(0.5)
	actor.steer(1)
	actor.press()
	await until(func(): return actor.body.state == actor.body.STATE_HANG)
	await wait(0.2)
	near(actor.feet().y, 88.0, 0.5, "height in the hang")


func test_hands_pass_through_an_exception_made_from_either_side():
	stage.solid(32, 0, 160, 120)
	var crate = stage.block(26, 120, 60, 150)
	var actors = [0, 1].map(
		func(_index): return stage.spawn(23.9, 110, {ledge_grab_enabled = true})
	)
	actors[0].body.add_collision_exception_with(crate)
	crate.add_collision_exception_with(actors[1].body)
	for actor in actors:
		actor.steer(1)
	await wait(0.5)
	for actor in actors:
		near(actor.feet().y, 88.0, 0.5, "height in the hang")


func test_a_hook_may_free_the_floor_or_disable_the_body():
	var ground = stage.block(-160, -32, 160, 0, "Animatable")
	var actors = [stage.spawn(0, 1, {no_grace_layers = 2}), stage.spawn(50, 1)]
	await wait(0.2)
	var disable = func(_delta): actors[1].body.process_mode = PROCESS_MODE_DISABLED
	actors[0].body.before_move.connect(func(_delta): ground.free(), CONNECT_ONE_SHOT)
	actors[1].body.before_move.connect(disable, CONNECT_ONE_SHOT)
	await tick(2)
	actors[1].body.load_state(actors[1].body.save_state())
	actors[1].body.step(0.01)
	expect_error(["step()", "disabled"])
	actors[1].body.process_mode = PROCESS_MODE_INHERIT
	await wait(0.3)
	for actor in actors:
		check(actor.feet().y < -40.0, "did not fall")
