extends CoyoteAction
## A three-hit combo. A press during a swing is kept, and starts the next as that one ends. Add it
## as a child of a CoyoteBody2D.

## `hit` is 1, 2 or 3.
signal struck(hit: int)

@export var swing_times: PackedFloat64Array = [0.22, 0.22, 0.45]
## Seconds after a swing in which a press still continues the combo.
@export var chain_time: float = 0.25

var _hit: int = 0
var _chain_left: float = 0.0

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	_body.before_move.connect(_on_before_move)


func _on_before_move(delta: float) -> void:
	_chain_left -= delta
	available = not _body.is_taken_over()
	if consume():
		_hit = _hit % swing_times.size() + 1 if _chain_left > 0.0 else 1
		_chain_left = swing_times[_hit - 1] + chain_time
		lock(swing_times[_hit - 1])
		struck.emit(_hit)
	if is_locked() and _body.is_on_floor() and not _body.is_taken_over():
		_body.velocity = _body.velocity.project(_body.up_direction)
