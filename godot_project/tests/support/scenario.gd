extends Node
## The base of a scenario file: real ticks, real input events, and checks.

const Stage = preload("stage.gd")
const Keys = preload("keys.gd")
const RATES = [30, 60, 120, 144, 240]

var setup = {}
var errors
var stage
var rate = 60
var _failures = []
var _checks = 0


## The setups that every test of the file runs with. None leaves the dimension out.
func setups(_dimension):
	return [{}]


## Every combination of the given choices.
func matrix(choices):
	var combinations = [{}]
	for key in choices:
		var longer = []
		for combination in combinations:
			for value in choices[key]:
				longer.append(combination.merged({key: value}))
		combinations = longer
	return combinations


func begin():
	rate = setup.get("rate", 60)
	Engine.physics_ticks_per_second = rate
	stage = Stage.new(setup)
	add_child(stage)
	await tick()


func finish():
	Engine.time_scale = 1.0
	get_tree().paused = false
	Keys.release_all()
	for child in get_children():
		child.queue_free()
	await get_tree().process_frame
	await get_tree().process_frame
	for message in errors.take():
		_failures.append("logged: " + message)
	if _checks == 0:
		_failures.append("checked nothing")
	return _failures


## Frames come faster than ticks, so this advances exactly `count` and returns between two.
func tick(count = 1):
	for index in count:
		await get_tree().physics_frame
		await get_tree().process_frame
		stage.measure()


func wait(seconds):
	await tick(ceili(seconds * rate / maxf(Engine.time_scale, 0.1)))


## Lets the bodies come to rest, and forgets what they did until then.
func settle(seconds = 0.2):
	await wait(seconds)
	for actor in stage.actors:
		actor.forget()


## The number of ticks that it took.
func until(condition, seconds = 5.0):
	for count in int(seconds * rate / Engine.time_scale):
		if condition.call():
			return count
		await tick()
	check(false, "waited in vain at %s" % [get_stack().slice(-1)])
	return -1


func check(condition, message):
	_checks += 1
	if not condition:
		_failures.append(message)
	return condition


func equal(actual, expected, what):
	return check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


func near(actual, expected, tolerance, what):
	var distance = absf(actual - expected) if actual is float else actual.distance_to(expected)
	return check(distance <= tolerance, "%s is %s, not %s" % [what, actual, expected])


## Exactly one error has been logged since the last look, and it holds all these words.
func expect_error(words):
	var messages = errors.take()
	var matches = messages.size() == 1 and words.all(func(word): return word in messages[0])
	check(matches, "expected one error with %s, got %s" % [words, messages])


## A script made from text. Tests need no type annotations.
func compile(base, source):
	var script = GDScript.new()
	script.source_code = (
		'@warning_ignore_start("untyped_declaration")\nextends %s\n%s' % [base, source]
	)
	script.reload()
	return script


## Gives a body that is already on the stage a script.
func attach(body, source, base = body.get_class()):
	var parent = body.get_parent()
	parent.remove_child(body)
	body.set_script(compile(base, source))
	body.request_ready()
	parent.add_child(body)


## The command that plays a child_ function in a process of its own.
func child_command(title, options):
	var command = [OS.get_executable_path(), "--headless"] + options
	if OS.has_feature("editor"):
		command += ["--path", ProjectSettings.globalize_path("res://"), "res://tests/run.tscn"]
	return command + ["--", "flat", "0", title]


func remove_folder(path):
	for file in DirAccess.get_files_at(path):
		DirAccess.remove_absolute(path + file)
	for inner in DirAccess.get_directories_at(path):
		remove_folder(path + inner + "/")
	DirAccess.remove_absolute(path)
