extends Node2D
## A rope that hangs from here. Up takes it, left and right swing, and jump lets go.

const Notes = preload("notes.gd")
const HANDS: Vector2 = Vector2(0, -24)

@export var body: CoyoteBody2D
@export var length: float = 150.0
@export var push: float = 260.0


func _ready() -> void:
	body.after_move.connect(_on_after_move)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var end: Vector2 = to_local(body.global_position + HANDS) if _is_held() else Vector2(0, length)
	draw_line(Vector2.ZERO, end, Color.SADDLE_BROWN, 3.0)


func _is_held() -> bool:
	return body.is_taken_over() and Notes.read(body, &"rope", Vector2.INF) == global_position


func _on_after_move(delta: float) -> void:
	var arm: Vector2 = body.global_position + HANDS - global_position
	var is_in_reach: bool = absf(arm.x) < 24.0 and arm.y > 0.0 and arm.length() <= length
	if _is_held():
		var pull: Vector2 = Vector2(body.move_input * push, body.jump_gravity)
		var next: Vector2 = (arm + (body.velocity + pull * delta) * delta).limit_length(length)
		body.velocity = (next - arm) / delta
	elif body.state == CoyoteBody2D.STATE_FALL and body.up_input and is_in_reach:
		if body.take_over(true):
			Notes.write(body, &"rope", global_position)
	elif Notes.read(body, &"rope", Vector2.INF) == global_position:
		Notes.write(body, &"rope", Vector2.INF)
