extends Area2D


func _on_body_entered(body: CoyoteBody2D) -> void:
	body.teleport(global_position)
	body.launch(Vector2(620, -720), CoyoteBody2D.LOCK_UNTIL_LANDING)
