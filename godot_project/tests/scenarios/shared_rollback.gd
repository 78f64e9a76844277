extends "../support/scenario.gd"
## Rollback among other bodies and on belts.

const DELTA = 1.0 / 60.0
const BY_HAND = {auto_step = false}


func setups(dimension):
	return [{input = "script", ground = "tiles" if dimension == 2 else "static"}]


## Takes one tick a frame, with or without a rollback before it, and returns all places.
func run(actors, steer, depth):
	var states = []
	var places = []
	for now in 150:
		await get_tree().physics_frame
		states.append(actors.map(func(actor): return actor.body.save_state()))
		var from = maxi(0, now - depth)
		for index in actors.size() if depth else 0:
			actors[index].body.load_state(states[from][index])
		for again in range(from, now + 1):
			for index in actors.size():
				steer.call(actors[index], index, again)
				actors[index].body.step(DELTA)
		places.append(actors.map(func(actor): return actor.feet()))
	for index in actors.size():
		actors[index].body.load_state(states[0][index])
	return places


func check_rollbacks_agree(actors, steer):
	await tick(2)
	var straight = await run(actors, steer, 0)
	for depth in [1, 6]:
		var rolled = await run(actors, steer, depth)
		for now in straight.size():
			if not equal(rolled[now], straight[now], "tick %d at depth %d" % [now, depth]):
				break
	return straight


func test_bodies_that_run_in_file_meet_where_they_are():
	stage.solid(-1600, -32, 1600, 0)
	var actors = [stage.spawn_solid(0, 0, BY_HAND), stage.spawn_solid(32, 0, BY_HAND)]
	var steer = func(actor, index, now): actor.steer(1 if now < 60 + index * 10 else -1)
	var places = await check_rollbacks_agree(actors, steer)
	near(places[55][1].x - places[55][0].x, 32.0, 0.01, "the gap")


func test_bodies_that_collide_and_hop_over_each_other_agree():
	stage.solid(-1600, -32, 1600, 0)
	var actors = [stage.spawn_solid(-60, 0, BY_HAND), stage.spawn_solid(60, 0, BY_HAND)]
	var steer = func(actor, index, now):
		actor.steer((1 - index * 2) * int(now < 50 or now > 100))
		actor.body.jump_input = index == 0 and now > 40 and now % 60 > 40
	var places = await check_rollbacks_agree(actors, steer)
	near(places[35][1].x - places[35][0].x, 16.0, 0.5, "the gap when they have met")


func test_an_area_sees_one_entry_of_bodies_that_roll_back_inside_it():
	stage.solid(-1600, -32, 1600, 0)
	var actors = [stage.spawn_solid(0, 0, BY_HAND), stage.spawn_solid(32, 0, BY_HAND)]
	var area = stage.area(-1600, 0, 1600, 100)
	var crossings = []
	area.body_entered.connect(crossings.append)
	area.body_exited.connect(crossings.append)
	await tick(2)
	await run(actors, func(actor, _index, _now): actor.steer(1), 6)
	equal(crossings.size(), 2, "entries and exits")


func test_conveyor_tiles_carry_and_roll_back_exactly_in_2d():
	var tiles = stage.solid(-320, -32, 1600, 0)
	var atlas = tiles.tile_set.get_source(0)
	var belt = atlas.create_alternative_tile(Vector2i.ZERO)
	var tile = atlas.get_tile_data(Vector2i.ZERO, belt)
	tile.add_collision_polygon(0)
	var square = atlas.get_tile_data(Vector2i.ZERO, 0).get_collision_polygon_points(0, 0)
	tile.set_collision_polygon_points(0, 0, square)
	tile.set_constant_linear_velocity(0, Vector2(120, 0))
	for x in range(2, 9) + range(12, 30):
		tiles.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO, belt)
	for is_kinematic in [false, true]:
		tiles.use_kinematic_bodies = is_kinematic
		var actors = [stage.spawn(0, 0, BY_HAND)]
		var steer = func(actor, _index, now): actor.steer(int(now < 12 or (now > 70 and now < 82)))
		var places = await check_rollbacks_agree(actors, steer)

		for now in [30, 120]:
			near(places[now + 10][0].x - places[now][0].x, 20.0, 0.01, "the way in ten ticks")
