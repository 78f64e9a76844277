extends "../support/scenario.gd"
## Bodies that run and jump at random while a machine presses them against the level.

const RandomLevel = preload("../support/random_level.gd")
const BODIES = 10

var random = RandomNumberGenerator.new()


func setups(dimension):
	var grounds = ["static", "tiles" if dimension == 2 else "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


## `swing` is how far the machine goes to each side. `is_inside` judges the feet.
func play(machine, swing, is_inside):
	random.seed = hash(setup.shape + setup.ground + OS.get_environment("SOAK_SEED"))
	var trails = stage.actors.map(func(_actor): return [])
	for now in 240:
		var way = swing * sin(now * now / 2000.0)
		machine.position = stage.to_world(way.x, way.y)
		for actor in stage.actors:
			if random.randf() < 0.15:
				actor.steer(random.randi_range(-1, 1) * 0.5)
				actor.body.jump_input = random.randf() < 0.5
		await tick()
		for index in BODIES:
			var feet = stage.actors[index].feet()
			trails[index] = trails[index].slice(-3) + [feet]
			if not check(not is_inside.call(feet), "on tick %d after %s" % [now, trails[index]]):
				return


func check_roof_holds(one_way):
	stage.solid(-480, 80, 480, 144)
	stage.solid(-480, -160, 480, -96)
	var lift = stage.block(-470, -12, 470, 0, "Animatable", one_way)
	for index in BODIES:
		stage.spawn(index * 1.7, 1, RandomLevel.EVERYTHING)
	await play(lift, Vector2(0, 70), func(feet): return feet.y > 49.0)


func test_a_lift_presses_nobody_into_the_roof():
	await check_roof_holds(false)


func test_a_one_way_lift_presses_nobody_into_the_roof_in_2d():
	await check_roof_holds(true)


func test_a_ram_presses_nobody_into_the_wall_or_the_floor():
	stage.solid(-480, -64, 480, 0)
	stage.solid(48, 0, 112, 400)
	stage.solid(-256, 0, -192, 400)
	var ram = stage.block(-100, 1, 0, 200, "Animatable")
	for index in BODIES:
		stage.spawn(10 + index * 2.7, 1, RandomLevel.EVERYTHING)
	await play(ram, Vector2(46, 0), func(feet): return feet.x > 41.0 or feet.y < -1.0)


func test_a_press_sinks_nobody_into_the_floor():
	stage.solid(-480, -64, 480, 0)
	var press = stage.block(-470, 60, 470, 120, "Animatable")
	for index in BODIES:
		stage.spawn(index * 1.7, 1, RandomLevel.EVERYTHING)
	await play(press, Vector2(0, -50), func(feet): return feet.y < -1.0)


func test_a_body_put_into_too_narrow_a_slot_keeps_the_floor_that_is_one_with_its_wall():
	var level = stage.solid(16, 16, 240, 48)
	var wall = stage.solid(128, 48, 160, 240)
	if wall != level:
		wall.get_child(0).reparent(level)
	stage.block(100, 48, 116, 240)
	var starts = matrix({x = [121.0, 123.0, 125.0], y = [48.1, 150.0]})
	var actors = starts.map(func(start): return stage.spawn(start.x, start.y))
	await wait(1.0)
	for index in starts.size():
		check(actors[index].feet().y > 47.0, "%s is at %s" % [starts[index], actors[index].feet()])
