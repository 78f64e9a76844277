extends "../support/scenario.gd"
## Lips, pits, slots, stairs, steep slopes and the ends of one-way platforms.


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix(
		{rate = [30, 60, 144], shape = ["box", "capsule"], ground = grounds, input = ["script"]}
	)


func test_a_one_way_shape_is_never_a_wall_in_2d():
	stage.solid(-400, -32, 400, 0)
	stage.solid(0, 48, 160, 64, true)
	var settings = {wall_jump_enabled = true, ledge_grab_enabled = true, ledge_correction = 0.0}
	var actors = range(40).map(func(index): return stage.spawn(-10 - index * 4.3, 1, settings))
	await wait(0.2)
	for actor in actors:
		actor.steer(1)
		actor.press()
	for now in rate:
		await tick()
		for actor in actors:
			check(not actor.body.is_on_wall(), "on a wall at %s" % actor.feet())
			actor.press()
			if now > rate / 5:
				near(actor.velocity().x, 300.0, 0.1, "speed at %s" % actor.feet())


func test_floors_that_are_a_lip_out_of_line_are_one_floor():
	var lips = [0.25, 0.5, 0.75, 1.0, -1.0, 1.0, 2.0]
	for index in lips.size():
		var y = index * 160
		var one_way = index == 5 and stage.is_flat
		stage.solid(-160, y - 16, 0, y, one_way)
		stage.block(0, y - 16, 400, y + lips[index], "Static", one_way)
		for offset in 3:
			stage.spawn(-40 - offset * 1.7, y + 1)
	await wait(0.2)
	for actor in stage.actors:
		actor.forget()
		actor.steer(1)
	await wait(0.5)
	for actor in stage.actors.slice(0, -3):
		check(actor.feet().x > 90.0, "stopped at %s" % actor.feet())
		equal(actor.events, [], "events at %s" % actor.feet())
	if setup.shape == "box":
		check(stage.actors.back().feet().x < 0.0, "walked up 2 px with no step_height")


func test_a_ledge_under_an_overhang_is_caught_where_it_is():
	var lanes = []
	for slot in [16, 32, 48]:
		for thickness in [16, 160]:
			var x = lanes.size() * 160
			stage.solid(x, -thickness, x + 64, 0)
			stage.solid(x, slot, x + 64, slot + 320)
			for height in [60, 200]:
				var actor = stage.spawn(x - 8.1, height - 32, {ledge_grab_enabled = true})
				actor.steer(1)
				lanes.append([actor, 0.0])
	for now in rate:
		var before = lanes.map(func(lane): return lane[0].feet().y)
		await tick()
		for index in lanes.size():
			lanes[index][1] = maxf(lanes[index][1], lanes[index][0].feet().y - before[index])
			if lanes[index][0].body.is_on_floor():
				lanes[index][0].steer(0)
	for lane in lanes:
		var feet = lane[0].feet()
		# One that fits the slot may have walked into it.
		check(absf(feet.y + 32.0) < 0.5 or absf(feet.y) < 2.5, "ended at %s" % feet)
		check(lane[1] < 4.5, "was pulled up by %s at %s" % [lane[1], feet])


func test_correction_does_not_bridge_a_pit():
	stage.solid(-160, -160, 0, 0)
	stage.solid(16, -160, 160, 0)
	var actors = []
	for index in 16:
		var settings = {speed = minf(300.0, rate * 5.0), ledge_correction = 4.0 * (index % 2)}
		actors.append(stage.spawn(-60 - index / 2 * 0.6, 1, settings))
		stage.resize(actors.back(), Vector2(8, 11))
	await wait(0.2)
	for actor in actors:
		actor.steer(1)
	await wait(1.0)
	for index in range(1, 16, 2):
		# A round foot can roll over the far edge with no help.
		var rolls_over = setup.shape == "capsule" and actors[index - 1].feet().y > -1.0
		equal(actors[index].feet().y > -1.0, rolls_over, "crossing, to %s," % actors[index].feet())


func test_a_short_hop_up_a_steep_slope_clears_it_and_is_no_higher_than_a_jump():
	var rise = tan(deg_to_rad(44.0)) * 1000.0
	stage.polygon([Vector2(-1000, -rise), Vector2(1000, rise), Vector2(1000, -rise)])
	var actor = stage.spawn(0, 12)
	await wait(0.3)
	actor.steer(1)
	await wait(0.3)
	actor.forget()
	var base = actor.feet().y
	actor.tap()
	await tick()
	var ticks = await until(actor.body.is_on_floor)
	check(ticks > 0.25 * rate, "landed after %d ticks" % ticks)
	check(actor.top - base < 97.0, "rose %s" % (actor.top - base))


func test_a_45_degree_slope_holds_far_from_the_origin():
	for far in [
		Vector2.ZERO, Vector2(10_000, 0), Vector2(-40_000, 20_000), Vector2(100_000, -100_000)
	]:
		var hill = stage.polygon([Vector2(-600, -600), Vector2(600, 600), Vector2(600, -600)])
		hill.position = stage.to_world(far.x, far.y)
		stage.spawn(far.x, far.y + 12)
	await wait(0.3)
	for direction in [0, 1, -1, 0.3]:
		var starts = stage.actors.map(func(actor): return actor.feet())
		for actor in stage.actors:
			actor.forget()
			actor.steer(direction)
		for now in rate / 2:
			await tick()
			for actor in stage.actors:
				check(actor.body.is_on_floor(), "off the floor at %s" % actor.feet())
		for index in starts.size():
			var way = stage.actors[index].feet().x - starts[index].x
			equal(stage.actors[index].events, [], "events")
			var near_origin = stage.actors[0].feet().x - starts[0].x
			near(
				way,
				near_origin,
				absf(near_origin) * 0.15 + 0.5,
				"way %d by %s" % [index, direction]
			)


func stairs():
	stage.solid(-320, -32, 800, 0)
	for step in 6:
		stage.block(step * 20, 0, 300 - step * 20, (step + 1) * 11.5)
	var actor = stage.spawn(-40, 1, {step_height = 19.2, speed = 96.0, acceleration_time = 0.0})
	stage.resize(actor, Vector2(51.2, 115.2))
	return actor


func test_stairs_are_walked_at_an_even_pace_and_the_true_motion_is_told():
	var actor = stairs()
	await wait(0.2)
	actor.forget()
	actor.steer(1)
	for now in rate * 4:
		var before = actor.body.position
		await tick()
		var motion = actor.body.position - before
		var where = "at %s" % actor.feet()
		near(actor.body.get_position_delta(), motion, stage.length(0.02), "position delta " + where)
		near(
			actor.body.get_real_velocity() / rate,
			motion,
			stage.length(0.02),
			"real velocity " + where
		)
		near(stage.from_world(motion).x, 96.0 / rate, 0.6, "pace " + where)
		check(actor.body.is_on_floor(), "off the floor " + where)
	near(actor.top, 69.0, 0.3, "height")
	equal(actor.events, [], "events")


func test_a_body_that_stops_on_the_edge_of_a_step_stays_there():
	var actor = stairs()
	await wait(0.2)
	actor.steer(1)
	await until(func(): return actor.feet().y > 1.0)
	actor.body.stop_time = 0.0
	actor.steer(0)
	await tick()
	var place = actor.feet()
	actor.forget()
	await wait(1.0)
	near(actor.feet(), place, 0.3, "place")
	equal([actor.events, actor.body.is_on_floor()], [[], true], "events and floor")


func rig_on(actor):
	var rig = Node2D.new() if stage.is_flat else Node3D.new()
	rig.position = stage.local(0, 20)
	actor.body.add_child(rig)
	actor.body.smoothed_node = rig
	return rig


## The most that the rig went up or down in a tick, as a speed.
func fastest_of(rig, seconds):
	var fastest = 0.0
	for now in int(seconds * rate):
		var before = rig.global_position
		await tick()
		fastest = maxf(fastest, absf(stage.from_world(rig.global_position - before).y) * rate)
	return fastest


func test_the_smoothed_node_glides_over_stairs_and_comes_back_to_its_place():
	var actor = stairs()
	var rig = rig_on(actor)
	await wait(0.2)
	actor.steer(1)
	var fastest = await fastest_of(rig, 4.5)
	check(fastest > 40.0 and fastest < 200.0, "the rig moved at %s" % fastest)
	await wait(0.6)
	near(rig.position, stage.local(0, 20), stage.length(0.01), "the rig's place")


func test_the_smoothed_node_glides_in_a_late_catch_whose_motion_is_told():
	stage.solid(0, -320, 160, 0)
	var actor = stage.spawn(-8.05, 0, {ledge_grab_enabled = true})
	var rig = rig_on(actor)
	await until(func(): return actor.feet().y < -45.0)
	var before = actor.feet().y
	actor.steer(1)
	await tick()
	near(actor.feet().y, -32.0, 0.3, "height")
	near(stage.from_world(actor.body.get_real_velocity()).y / rate, -32.0 - before, 0.3, "real way")
	check(
		stage.from_world(rig.global_position).y - 20.0 < before + 3.0, "the rig was pulled up too"
	)


func test_holding_into_an_acute_corner_brakes_no_jump_and_enters_no_wall_in_3d():
	stage.solid(-320, -32, 320, 0)
	var faces = {}
	for side in [-1, 1]:
		faces[side] = stage.block(-320, 0, 320, 400)
		faces[side].get_child(0).position.z = side * 2.0
	for angle in [0.2, 0.22, 0.24, 0.32, 0.35, 0.463, 0.5]:
		for side in faces:
			faces[side].rotation.y = side * angle
		await tick()
		var actors = range(6).map(func(index): return stage.spawn(-110 - index * 0.7, 1))
		actors.map(func(actor): actor.steer(1))
		await wait(0.6)
		actors.map(func(actor): actor.forget())
		actors.map(func(actor): actor.press())
		await wait(0.9)
		for actor in actors:
			near(actor.top, 96.0, 0.96, "height at %s" % angle)
			check(actor.feet().x < -7.0 / sin(angle), "in a wall at %s" % actor.feet())
			equal(actor.events, ["jumped", "landed"], "events at %s" % angle)
			actor.body.auto_step = false


func test_a_flat_ceiling_ends_every_running_jump_alike():
	stage.solid(0, 480, 1600, 512)
	stage.solid(0, 608, 1600, 640)
	var actors = range(24).map(func(index): return stage.spawn(40 + index * 37.3, 513))
	actors.map(func(actor): actor.steer(1))
	await wait(0.3)
	actors.map(func(actor): actor.press())
	await wait(0.3)
	var heights = actors.map(func(actor): return actor.feet().y)
	near(heights.max(), heights.min(), 0.5, "the greatest height")


func test_step_height_leaves_the_pace_up_a_slope_even():
	var actors = []
	for rise in [100, 250, 370]:
		var foot = Vector2(900, rise * 10)
		stage.polygon([foot, foot + Vector2(500, rise + 25), foot + Vector2(500, 0)])
		actors.append(stage.spawn(foot.x + 50, foot.y + 85, {step_height = 6.0}))
	await wait(0.5)
	actors.map(func(actor): actor.steer(1))
	await wait(0.3)
	var speeds = actors.map(func(_actor): return [])
	for now in int(rate * 0.6):
		await tick()
		for index in actors.size():
			speeds[index].append(stage.from_world(actors[index].body.get_real_velocity()).x)
	for each in speeds:
		near(each.max(), each.min(), 20.0, "the top speed")


func test_a_shaft_as_wide_as_the_body_gives_no_false_landing_in_3d():
	stage.solid(-160, -432, 160, -400)
	stage.solid(-160, -400, -8, 0)
	stage.solid(8, -400, 160, 0)
	var actors = range(6).map(func(index): return stage.spawn(index * 0.004, -40 - index * 7.3))
	await wait(1.5)
	for actor in actors:
		near(actor.feet().y, -400.0, 0.5, "height")
		equal(actor.events, ["landed"], "events")


func test_a_flat_grid_map_never_pops_the_body_up_in_3d():
	var grid = GridMap.new()
	var mesh = BoxMesh.new()
	var shape = mesh.create_trimesh_shape() if setup.ground == "trimesh" else BoxShape3D.new()
	grid.cell_size = Vector3.ONE
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D()])
	for index in 30 * 30:
		grid.set_cell_item(Vector3i(index % 30 - 15, -1, index / 30 - 15), 0)
	stage.add_child(grid)
	var actors = range(6).map(func(index): return stage.spawn(index * 9.1, 1, {step_height = 19.2}))
	for index in 3:
		stage.resize(actors[index], Vector2(64, 128))
	await wait(0.2)
	for actor in actors:
		actor.forget()
	for now in 500:
		for index in actors.size():
			actors[index].body.move_input = Vector2.from_angle(now * 0.8 / rate + index)
		await tick()
	for actor in actors:
		check(actor.top < 1.0, "popped up by %s" % actor.top)
		equal(actor.events, [], "events")
