extends CoyoteBody2D
## Its navigator does the chasing, so all that is left is to face the right way.

@onready var _sprite: Sprite2D = $Sprite


func _process(_delta: float) -> void:
	_sprite.flip_h = facing < 0
