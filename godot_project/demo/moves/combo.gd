extends CoyoteAction
## A three-hit combo. A press during a swing is kept, and starts the next as that one ends. Add it
## as a child of a CoyoteBody2D.

## `hit` is 1, 2 or 3.
signal struck(hit: int)

const Notes = preload("notes.gd")

@export var swing_times: PackedFloat64Array = [0.22, 0.22, 0.45]
## Seconds after a swing in which a press still continues the combo.
@export var chain_time: float = 0.25

@onready var _body: CoyoteBody2D = get_parent()


func _ready() -> void:
	_body.before_move.connect(_on_before_move)


func _on_before_move(delta: float) -> void:
	var hit: int = Notes.read(_body, &"hit", 0)
	var chain_left: float = maxf(Notes.read(_body, &"chain", 0.0) - delta, 0.0)
	available = not _body.is_taken_over()
	if consume():
		hit = hit % swing_times.size() + 1 if chain_left > 0.0 else 1
		chain_left = swing_times[hit - 1] + chain_time
		lock(swing_times[hit - 1])
		if not _body.signals_muted:
			struck.emit(hit)
	Notes.write(_body, &"hit", hit)
	Notes.write(_body, &"chain", chain_left)
	if is_locked() and _body.is_on_floor() and not _body.is_taken_over():
		_body.velocity = _body.velocity.project(_body.up_direction)
