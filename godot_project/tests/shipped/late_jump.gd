extends Node2D
## Runs the body off the ledge, presses Space five ticks late, and prints what came of it.

var ticks_in_air = 0
var has_landed = false
var take_off = 0.0
var top = 0.0

@onready var body = $Body


func _ready():
	body.landed.connect(func(_speed): has_landed = true)
	body.jumped.connect(_on_jumped)
	press(KEY_RIGHT)


func _physics_process(_delta):
	top = minf(top, body.position.y)
	if has_landed and not body.is_on_floor():
		ticks_in_air += 1
	if ticks_in_air == 5:
		take_off = body.position.y
		press(KEY_SPACE)
	if Engine.get_physics_frames() == 200:
		get_tree().quit()


func press(key):
	var event = InputEventKey.new()
	event.keycode = key
	event.pressed = true
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _on_jumped(kind):
	var title = "coyote" if kind == CoyoteBody2D.JUMP_COYOTE else "other"
	await get_tree().create_timer(0.6).timeout
	print(
		(
			"%s jump, %d ticks late, %d px high"
			% [title, roundi(body.last_jump_offset * 60), roundi(take_off - top)]
		)
	)
