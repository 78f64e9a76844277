extends CharacterBody2D
## The yardstick with a CoyoteAction in place of its two timers.

var player_controlled: bool = true
var _jump: CoyoteAction = CoyoteAction.new()


func _ready() -> void:
	_jump.action = &"ui_accept"
	add_child(_jump)


func _physics_process(delta: float) -> void:
	_jump.available = is_on_floor()
	if not is_on_floor():
		velocity.y += 1560.0 * delta
	if _jump.consume():
		velocity.y = -505.0
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * 300.0
	move_and_slide()
