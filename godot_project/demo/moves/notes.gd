extends RefCounted
## Lets several moves share a body's script_state, which is saved and loaded with the body.


static func read(body: CoyoteBody2D, key: StringName, default: Variant) -> Variant:
	return _all(body).get(key, default)


static func write(body: CoyoteBody2D, key: StringName, value: Variant) -> void:
	var notes: Dictionary = _all(body)
	notes[key] = value
	body.script_state = var_to_bytes(notes)


static func _all(body: CoyoteBody2D) -> Dictionary:
	return bytes_to_var(body.script_state) if body.script_state else {}
