extends "../support/scenario.gd"
## Profiles and recordings on a disk that is full, shared, or lacks the folder.

const FIXTURES = "res://tests/fixtures/"
const SAVES = 150

var folder


func setups(dimension):
	return [{input = "script"}] if dimension == 2 else []


func begin():
	await super()
	# A child process works in its parent's folder.
	folder = OS.get_environment("COYOTE_TEST_FOLDER")
	if folder.is_empty():
		folder = "user://test_files_%d/" % OS.get_process_id()


func finish():
	if not OS.has_environment("COYOTE_TEST_FOLDER"):
		remove_folder(folder)
	return await super()


func write(name, bytes):
	DirAccess.make_dir_recursive_absolute(folder)
	FileAccess.open(folder + name, FileAccess.WRITE).store_buffer(bytes)


func learner(name):
	var windows = CoyoteAdaptiveWindows.new()
	windows.learning_enabled = true
	windows.profile_path = folder + name
	stage.block(-160, -32, 160, 0)
	return stage.spawn(0, 1, {adaptive_windows = windows, auto_step = false})


func jump(actor, times):
	for now in 60 * times:
		if now % 60 == 10:
			actor.tap()
		actor.body.step(1.0 / 60.0)


func jumps_in(name):
	var report = CoyoteTimingReport.new()
	equal(report.load_file(folder + name), OK, "loading " + name)
	return report.get_on_time_count()


## Runs `script` in a shell in which "$@" plays the child_ function. Returns how many passed.
func run_children(child, script):
	var command = child_command("files." + child, ["--fixed-fps", "250"])
	OS.set_environment("COYOTE_TEST_FOLDER", folder)
	var pipes = OS.execute_with_pipe("sh", ["-c", "exec 2>&1; " + script, "sh"] + command)
	OS.unset_environment("COYOTE_TEST_FOLDER")
	var passes = 0
	while pipes.stdio.get_error() == OK:
		var line = pipes.stdio.get_line()
		passes += int(line.begins_with("PASS"))
		check(not line.begins_with("FAIL"), line)
	return passes


func child_of_a_full_disk():
	var actor = learner("profile.json")
	actor.body.start_recording()
	jump(actor, 1)
	check(actor.body.adaptive_windows.save_profile() != OK, "saving the profile gave OK")
	expect_error(["profile.json", "write"])
	check(actor.body.stop_recording().save_file(folder + "run.bin") != OK, "saving a run gave OK")
	expect_error(["run.bin", "write"])
	actor.body.adaptive_windows = null
	expect_error(["profile.json"])


func child_of_two_games():
	var actor = learner("profile.json")
	for index in SAVES:
		jump(actor, 1)
		equal(actor.body.adaptive_windows.save_profile(), OK, "saving")


func test_a_full_disk_gives_an_error_and_keeps_the_old_files():
	var old = {"profile.json": "profile_v1.json", "run.bin": "recording_v1.bin"}
	for name in old:
		write(name, FileAccess.get_file_as_bytes(FIXTURES + old[name]))
	equal(run_children("child_of_a_full_disk", "trap '' XFSZ; ulimit -f 0; \"$@\""), 1, "passes")
	equal(Array(DirAccess.get_files_at(folder)), old.keys(), "files")
	for name in old:
		equal(FileAccess.get_md5(folder + name), FileAccess.get_md5(FIXTURES + old[name]), name)


func test_two_running_games_never_damage_the_profile_that_they_share():
	equal(run_children("child_of_two_games", '"$@" & "$@"; wait'), 2, "passes")
	equal(Array(DirAccess.get_files_at(folder)), ["profile.json"], "files")
	check(jumps_in("profile.json") > SAVES, "one game's jumps replaced the other's")


func test_two_resources_with_one_path_keep_every_jump_in_a_new_folder():
	var actors = [learner("new/deep/profile.json"), learner("new/deep/profile.json")]
	jump(actors[0], 10)
	jump(actors[1], 1)
	for actor in actors:
		actor.body.free()
	equal(jumps_in("new/deep/profile.json"), 11, "jumps")


func test_a_damaged_profile_is_set_aside_and_learning_goes_on():
	var damaged = ["not a profile", ""]
	for index in damaged.size():
		write("profile.json", damaged[index].to_utf8_buffer())
		var actor = learner("profile.json")
		jump(actor, 2)
		var aside = "profile.json.damaged%d" % (index + 1)
		expect_error([aside])
		actor.body.free()
		equal(jumps_in("profile.json"), 2, "jumps")
		equal(FileAccess.get_file_as_string(folder + aside), damaged[index], "the damaged file")


func test_a_profile_from_a_later_release_is_left_alone():
	write("profile.json", '{"version": 2}'.to_utf8_buffer())
	var actor = learner("profile.json")
	jump(actor, 1)
	expect_error(["version 2"])
	actor.body.free()
	expect_error(["save", "version 2"])
	equal(FileAccess.get_file_as_string(folder + "profile.json"), '{"version": 2}', "the file")
