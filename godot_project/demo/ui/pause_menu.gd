extends Control
## Pauses the game, and leads to every sample.

const SAMPLES: Dictionary[String, String] = {
	"Canyon run": "res://demo/canyon.tscn",
	"Walls, ledges, lifts and more": "res://demo/rooms.tscn",
	"Dash, ladder, crouch and combo": "res://demo/moves/moves.tscn",
	"3D: third person": "res://demo/three_d/third_person.tscn",
	"3D: first person": "res://demo/three_d/first_person.tscn",
	"Your own controller": "res://demo/recipes/own_controller.tscn",
	"AnimatedSprite2D": "res://demo/recipes/animated_sprite.tscn",
	"AnimationTree": "res://demo/recipes/animation_tree.tscn",
	"An enemy": "res://demo/recipes/enemy.tscn",
	"Two players": "res://demo/recipes/two_players.tscn",
	"Touch controls": "res://demo/recipes/touch.tscn",
}

@onready var _resume: Button = $Buttons/Resume


func _ready() -> void:
	_resume.pressed.connect(_set_open.bind(false))
	for title: String in SAMPLES:
		var button: Button = Button.new()
		button.text = title
		button.pressed.connect(_open_sample.bind(SAMPLES[title]))
		$Buttons.add_child(button)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"pause"):
		_set_open(not visible)


func _set_open(is_open: bool) -> void:
	visible = is_open
	get_tree().paused = is_open
	if is_open:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_resume.grab_focus()


func _open_sample(path: String) -> void:
	_set_open(false)
	get_tree().change_scene_to_file(path)
