extends AnimationTree
## Travels to the node of its state machine that fits the body's state.

@export var sprite: Sprite2D

@onready var _body: CoyoteBody2D = get_parent()
@onready var _playback: AnimationNodeStateMachinePlayback = get(&"parameters/playback")


func _ready() -> void:
	_body.state_changed.connect(_on_state_changed)


func _process(_delta: float) -> void:
	sprite.flip_h = _body.facing < 0


func _on_state_changed(state: int) -> void:
	match state:
		CoyoteBody2D.STATE_IDLE:
			_playback.travel(&"idle")
		CoyoteBody2D.STATE_RUN:
			_playback.travel(&"run")
		CoyoteBody2D.STATE_JUMP:
			_playback.travel(&"jump")
		_:
			_playback.travel(&"fall")
