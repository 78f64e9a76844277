extends Node3D
## Squashes the model while its body is low.

@export var crouch: CoyoteCrouch


func _process(_delta: float) -> void:
	scale.y = crouch.height_scale if crouch.is_active() else 1.0
