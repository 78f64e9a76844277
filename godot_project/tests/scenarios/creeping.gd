extends "../support/scenario.gd"
## Machines so slow that each tick under them looks like any other, and bodies that keep moving.

const APART = 1024.0
## In pixels a second.
const SPEEDS = [0.4, 3.0, 15.0]
## Enough to crush, on either side of the body.
const WAY = 5.5


func setups(dimension):
	var grounds = ["static"] if dimension == 2 else ["static", "trimesh"]
	return matrix({shape = ["box", "capsule"], ground = grounds, input = ["script"]})


## `build` makes a lane at a height and returns its machine. `depth` is that of feet in the level.
func check_crush(build, way, steer, depth):
	var machines = range(SPEEDS.size()).map(func(index): return build.call(index * APART))
	await wait(0.2)
	for actor in stage.actors:
		actor.forget()
		steer.call(actor)
	for now in ceili(WAY / SPEEDS[0] * rate):
		for index in SPEEDS.size():
			var gone = way * minf(WAY, SPEEDS[index] * now / rate)
			machines[index].position = stage.to_world(gone.x, gone.y)
			var feet = stage.actors[index].feet() - Vector2(0, index * APART)
			var fault = "at %s px/s it is at %s on tick %d" % [SPEEDS[index], feet, now]
			if not check(depth.call(feet) < 0.5, fault):
				return
		await tick()
	for actor in stage.actors:
		equal(actor.events, ["crushed"], "events")


func run_right(actor):
	actor.steer(0.1)


func test_a_press_crushes_a_runner_and_leaves_it_on_the_floor():
	var build = func(y):
		stage.solid(-480, y - 64, 480, y)
		stage.spawn(-400, y + 1)
		return stage.block(-470, y + 32.5, 470, y + 120, "Animatable")
	await check_crush(build, Vector2.UP, run_right, func(feet): return -feet.y)


func test_a_press_crushes_a_runner_on_the_way_down_a_slope():
	var build = func(y):
		stage.polygon([Vector2(-480, y + 96), Vector2(480, y - 96), Vector2(-480, y - 160)])
		stage.spawn(-400, y + 84)
		var low = y + (35.8 if setup.shape == "box" else 32.9)
		var corners = [Vector2(-480, low + 96), Vector2(480, low - 96), Vector2(480, low + 160)]
		return stage.polygon(corners)
	var clearance = 1.6 if setup.shape == "box" else 0.16
	var depth = func(feet): return clearance - feet.x * 0.2 - feet.y
	await check_crush(build, Vector2.UP * 1.2, run_right, depth)


func test_a_lift_crushes_a_runner_and_leaves_it_under_the_roof():
	var build = func(y):
		stage.solid(-480, y + 32.5, 480, y + 120)
		stage.spawn(-400, y + 0.2)
		return stage.block(-470, y - 64, 470, y, "Animatable")
	await check_crush(build, Vector2.DOWN, run_right, func(feet): return feet.y - 0.5)


func test_a_ram_crushes_a_body_that_runs_along_the_wall_in_3d():
	var build = func(y):
		stage.solid(-480, y - 64, 480, y)
		stage.solid(8.25, y, 100, y + 200)
		stage.spawn(0, y + 1)
		return stage.block(-100, y + 1, -8.25, y + 200, "Animatable")
	var steer = func(actor): actor.body.move_input = Vector2(0, 0.025)
	await check_crush(build, Vector2.RIGHT, steer, func(feet): return feet.x - 0.25)
