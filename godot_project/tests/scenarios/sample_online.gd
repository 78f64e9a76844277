extends "../support/sample_scenario.gd"
## The online sample as two processes in real time, with a relay between them.

const Relay = preload("../support/relay.gd")
const HOPS = 5

var events = {}


func test_both_games_see_the_same_places_and_events_through_delay_and_loss():
	var relay = Relay.new()
	var folder = DirAccess.create_temp("online")
	var paths = ["host", "guest"].map(func(role): return folder.get_current_dir().path_join(role))
	var games = [
		start("host", relay.host_port, paths[0]), start("guest", relay.guest_port, paths[1])
	]
	var end = Time.get_ticks_msec() + 90_000
	while Time.get_ticks_msec() < end and not paths.all(FileAccess.file_exists):
		relay.pass_on()
		OS.delay_msec(2)
	for game in games:
		OS.kill(game.pid)
	if not check(paths.all(FileAccess.file_exists), "a game did not finish"):
		return
	var reports = paths.map(func(path): return str_to_var(FileAccess.get_file_as_string(path)))
	check(relay.lost > 10, "only %d packets were lost" % relay.lost)
	equal(reports[0].faults + reports[1].faults, [], "faults")
	equal(reports[1].events, reports[0].events, "the guest's events")
	equal(reports[0].places.size(), 2, "players")
	for id in reports[0].places:
		near(reports[1].places[id], reports[0].places[id], 0.01, "the place of " + id)
		equal(reports[0].events[id].count("jumped"), HOPS, "the jumps of " + id)


func start(role, port, path):
	var command = child_command("sample_online.child_" + role, ["--max-fps", "100"])
	return OS.execute_with_pipe(command[0], command.slice(1) + [str(port), path], false)


func child_host():
	await play("Host", KEY_RIGHT)


func child_guest():
	await play("Join", KEY_LEFT)


func play(button, key):
	var arguments = OS.get_cmdline_user_args()
	scene = load("res://demo/online/online.tscn").instantiate()
	scene.port = int(arguments[3])
	add_child(scene)
	scene.get_node("Hud/Lobby/" + button).pressed.emit()
	var players = scene.get_node("Players")
	var stands = func(body): return body.is_on_floor() and body.state == body.STATE_IDLE
	var all_stand = func():
		return players.get_child_count() == 2 and players.get_children().all(stands)
	await until(all_stand, 40.0)
	await wait(0.3)
	players.get_children().map(listen_to)
	await wait(3.0)
	for hop in HOPS:
		Keys.set_key(key, hop % 2 == 0)
		await hold(KEY_SPACE, 0.03 + hop * 0.06)
		Keys.set_key(key, false)
		await wait(0.8)
	var has_hopped = func(list): return list.count("landed") >= HOPS
	await until(func(): return events.values().all(has_hopped) and all_stand.call(), 20.0)
	await wait(1.0)
	var report = {events = events, places = {}, faults = _failures + errors.take()}
	for body in players.get_children():
		report.places[str(body.name)] = body.position
	FileAccess.open(arguments[4] + ".part", FileAccess.WRITE).store_string(var_to_str(report))
	DirAccess.rename_absolute(arguments[4] + ".part", arguments[4])
	# The other game may still be watching. The test ends both.
	await wait(60.0)


func listen_to(body):
	var list = events.get_or_add(str(body.name), [])
	body.jumped.connect(func(_kind): list.append("jumped"))
	body.landed.connect(func(_speed): list.append("landed"))
	body.state_changed.connect(list.append)
