extends "../support/scenario.gd"
## Nodes that are built on one thread and run on another.

const OWN_ACTIONS = ["left", "right", "down", "jump"]


func setups(_dimension):
	return [{input = "default"}]


func on_a_thread(work):
	var thread = Thread.new()
	thread.start(work)
	while thread.is_alive():
		await get_tree().process_frame
	return thread.wait_to_finish()


func key_of(role):
	return Keys.spare_key("test_threads_" + role)


## A scene of a body with its own action names, and an action under it.
func pack():
	var body = stage.spawn(0, 1, {adaptive_windows = CoyoteAdaptiveWindows.new()}).body
	for role in OWN_ACTIONS:
		key_of(role)
		body.set(role + "_action", "test_threads_" + role)
	var action = CoyoteAction.new()
	action.action = "test_threads_down"
	body.add_child(action)
	for child in body.get_children():
		child.owner = body
	var scene = PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func check_plays(body):
	var actor = Stage.Actor.new(stage, body, "default")
	var triggers = []
	body.get_child(1).triggered.connect(func(): triggers.append(true))
	stage.actors.append(actor)
	stage.add_child(body)
	await wait(0.2)
	Keys.tap(key_of("down"))
	await tick(2)
	equal([actor.jumps.size(), triggers.size()], [0, 1], "jumps and triggers for Down")
	Keys.set_key(key_of("jump"), true)
	Keys.set_key(key_of("right"), true)
	await wait(0.5)
	near(actor.top, 96.0, 0.96, "height")
	near(actor.velocity().x, 300.0, 0.1, "speed")


func test_a_scene_that_is_loaded_and_built_on_a_thread_keeps_its_own_keys():
	stage.solid(-800, -32, 800, 0)
	var path = "user://test_threads_%d.tscn" % OS.get_process_id()
	ResourceSaver.save(pack(), path)
	var build = func():
		var body = load(path).instantiate()
		body.teleport(stage.to_world(10, 1))
		body.load_state(body.save_state())
		return body
	var body = await on_a_thread(build)
	DirAccess.remove_absolute(path)
	await check_plays(body)


func test_a_body_and_its_action_work_in_a_sub_thread_process_group():
	stage.solid(-800, -32, 800, 0)
	var body = pack().instantiate()
	body.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	var other = stage.spawn(200, 1).body
	other.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	var source = """
var home
func _physics_process(_delta):
	load_state(save_state())
	player_controlled = not player_controlled
	if home != null:
		teleport(home)
		home = null
"""
	attach(other, source)
	other.home = stage.to_world(-200, 30)
	await check_plays(body)
	near(stage.from_world(other.position), Vector2(-200, 0), 0.2, "the other body's place")


func test_a_step_from_a_thread_is_refused():
	var body = stage.spawn(0, 1, {auto_step = false}).body
	# No frame may pass: two threads in one body at once are another fault.
	var thread = Thread.new()
	thread.start(body.step.bind(0.1))
	thread.wait_to_finish()
	expect_error(["step()", "thread"])
