extends Node
## Keeps the player's state of every tick. Holding rewind goes back through them, and the ghost
## shows those of the last run.

## Ten minutes at 60 Hz, about 5 MB.
const MOST_TICKS: int = 36_000

@export var player: CoyoteBody2D
@export var ghost: CoyoteBody2D

var _run: Array[PackedByteArray] = []
var _last_run: Array[PackedByteArray] = []


func _physics_process(_delta: float) -> void:
	player.auto_step = not Input.is_action_pressed(&"rewind")
	if not player.auto_step:
		get_tree().call_group(&"crumbling", &"restore")
		_go_back(2)
	elif _run.size() < MOST_TICKS:
		_run.append(player.save_state())
	ghost.visible = _run.size() < _last_run.size()
	if ghost.visible:
		ghost.load_state(_last_run[_run.size()])


func seconds() -> float:
	return float(_run.size()) / Engine.physics_ticks_per_second


func start_new_run() -> void:
	_last_run = _run
	_run = []


func _go_back(ticks: int) -> void:
	if _run:
		_run.resize(maxi(_run.size() - ticks, 1))
		player.load_state(_run[-1])
