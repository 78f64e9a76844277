extends Node
## Times the reach map on seeded tile levels beside a search in GDScript, and many navigators.

const Tiles = preload("tiles.gd")
const TILE: int = 32
const DELTA: float = 1.0 / 60.0
const KITS: Dictionary[String, Dictionary] = {
	"defaults": {},
	"walls, ledges and air jumps":
	{wall_jump_enabled = true, ledge_grab_enabled = true, air_jumps = 1},
}

var _ground: TileMapLayer
var _body: CoyoteBody2D
var _map: CoyoteReachMap2D


func print_rows() -> void:
	print("\n| body | surfaces | links | bake | after an edit |\n|---|---|---|---|---|")
	for kit: String in KITS:
		for count: int in [200, 2000]:
			await _build(count, KITS[kit])
			var whole: float = _time(_map.bake)
			var sizes: Array = [kit, _map.get_surfaces().size(), _map.get_links().size()]
			var edits: Array[float] = []
			for index: int in 5:
				_ground.set_cell(Vector2i(40 + index * 37, -12), 0, Vector2i.ZERO)
				edits.append(_time(_map.bake))
			edits.sort()
			print("| %s | %d | %d | %.2f s | %.3f s |" % (sizes + [whole, edits[2]]))
	await _build(200, {})
	_compare_with_script()
	await _time_navigators(100)


func _time(work: Callable) -> float:
	var start: int = Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - start) / 1e6


## Four tiers of platforms, some one-way, over a floor with pits.
func _build(count: int, settings: Dictionary) -> void:
	for child: Node in get_children():
		child.free()
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = count
	_ground = TileMapLayer.new()
	_ground.tile_set = Tiles.make(TILE)
	for index: int in count:
		var tier: int = index % 4
		var corner: Vector2i = Vector2i((index >> 2) * 8 + random.randi_range(0, 2), -tier * 3)
		var size: Vector2i = Vector2i(random.randi_range(2, 5), 1 if tier else 4)
		corner.x += tier % 2 * 4
		var tile: Vector2i = Vector2i(1 if tier and random.randf() < 0.3 else 0, 0)
		for cell: int in size.x * size.y:
			_ground.set_cell(
				corner + Vector2i(cell % size.x, floori(float(cell) / size.x)), 0, tile
			)
	add_child(_ground)
	_body = _add_body(settings)
	_map = CoyoteReachMap2D.new()
	_map.body = _body
	add_child(_map)
	for frame: int in 2:
		await get_tree().physics_frame


func _add_body(settings: Dictionary) -> CoyoteBody2D:
	var body: CoyoteBody2D = CoyoteBody2D.new()
	var holder: CollisionShape2D = CollisionShape2D.new()
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = Vector2(20, 30)
	holder.shape = shape
	holder.position.y = -15.0
	body.add_child(holder)
	body.player_controlled = false
	body.collision_layer = 2
	body.position = Vector2(TILE * 2, 0)
	for setting: String in settings:
		body.set(setting, settings[setting])
	add_child(body)
	return body


## The script is given the surfaces. It tries a full jump on each tick of a run, and steers no more.
func _compare_with_script() -> void:
	var own: float = _time(_map.bake)
	var landings: Dictionary[Vector4i, bool] = {}
	var theirs: float = _time(_search.bind(landings))
	var reached: int = 0
	for pair: Vector4i in landings:
		reached += int(_map.can_reach(Vector2(pair.x, pair.y), Vector2(pair.z, pair.w)))
	print("\nThe script's search takes %.1f s, %.0f times as long." % [theirs, theirs / own])
	print("The map allows %d of its %d landings." % [reached, landings.size()])


func _search(landings: Dictionary[Vector4i, bool]) -> void:
	for surface: PackedVector2Array in _map.get_surfaces():
		for side: float in [-1.0, 1.0]:
			var start: Vector2 = surface[0 if side > 0.0 else -1] + Vector2(side * 2.0, 0.0)
			_body.teleport(start)
			_body.velocity = Vector2.ZERO
			_body.move_input = side
			_body.step(DELTA)
			for tick: int in 200:
				var before: PackedByteArray = _body.save_state()
				if _jump():
					var end: Vector2 = _body.position.round()
					landings[Vector4i(roundi(start.x), roundi(start.y), int(end.x), int(end.y))] = true
				_body.load_state(before)
				_body.step(DELTA)
				if _body.coyote_time_left <= 0.0 or _body.is_on_wall():
					break


func _jump() -> bool:
	_body.press_jump()
	for tick: int in 90:
		_body.step(DELTA)
		if _body.is_on_floor() or _body.position.y > TILE * 2:
			break
	return _body.is_on_floor()


func _time_navigators(count: int) -> void:
	var surfaces: Array[PackedVector2Array] = _map.get_surfaces()
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var navigators: Array[CoyoteNavigator2D] = []
	for index: int in count:
		var body: CoyoteBody2D = _add_body({})
		var line: PackedVector2Array = surfaces[random.randi() % surfaces.size()]
		body.position = (line[0] + line[-1]) / 2.0
		navigators.append(CoyoteNavigator2D.new())
		navigators[-1].reach_map = _map
		navigators[-1].target_position = surfaces[random.randi() % surfaces.size()][0]
		body.add_child(navigators[-1])
	var ticks: Array[float] = []
	for frame: int in 600:
		var start: int = Time.get_ticks_usec()
		await get_tree().physics_frame
		ticks.append((Time.get_ticks_usec() - start) / 1e3)
	ticks.sort()
	var times: Array = [count, ticks[300], ticks[-1]]
	print("A tick of %d navigators and their bodies takes %.2f ms, and at worst %.1f ms." % times)
