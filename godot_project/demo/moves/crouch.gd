extends Node
## Crouches while down is held, and stays down until there is room to stand. Add it as a child of
## a CoyoteBody2D that has one shape for each pose.

signal changed(is_crouching: bool)

@export var standing: CollisionShape2D
@export var crouching: CollisionShape2D
@export var speed_share: float = 0.4

var is_crouching: bool = false

@onready var _body: CoyoteBody2D = get_parent()
@onready var _full_speed: float = _body.speed


func _ready() -> void:
	_body.after_move.connect(_on_after_move)
	_body.jump_requested.connect(_on_jump_requested)


func _on_after_move(_delta: float) -> void:
	var wants_to: bool = _body.down_input and _body.is_on_floor()
	if wants_to == is_crouching or (is_crouching and not _has_headroom()):
		return
	is_crouching = wants_to
	standing.disabled = is_crouching
	crouching.disabled = not is_crouching
	_body.speed = _full_speed * (speed_share if is_crouching else 1.0)
	changed.emit(is_crouching)


func _on_jump_requested(_kind: int) -> void:
	if is_crouching and not _has_headroom():
		_body.veto_jump()


func _has_headroom() -> bool:
	var growth: float = standing.shape.get_rect().size.y - crouching.shape.get_rect().size.y
	return not _body.test_move(_body.global_transform, _body.up_direction * growth)
