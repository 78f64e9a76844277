extends Node
## Times the reach map on seeded tile levels beside a search in GDScript, and many navigators.

const ReachSearch = preload("reach_search.gd")
const Tiles = preload("tiles.gd")
const TILE: int = 32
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


func _compare_with_script() -> void:
	var own: float = _time(_map.bake)
	var search: ReachSearch = ReachSearch.new(_body, _map.get_surfaces())
	var theirs: float = _time(search.run)
	var links: Dictionary[Vector2i, bool] = {}
	for link: Dictionary in _map.get_links():
		links[Vector2i(search.surface_at(link.start), search.surface_at(link.to))] = true
	var shared: int = 0
	for pair: Vector2i in links:
		shared += int(pair in search.slacks)
	var times: Array = [theirs, search.tries / theirs, theirs / own]
	print("\nThe script's search takes %.1f s at %d tries a second, %.0f times as long." % times)
	var counts: Array = [shared, links.size(), search.slacks.size() - shared]
	print("It finds %d of the map's %d links, and %d others." % counts)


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
