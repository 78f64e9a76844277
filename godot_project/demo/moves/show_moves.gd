extends Node2D
## What the crouch, the dash and the combo look like.

@export var sprite: Node2D
@export var crouch: CoyoteCrouch

var _hit: int = 0
var _fade: float = 0.0

@onready var _body: CoyoteBody2D = get_parent()


func _process(delta: float) -> void:
	_fade = maxf(_fade - delta * 5.0, 0.0)
	sprite.scale = Vector2(1.1, 0.55) if crouch.is_active() else Vector2.ONE
	sprite.modulate = Color.SKY_BLUE if _body.state == CoyoteBody2D.STATE_DASH else Color.WHITE
	queue_redraw()


func _draw() -> void:
	var middle: float = 0.0 if _body.facing > 0 else PI
	var color: Color = Color(Color.WHITE if _hit < 3 else Color.GOLD, _fade)
	draw_arc(Vector2(0, -16), 20.0 + 8.0 * _hit, middle - 1.0, middle + 1.0, 12, color, 2.0 * _hit)


func _on_struck(hit: int) -> void:
	_hit = hit
	_fade = 1.0
