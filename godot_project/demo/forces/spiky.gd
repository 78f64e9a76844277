extends Area2D


func _on_body_entered(body: CoyoteBody2D) -> void:
	if body.state == CoyoteBody2D.STATE_FALL:
		body.bounce(48.0, 170.0)
	else:
		var away: float = signf(body.global_position.x - global_position.x)
		body.launch(Vector2(away * 300.0, -200.0), 0.3)
