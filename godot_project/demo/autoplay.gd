extends Node2D
## Plays the level when the game is started with --autoplay, and prints each jump.
##
## Each child marks a jump. Its "ticks" metadata says how late to press after the next ledge, or,
## if negative, how early before the next landing.

const Level = preload("level.gd")
const KINDS: PackedStringArray = ["floor", "coyote", "buffered", "wall", "air"]

@export var level: Level

var is_playing: bool = "--autoplay" in OS.get_cmdline_user_args()
var _next: int = 0
var _ticks_in_air: int = 0


func _ready() -> void:
	set_physics_process(is_playing)
	if is_playing:
		level.player.jumped.connect(_on_jumped)
		level.finished.connect(_on_finished)


func _physics_process(delta: float) -> void:
	var player: CoyoteBody2D = level.player
	Input.action_press(player.right_action)
	_ticks_in_air = 0 if player.is_on_floor() else _ticks_in_air + 1
	if player.position.y > level.bottom - 64.0:
		push_error("The scripted run fell at x = %d." % player.position.x)
		get_tree().quit(1)
	if _next == get_child_count() or player.position.x < (get_child(_next) as Node2D).position.x:
		return
	var ticks: int = get_child(_next).get_meta(&"ticks")
	var is_time: bool = _ticks_in_air == ticks
	if ticks < 0:
		is_time = player.test_move(player.transform, player.velocity * delta * -ticks)
	if is_time:
		Input.action_release(player.jump_action)
		Input.action_press(player.jump_action)
		_next += 1


func _on_jumped(kind: int) -> void:
	var offset: int = roundi(level.player.last_jump_offset * 1000.0)
	var timing: String = "%d ms %s" % [absi(offset), "late" if offset > 0 else "early"]
	print("%s jump, %s" % [KINDS[kind], timing if offset != 0 else "on time"])


func _on_finished() -> void:
	print("Reached the goal.")
	set_physics_process(false)
	Input.action_release(level.player.right_action)
	if get_tree().current_scene == level:
		# A sound that is still playing at exit is reported as a leak.
		level.propagate_call(&"stop")
		OS.delay_msec(200)
		get_tree().create_timer(0.1).timeout.connect(get_tree().quit)
