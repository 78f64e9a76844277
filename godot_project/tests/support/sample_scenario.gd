extends "scenario.gd"
## Plays a scene of demo/ with the keys that a player would press.

const TILE = 32.0

var scene
var player
var jumps = []


func setups(dimension):
	return [{}] if dimension == 2 else []


func open(path, player_name = "Player"):
	scene = load("res://demo/%s.tscn" % path).instantiate()
	add_child(scene)
	player = scene.get_node(player_name)
	if player.has_signal("jumped"):
		player.jumped.connect(jumps.append)
	await wait(0.2)


func hold(key, seconds):
	Keys.set_key(key, true)
	await wait(seconds)
	Keys.set_key(key, false)


## A fresh press that stays down.
func jump():
	Keys.set_key(KEY_SPACE, false)
	Keys.set_key(KEY_SPACE, true)
	await tick()


## How far along the level the player is, in tiles or metres.
func progress():
	return player.position.x / TILE if player is Node2D else -player.position.z


func height():
	return -player.position.y / TILE if player is Node2D else player.position.y


func run_to(goal):
	Keys.set_key(KEY_RIGHT if player is Node2D else KEY_UP, true)
	await until(func(): return progress() >= goal)


func stop():
	Keys.release_all()
	await wait(0.15)


## Runs off the next edge and jumps four ticks later.
func jump_late():
	await run_to(progress())
	await until(player.is_on_floor)
	await until(func(): return not player.is_on_floor())
	await tick(3)
	await jump()


func climb_ledge():
	await jump()
	await until(func(): return player.state == player.STATE_HANG)
	await jump()
	await until(player.is_on_floor)


func check_standing_at(tiles, at_least):
	await until(player.is_on_floor)
	near(height(), float(tiles), 0.05, "height at %.1f" % progress())
	check(progress() >= at_least, "got to %.1f, not %.1f" % [progress(), at_least])
