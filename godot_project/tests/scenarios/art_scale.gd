extends "../support/scenario.gd"
## The same level and input at three sizes.

const ALL_ON = {wall_jump_enabled = true, ledge_grab_enabled = true, air_jumps = 1}
## A lip, a gap, a ceiling corner to clip and a wall with a ledge.
const LEVEL = [
	[-64, -32, 100, 0],
	[100, -32, 200, 0.75],
	[330, -32, 900, 0],
	[500, 100, 560, 120],
	[760, 0, 900, 185],
]
## The tick, the direction and the jump button from then on.
const INPUT = [
	[10, 1, false],
	[56, 1, true],
	[80, 1, false],
	[112, 0, false],
	[125, 0, true],
	[150, 1, false],
	[195, 1, true],
	[214, 1, false],
	[216, 1, true],
	[260, 1, false],
	[270, 1, true],
	[290, 0, false],
]


func setups(_dimension):
	return matrix({input = ["script"], shape = ["box", "capsule"]})


func spawn(size):
	var actor = stage.spawn(0.3 * size, size, ALL_ON)
	stage.resize(actor, Vector2(16, 32) * size)
	if not stage.is_flat:
		actor.body.get_child(0).shape.margin *= size
	return actor


func play(size):
	for edges in LEVEL:
		var block = stage.callv("block", edges.map(func(edge): return edge * size))
		if not stage.is_flat:
			block.get_child(0).shape.margin *= size
	var actor = spawn(size)
	actor.body.scale_lengths(size)
	var path = []
	for now in 330:
		for change in INPUT.filter(func(each): return each[0] == now):
			actor.steer(change[1])
			actor.body.jump_input = change[2]
		await tick()
		path.append([actor.feet() / size, actor.body.state])
	stage.free()
	await begin()
	return [path, actor.jumps]


func test_the_same_input_draws_the_same_path_scaled():
	var usual = await play(1.0)
	equal(usual[1].size(), 4, "jumps")
	check(usual[0].any(func(step): return step[1] == CoyoteBody2D.STATE_MANTLE), "no mantle")
	# The body is 8, 32 and 128 px high, or 0.5, 2 and 8 m.
	for size in [0.25 if stage.is_flat else 16.0, 4.0]:
		var scaled = await play(size)
		equal(scaled[1], usual[1], "jumps at %s" % size)
		for now in usual[0].size():
			if not near(scaled[0][now][0], usual[0][now][0], 0.5, "place %d at %s" % [now, size]):
				break


func test_lengths_out_of_proportion_warn_until_they_are_fitted():
	var body = ClassDB.instantiate("CoyoteBody%dD" % setup.dimension)
	var usual = body.jump_height
	var height = 8.0 if stage.is_flat else 32.0
	var holder = spawn(height / 32.0).body.get_child(0)
	holder.reparent(body, false)
	check("Fit Lengths" in "".join(body.get_setting_warnings()), "no warning")
	for attempt in 2:
		body.fit_lengths.call()
		near(body.jump_height, usual / 4.0, 0.001, "jump_height")
	equal(body.get_setting_warnings(), PackedStringArray(), "warnings")
	body.air_jumps = 1
	body.jump_height /= 4.0
	check("air_jump_height" in "".join(body.get_setting_warnings()), "no warning")
	body.scale_lengths(0.0)
	expect_error(["scale"])
	near(body.jump_height, usual / 16.0, 0.001, "jump_height after a refusal")
	body.free()
