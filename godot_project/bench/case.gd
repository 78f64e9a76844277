extends RefCounted
## One row of the benchmark.

var dimension: int = 2
## rest, run, jump, "run and jump", or mixed for a third each of the first three.
var motion: String = "rest"
var count: int = 100
var shape: String = "box"
## static, tiles, trimesh, slope, platform, or corridor for a floor between two walls.
var ground: String = "static"
## player, script, or action for a CoyoteAction in a plain controller.
var input: String = "player"
var settings: Dictionary = {}
## One of the names in extras.gd, or empty.
var extra: String = ""
## Empty, once for a load before eight steps, or "each tick" for a load and a save around each.
var rollback: String = ""
var label: String = ""


func _init(changes: Dictionary) -> void:
	for key: String in changes:
		set(key, changes[key])


func title() -> String:
	var words: PackedStringArray = ["%dD %s" % [dimension, motion]]
	if count != 100:
		words.append("%d %s" % [count, "body" if count == 1 else "bodies"])
	for word: String in [shape, ground, input, label]:
		if word not in ["box", "static", "player", ""]:
			words.append(word + (" input" if word == "script" else ""))
	if rollback:
		words.append("rollback " + rollback)
	return ", ".join(words)
