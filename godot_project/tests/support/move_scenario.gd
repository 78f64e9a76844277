extends "scenario.gd"
## The setups that every ready move is played with, the same in 2D and 3D.

const TABLE = [
	{rate = 30, shape = "box", input = "keys", turn = 0, zone = "area"},
	{rate = 60, shape = "capsule", input = "keys", turn = 0, zone = "tiles"},
	{rate = 60, shape = "box", input = "script", turn = 1, zone = "layerless"},
	{rate = 144, shape = "box", input = "script", turn = 2, zone = "tiles"},
	{rate = 240, shape = "capsule", input = "script", turn = 0, zone = "area"},
]


func setups(dimension):
	if dimension == 2:
		return TABLE
	return TABLE.map(func(row): return row.merged({zone = row.zone.replace("tiles", "area")}, true))


func spawn_with(name, x, y, settings = {}, body_settings = {}):
	var actor = stage.spawn(x, y, body_settings)
	actor.add_move(name, settings)
	actor.body.facing = 1 if stage.is_flat else stage.to_world(1, 0)
	return actor


func is_in(actor, state):
	return actor.body.state == ClassDB.class_get_integer_constant("CoyoteBody2D", "STATE_" + state)


func check_state(actor, state):
	return check(
		is_in(actor, state), "not %s but %d at %s" % [state, actor.body.state, actor.feet()]
	)


func count_state_changes(actor):
	var changes = []
	actor.body.state_changed.connect(func(state): changes.append(state))
	return changes
