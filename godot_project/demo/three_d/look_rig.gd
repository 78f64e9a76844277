extends Node3D
## Follows the body and turns with the mouse or the right stick. The camera is its child: at its
## origin for first person, or on a spring arm for third.

const RADIANS_PER_PIXEL: float = 0.003
const RADIANS_PER_SECOND: float = 2.5

@export var body: CoyoteBody3D
@export var height: float = 1.3


func _ready() -> void:
	# A browser gives up the pointer only on a click.
	if not OS.has_feature("web"):
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _notification(what: int) -> void:
	if what == NOTIFICATION_UNPAUSED:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif what == NOTIFICATION_EXIT_TREE:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	_look(stick * RADIANS_PER_SECOND * delta)
	var eye: Vector3 = body.get_global_transform_interpolated().origin + Vector3.UP * height
	# Easing the height smooths steps out.
	position = Vector3(eye.x, lerpf(eye.y, position.y, exp(-25.0 * delta)), eye.z)


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion:
		_look(motion.screen_relative * RADIANS_PER_PIXEL)


func _look(angles: Vector2) -> void:
	rotation.y -= angles.x
	rotation.x = clampf(rotation.x - angles.y, -1.4, 1.2)
