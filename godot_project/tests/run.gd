extends Node
## Runs every test_ function in scenarios/, once for each setup that its file asks for.
## Arguments after "--": the suite, the length of a soak, and an optional regular expression.
## After "--abroad" come one for what to leave out, and the most setups to run a test with.
## A child_ function runs only when the filter is its whole name, in a process that a test started.

const ErrorLog = preload("support/error_log.gd")
const FOLDER = "res://tests/scenarios"

var errors = ErrorLog.new()
var most_setups = 1 << 30
var left_out = RegEx.create_from_string("^$")


func _ready():
	OS.add_logger(errors)
	# Interpolation would hide nothing here, and stepping by hand outside a tick makes it warn.
	get_tree().physics_interpolation = false
	await get_tree().process_frame
	# Scenarios may change or unload the scene.
	get_tree().current_scene = null
	var arguments = OS.get_cmdline_user_args()
	var filter = arguments[2] if arguments.size() > 2 else ""
	if "--abroad" in arguments:
		left_out = RegEx.create_from_string(arguments[-2])
		most_setups = int(arguments[-1])
	for file in ResourceLoader.list_directory(FOLDER):
		if file.ends_with(".gd") and not left_out.search(file):
			await run_file(file, arguments[0], int(arguments[1]), filter)
	# The audio thread runs in real time, and needs some to let go of the samples' sounds.
	OS.delay_msec(200)
	await get_tree().process_frame
	OS.remove_logger(errors)
	print("DONE")
	get_tree().quit()


func run_file(file, suite, soak_ticks, filter):
	var script = load(FOLDER.path_join(file))
	if not script.can_instantiate():
		print("FAIL %s does not compile" % file)
		return
	var pattern = RegEx.create_from_string(filter)
	var sample = script.new()
	var dimension = 2 if suite == "flat" else 3
	var setups = spread(sample.setups(dimension), most_setups)
	sample.free()
	for method in script.get_script_method_list():
		var title = "%s.%s" % [file.get_basename(), method.name.trim_prefix("test_")]
		var is_test = method.name.begins_with("test_") and pattern.search(title)
		if (not is_test and filter != title) or left_out.search(title):
			continue
		if setups.is_empty() or method.name.ends_with("_in_%dd" % (5 - dimension)):
			continue
		print("RUN ", title)
		var failures = []
		for setup in setups:
			var whole = setup.merged({suite = suite, dimension = dimension, soak = soak_ticks})
			for failure in await run_test(script, method.name, whole):
				failures.append("%s %s" % [failure, setup.values()])
		if failures.is_empty():
			print("PASS ", title)
		else:
			print("FAIL %s (%d): %s" % [title, failures.size(), "; ".join(spread(failures, 4))])


func run_test(script, method, setup):
	var scenario = script.new()
	scenario.setup = setup
	scenario.errors = errors
	get_tree().root.add_child(scenario)
	await scenario.begin()
	await scenario.call(method)
	var failures = await scenario.finish()
	scenario.free()
	return failures


## Some from the whole list, because its first few tend to be alike.
func spread(list, most):
	var count = mini(list.size(), most)
	return range(count).map(
		func(index): return list[index * (list.size() - 1) / maxi(1, count - 1)]
	)
