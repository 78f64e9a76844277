extends "../support/scenario.gd"
## The preview, presets, figures, overlay and log.


func setups(_dimension):
	return matrix({rate = [30, 60, 144]})


func is_shown(object, name):
	var property = object.get_property_list().filter(func(each): return each.name == name)[0]
	check(property.usage & PROPERTY_USAGE_STORAGE != 0, name + " is not saved")
	return property.usage & PROPERTY_USAGE_EDITOR != 0


func test_the_preview_is_within_a_pixel_of_real_jumps():
	stage.solid(-800, -32, 0, 0)
	var settings = {
		jump_height = 120.0,
		speed = 250.0,
		apex_hang_time = 0.1,
		acceleration_time = 0.0,
		air_acceleration_time = 0.0
	}
	for name in ["full", "hop", "late"]:
		var actor = stage.spawn(-400 if name != "late" else 8.0 - 200.0 / rate, 1, settings)
		var path = actor.body.get_jump_preview()[name]
		await wait(0.2)
		var start = actor.feet()
		actor.steer(1)
		for index in range(1, path.size() - 1):
			if index == (1 + actor.body.coyote_ticks if name == "late" else 1):
				actor.call("tap" if name == "hop" else "press")
			await tick()
			if not near(actor.feet() - start, path[index] / stage.length(1.0), 1.0, name):
				break
		equal(actor.jumps.size(), 1, "jumps")


func test_presets_set_the_windows_and_figures_follow():
	var body = stage.spawn(0, 0).body
	equal(body.forgiveness_preset, 3, "the default preset")
	for preset in [1, 2, 3, 4]:
		body.forgiveness_preset = preset
		var seconds = [0.0, 0.07, 0.1, 0.15][preset - 1]
		equal([body.coyote_time, body.jump_buffer_time], [seconds, seconds], "windows")
		equal(body.coyote_ticks, int(seconds * rate + 0.001), "ticks")
	body.coyote_time = 0.12
	equal(body.forgiveness_preset, 0, "the preset after an edit")
	near(body.jump_gravity / stage.length(1.0), 1329.64, 0.01, "gravity")
	near(body.take_off_speed / stage.length(1.0), 505.26, 0.01, "take-off speed")


func test_settings_of_a_feature_that_is_off_are_hidden_but_saved():
	var body = stage.spawn(0, 0).body
	var features = {
		wall_slide_speed = ["wall_jump_enabled", true],
		mantle_time = ["ledge_grab_enabled", true],
		air_jump_height = ["air_jumps", 1],
	}
	for name in features:
		check(not is_shown(body, name), name + " is shown")
		body.set(features[name][0], features[name][1])
		check(is_shown(body, name), name + " is hidden")


func test_a_saved_scene_keeps_settings_and_nothing_else():
	var body = ClassDB.instantiate("CoyoteBody%dD" % setup.dimension)
	body.coyote_time = 5.0 / rate
	body.wall_reach = 0.5
	var scene = PackedScene.new()
	scene.pack(body)
	body.free()
	var path = "user://test_scene_%s.tscn" % setup.suite
	ResourceSaver.save(scene, path)
	scene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	DirAccess.remove_absolute(path)
	equal(scene.get_state().get_node_property_count(0), 2, "saved properties")
	body = scene.instantiate()
	equal([body.coyote_ticks, body.wall_reach], [5, 0.5], "settings")
	body.free()


func test_the_overlay_exists_only_while_on_and_the_log_names_each_saved_jump():
	stage.solid(-160, -32, 0, 0)
	var actor = stage.spawn(-30, 1)
	await wait(0.2)
	equal(actor.body.get_child_count(true), 1, "children with the overlay off")
	actor.body.debug_overlay = true
	actor.body.debug_log = true
	actor.steer(1)
	await until(actor.is_airborne)
	await tick()
	actor.press()
	await tick(2)
	check(
		"saved, %d ms late" % roundi(2000.0 / rate) in errors.printed.back(), errors.printed.back()
	)
	equal(actor.body.get_child_count(true), 2, "children with the overlay on")
	actor.body.debug_overlay = false
	await tick(2)
	equal(actor.body.get_child_count(true), 1, "children afterwards")


func test_the_overlay_leaves_most_of_any_view_free():
	var actor = stage.spawn(0, 0, {debug_overlay = true})
	var root = get_tree().root
	var old = [root.size, root.content_scale_size, root.content_scale_mode]
	for mode in 3:
		for size in [
			Vector2i(160, 144), Vector2i(320, 180), Vector2i(360, 800), Vector2i(3840, 2160)
		]:
			root.size = size * 3 if mode else size
			root.content_scale_size = size
			root.content_scale_mode = mode
			await tick(2)
			var view = root.get_visible_rect()
			var panel = actor.body.find_child("Panel", true, false).get_global_rect()
			var share = panel.size / view.size
			var where = "%s in %s, mode %d" % [panel, view, mode]
			check(view.encloses(panel) and share.x < 0.37 and share.y < 0.37, where)
			check(maxf(share.x, share.y) > 0.15, "too small: " + where)
	root.size = old[0]
	root.content_scale_size = old[1]
	root.content_scale_mode = old[2]
