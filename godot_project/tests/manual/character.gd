extends CoyoteBody2D


func _ready() -> void:
	jumped.connect(func(_kind: int) -> void: $JumpSound.play())


func _process(_delta: float) -> void:
	$Sprite2D.flip_h = facing < 0
