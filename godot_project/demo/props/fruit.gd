extends Area2D

@onready var _sound: AudioStreamPlayer = $Sound


func _on_body_entered(_body: Node2D) -> void:
	if visible:
		hide()
		_sound.play()
