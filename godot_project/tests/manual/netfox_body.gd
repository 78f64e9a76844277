extends CoyoteBody2D


func _rollback_tick(delta: float, _tick: int, is_fresh: bool) -> void:
	feed_input($Input.value)
	signals_muted = not is_fresh
	step(delta)
