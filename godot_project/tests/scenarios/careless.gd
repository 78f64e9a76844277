extends "../support/scenario.gd"
## Every public method and property, called at random: in and out of the tree, between ticks and
## from every handler, with things freed on the way. Only the addon's own errors may be logged, and
## what is left has to run and jump. SOAK_SEED in the environment picks other calls.

const RandomLevel = preload("../support/random_level.gd")
const MOVES = ["Dash", "Climb", "Swim", "Crouch"]
const ROUND_TICKS = 50
const NUMBERS = [0.0, 0.004, 0.016, 0.1, 0.5, 1.0, -1.0, 7.0, 300.0, 1e5, 1e30, NAN, INF]
const ACTIONS = ["", "ui_accept", "ui_left", "ui_right", "ui_down", "test_careless_missing"]
const SETTINGS = ["speed", "air_jumps", "wall_jump_enabled", "gravity_scale", "art_scale"]
const INHERITED = [
	"velocity",
	"floor_stop_on_slope",
	"floor_constant_speed",
	"slide_on_ceiling",
	"platform_floor_layers",
	"collision_mask",
]

var random = RandomNumberGenerator.new()
## Bodies, actions, resources, recordings and reports.
var things = []
## The nodes that hold the bodies, and the other nodes that may be freed.
var props = []
var states = [PackedByteArray()]
## By class, since listing them takes longer than all else here.
var methods = {}
var called = {}
var handled = {}
var folder = "user://test_careless_%d/" % OS.get_process_id()
var is_careless = false
var depth = 0


func setups(_dimension):
	return [{input = "default"}]


func pick(list):
	return list[random.randi() % list.size()]


func alive(list):
	return list.filter(func(each): return is_instance_valid(each))


func any_of(type):
	return pick(alive(things + props).filter(func(each): return each.is_class(type)) + [null])


func value_for(info):
	var place = stage.to_world(random.randf_range(-300, 300), random.randf_range(-50, 300))
	var choices = {
		TYPE_NIL: NUMBERS + [true, null, "text"],
		TYPE_BOOL: [true, true, false],
		TYPE_INT: [0, 1, 2, 3, -1, 1 << 40],
		TYPE_FLOAT: NUMBERS,
		TYPE_STRING: [folder + "a", folder + "b/c", folder, ""],
		TYPE_STRING_NAME: ACTIONS + SETTINGS,
		TYPE_VECTOR2: [Vector2(place.x, place.y), Vector2.RIGHT, Vector2.ZERO, Vector2(NAN, 0)],
		TYPE_VECTOR3: [place, place, Vector3.UP, Vector3.ZERO, Vector3(1e30, 0, 0)],
		TYPE_PACKED_BYTE_ARRAY: states,
		TYPE_ARRAY: [things.filter(func(_each): return random.randf() < 0.3)],
	}
	if "CoyoteModifier" in info.get("hint_string", "") and info.type == TYPE_ARRAY:
		return Array([any_of("CoyoteModifier")], TYPE_OBJECT, "CoyoteModifier", null)
	if info.class_name == "Curve":
		return pick([null, Curve.new()])
	return any_of(info.class_name) if info.type == TYPE_OBJECT else pick(choices[info.type])


## Property accessors are methods too.
func methods_of(type):
	if type not in methods:
		var all = ClassDB.class_get_method_list(type, true)
		methods[type] = all.filter(func(each): return not each.name.begins_with("_"))
	return methods[type]


func call_something(thing):
	var method = pick(methods_of(thing.get_class()))
	called[[thing.get_class(), method.name]] = true
	var result = thing.callv(method.name, method.args.map(value_for))
	if result is PackedByteArray:
		states = states.slice(-8) + [result]
	elif result is RefCounted and result.get_class() != "Curve" and result not in things:
		things.append(result)


func disturb(node):
	var is_body = node.has_method("teleport")
	var parent = node.get_parent()
	match random.randi() % 9:
		0:
			if parent:
				parent.remove_child(node)
		1, 2:
			if not parent and not node.is_queued_for_deletion():
				var holder = Node2D.new() if stage.is_flat else Node3D.new()
				props.append(holder)
				stage.add_child(holder)
				holder.add_child(node)
		3:
			node.process_mode = pick([PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED])
		4:
			var other = any_of("PhysicsBody%dD" % setup.dimension)
			if is_body and other:
				node.add_collision_exception_with(other)
		5:
			if is_body:
				node.up_direction = stage.to_world(pick([0, 0, 1]), pick([1, 1, -1])).normalized()
				node.position += stage.to_world(pick([0, 1, 90]), pick([0, 1, 90]))
		6, 7:
			if is_body:
				var name = pick(INHERITED)
				node.set(name, value_for({"type": typeof(node.get(name)), "class_name": ""}))
		8:
			node.set_physics_process(random.randf() < 0.7)


func free_something():
	# A debug build of Godot refuses free() on an object that is calling or emitting.
	var is_locked = OS.is_debug_build() and depth > 1
	var nodes = alive(props + ([] if is_locked else things)).filter(func(each): return each is Node)
	if nodes and random.randf() < 0.7:
		pick(nodes).free()
	elif nodes:
		pick(nodes).queue_free()


func do_something(favourite = null):
	depth += 1
	var thing = favourite if favourite and random.randf() < 0.6 else pick(alive(things))
	var luck = random.randf()
	if luck < 0.012 * depth:
		free_something()
	elif luck < 0.15 and thing is Node:
		disturb(thing)
	elif luck < 0.3:
		Keys.set_key(
			pick([KEY_SPACE, KEY_SPACE, KEY_UP, KEY_LEFT, KEY_RIGHT, KEY_DOWN]), pick([true, false])
		)
	elif luck < 0.31:
		Engine.time_scale = pick([0.0, 0.3, 1.0, 1.0, 1.0])
	else:
		call_something(thing)
	depth -= 1


func on_signal(id, name):
	handled[name] = true
	if is_careless and depth < 3 and random.randf() < (0.2 if "move" in name else 0.9):
		depth += 1
		do_something(instance_from_id(id))
		depth -= 1


func adopt(node):
	things.append(node)
	for info in ClassDB.class_get_signal_list(node.get_class(), true):
		var handler = on_signal.bind(node.get_instance_id(), info.name)
		node.connect(info.name, handler.unbind(info.args.size()) if info.args else handler)


func populate():
	var windows = CoyoteAdaptiveWindows.new()
	windows.profile_path = folder + "a"
	things = [windows, CoyoteModifier.new(), CoyoteRecording.new(), CoyoteTimingReport.new()]
	props = [stage.block(-400, -32, 400, 0), stage.block(60, 0, 120, 100)]
	props += [stage.zone("ladder", 0, 0, 16, 200), stage.zone("water", -400, 0, -30, 60)]
	props.append(stage.block(-200, 40, -100, 56, "Animatable"))
	props[0].set_meta("coyote_modifier", things[1])
	for index in 3:
		var holder = Node.new()
		var body = stage.spawn(index * 25, 10, RandomLevel.EVERYTHING).body
		var action = CoyoteAction.new()
		action.action = "ui_accept"
		body.add_child(action)
		stage.add_child(holder)
		body.reparent(holder)
		props.append(holder)
		for name in MOVES:
			adopt(stage.actors.back().add_move(name))
		for node in [body, action]:
			adopt(node)
			node.start_recording()
	stage.actors.clear()


func make_as_new(node):
	var fresh = ClassDB.instantiate(node.get_class())
	for info in ClassDB.class_get_property_list(node.get_class(), true):
		if info.usage & PROPERTY_USAGE_STORAGE:
			node.set(info.name, fresh.get(info.name))
	fresh.free()
	if node.get_parent():
		node.get_parent().remove_child(node)
	stage.add_child(node)
	node.process_mode = PROCESS_MODE_INHERIT
	node.signals_muted = false
	node.set_physics_process(true)
	node.stop_playback()


func check_nothing_is_stuck(round_number):
	var nodes = alive(things).filter(func(each): return each is Node)
	var actions = nodes.filter(func(each): return each is CoyoteAction)
	var bodies = nodes.filter(func(each): return each.has_method("teleport"))
	var ground = stage.block(-400, 968, 400, 1000)
	for node in nodes:
		if node in actions + bodies:
			make_as_new(node)
		else:
			node.enabled = false
	# One that was a puppet goes on from its newest state on its next tick.
	await tick()
	for action in actions:
		action.action = "ui_accept"
		action.available = true
		action.button_input = false
		action.lock(0.0)
	for body in bodies:
		body.hand_back()
		body.jump_input = false
		body.external_velocity *= 0.0
		body.collision_mask = 1
		body.up_direction = stage.to_world(0, 1).normalized()
		body.transform = stage.frame
		body.teleport(stage.to_world(0, 1001))
		body.velocity *= 0.0
		body.take_over()
	await wait(0.3)
	for body in bodies:
		body.hand_back()
	await wait(0.3)
	Keys.set_key(KEY_SPACE, true)
	Keys.set_key(KEY_RIGHT, true)
	await tick(3)
	for action in actions:
		check(action.consume(), "an action is stuck after round %d" % round_number)
	await tick(9)
	for body in bodies:
		var feet = stage.from_world(body.position)
		check(feet.x > 20.0 and feet.y > 1050.0, "round %d ends at %s" % [round_number, feet])
	ground.free()


func test_nothing_crashes_panics_or_sticks():
	random.seed = setup.dimension + OS.get_environment("SOAK_SEED").hash() - "".hash()
	for round_number in (
		setup.soak / ROUND_TICKS / (50 if "--abroad" in OS.get_cmdline_user_args() else 10)
	):
		populate()
		is_careless = true
		for now in ROUND_TICKS:
			for frame in [get_tree().physics_frame, get_tree().process_frame]:
				await frame
				for index in 3:
					do_something()
		is_careless = false
		Engine.time_scale = 1.0
		Keys.release_all()
		await tick()
		await check_nothing_is_stuck(round_number)
		Keys.release_all()
		for node in props + things:
			if is_instance_valid(node) and node is Node:
				node.free()
		for message in errors.take():
			if not check(message.begins_with("Coyote: "), "round %d: %s" % [round_number, message]):
				return
	for type in (
		MOVES
		+ [
			"Body%dD" % setup.dimension,
			"Action",
			"Modifier",
			"AdaptiveWindows",
			"Recording",
			"TimingReport"
		]
	):
		for method in methods_of("Coyote" + type):
			check(["Coyote" + type, method.name] in called, "never called " + method.name)
	check(handled.size() >= 11, "only these signals came: %s" % [handled.keys()])
	remove_folder(folder)
