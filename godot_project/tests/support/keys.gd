extends RefCounted
## Real input events.

## Far from any key that an action of the sample uses.
const FIRST_SPARE_KEY = 0x4E00

static var _down = {}
static var _spare_keys = {}


static func send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()


static func set_key(code, pressed):
	if _down.has(code) == pressed:
		return
	if pressed:
		_down[code] = true
	else:
		_down.erase(code)
	var event = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.unicode = 32 if code == KEY_SPACE else 0
	event.pressed = pressed
	send(event)


static func tap(code):
	set_key(code, true)
	set_key(code, false)


## Gives the action a key of its own, so that many bodies can be played at once.
static func spare_key(action):
	if action not in _spare_keys:
		_spare_keys[action] = FIRST_SPARE_KEY + _spare_keys.size()
		var event = InputEventKey.new()
		event.keycode = _spare_keys[action]
		InputMap.add_action(action)
		InputMap.action_add_event(action, event)
	return _spare_keys[action]


static func release_all():
	for code in _down.keys():
		set_key(code, false)
	for action in InputMap.get_actions():
		if Input.is_action_pressed(action):
			Input.action_release(action)
