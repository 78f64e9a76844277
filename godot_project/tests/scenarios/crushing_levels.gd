extends "../support/scenario.gd"
## Crushers that are made as levels are: of tiles, of several shapes, or of several bodies.

const Tiles = preload("../support/tiles.gd")
## Of the body from the seam, which is at a multiple of `APART`.
const OFFSETS = [-20.0, -6.5, -3.0, 0.0, 0.4, 5.0]
const APART = 512.0

var speeds = [25.0, 120.0, 600.0]


func setups(dimension):
	var makes = ["shapes", "bodies"]
	makes += ["tiles", "kinematic tiles"] if dimension == 2 else ["mesh"]
	return matrix({make = makes, shape = ["box", "capsule"], rate = [60, 144], input = ["script"]})


## The nodes of a block that is 128 wide, with a seam at `x`.
func press_at(x, bottom, top):
	if "tiles" in setup.make:
		var tiles = Tiles.new()
		tiles.use_kinematic_bodies = setup.make != "tiles"
		stage.add_child(tiles)
		tiles.fill(Rect2i(x - 64, -top, 128, top - bottom), false)
		return [tiles]
	if setup.make == "mesh":
		# The engines do not see a hollow mesh whose face has got past the middle of the body.
		speeds[-1] = 300.0
		var block = stage.block(x - 64, bottom, x + 64, top)
		var mesh = BoxMesh.new()
		mesh.size = block.get_child(0).shape.size
		block.get_child(0).shape = mesh.create_trimesh_shape()
		return [block]
	var kind = "Static" if setup.make == "shapes" else "Animatable"
	var halves = [x - 64, x].map(func(left): return stage.block(left, bottom, left + 64, top, kind))
	if setup.make == "shapes":
		halves[1].get_child(0).reparent(halves[0])
		halves.pop_back().free()
	return halves


## Moves each press its `way`, at the speed for its place in the list.
func run_presses(presses, way, look):
	for now in ceili(way.length() / speeds[0] * rate):
		await get_tree().physics_frame
		for index in presses.size():
			var gone = way.limit_length(speeds[index % 3] * (now + 1) / rate)
			for node in presses[index]:
				node.position = stage.to_world(gone.x, gone.y)
		await get_tree().process_frame
		for index in presses.size():
			look.call(index, stage.actors[index].feet() - Vector2(index * APART, 0))
	for index in presses.size():
		equal(stage.actors[index].events, ["crushed"], "events of %d" % index)


func test_from_above_it_crushes_once_and_leaves_the_body_in_place():
	stage.block(-160, -32, APART * 18, 0)
	var presses = []
	for index in 18:
		presses.append(press_at(index * APART, 48, 112))
		stage.spawn(index * APART + OFFSETS[index / 3], 1)
	await wait(0.2)
	stage.actors.map(func(actor): actor.forget())
	var look = func(index, feet): near(feet, Vector2(OFFSETS[index / 3], 0), 0.75, "at %d" % index)
	await run_presses(presses, Vector2(0, -30), look)


func test_from_the_side_it_pushes_to_the_wall_and_no_further():
	stage.block(-160, -32, APART * 3, 0)
	var presses = []
	for index in 3:
		presses.append(press_at(index * APART - 80, 16, 80))
		stage.block(index * APART + 16, 0, index * APART + 20, 100)
		stage.spawn(index * APART, 1)
	await wait(0.2)
	stage.actors.map(func(actor): actor.forget())
	var look = func(index, feet):
		check(feet.x < 8.75 and absf(feet.y) < 0.75, "%d is at %s" % [index, feet])
	await run_presses(presses, Vector2(23, 0), look)
