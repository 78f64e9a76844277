extends CharacterBody3D
## The yardstick in 3D.

const SPEED: float = 5.0
const JUMP_SPEED: float = 7.9
const GRAVITY: float = 24.4

var player_controlled: bool = true
var move_input: Vector2 = Vector2.ZERO
var _pressed: bool = false
var _coyote: float = 0.0
var _buffer: float = 0.0


func _physics_process(delta: float) -> void:
	if player_controlled:
		move_input = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
		_pressed = Input.is_action_just_pressed(&"ui_accept")
	if is_on_floor():
		_coyote = 0.1
	else:
		_coyote -= delta
		velocity.y -= GRAVITY * delta
	_buffer = 0.1 if _pressed else _buffer - delta
	_pressed = false
	if _buffer > 0.0 and _coyote > 0.0:
		velocity.y = JUMP_SPEED
		_buffer = 0.0
		_coyote = 0.0
	var direction: Vector3 = basis * Vector3(move_input.x, 0.0, move_input.y)
	velocity.x = direction.x * SPEED
	velocity.z = direction.z * SPEED
	move_and_slide()


func press_jump() -> void:
	_pressed = true
