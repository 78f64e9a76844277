extends "../support/scenario.gd"
## Simulated players, whose presses come a seeded, normally distributed time off their mark.
##
## The course alternates a ledge to jump from at the last moment with a landing to jump from at
## once. A jump is lost when its press gives none.

const ATTEMPTS = 300
## The mean and the deviation of a press's error in seconds, and whether it is made on a screen.
const PLAYERS = {
	sharp = [0.0, 0.025, false],
	average = [0.03, 0.05, false],
	slow = [0.09, 0.08, false],
	touch = [0.07, 0.06, true],
}
const DELTA = 1.0 / 60.0
## Ticks from the start of an attempt to its mark. No error reaches this far.
const LEAD = 30


func setups(dimension):
	return [{}] if dimension == 2 else []


## A state LEAD ticks before the last tick on the ledge, and one LEAD ticks before a landing.
func starts():
	var states = []
	for place in [Vector2(-400, 1), Vector2(-700, 400)]:
		var scout = stage.spawn(place.x, place.y, {auto_step = false})
		var history = []
		scout.steer(1)
		while history.size() <= LEAD or scout.body.is_on_floor() == (place.y == 1):
			history.append(scout.body.save_state())
			scout.body.step(DELTA)
		states.append(history[-LEAD - int(place.y == 1)])
	return states


func play(player, settings, marks):
	var actor = stage.spawn(0, 0, settings.merged({auto_step = false}))
	var random = RandomNumberGenerator.new()
	random.seed = hash(player)
	actor.steer(1)
	if PLAYERS[player][2]:
		Keys.send(InputEventScreenTouch.new())
	for attempt in ATTEMPTS:
		# At a ledge the error is a late press. At a landing, an early one.
		var error = random.randfn(PLAYERS[player][0], PLAYERS[player][1]) * (1 - attempt % 2 * 2)
		actor.body.load_state(marks[attempt % 2])
		var press_tick = LEAD + clampi(roundi(error / DELTA), -LEAD, LEAD)
		var jumps = actor.jumps.size()
		for now in LEAD * 3:
			if now == press_tick:
				Input.action_press(actor.body.jump_action)
			actor.body.step(DELTA)
			if actor.jumps.size() > jumps or actor.misses:
				break
		Input.action_release(actor.body.jump_action)
		actor.misses.clear()
	return actor


func test_learning_halves_a_slow_players_lost_jumps_and_leaves_a_sharp_ones_windows():
	stage.solid(-1600, -32, 0, 0)
	await tick()
	var marks = starts()
	# The first body brings the listener that notices a touch screen.
	await tick()
	for player in PLAYERS:
		var learning = CoyoteAdaptiveWindows.new()
		learning.learning_enabled = true
		learning.profile_path = ""
		var lost = []
		var actor
		for settings in [{forgiveness_preset = 1}, {}, {adaptive_windows = learning}]:
			actor = play(player, settings, marks)
			lost.append(100.0 * (ATTEMPTS - actor.jumps.size()) / ATTEMPTS)
		print(
			(
				"NOTE simulated %s player loses %.0f%% with none, %.0f%% with defaults, %.0f%% learning"
				% ([player] + lost)
			)
		)
		check(lost[0] > lost[1] and lost[1] >= lost[2], "%s lost %s" % [player, lost])
		if player == "slow":
			check(lost[2] <= lost[1] / 2.0, "learning did not halve %s" % [lost])
		elif player == "sharp":
			actor.body.load_state(marks[0])
			for now in LEAD + 1:
				actor.body.step(DELTA)
			near(actor.body.coyote_time_left, 0.1, 1e-6, "coyote time")
			Input.action_press(actor.body.jump_action)
			actor.body.cancel_grace()
			actor.body.step(DELTA)
			near(actor.body.jump_buffer_time_left, 0.1, 1e-6, "buffer")
