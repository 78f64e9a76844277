extends CanvasLayer
## Lets the touch buttons be tried with a mouse. A game needs only the TouchScreenButton nodes.


func _enter_tree() -> void:
	Input.emulate_touch_from_mouse = true


func _exit_tree() -> void:
	Input.emulate_touch_from_mouse = false
