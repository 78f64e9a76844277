extends RefCounted
## What a row adds to Coyote's side only, to show its cost.

const NAMES: Array[String] = [
	"wind",
	"a modifier",
	"floor modifier",
	"area modifier",
	"idle dash",
	"dashing",
	"idle climb",
	"climbing",
	"idle swim",
	"swimming",
	"idle crouch",
	"crouching",
]
const MOVES: Dictionary[String, StringName] = {
	"dash": &"CoyoteDash", "climb": &"CoyoteClimb", "swim": &"CoyoteSwim", "crouch": &"CoyoteCrouch"
}
const DASHES: StringName = &"dashes"


## `add_zone` makes an area that fills the body's lane.
static func add(extra: String, body: Node, ground: Node, add_zone: Callable) -> void:
	for word: String in MOVES:
		if word in extra:
			body.add_child(ClassDB.instantiate(MOVES[word]))
	match extra:
		"wind":
			body.set(&"external_velocity", Vector2(1, 0) if body is Node2D else Vector3(0.02, 0, 0))
		"a modifier":
			body.call(&"add_modifier", _modifier())
		"floor modifier":
			ground.set_meta(&"coyote_modifier", _modifier())
		"area modifier":
			add_zone.call().set_meta(&"coyote_modifier", _modifier())
		"dashing":
			body.get_child(-1).add_to_group(DASHES)
			body.get_child(-1).set(&"distance", 30.0 if body is Node2D else 0.5)
			body.get_child(-1).set(&"cooldown", 0.0)
			body.get_child(-1).set(&"charges", 9)
		"climbing":
			add_zone.call().add_to_group(&"ladder")
			body.set(&"jump_action", &"")
			body.set(&"up_action", &"ui_accept")
		"swimming":
			add_zone.call().add_to_group(&"water")
			body.set(&"jump_action", &"")
		"crouching":
			body.get_child(-1).set(&"button_input", true)
			body.set(&"jump_action", &"")


static func _modifier() -> CoyoteModifier:
	var modifier: CoyoteModifier = CoyoteModifier.new()
	modifier.set_factor(&"stop_time", 1.1)
	return modifier
