extends CharacterBody2D

@onready var jump: CoyoteAction = $Jump


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	jump.available = is_on_floor()
	if jump.consume():
		velocity.y = -400.0
	move_and_slide()
