extends "../support/scenario.gd"
## Lips and ledges that come with something else: a ramp, a pit, a fast fall.


func setups(_dimension):
	return matrix({rate = [60, 144], shape = ["box"], input = ["script"]})


func test_a_lip_at_the_foot_of_a_ramp_does_not_stop_a_run():
	var lanes = matrix({lip = [0.25, 1.0], rise = [100, 250], offset = [0.3, 2.0, 3.9]})
	for index in lanes.size():
		var y = index * 500.0
		var foot = y + lanes[index].lip
		stage.block(-200, y - 16, 400, y)
		var top = Vector2(300, foot + lanes[index].rise)
		stage.polygon([Vector2(0, y - 16), Vector2(0, foot), top, Vector2(300, y - 16)])
		stage.spawn(-30 - lanes[index].offset, y + 0.5).steer(1)
	await wait(0.5)
	for index in lanes.size():
		check(stage.actors[index].feet().x > 40.0, "stopped in %s" % lanes[index])


func test_correction_does_not_bridge_a_pit_whose_far_side_is_a_lip_lower():
	stage.block(-100, -100, 0, 0)
	stage.block(40, -100, 400, -1)
	var actors = range(6).map(func(index): return stage.spawn(-50 - index * 0.8, 0.1))
	for actor in actors:
		actor.steer(1)
	await wait(0.5)
	for actor in actors:
		check(actor.feet().y < -8.0, "crossed to %s" % actor.feet())


func test_far_from_the_origin_it_bridges_no_such_pit_either():
	for width in [32, 40]:
		var y = 6400.0 if width == 40 else 6900.0
		stage.block(-100, y - 100, 0, y)
		stage.block(width, y - 100, 400, y - 1)
		for index in 12:
			var settings = {ledge_correction = 4.0 * (index % 2)}
			stage.spawn(-50 - index / 2 * 0.85, y + 0.1, settings).steer(1)
	await wait(0.5)
	for index in range(1, stage.actors.size(), 2):
		var crossed = [index - 1, index].map(func(one): return stage.actors[one].feet().x > 40.0)
		equal(crossed[1], crossed[0], "crossing, to %s," % stage.actors[index].feet())
	for actor in stage.actors.slice(12):
		check(actor.feet().y < 6400.0 - 8.0, "crossed to %s" % actor.feet())


func test_a_fast_fall_catches_a_thin_ledge_under_an_overhang():
	stage.block(0, -4, 60, 0)
	stage.block(0, 16, 60, 700)
	for index in 8:
		stage.spawn(-8.2, 200 + index * 28.6, {ledge_grab_enabled = true}).steer(1)
	await wait(0.9)
	for actor in stage.actors:
		near(actor.feet().y, -32.0, 0.5, "height")
		equal(actor.body.state, CoyoteBody2D.STATE_HANG, "state")


func test_a_round_head_catches_a_ledge_in_a_fast_fall():
	setup.shape = "capsule"
	stage.block(0, -16, 60, 0)
	stage.block(0, 6, 60, 700)
	for index in 12:
		var actor = stage.spawn(-12.2, 400 + index * 1.7, {ledge_grab_enabled = true})
		stage.resize(actor, Vector2(24, 48))
		actor.steer(1)
	await wait(1.0)
	for actor in stage.actors:
		near(actor.feet().y, -48.0, 0.5, "height")
