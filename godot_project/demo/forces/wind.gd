extends Area2D


func _on_body_entered(body: CoyoteBody2D) -> void:
	body.external_velocity = Vector2(-170, 0)


func _on_body_exited(body: CoyoteBody2D) -> void:
	body.external_velocity = Vector2.ZERO
