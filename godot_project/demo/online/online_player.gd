extends CoyoteBody2D
## Belongs to the peer that it is named after. On the others it is a puppet.


func _enter_tree() -> void:
	var id: int = name.to_int()
	set_multiplayer_authority(id)
	position = Vector2(96.0 if id == 1 else 640.0, 0.0)
	modulate = Color.WHITE if id == 1 else Color(0.7, 1.0, 1.6)
