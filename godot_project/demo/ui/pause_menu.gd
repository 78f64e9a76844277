extends Control
## Pauses the game, and leads to every sample.

const SAMPLES: Dictionary[String, String] = {
	"Canyon run": "res://demo/canyon.tscn",
	"Walls, ledges, lifts and more": "res://demo/rooms.tscn",
	"Dash, climb, swim, slide and your own": "res://demo/moves/moves.tscn",
	"Stomp, wind, ice, power-up and cannon": "res://demo/forces/forces.tscn",
	"3D: third person": "res://demo/three_d/third_person.tscn",
	"3D: first person": "res://demo/three_d/first_person.tscn",
	"3D: dash, climb, swim and slide": "res://demo/three_d/moves.tscn",
	"Your own controller": "res://demo/recipes/own_controller.tscn",
	"AnimatedSprite2D": "res://demo/recipes/animated_sprite.tscn",
	"AnimationTree": "res://demo/recipes/animation_tree.tscn",
	"An enemy": "res://demo/recipes/enemy.tscn",
	"A companion": "res://demo/recipes/companion.tscn",
	"Two players": "res://demo/recipes/two_players.tscn",
	"Two players online": "res://demo/online/online.tscn",
	"Touch controls": "res://demo/recipes/touch.tscn",
}

@onready var _list: ItemList = $List


func _ready() -> void:
	for title: String in SAMPLES:
		_list.add_item(title)
	_list.item_activated.connect(_choose)
	_list.item_clicked.connect(_choose.unbind(2))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"pause"):
		_set_open(not visible)


func _set_open(is_open: bool) -> void:
	visible = is_open
	get_tree().paused = is_open
	if is_open:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_list.select(0)
		_list.grab_focus()


## The first item resumes.
func _choose(index: int) -> void:
	_set_open(false)
	if index > 0:
		get_tree().change_scene_to_file(SAMPLES[_list.get_item_text(index)])
