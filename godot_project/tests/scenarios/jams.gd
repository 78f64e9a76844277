extends "../support/geometry_scenario.gd"
## Tight places, where a plain CharacterBody is left stuck.


func test_a_body_wedged_between_steep_faces_lands_once_and_can_jump_out():
	for side in [-1, 1]:
		stage.polygon([Vector2(-side * 10, -20), Vector2(side * 60, 120), Vector2(side * 60, -20)])
	var actor = stage.spawn(1, 40)
	await wait(1.0)
	equal(actor.events, ["landed"], "events")
	var base = actor.feet().y
	actor.press()
	await wait(0.45)
	near(actor.top - base, 96.0, 1.5, "height")


func test_a_head_never_stays_jammed_in_a_gap_as_wide_as_itself():
	stage.solid(-160, -32, 160, 0)
	stage.solid(-64, 80, 0, 128)
	stage.solid(16, 64, 80, 128)
	var actors = range(24).map(func(index): return stage.spawn(2.0 + index * 0.37, 1))
	await wait(0.2)
	for index in actors.size():
		actors[index].steer(index % 3 - 1 if index % 2 else 0)
		actors[index].press()
	await wait(0.15)
	for actor in actors:
		actor.steer(0)
	await wait(1.2)
	for actor in actors:
		near(actor.feet().y, 0.0, 0.2, "height")


func test_a_body_backs_out_of_a_tunnel_as_high_as_itself():
	stage.solid(-160, -32, 160, 0)
	stage.solid(0, 32, 160, 64)
	var actors = range(8).map(func(index): return stage.spawn(-40.0 - index * 0.6, 1))
	await wait(0.2)
	for actor in actors:
		actor.forget()
		actor.steer(1)
	await wait(0.3)
	for actor in actors:
		actor.steer(-1)
	await wait(0.5)
	for actor in actors:
		check(actor.feet().x < -40.0, "stuck at %s" % actor.feet())
		equal(actor.events, [], "events")


func test_a_body_on_a_slot_as_wide_as_itself_falls_through_or_can_jump_in_2d():
	stage.solid(-160, -96, 0, 0)
	stage.solid(16, -96, 160, 0)
	var actor = stage.spawn(8, 20)
	await wait(0.8)
	var base = actor.feet().y
	actor.forget()
	actor.press()
	await wait(0.4)
	check(base < -96.0 or actor.top > base + 90.0, "stuck at %s" % actor.feet())


func test_jumping_does_not_climb_a_steep_gully_in_3d():
	stage.solid(-320, -32, 320, 0)
	for side in [-1, 1]:
		var face = stage.block(-1600, -1600, 1600, 1600)
		face.get_child(0).shape = BoxShape3D.new()
		face.get_child(0).shape.size = Vector3(40, 40, 1)
		var lean = Basis(Vector3.UP, side * PI / 6) * Basis(Vector3.RIGHT, side * PI / 10)
		face.transform = stage.frame * Transform3D(lean, lean.z * side * 0.5)
	var actor = stage.spawn(-60, 1)
	actor.steer(1)
	for jump in 6:
		actor.press()
		await wait(0.45)
		actor.release()
		await wait(0.05)
	check(actor.top < 100.0, "climbed to %s" % actor.top)
	check(actor.jumps.size() > 1, "never came down again")


func test_the_middle_of_a_large_floor_is_no_shaft():
	stage.solid(-1600, -32, 1600, 0)
	var actors = [0.0, 0.5, 16.0].map(func(x): return stage.spawn(x, 1))
	await wait(0.3)
	for actor in actors:
		equal(actor.body.state, CoyoteBody2D.STATE_IDLE, "state")


func test_a_jam_beside_a_wall_is_not_left_through_that_wall_in_3d():
	stage.solid(-64, 0, 0, 480)
	stage.solid(-64, -64, 200, 0)
	stage.solid(16, 96, 79, 143)
	var actors = range(24).map(func(index): return stage.spawn(8.06, index * 0.2))
	await wait(0.2)
	for index in actors.size():
		actors[index].body.move_input = Vector2(-1.0, (index - 12) * 0.04)
		actors[index].press()
	for now in rate / 2:
		await tick()
		for actor in actors:
			check(actor.feet().x > 7.0, "in the wall at %s" % actor.feet())
