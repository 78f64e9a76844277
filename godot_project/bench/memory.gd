extends Node
## The benchmark's rows on memory.

const Arena = preload("arena.gd")
const Case = preload("case.gd")

var _signals_heard: int = 0


## Linux only: a release build has no memory counter of its own, and none would see the library's.
func print_growth(arena: Arena, dimension: int) -> void:
	var sizes: Array[int] = []
	for ticks: int in [10_000, 1_000_000]:
		for tick: int in ticks:
			await get_tree().physics_frame
		var status: FileAccess = FileAccess.open("/proc/self/statm", FileAccess.READ)
		if status:
			sizes.append(int(status.get_line().get_slice(" ", 1)) * 4)
	if sizes:
		var growth: int = sizes[1] - sizes[0]
		print("| %dD memory growth over a million ticks | | %d KiB | |" % [dimension, growth])
	arena.free()


func print_allocations(dimension: int, settings: Dictionary) -> void:
	var total: Vector2i = Vector2i.ZERO
	for ground: String in ["static", "platform", "corridor"]:
		for motion: String in ["rest", "run", "run and jump"]:
			var row: Dictionary = {dimension = dimension, motion = motion, ground = ground}
			total += await _count(Case.new(row.merged({count = 1, settings = settings})))
	print("| %dD allocations in %d steady ticks | | %d | |" % [dimension, total.x, total.y])


## The ticks that emit no signal, and the library's allocations in them.
func _count(case: Case) -> Vector2i:
	var arena: Arena = Arena.new(case, true)
	add_child(arena)
	for event: StringName in [&"jumped", &"landed", &"state_changed", &"jump_missed"]:
		arena.bodies[0].connect(event, _on_signal)
	var total: Vector2i = Vector2i.ZERO
	for tick: int in Arena.CYCLE * 3:
		var heard: int = _signals_heard
		var before: int = _allocations()
		await get_tree().physics_frame
		if tick >= Arena.CYCLE and heard == _signals_heard:
			total += Vector2i(1, _allocations() - before)
	arena.release_input()
	arena.free()
	return total


func _allocations() -> int:
	return ClassDB.class_call_static(&"AllocationCounter", &"count")


func _on_signal(_first: Variant, _second: Variant = null) -> void:
	_signals_heard += 1
