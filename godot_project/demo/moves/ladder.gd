extends Area2D
## Climbing. Add it as a child of a CoyoteBody2D, with a shape and a mask that finds ladder areas.

@export var speed: float = 150.0
@export var up_action: StringName = &"ui_up"

var _is_climbing: bool = false

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	_body.before_move.connect(_on_before_move)


func _on_before_move(_delta: float) -> void:
	var up: Vector2 = _body.up_direction
	var rise: float = float(Input.is_action_pressed(up_action)) - float(_body.down_input)
	var is_at_foot: bool = _body.is_on_floor() and rise <= 0.0
	# A jump hands the body back by itself.
	_is_climbing = _is_climbing and _body.is_taken_over()
	if _is_climbing and (is_at_foot or not has_overlapping_areas()):
		_is_climbing = false
		_body.hand_back()
	elif not _is_climbing and rise and not is_at_foot and has_overlapping_areas():
		# Not while rising, or holding up would catch the ladder again straight after a jump.
		_is_climbing = _body.velocity.dot(up) <= 0.0 and _body.take_over(true)
	if _is_climbing:
		_body.refill_air_jumps()
		_body.velocity = (up * rise - up.orthogonal() * _body.move_input * 0.5) * speed
