extends Node2D
## Respawns the player at the last flag, and ends the run at the goal.

signal finished

@export var player: CoyoteBody2D
## The player respawns on falling below this.
@export var bottom: float = 320.0

var _flag_index: int = 0

@onready var _flags: Array[Node] = $Flags.get_children()


func _ready() -> void:
	for index: int in _flags.size():
		(_flags[index] as Area2D).body_entered.connect(_on_flag_reached.bind(index).unbind(1))


func _physics_process(_delta: float) -> void:
	if player.position.y > bottom:
		go_to_flag(_flag_index)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"next_flag"):
		go_to_flag((_flag_index + 1) % _flags.size())


func go_to_flag(index: int) -> void:
	_flag_index = index
	player.teleport((_flags[index] as Node2D).global_position)
	player.velocity = Vector2.ZERO


func _on_flag_reached(index: int) -> void:
	_flag_index = index
	var flag: Node2D = _flags[index]
	flag.modulate = Color("ffd166")
	if flag.is_in_group(&"goal"):
		finished.emit()
