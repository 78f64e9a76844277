extends CharacterBody2D
## The yardstick: the usual controller with two timers, and nothing else.

const SPEED: float = 300.0
const JUMP_SPEED: float = 505.0
const GRAVITY: float = 1560.0

var player_controlled: bool = true
var move_input: float = 0.0
var _pressed: bool = false
var _coyote: float = 0.0
var _buffer: float = 0.0


func _physics_process(delta: float) -> void:
	if player_controlled:
		move_input = Input.get_axis(&"ui_left", &"ui_right")
		_pressed = Input.is_action_just_pressed(&"ui_accept")
	if is_on_floor():
		_coyote = 0.1
	else:
		_coyote -= delta
		velocity.y += GRAVITY * delta
	_buffer = 0.1 if _pressed else _buffer - delta
	_pressed = false
	if _buffer > 0.0 and _coyote > 0.0:
		velocity.y = -JUMP_SPEED
		_buffer = 0.0
		_coyote = 0.0
	velocity.x = move_input * SPEED
	move_and_slide()


func press_jump() -> void:
	_pressed = true
