extends Node
## Times rollback netcode's work on Coyote and on the two-timer script.

const Arena = preload("arena.gd")
const Case = preload("case.gd")
const DELTA: float = 1.0 / 60.0
const DEPTH: int = 8
## What the script needs for rollback. Without the move, is_on_floor() would be that of the future.
const SCRIPT: String = """extends "res://bench/two_timer_%dd.gd"
func step(delta: float) -> void:
	_physics_process(delta)
func save_state() -> Array:
	return [global_transform, velocity, _coyote, _buffer]
func load_state(state: Array) -> void:
	global_transform = state[0]
	velocity *= 0.0
	move_and_slide()
	velocity = state[1]
	_coyote = state[2]
	_buffer = state[3]
"""


## Microseconds per body and frame.
func time(case: Case, is_coyote: bool) -> float:
	var arena: Arena = Arena.new(case, is_coyote)
	var script: GDScript = GDScript.new()
	script.source_code = SCRIPT % case.dimension
	script.reload()
	for body: Node in arena.bodies:
		if is_coyote:
			body.set(&"auto_step", false)
		else:
			body.set_script(script)
			body.set(&"player_controlled", false)
	add_child(arena)
	arena.propagate_call(&"set_physics_process", [false])
	var histories: Array[Array] = []
	for body: Node in arena.bodies:
		histories.append([])
		histories[-1].resize(Arena.CYCLE * 2 + 1)
		histories[-1][0] = body.call(&"save_state")
	var start: int = 0
	for now: int in Arena.CYCLE * 2:
		await get_tree().physics_frame
		start = Time.get_ticks_usec() if now == Arena.CYCLE else start
		for index: int in arena.bodies.size():
			_roll_back(case, arena.bodies[index], histories[index], now)
	var elapsed: int = Time.get_ticks_usec() - start
	arena.free()
	return float(elapsed) / Arena.CYCLE / case.count


func _roll_back(case: Case, body: Node, history: Array, now: int) -> void:
	var from: int = maxi(0, now + 1 - DEPTH)
	var is_each_tick: bool = case.rollback == "each tick"
	var runs: bool = "run" in case.motion
	for tick: int in range(from, now + 1):
		if tick == from or is_each_tick:
			body.call(&"load_state", history[tick])
		var direction: float = (
			float(runs) * (1.0 if tick * 2 % (Arena.CYCLE * 2) < Arena.CYCLE else -1.0)
		)
		body.set(&"move_input", direction if case.dimension == 2 else Vector2(direction, 0.0))
		if tick * 2 % Arena.CYCLE == 0 and "jump" in case.motion:
			body.call(&"press_jump")
		body.call(&"step", DELTA)
		if tick == now or is_each_tick:
			history[tick + 1] = body.call(&"save_state")
