extends CoyoteBody2D
## Chases a target by script input, and jumps at walls and gaps.

@export var target: Node2D

@onready var _sprite: Sprite2D = $Sprite


func _physics_process(_delta: float) -> void:
	var distance: float = target.global_position.x - global_position.x
	move_input = signf(distance) if absf(distance) > 40.0 else 0.0
	_sprite.flip_h = facing < 0
	# Coyote time lets it wait until it has left a ledge, so it needs no ray to find one.
	var is_off_ledge: bool = not is_on_floor() and coyote_time_left > 0.0
	if move_input and (is_off_ledge or (is_on_wall() and is_on_floor())):
		press_jump()
