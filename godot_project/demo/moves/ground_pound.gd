extends Node
## Down in mid-air slams into the floor. Add it as a child of a CoyoteBody2D.

signal slammed

const Notes = preload("notes.gd")

@export var speed: float = 1000.0

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	_body.after_move.connect(_on_after_move)


func _on_after_move(_delta: float) -> void:
	var is_pounding: bool = Notes.read(_body, &"pound", false)
	var is_flying: bool = _body.state in [CoyoteBody2D.STATE_JUMP, CoyoteBody2D.STATE_FALL]
	# Down that was held on the floor is a crouch or a drop, and has to be pressed anew.
	var is_press: bool = _body.down_input and not Notes.read(_body, &"down", false)
	if is_pounding and (_body.is_on_floor() or not _body.velocity or not _body.is_taken_over()):
		is_pounding = false
		_body.hand_back()
		if not _body.signals_muted:
			slammed.emit()
	elif is_flying and is_press and _body.take_over():
		is_pounding = true
		_body.velocity = -_body.up_direction * speed
	Notes.write(_body, &"pound", is_pounding)
	Notes.write(_body, &"down", _body.down_input)
