extends Node
## Times whole physics ticks of Coyote and of the two-timer script, in turns, and prints a table.

const Arena = preload("arena.gd")
const Case = preload("case.gd")
const Extras = preload("extras.gd")
const Memory = preload("memory.gd")
const OwnCost = preload("own_cost.gd")
const Puppets = preload("puppets.gd")
const Reach = preload("reach.gd")
const Rollback = preload("rollback.gd")
const ROUNDS: int = 5
const EVERYTHING: Dictionary = {wall_jump_enabled = true, ledge_grab_enabled = true, air_jumps = 1}
const NO_EXTRAS: Dictionary = {
	corner_correction = 0.0,
	ledge_correction = 0.0,
	momentum_time = 0.0,
	step_height = 0.0,
	gravity_areas_enabled = false,
}

var _filter: RegEx = RegEx.create_from_string("".join(OS.get_cmdline_user_args()))
var _puppets: Puppets = Puppets.new()
var _rollback: Rollback = Rollback.new()


func _ready() -> void:
	add_child(_puppets)
	add_child(_rollback)
	print("%s, Godot %s" % [OS.get_processor_name(), Engine.get_version_info().string])
	print("Microseconds per body and tick: the median of %d turns, ± half their range.\n" % ROUNDS)
	print("| case | two timers | Coyote | speed |\n|---|---|---|---|")
	for case: Case in _cases():
		if _is_wanted(case.title()):
			await _compare(case)
	var memory: Memory = Memory.new()
	add_child(memory)
	for dimension: int in [2, 3]:
		if _is_wanted("%dD own cost" % dimension):
			var own_cost: OwnCost = OwnCost.new()
			add_child(own_cost)
			await own_cost.print_rows(dimension)
			own_cost.queue_free()
		if _is_wanted("%dD memory" % dimension):
			await memory.print_growth(await _lone_runner(dimension), dimension)
		if _is_wanted("%dD allocations" % dimension):
			await memory.print_allocations(dimension, EVERYTHING)
	if _is_wanted("reach map"):
		var reach: Reach = Reach.new()
		add_child(reach)
		await reach.print_rows()
	get_tree().quit()


func _is_wanted(title: String) -> bool:
	return _filter.is_valid() and _filter.search(title) != null


func _cases() -> Array[Case]:
	var cases: Array[Case] = []
	for dimension: int in [2, 3]:
		var rows: Array[Dictionary] = []
		for motion: String in ["rest", "run", "jump", "run and jump"]:
			rows.append({motion = motion})
		for count: int in [1, 10, 100, 1000]:
			rows.append({motion = "mixed" if count > 1 else "run", input = "script", count = count})
		rows.append({motion = "rest", count = 1000})
		for motion: String in ["rest", "run"]:
			rows.append({motion = motion, shape = "capsule"})
			for ground: String in ["tiles" if dimension == 2 else "trimesh", "slope", "platform"]:
				rows.append({motion = motion, ground = ground})
		var parts: Dictionary = {
			"defaults": {},
			"corrections off": NO_EXTRAS,
			"walls": {wall_jump_enabled = true},
			"ledges": {ledge_grab_enabled = true},
			"air jumps": {air_jumps = 1},
			"walls, ledges and air jumps": EVERYTHING,
		}
		for label: String in parts:
			rows.append(
				{
					motion = "run and jump",
					ground = "corridor",
					label = label,
					settings = parts[label]
				}
			)
		for extra: String in Extras.NAMES:
			rows.append({motion = "run and jump", label = extra, extra = extra})
		for rollback: String in ["once", "each tick"]:
			for motion: String in ["rest", "run", "run and jump"]:
				rows.append({motion = motion, count = 10, input = "script", rollback = rollback})
			rows.append(rows[-1].merged({ground = "corridor"}))
		rows.append({motion = "run and jump", label = "puppet"})
		if dimension == 2:
			rows.append({motion = "run and jump", input = "action"})
		for row: Dictionary in rows:
			cases.append(Case.new(row.merged({dimension = dimension})))
	return cases


func _compare(case: Case) -> void:
	var times: Array[Array] = [[], []]
	for turn: int in ROUNDS * 2:
		times[turn % 2].append(await _time(case, turn % 2 == 1))
	var cells: PackedStringArray = []
	for side: Array in times:
		side.sort()
		cells.append("%.2f ± %.2f" % [side[ROUNDS >> 1], (side[-1] - side[0]) / 2.0])
	var ratio: float = times[0][ROUNDS >> 1] / times[1][ROUNDS >> 1]
	print("| %s | %s | %.2fx |" % [case.title(), " | ".join(cells), ratio])


func _time(case: Case, is_coyote: bool) -> float:
	if case.label == "puppet" and is_coyote:
		return await _puppets.time(case)
	if case.rollback:
		return await _rollback.time(case, is_coyote)
	var arena: Arena = Arena.new(case, is_coyote)
	add_child(arena)
	await _frames(Arena.CYCLE >> 1)
	var ticks: int = Arena.CYCLE * clampi(roundi(300.0 / case.count), 1, 60)
	var start: int = Time.get_ticks_usec()
	await _frames(ticks)
	var elapsed: int = Time.get_ticks_usec() - start
	arena.release_input()
	arena.free()
	await _frames(2)
	return float(elapsed) / ticks / case.count


func _frames(count: int) -> void:
	for frame: int in count:
		await get_tree().physics_frame


func _lone_runner(dimension: int) -> Arena:
	var case: Dictionary = {
		dimension = dimension, motion = "run and jump", count = 1, input = "script"
	}
	var arena: Arena = Arena.new(
		Case.new(case.merged({ground = "corridor", settings = EVERYTHING})), true
	)
	add_child(arena)
	await _frames(Arena.CYCLE - 2)
	return arena
