extends Node
## Times the turns of bodies that have no shape, which leaves the engine nothing to search.

const COUNTS: Array[int] = [10, 100, 1000]
const ROUNDS: int = 5
const BODY_TICKS: int = 200_000

var _started: int = 0
var _elapsed: int = 0


## Calls back before or after the turns of all bodies.
class Marker:
	extends Node

	var _callback: Callable

	func _init(priority: int, callback: Callable) -> void:
		process_physics_priority = priority
		_callback = callback

	func _physics_process(_delta: float) -> void:
		_callback.call()


func _init() -> void:
	add_child(Marker.new(-1, func() -> void: _started = Time.get_ticks_usec()))
	add_child(Marker.new(1, func() -> void: _elapsed += Time.get_ticks_usec() - _started))


func print_rows(dimension: int) -> void:
	var markers_alone: float = await _median_tick(dimension, 0)
	for count: int in COUNTS:
		var time: float = (await _median_tick(dimension, count) - markers_alone) / count
		print("| %dD own cost, %d bodies | | %.2f | |" % [dimension, count, time])


func _median_tick(dimension: int, count: int) -> float:
	var crowd: Node = Node.new()
	for index: int in count:
		var body: Node = ClassDB.instantiate("CoyoteBody%dD" % dimension)
		# Jolt gives such a body a point, and would find all the others on it.
		if body is Node3D:
			(body as Node3D).position.x = index
		crowd.add_child(body)
	add_child(crowd)
	await _mean_tick(5)
	var times: Array[float] = []
	for turn: int in ROUNDS:
		times.append(await _mean_tick(ceili(BODY_TICKS / maxf(count, 100.0))))
	crowd.free()
	times.sort()
	return times[ROUNDS >> 1]


func _mean_tick(ticks: int) -> float:
	await get_tree().process_frame
	_elapsed = 0
	for tick: int in ticks:
		await get_tree().process_frame
	return float(_elapsed) / ticks
