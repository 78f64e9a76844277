extends Node
## The bodies of one side of a case, each in a lane of its own, and the input that drives them.

const Tiles = preload("tiles.gd")
const Case = preload("case.gd")
const Extras = preload("extras.gd")
const METRE: float = 64.0
const LANE: Vector2 = Vector2(640.0, 256.0)
## Ticks after which the input repeats.
const CYCLE: int = 90

var bodies: Array[Node] = []
var _case: Case
var _platforms: Array[Node] = []
var _tiles: TileMapLayer
var _tick: int = 0


func _init(case: Case, is_coyote: bool) -> void:
	_case = case
	process_physics_priority = -1
	var columns: int = ceili(sqrt(case.count / 2.0))
	for index: int in case.count:
		var lane: Vector2 = Vector2(index % columns, floori(float(index) / columns)) * LANE
		_build_ground(lane)
		bodies.append(_build_body(lane, is_coyote))
		if is_coyote and case.extra:
			Extras.add(case.extra, bodies[-1], get_child(-2), _add_zone.bind(lane))


func _physics_process(_delta: float) -> void:
	var phase: int = _tick % CYCLE
	var direction: float = 1.0 if phase * 2 < CYCLE else -1.0
	var jumps: bool = phase * 2 % CYCLE == 0
	_tick += 1
	for platform: Node in _platforms:
		platform.set(&"position", platform.get(&"position") + _vector(Vector2(direction, 0.0)))
	if _case.extra == "dashing" and phase % 15 == 0:
		get_tree().call_group(Extras.DASHES, &"press")
	if _case.input == "script" and jumps:
		_drive_by_script(direction)
	elif jumps:
		release_input()
		if "run" in _case.motion:
			Input.action_press(&"ui_right" if direction > 0.0 else &"ui_left")
		if "jump" in _case.motion:
			Input.action_press(&"ui_accept")


func _add_zone(lane: Vector2) -> Node:
	return _add("Area", _box(Vector2(576.0, 224.0)), lane + Vector2(0.0, -112.0))


func release_input() -> void:
	for action: StringName in [&"ui_left", &"ui_right", &"ui_accept"]:
		Input.action_release(action)


func _drive_by_script(direction: float) -> void:
	for index: int in bodies.size():
		var motion: String = (
			["rest", "run", "jump"][index % 3] if _case.motion == "mixed" else _case.motion
		)
		if "run" in motion:
			bodies[index].set(&"move_input", direction if _is_flat() else Vector2(direction, 0.0))
		if "jump" in motion:
			bodies[index].call(&"press_jump")


func _is_flat() -> bool:
	return _case.dimension == 2


## From pixels with y down.
func _vector(point: Vector2) -> Variant:
	return point if _is_flat() else Vector3(point.x, -point.y, 0.0) / METRE


func _box(size: Vector2) -> Resource:
	var box: Resource = RectangleShape2D.new() if _is_flat() else BoxShape3D.new()
	box.set(&"size", size if _is_flat() else Vector3(size.x, size.y, minf(size.x, 128.0)) / METRE)
	return box


func _add(type: String, shape: Resource, place: Vector2) -> Node:
	var suffix: String = "%dD" % _case.dimension
	var node: Node = ClassDB.instantiate(type + suffix)
	var holder: Node = ClassDB.instantiate("CollisionShape" + suffix)
	holder.set(&"shape", shape)
	node.add_child(holder)
	node.set(&"position", _vector(place))
	add_child(node)
	return node


func _build_ground(lane: Vector2) -> void:
	var slab: Resource = _box(Vector2(576.0, 32.0))
	match _case.ground:
		"tiles":
			_fill_tiles(lane)
		"platform":
			_platforms.append(_add("AnimatableBody", slab, lane + Vector2(0.0, 16.0)))
		"trimesh":
			var mesh: BoxMesh = BoxMesh.new()
			mesh.size = slab.get(&"size")
			_add("StaticBody", mesh.create_trimesh_shape(), lane + Vector2(0.0, 16.0))
		_:
			var block: Node = _add("StaticBody", slab, lane + Vector2(0.0, 16.0))
			if _case.ground == "slope":
				block.set(&"rotation", 0.25 if _is_flat() else Vector3(0.0, 0.0, -0.25))
	if _case.ground == "corridor":
		for side: float in [-40.0, 160.0]:
			_add("StaticBody", _box(Vector2(32.0, 224.0)), lane + Vector2(side, -112.0))


func _fill_tiles(lane: Vector2) -> void:
	if _tiles == null:
		_tiles = TileMapLayer.new()
		_tiles.tile_set = Tiles.make(16)
		add_child(_tiles)
	for column: int in range(-18, 18):
		_tiles.set_cell(Vector2i(lane / 16.0) + Vector2i(column, 0), 0, Vector2i.ZERO)


func _build_body(lane: Vector2, is_coyote: bool) -> Node:
	var shape: Resource = _box(Vector2(24.0, 48.0))
	if _case.shape == "capsule":
		shape = CapsuleShape2D.new() if _is_flat() else CapsuleShape3D.new()
		shape.set(&"radius", 12.0 if _is_flat() else 12.0 / METRE)
		shape.set(&"height", 48.0 if _is_flat() else 48.0 / METRE)
	var is_body: bool = is_coyote and _case.input != "action"
	var body: Node = _add(
		"CoyoteBody" if is_body else "CharacterBody", shape, lane + Vector2(0.0, -30.0)
	)
	if is_body:
		for key: String in _case.settings:
			body.set(key, _case.settings[key])
	else:
		var script: String = "action_controller" if is_coyote else "two_timer_%dd" % _case.dimension
		body.set_script(load("res://bench/%s.gd" % script))
	body.set(&"player_controlled", _case.input != "script")
	return body
