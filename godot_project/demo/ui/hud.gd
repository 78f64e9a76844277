extends CanvasLayer
## Shows the controls, and switches the player's forgiveness off and on so that it can be felt.

## A CoyoteBody2D or CoyoteBody3D. May be empty.
@export var player: Node
@export_multiline var help: String = ""

var _switched_off: Dictionary[StringName, float] = {}

@onready var _switches: Label = $Switches
@onready var _help: Label = $Help


func _ready() -> void:
	_help.text = help + "    Esc: menu"
	_show_switches()


func _unhandled_input(event: InputEvent) -> void:
	if player == null:
		return
	if event.is_action_pressed(&"toggle_coyote"):
		_toggle(&"coyote_time")
	elif event.is_action_pressed(&"toggle_buffer"):
		_toggle(&"jump_buffer_time")
	elif event.is_action_pressed(&"toggle_overlay"):
		player.set(&"debug_overlay", not player.get(&"debug_overlay"))


func _toggle(window: StringName) -> void:
	if window in _switched_off:
		player.set(window, _switched_off[window])
		_switched_off.erase(window)
	else:
		_switched_off[window] = player.get(window)
		player.set(window, 0.0)
	_show_switches()


func _show_switches() -> void:
	var coyote: String = "OFF" if &"coyote_time" in _switched_off else "on"
	var buffer: String = "OFF" if &"jump_buffer_time" in _switched_off else "on"
	_switches.text = "[C] coyote time %s    [B] jump buffer %s    [O] overlay" % [coyote, buffer]
	_switches.visible = player != null
