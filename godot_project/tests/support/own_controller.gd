extends CharacterBody2D
## A plain controller whose jump is a CoyoteAction, under the body's property names, so that one
## table of cases tests both.

signal jumped(kind)

var jump = CoyoteAction.new()
var left_action = &"ui_left"
var right_action = &"ui_right"
var jump_action = &"ui_accept"
var coyote_time = 0.1
var jump_buffer_time = 0.1
## Whether the jump is taken from the signal instead of by polling.
var listens = false


func _ready():
	jump.action = jump_action
	jump.coyote_time = coyote_time
	jump.buffer_time = jump_buffer_time
	if listens:
		jump.triggered.connect(_take_off)
	add_child(jump)


func _physics_process(delta):
	jump.available = is_on_floor()
	if not listens and jump.consume():
		_take_off()
	velocity.x = Input.get_axis(left_action, right_action) * 300.0
	velocity.y += 1500.0 * delta
	if delta > 0.0:
		move_and_slide()


func _take_off():
	velocity.y = -500.0
	jumped.emit(-1)
