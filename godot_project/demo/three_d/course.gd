extends Node3D
## Puts a fallen player back at the last beacon passed.

@export var player: CoyoteBody3D

@onready var _respawn: Vector3 = player.position


func _physics_process(_delta: float) -> void:
	for beacon: Node3D in $Beacons.get_children():
		if player.is_on_floor() and beacon.position.distance_to(player.position) < 3.5:
			_respawn = beacon.position
	if player.position.y < -12.0:
		player.teleport(_respawn)
		player.velocity = Vector3.ZERO
