extends CoyoteAction
## An eight-way dash, once between landings. Add it as a child of a CoyoteBody2D.
##
## A press during a dash or just before a landing is buffered. The body's own corner and ledge
## correction keep working while it is taken over.

@export var speed: float = 720.0
@export var duration: float = 0.15
@export var up_action: StringName = &"ui_up"

var _is_charged: bool = true
var _time_left: float = 0.0
var _direction: Vector2 = Vector2.ZERO

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	coyote_time = 0.0
	_body.before_move.connect(_on_before_move)


func _on_before_move(delta: float) -> void:
	if _direction and is_zero_approx(_time_left):
		_body.hand_back()
		_body.velocity = _direction * _body.speed
		_direction = Vector2.ZERO
	if not _body.is_taken_over() and _body.is_on_floor():
		_is_charged = true
	available = _is_charged and not _body.is_taken_over()
	if consume():
		_start()
	if _direction:
		# The last tick is cut to length, so the dash goes as far at any tick rate.
		var time: float = minf(delta, _time_left)
		_body.velocity = _direction * speed * time / delta
		_time_left -= time


func _start() -> void:
	var rise: float = float(Input.is_action_pressed(up_action)) - float(_body.down_input)
	var run: float = signf(_body.move_input) if _body.move_input or rise else float(_body.facing)
	_direction = (_body.up_direction * rise - _body.up_direction.orthogonal() * run).normalized()
	_time_left = duration
	_is_charged = false
	_body.take_over()
