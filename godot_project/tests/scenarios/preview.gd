extends "../support/scenario.gd"
## The jump preview that is played against the level.


func setups(_dimension):
	return matrix({input = ["script"], shape = ["box", "capsule"], side = [1, -1]})


func solid(left, bottom, right, top):
	var ends = [left * setup.side, right * setup.side]
	stage.block(ends.min(), bottom, ends.max(), top)


func runner(settings = {}):
	var actor = stage.spawn(0, 0, settings)
	await tick(3)
	actor.body.facing = setup.side if stage.is_flat else Vector3(setup.side, 0, 0)
	return actor


func end_of(actor, name):
	return actor.body.get_jump_preview(true)[name][-1] / stage.length(1.0)


func test_a_jump_ends_where_the_real_one_lands():
	solid(-400, -32, 60, 0)
	solid(130, -32, 500, 50)
	solid(60, 118, 110, 200)
	var actor = await runner()
	var end = end_of(actor, "full")
	equal(actor.feet().round(), Vector2.ZERO, "after the preview, the place")
	actor.steer(setup.side)
	actor.body.velocity = stage.to_world(300 * setup.side, 0)
	actor.press()
	await until(func(): return actor.landings.size() > 0)
	near(end, actor.feet() * Vector2(setup.side, 1), 1.5, "the end")
	near(end.y, 50.0, 0.5, "its height")


func test_a_wall_stops_it_and_the_late_jump_waits_for_the_edge():
	solid(-400, -32, 100, 0)
	solid(300, -400, 500, 400)
	var actor = await runner()
	near(end_of(actor, "full"), Vector2(292, -288), 1.0, "the end of a fall down the wall")
	var late = actor.body.get_jump_preview(true).late
	var steps = range(late.size() - 1)
	var rises = steps.filter(func(it): return late[it + 1].y > late[it].y + stage.length(1.0))
	var lowest = late[rises[0]]
	near(lowest.x / stage.length(1.0), 135.0, 12.0, "the take-off")


func test_air_jumps_and_a_dash_are_shown_if_the_body_has_them():
	solid(-400, -32, 900, 0)
	var actor = await runner()
	var plain = actor.body.get_jump_preview(true)
	check(plain.air.is_empty() and plain.dash.is_empty(), "it has moves that the body has not")
	equal(plain.late, plain.full, "with no edge, the late jump")
	actor.body.air_jumps = 1
	actor.add_move("Dash")
	var heights = Array(actor.body.get_jump_preview(true).air).map(func(point): return point.y)
	near(heights.max() / stage.length(1.0), 168.0, 1.0, "the top of two jumps")
	near(end_of(actor, "dash").x - end_of(actor, "full").x, 108.0, 20.0, "what the dash adds")
