extends CharacterBody2D
## An ordinary controller. Its CoyoteAction child gives it exact coyote time and jump buffering.

const SPEED: float = 300.0
const JUMP_VELOCITY: float = -450.0

@onready var _jump: CoyoteAction = $Jump


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	_jump.available = is_on_floor()
	if _jump.consume():
		velocity.y = JUMP_VELOCITY
	velocity.x = Input.get_axis(&"move_left", &"move_right") * SPEED
	move_and_slide()
