extends Area2D

@export var power: CoyoteModifier


func _on_body_entered(body: CoyoteBody2D) -> void:
	body.add_modifier(power)
	hide()
