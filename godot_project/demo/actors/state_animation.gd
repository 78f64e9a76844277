extends AnimatedSprite2D
## Shows the animation for its body's state, looking the way the body steers.

const ANIMATIONS: Dictionary[int, StringName] = {
	CoyoteBody2D.STATE_IDLE: &"idle",
	CoyoteBody2D.STATE_RUN: &"run",
	CoyoteBody2D.STATE_JUMP: &"jump",
	CoyoteBody2D.STATE_FALL: &"fall",
	CoyoteBody2D.STATE_WALL_SLIDE: &"fall",
	CoyoteBody2D.STATE_HANG: &"jump",
	CoyoteBody2D.STATE_MANTLE: &"run",
	CoyoteBody2D.STATE_TAKEN_OVER: &"run",
	CoyoteBody2D.STATE_DASH: &"jump",
	CoyoteBody2D.STATE_CLIMB: &"fall",
	CoyoteBody2D.STATE_SWIM: &"run",
	CoyoteBody2D.STATE_CROUCH: &"idle",
	CoyoteBody2D.STATE_SLIDE: &"fall",
}

@onready var _body: CoyoteBody2D = get_parent()


# Reading the state, and not waiting for state_changed, also follows a loaded state.
func _process(_delta: float) -> void:
	play(ANIMATIONS[_body.state])
	flip_h = _body.facing < 0
