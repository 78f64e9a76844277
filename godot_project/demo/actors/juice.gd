extends Node2D
## Squash, dust and sound, all from the body's signals.

@export var sprite: Node2D

var _squash: Tween

@onready var _dust: CPUParticles2D = $Dust
@onready var _jump_sound: AudioStreamPlayer = $JumpSound
@onready var _land_sound: AudioStreamPlayer = $LandSound


func _ready() -> void:
	var body: CoyoteBody2D = get_parent()
	body.jumped.connect(_on_jumped)
	body.landed.connect(_on_landed)


func _on_jumped(kind: int) -> void:
	_jump_sound.pitch_scale = 1.3 if kind == CoyoteBody2D.JUMP_AIR else 1.0
	_jump_sound.play()
	_puff(Vector2(0.7, 1.3))


func _on_landed(impact_speed: float) -> void:
	var force: float = minf(impact_speed / 900.0, 1.0)
	if force > 0.15:
		_land_sound.volume_linear = force
		_land_sound.play()
		_puff(Vector2.ONE + Vector2(0.5, -0.45) * force)


func _puff(stretch: Vector2) -> void:
	_dust.restart()
	if _squash:
		_squash.kill()
	_squash = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_squash.tween_property(sprite, "scale", Vector2.ONE, 0.18).from(stretch)
