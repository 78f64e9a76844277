extends Area2D
## Gives the player this room's settings on entering, and takes them back on leaving.

@export var settings: Dictionary[StringName, Variant] = {}

var _replaced: Dictionary[StringName, Variant] = {}


func _ready() -> void:
	body_entered.connect(_on_body_entered)
	body_exited.connect(_on_body_exited)


func _on_body_entered(body: Node2D) -> void:
	for key: StringName in settings:
		_replaced[key] = body.get(key)
		body.set(key, settings[key])


func _on_body_exited(body: Node2D) -> void:
	for key: StringName in _replaced:
		body.set(key, _replaced[key])
