extends Node
## Falls slowly while up is held. Add it as a child of a CoyoteBody2D.

@export var fall_speed: float = 70.0

var _wings: CoyoteModifier = CoyoteModifier.new()

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	_wings.set_override(&"max_fall_speed", fall_speed)
	_body.after_move.connect(_on_after_move)


func _on_after_move(_delta: float) -> void:
	if _body.up_input and _body.state == CoyoteBody2D.STATE_FALL:
		_body.add_modifier(_wings)
	else:
		_body.remove_modifier(_wings)
