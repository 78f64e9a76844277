extends StaticBody2D
## Gives way shortly after it is stepped on, and comes back. Losing it opens coyote time.

var _crumbling: Tween

@onready var _shape: CollisionShape2D = $Shape
@onready var _sprite: Sprite2D = $Sprite


func restore() -> void:
	if _crumbling:
		_crumbling.kill()
		_crumbling = null
		_shape.disabled = false
		_sprite.position = Vector2.ZERO
		_sprite.modulate.a = 1.0


func _on_stepped_on(_body: Node2D) -> void:
	if _crumbling:
		return
	_crumbling = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for shake: float in [2.0, -2.0, 2.0, -2.0, 2.0, -2.0, 0.0]:
		_crumbling.tween_property(_sprite, "position:x", shake, 0.05)
	_crumbling.tween_callback(_shape.set_disabled.bind(true))
	_crumbling.tween_property(_sprite, "position:y", 48.0, 0.3)
	_crumbling.parallel().tween_property(_sprite, "modulate:a", 0.0, 0.3)
	_crumbling.tween_callback(restore).set_delay(1.5)
