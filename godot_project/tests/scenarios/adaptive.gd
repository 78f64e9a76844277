extends "../support/scenario.gd"
## The timing report and adaptive windows.

const FIXTURE = "res://tests/fixtures/profile_v1.json"

var path


func begin():
	await super()
	path = "user://test_profile_%s.json" % setup.suite
	DirAccess.remove_absolute(path)


func write(text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func curve(from, to, first, last):
	var result = Curve.new()
	result.max_value = 4.0
	result.max_domain = to
	result.min_domain = from
	result.add_point(Vector2(from, first), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	result.add_point(Vector2(to, last), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return result


func run_off(settings, width = 160):
	var ledge = stage.block(-width, -32, 0, 0)
	var actor = stage.spawn(-20, 1, settings)
	await wait(0.2)
	actor.steer(1)
	await until(actor.is_airborne)
	ledge.free()
	return actor


func window_with(changes, settings = {}, width = 160):
	var windows = CoyoteAdaptiveWindows.new()
	for name in changes:
		windows.set(name, changes[name])
	return (
		(await run_off(settings.merged({adaptive_windows = windows}), width)).body.coyote_time_left
	)


func test_the_report_counts_near_misses_and_not_mashing_or_stray_presses():
	var actor = await run_off({})
	var report = actor.body.get_timing_report()
	await tick(8)
	for index in 8:
		actor.tap()
		await tick(7)
	await wait(0.5)
	actor.tap()
	await wait(0.7)
	equal([report.get_saved_count(), report.get_missed_count()], [0, 1], "saved and missed")
	equal(report.get_late_histogram().find(1), 14, "the bin of a press 150 ms late")
	near(report.get_suggested_coyote_time(), 0.15, 1e-9, "suggested coyote time")
	equal(report.get_suggested_buffer_time(), 0.0, "suggested buffer")


func test_a_profile_round_trips_and_a_bad_one_changes_nothing():
	var report = CoyoteTimingReport.new()
	var text = FileAccess.get_file_as_string(FIXTURE)
	write("\ufeff" + text.replace(",", ",\r\n"))
	equal(report.load_file(path), OK, "loading with a byte-order mark and CRLF")
	near(report.get_suggested_coyote_time(), 0.18, 1e-9, "suggested coyote time")
	write(JSON.stringify(JSON.parse_string(text), "\t"))
	equal(report.load_file(path), OK, "loading what Godot's JSON wrote, with 1.0 for 1")
	var cases = {
		"EOF": text.left(40),
		"version 2": '{"version": 2, "anything": []}',
		"limit": text + " ".repeat(70_000),
		"bins": text.replace('"late":[', '"late":[0,'),
	}
	for cause in cases:
		write(cases[cause])
		check(report.load_file(path) != OK, "accepted a file for " + cause)
		expect_error([path, cause])
	report.save_file(path)
	equal(FileAccess.get_file_as_string(path), text, "saved text")


func test_each_curve_scales_the_window_within_the_limits():
	near(await window_with({}), 0.1, 1e-6, "with no curves")
	near(await window_with({by_speed = curve(0, 1, 1, 2)}), 0.2, 0.001, "by speed")
	near(await window_with({by_speed = curve(0, 1, 1, 4)}), 0.25, 1e-6, "at the maximum")
	near(await window_with({by_speed = curve(0, 1, 1, 0)}), 0.05, 1e-6, "at the minimum")
	near(await window_with({by_speed = curve(0, 1, 1, 2)}, {coyote_time = 0.0}), 0.0, 0.0, "off")
	var gaining = {acceleration_time = 1.0}
	near(
		await window_with({by_acceleration = curve(0, 2, 1, 2)}, gaining),
		0.15,
		0.001,
		"by acceleration"
	)
	var widths = {by_platform_width = curve(0, stage.length(320), 2, 1)}
	near(await window_with(widths, {}, 32), 0.19, 0.005, "from a narrow platform")
	near(await window_with(widths, {}, 160), 0.15, 0.005, "from a wider one")
	var durations = {by_jump_duration = curve(0, 0.1, 1, 2)}
	check(await window_with(durations) > 0.11, "jump duration did nothing")
	var animations = {by_animation_length = curve(0, 1, 1, 2)}
	near(await window_with(animations, {animation_length = 0.5}), 0.15, 0.001, "by animation")


func test_a_window_keeps_the_length_that_it_opened_with():
	var windows = CoyoteAdaptiveWindows.new()
	windows.by_speed = curve(0, 1, 1, 2)
	var actor = await run_off({adaptive_windows = windows})
	windows.by_speed = null
	actor.steer(0)
	await tick(11)
	actor.press()
	await tick()
	equal(actor.jumps, [CoyoteBody2D.JUMP_COYOTE], "jumps")


func test_touch_input_gets_its_bonus_in_both_windows():
	Keys.send(InputEventScreenTouch.new())
	var actor = stage.spawn(0, 500, {adaptive_windows = CoyoteAdaptiveWindows.new()})
	await tick()
	Input.action_press(actor.body.jump_action)
	await tick()
	near(actor.body.jump_buffer_time_left, 0.15, 1e-6, "buffer")
	var ledge = stage.block(-160, -32, 0, 0)
	actor.body.teleport(stage.to_world(-20, 1))
	await wait(0.3)
	ledge.free()
	await until(actor.is_airborne)
	near(actor.body.coyote_time_left, 0.15, 1e-6, "coyote time")
	actor.tap()


func test_a_learned_profile_carries_over():
	write(FileAccess.get_file_as_string(FIXTURE))
	var learning = {learning_enabled = true, profile_path = path}
	near(await window_with(learning), 0.18, 1e-6, "the learned window")
	var actor = stage.actors.back()
	var saved = actor.body.get_timing_report().get_saved_count()
	actor.press()
	await tick()
	actor.body.free()
	var report = CoyoteTimingReport.new()
	report.load_file(path)
	equal(report.get_saved_count(), saved + 1, "saved jumps in the file")
