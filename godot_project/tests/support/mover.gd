extends Node
## Moves its parent at a steady velocity, before the bodies take their tick.

var velocity
var place


func _init(platform, new_velocity):
	velocity = new_velocity
	place = platform.position
	process_physics_priority = -1
	platform.add_child(self)


func _physics_process(delta):
	place += velocity * delta
	get_parent().position = place
