extends "../support/sample_scenario.gd"
## The main scene, and the checks that hold for every sample.


func scripts_in(folder):
	var paths = Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for child in DirAccess.get_directories_at(folder):
		paths += scripts_in(folder.path_join(child))
	return paths.filter(func(path): return path.ends_with(".gd"))


func test_every_source_script_compiles_with_untyped_declarations_as_errors():
	equal(
		ProjectSettings.get_setting("debug/gdscript/warnings/untyped_declaration"), 2, "the level"
	)
	for path in scripts_in("res://demo") + scripts_in("res://bench"):
		check(load(path).can_instantiate(), path + " does not compile")


func test_the_menu_leads_to_every_sample():
	var samples = load("res://demo/ui/pause_menu.gd").SAMPLES.values()
	equal(samples.size(), 15, "samples")
	for path in samples:
		var sample = load(path).instantiate()
		check(sample.has_node("Hud/PauseMenu"), path + " has no menu")
		sample.free()


func test_the_scripted_run_finishes_and_leaves_a_ghost():
	scene = load("res://demo/canyon.tscn").instantiate()
	scene.get_node("Autoplay").is_playing = true
	add_child(scene)
	player = scene.player
	player.jumped.connect(jumps.append)
	var ghost = scene.get_node("Ghost")
	await until(func(): return ghost.visible, 30.0)
	check(
		jumps.count(player.JUMP_COYOTE) == 3 and jumps.count(player.JUMP_BUFFERED) == 3, str(jumps)
	)
	equal(scene.get_node("JumpMarks").get_child_count(), 6, "marks")
	await wait(1.0)
	check(ghost.position.x > player.position.x + 200.0, "the ghost does not run")


func test_c_switches_coyote_time_off_and_a_fall_respawns():
	await open("canyon")
	scene.go_to_flag(1)
	for switched_off in [true, false]:
		Keys.tap(KEY_C)
		await jump_late()
		await wait(0.9)
		await stop()
		await until(player.is_on_floor)
		equal(progress() < 26.0, switched_off, "respawned")
	Keys.tap(KEY_B)
	equal(player.jump_buffer_time, 0.0, "the buffer after B")


func test_the_spring_is_needed_and_blocks_crumble():
	await open("canyon")
	scene.go_to_flag(3)
	await run_to(77.0)
	check(height() >= 8.0, "did not get up the cliff")
	await stop()
	player.teleport(Vector2(92.5, -8.1) * TILE)
	await wait(0.9)
	check(height() < 7.5, "the block held")


func test_rewind_goes_back_the_way_that_the_player_came():
	await open("canyon")
	var start = player.position
	await run_to(12.0)
	await stop()
	await hold(KEY_R, 0.65)
	near(player.position, start, 1.0, "place")


func test_the_pause_menu_closes_with_the_jump_key_and_no_jump():
	await open("canyon")
	Keys.tap(KEY_ESCAPE)
	check(get_tree().paused, "not paused")
	await hold(KEY_SPACE, 0.1)
	await wait(0.2)
	check(not get_tree().paused, "still paused")
	equal(jumps, [], "jumps")
