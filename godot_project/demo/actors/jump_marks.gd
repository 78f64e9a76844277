extends Node2D
## Marks each jump that forgiveness saved, and each that came close, where it happened.

const MOST_MARKS: int = 8
const COYOTE: Color = Color("ffd166")
const BUFFER: Color = Color("8be0ff")
const MISSED: Color = Color("ff8591")

@export var body: CoyoteBody2D
@export var label_settings: LabelSettings


func _ready() -> void:
	body.jumped.connect(_on_jumped)
	body.jump_missed.connect(_on_jump_missed)


# The overlay has marks of its own.
func _process(_delta: float) -> void:
	visible = not body.debug_overlay


func _on_jumped(kind: int) -> void:
	if kind == CoyoteBody2D.JUMP_COYOTE:
		_mark("saved! %d ms late" % roundi(body.last_jump_offset * 1000.0), COYOTE)
	elif kind == CoyoteBody2D.JUMP_BUFFERED:
		_mark("saved! %d ms early" % roundi(-body.last_jump_offset * 1000.0), BUFFER)


func _on_jump_missed(reason: int, seconds: float) -> void:
	var side: String = "late" if reason == CoyoteBody2D.MISS_TOO_LATE else "early"
	_mark("%d ms too %s" % [roundi(seconds * 1000.0), side], MISSED)


func _mark(text: String, color: Color) -> void:
	var label: Label = Label.new()
	label.text = "• " + text
	label.label_settings = label_settings
	label.modulate = color
	label.position = body.global_position + Vector2(-4.0, -6.0)
	add_child(label)
	if get_child_count() > MOST_MARKS:
		get_child(0).free()
