extends Area2D

@export var speed: float = 950.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _sound: AudioStreamPlayer = $Sound


func _on_body_entered(body: Node2D) -> void:
	var jumper: CoyoteBody2D = body as CoyoteBody2D
	if jumper:
		jumper.launch(Vector2(jumper.velocity.x, -speed))
		_sound.play()
		create_tween().tween_property(_sprite, "scale:y", 1.0, 0.25).from(2.0)
