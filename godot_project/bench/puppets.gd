extends Node
## Times bodies that follow states, as the players of other peers do.

const Arena = preload("arena.gd")
const Case = preload("case.gd")
## Ticks between two states: 15 a second.
const INTERVAL: int = 4
const TICKS: int = Arena.CYCLE * 3


## Microseconds per body and tick, with the loads.
func time(case: Case) -> float:
	var owners: Arena = Arena.new(case, true)
	add_child(owners)
	var updates: Array[Array] = []
	for now: int in TICKS:
		await get_tree().physics_frame
		if now % INTERVAL == 0:
			updates.append(owners.bodies.map(_save))
	owners.release_input()
	owners.free()
	var watchers: Arena = Arena.new(case, true)
	for body: Node in watchers.bodies:
		body.set(&"puppet_mode", CoyoteBody2D.PUPPET_ALWAYS)
	add_child(watchers)
	watchers.set_physics_process(false)
	var start: int = Time.get_ticks_usec()
	for update: Array in updates:
		for index: int in case.count:
			watchers.bodies[index].call(&"load_state", update[index])
		for now: int in INTERVAL:
			await get_tree().physics_frame
	var elapsed: int = Time.get_ticks_usec() - start
	watchers.free()
	return float(elapsed) / updates.size() / INTERVAL / case.count


func _save(body: Node) -> PackedByteArray:
	return body.call(&"save_state")
