# meta-name: Character
# meta-description: Reacts to a body that moves itself

extends CoyoteBody3D
# The body runs, jumps and falls by itself, as set in the inspector. It needs no move_and_slide().


func _ready() -> void:
	jumped.connect(_on_jumped)
	landed.connect(_on_landed)


func _process(_delta: float) -> void:
	# Animate from `state` and `facing`.
	pass


func _on_jumped(_kind: int) -> void:
	pass


func _on_landed(_impact_speed: float) -> void:
	pass
