extends Node
## Times the run through the level, counts fruit, and starts again at the goal.

const Level = preload("level.gd")
const Rewind = preload("rewind.gd")

@export var level: Level
@export var rewind: Rewind
@export var score: Label

var _last_result: String = ""


func _ready() -> void:
	level.finished.connect(_on_finished, CONNECT_DEFERRED)


func _process(_delta: float) -> void:
	score.text = _result() + _last_result


func _result() -> String:
	var fruit: Array[Node] = get_tree().get_nodes_in_group(&"fruit")
	var eaten: int = fruit.filter(func(each: CanvasItem) -> bool: return not each.visible).size()
	return "%.1f s   fruit %d/%d" % [rewind.seconds(), eaten, fruit.size()]


func _on_finished() -> void:
	_last_result = "\nlast run: " + _result()
	get_tree().call_group(&"fruit", &"show")
	rewind.start_new_run()
	level.go_to_flag(0)
