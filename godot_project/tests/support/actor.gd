extends RefCounted
## One body in a scenario: works its controls and keeps what it did.

const Keys = preload("keys.gd")
const MOVE_LENGTHS = ["distance", "speed", "reach", "jump_height", "max_slide_speed"]

var body
## The nodes of its ready moves, and the signals that they have emitted.
var moves = {}
var move_events = []
var jumps = []
var landings = []
var misses = []
var events = []
## The highest that the feet have been.
var top = -INF
var _stage
var _keys = {}


func _init(stage, new_body, input):
	_stage = stage
	body = new_body
	if input == "script":
		body.player_controlled = false
	elif input == "keys":
		for role in ["left", "right", "up", "down", "jump"]:
			var action = "test_%s_%d" % [role, stage.actors.size()]
			_keys[role] = Keys.spare_key(action)
			body.set(role + "_action", action)
	body.jumped.connect(_on_jumped)
	if body.has_signal("landed"):
		body.landed.connect(_on_landed)
		body.jump_missed.connect(_on_missed)
		body.crushed.connect(events.append.bind("crushed"))


## `name` is Dash, Climb, Swim or Crouch. It gets the 2D defaults in either dimension.
func add_move(name, settings = {}):
	var node = ClassDB.instantiate("Coyote" + name)
	var values = {}
	for length in MOVE_LENGTHS.filter(func(each): return each in node):
		values[length] = _stage.length(settings.get(length, node.get(length)))
	for setting in values.merged(settings):
		node.set(setting, values.merged(settings)[setting])
	if _keys and name != "Swim":
		node.action = "test_%s_%d" % [name, _stage.actors.find(self)]
		_keys[name] = Keys.spare_key(node.action)
	for info in ClassDB.class_get_signal_list(node.get_class(), true):
		node.connect(info.name, _on_move_event.bind("%s %s" % [name, info.name]))
	body.add_child(node)
	moves[name] = node
	return node


## Adds each change of state to `events`.
func log_states():
	body.state_changed.connect(events.append)


func hold_move(name, held):
	if _keys:
		Keys.set_key(_keys[name], held)
	else:
		moves[name].button_input = held


func dash():
	if _keys:
		Keys.tap(_keys.Dash)
	else:
		moves.Dash.press()


func press():
	if _keys:
		Keys.set_key(_keys.jump, true)
	else:
		body.press_jump()


func release():
	if _keys:
		Keys.set_key(_keys.jump, false)
	else:
		body.release_jump()


func tap():
	press()
	release()


func steer(direction):
	if _keys:
		Keys.set_key(_keys.left, direction < 0)
		Keys.set_key(_keys.right, direction > 0)
	else:
		body.move_input = float(direction) if _stage.is_flat else Vector2(direction, 0)


func hold_down(held):
	if _keys:
		Keys.set_key(_keys.down, held)
	else:
		body.down_input = held


func hold_up(held):
	if _keys:
		Keys.set_key(_keys.up, held)
	else:
		body.up_input = held


func feet():
	return _stage.from_world(body.global_position)


func velocity():
	return _stage.from_world(body.velocity)


func launch(x, y, lock_time = 0.0):
	body.launch(_stage.to_world(x, y), lock_time)


func is_airborne():
	return not body.is_on_floor()


func measure():
	if is_instance_valid(body) and body.is_inside_tree():
		top = maxf(top, feet().y)


func forget():
	for list in [jumps, landings, misses, events, move_events]:
		list.clear()
	top = -INF


func _on_move_event(event):
	move_events.append(event)


func _on_jumped(kind):
	jumps.append(kind)
	events.append("jumped")


func _on_landed(speed):
	landings.append(speed / _stage.length(1.0))
	events.append("landed")


func _on_missed(reason, seconds):
	misses.append([reason, seconds])
	events.append("missed")
