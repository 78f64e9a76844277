extends "../support/reach_scenario.gd"
## The reach map against a real body, on seeded random levels.
## REACH_SEEDS in the environment names them, as in 0-17, and has the counts printed.

const ReachLevel = preload("../support/reach_level.gd")
const KITS = {
	plain = {},
	agile = {wall_jump_enabled = true, ledge_grab_enabled = true, air_jumps = 1, step_height = 6.0},
	moves = {},
}


func setups(dimension):
	var all = []
	var wanted = OS.get_environment("REACH_SEEDS").split_floats("-", false)
	for index in range(wanted[0], wanted[-1] + 1) if wanted else range(6):
		var kit = KITS.keys().get(index / 2 % 3)
		var looks = {
			shape = ["box", "capsule"][index % 2], ground = ["tiles", "boxes"][index / 2 % 2]
		}
		all.append(looks.merged({input = "script", seed = index, kit = kit}))
	return all if dimension == 2 else []


func build(size = Vector2(16, 32)):
	ReachLevel.build(self, setup.seed)
	add_map(20, 0, KITS[setup.kit])
	stage.resize(actor, size)
	if setup.kit == "moves":
		for move in ["Dash", "Climb", "Swim", "Crouch"]:
			actor.add_move(move)
	await tick(2)
	equal(map.bake(), OK, "the bake")


func note(text):
	if OS.has_environment("REACH_SEEDS"):
		print("NOTE level %d: %s" % [setup.seed, text])


func test_a_real_body_makes_every_link():
	await build()
	check_every_link()
	note("%d links" % map.get_links().size())


func test_slack_is_right_to_a_tick():
	await build()
	var sample = map.get_links().filter(func(link): return link.slack < 0.6 and link.id % 5 == 0)
	for link in sample:
		near(real_slack(link) * 1.0, link.slack * rate, 1.001, "in ticks, the slack of %s" % link)
	note("%d slacks" % sample.size())


## The map takes a gap of exactly the body's size to be closed, so here there is none.
func test_random_play_finds_no_surface_that_the_map_calls_unreachable():
	await build(Vector2(14, 30))
	var level = RandomNumberGenerator.new()
	level.seed = setup.seed
	var pairs = {}
	for surface in map.get_surfaces():
		for attempt in 8:
			var from = point_on(surface, level.randf())
			if play_at_random(from, level):
				pairs[[surface[0], body.global_position.snappedf(64.0)]] = [
					from, body.global_position
				]
	var missed = pairs.values().filter(func(pair): return not map.can_reach(pair[0], pair[1]))
	note("%d plays, %d denied" % [pairs.size(), missed.size()])
	check(pairs.size() > 40, "only %d plays ended on a floor" % pairs.size())
	equal(missed, [], "of %d, the plays that the map denies" % pairs.size())


func point_on(surface, share):
	var index = mini(int(share * (surface.size() - 1)), surface.size() - 2)
	return (
		surface[0]
		if index < 0
		else surface[index].lerp(surface[index + 1], fmod(share * 7, 0.9) + 0.05)
	)


## Says whether the body has come to rest on a floor.
func play_at_random(from, random):
	stand_at(from)
	var input = {move = [-1.0, 1.0][random.randi() % 2]}
	var has_flown = false
	for now in 240:
		var is_over = now > 150 or (has_flown and body.is_on_floor())
		if is_over and body.is_on_floor() and body.state == body.STATE_IDLE:
			return true
		if random.randf() < 0.04:
			input.move = float(random.randi_range(-1, 1))
		if random.randf() < (0.04 if input.get("jump") else 0.12):
			input.jump = not input.get("jump", false)
		for button in ["down", "up", "Dash"]:
			if random.randf() < 0.04:
				input[button] = random.randf() < 0.3
		Level.apply(body, {} if is_over else input)
		body.step(1.0 / rate)
		has_flown = has_flown or not body.is_on_floor()
		if is_in_hazard():
			return false
	return false


func test_a_navigator_gets_to_every_place_that_the_map_allows():
	await build()
	var navigator = add_navigator()
	var events = []
	navigator.arrived.connect(events.append.bind("arrived"))
	navigator.blocked.connect(events.append.bind("blocked"))
	var goals = map.get_surfaces().map(func(surface): return point_on(surface, 0.5))
	for goal in goals.slice(0, goals.size(), 3):
		if (
			not map.can_reach(body.global_position, goal)
			or body.global_position.distance_to(goal) < 20
		):
			continue
		var from = body.global_position
		events.clear()
		navigator.target_position = goal
		for now in 40 * rate:
			await tick()
			if (
				events
				or not check(not is_in_hazard(), "touched a hazard at %s" % body.global_position)
			):
				break
		equal(
			events,
			["arrived"],
			"from %s to %s, at %s, the signal" % [from, goal, body.global_position]
		)
		await wait(0.3)
