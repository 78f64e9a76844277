extends Node
## Moves its parent there and back, in 2D or 3D, and waits at each end.

## In 2D, z is ignored.
@export var way: Vector3 = Vector3.ZERO
@export var seconds: float = 2.0


func _ready() -> void:
	var platform: Node = get_parent()
	var start: Variant = platform.get(&"position")
	var end: Variant = start + way if start is Vector3 else start + Vector2(way.x, way.y)
	var tween: Tween = create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for goal: Variant in [end, start]:
		tween.tween_property(platform, "position", goal, seconds).set_delay(0.7)
