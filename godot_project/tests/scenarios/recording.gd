extends "../support/scenario.gd"
## Recording and playing back input, and the stored example of each format.

const RandomLevel = preload("../support/random_level.gd")
const PATH = "user://test_recording_%s.bin"
const FIXTURES = "res://tests/fixtures/"


func setups(_dimension):
	return [{}]


func record_a_run(actor):
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var path = []
	actor.body.start_recording()
	for index in 240:
		if index % 20 == 0:
			actor.steer(random.randi_range(-1, 1))
		if random.randf() < 0.15:
			actor.call(["press", "release", "tap"][random.randi() % 3])
		await tick()
		path.append(actor.feet())
	Keys.release_all()
	return path


func test_a_saved_recording_plays_the_same_path_and_new_settings_another():
	RandomLevel.new(stage, 3, "Static")
	var actor = stage.spawn(300, 420, RandomLevel.EVERYTHING)
	await wait(0.1)
	var path = await record_a_run(actor)
	equal(actor.body.stop_recording().save_file(PATH % setup.suite), OK, "saving")
	var recording = CoyoteRecording.new()
	equal(recording.load_file(PATH % setup.suite), OK, "loading")
	DirAccess.remove_absolute(PATH % setup.suite)
	equal(recording.get_tick_count(), 240, "ticks")
	var retuned = stage.spawn(0, 0, RandomLevel.EVERYTHING.merged({speed = 200.0}))
	var finished = []
	actor.body.playback_finished.connect(func(): finished.append(true))
	for player in [actor, retuned]:
		equal(player.body.play_recording(recording), OK, "playing")
	actor.steer(1)
	for place in path:
		equal(finished, [], "early ends")
		await tick()
		if not near(actor.feet(), place, 0.001, "place"):
			return
	equal(finished, [true], "ends")
	check(retuned.feet().distance_to(path.back()) > 1.0, "new settings changed nothing")


func test_a_recording_from_another_tick_rate_is_refused_naming_both():
	var actor = stage.spawn(0, 0)
	actor.body.start_recording()
	await tick(3)
	var recording = actor.body.stop_recording()
	Engine.physics_ticks_per_second = 120
	var before = actor.body.save_state()
	check(actor.body.play_recording(recording) != OK, "accepted")
	expect_error(["60", "120"])
	equal(actor.body.save_state(), before, "state")


func test_a_missing_or_damaged_file_changes_nothing():
	var recording = CoyoteRecording.new()
	recording.load_file(FIXTURES + "recording_v1.bin")
	var ticks = recording.get_tick_count()
	for file in ["nothing_here.bin", "profile_v1.json", "body_2d_v1.bin"]:
		check(recording.load_file(FIXTURES + file) != OK, "accepted " + file)
		expect_error([file])
	equal(recording.get_tick_count(), ticks, "ticks")


## The state fixtures were saved three ticks after running off a ledge at x = 0.
func test_the_stored_body_state_still_loads():
	var actor = stage.spawn(0, 0)
	var bytes = FileAccess.get_file_as_bytes(FIXTURES + "body_%dd_v1.bin" % setup.dimension)
	equal(actor.body.load_state(bytes), OK, "loading")
	near(actor.body.coyote_time_left, 0.05, 1e-6, "coyote time left")
	near(actor.velocity(), Vector2(300, -99.72), 0.01, "velocity")
	actor.press()
	await tick()
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")


func test_the_stored_recording_and_action_state_still_load_in_2d():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(0, 0)
	var recording = CoyoteRecording.new()
	equal(recording.load_file(FIXTURES + "recording_v1.bin"), OK, "loading")
	actor.body.play_recording(recording)
	await actor.body.playback_finished
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")
	var action = CoyoteAction.new()
	add_child(action)
	equal(
		action.load_state(FileAccess.get_file_as_bytes(FIXTURES + "action_v1.bin")), OK, "loading"
	)
	check(action.is_locked() and action.is_held(), "the lock or the press is gone")


func test_playing_keeps_a_recording_in_progress_and_a_playback_can_be_recorded():
	var action = CoyoteAction.new()
	add_child(action)
	for node in [stage.spawn(0, 0).body, action]:
		await tick()
		node.start_recording()
		await tick(3)
		var first = node.stop_recording()
		node.start_recording()
		await tick(5)
		node.play_recording(first)
		await tick()
		equal(node.stop_recording().get_tick_count(), 5, "ticks of the run in progress")
		node.start_recording()
		await node.playback_finished
		equal(node.stop_recording().get_tick_count(), 2, "ticks recorded of the playback")


func test_a_run_through_slow_motion_plays_the_same_at_any_time_scale():
	stage.solid(-800, -32, 800, 0)
	var actor = stage.spawn(0, 1)
	await wait(0.2)
	actor.body.start_recording()
	actor.steer(1)
	for scale in [1.0, 0.25, 0.0, 1.0]:
		Engine.time_scale = scale
		actor.tap()
		await tick(27)
	actor.body.stop_recording().save_file(PATH % setup.suite)
	var end = actor.feet()
	var recording = CoyoteRecording.new()
	recording.load_file(PATH % setup.suite)
	DirAccess.remove_absolute(PATH % setup.suite)
	for scale in [1.0, 0.5, 2.0]:
		Engine.time_scale = scale
		var start = Engine.get_physics_frames()
		actor.body.play_recording(recording)
		await actor.body.playback_finished
		near(actor.feet(), end, 0.1, "the end at time scale %s" % scale)
		var frames = Engine.get_physics_frames() - start
		near(float(frames), 135.0 if scale < 1.0 else 81.0, 2.0, "frames at time scale %s" % scale)
		await tick()


func test_a_state_saved_at_scale_zero_loads_in_2d():
	stage.solid(-160, -32, 160, 0)
	var actor = stage.spawn(0, 1)
	actor.body.scale = Vector2.ZERO
	var saved = actor.body.save_state()
	actor.body.scale = Vector2.ONE
	equal(actor.body.load_state(saved), OK, "loading")
	near(actor.body.scale, Vector2.ZERO, 0.001, "scale")
	await create_tween().tween_property(actor.body, "scale", Vector2.ONE, 0.2).finished
	await wait(0.2)
	near(actor.feet(), Vector2.ZERO, 0.2, "place after the tween")


func test_a_state_saved_at_scale_zero_loads_in_3d():
	var body = CoyoteBody3D.new()
	body.rotation.y = 1.0
	body.scale = Vector3.ZERO
	equal(body.load_state(body.save_state()), OK, "loading")
	equal([body.scale, body.rotation.y], [Vector3.ZERO, 1.0], "scale and rotation")
	body.free()
