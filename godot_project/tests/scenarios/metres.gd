extends "../support/scenario.gd"
## A person's size and the 3D defaults, where the engines' faults are not those of 16 by 32 pixels.


func setups(dimension):
	return matrix({shape = ["box", "capsule"], input = ["script"]}) if dimension == 3 else []


## In pixels, as the stage's other numbers are.
func person(x, y, width = 51.2):
	var actor = stage.spawn(x, y)
	var defaults = CoyoteBody3D.new()
	for name in stage.LENGTHS:
		actor.body.set(name, defaults.get(name))
	defaults.free()
	stage.resize(actor, Vector2(width, 128))
	return actor


func test_it_kicks_a_ball_along_and_never_rides_it():
	var lanes = matrix({radius = [7.0, 16.0], push = [0.3, 1.0], wall = [160, 900]})
	var balls = []
	for index in lanes.size():
		var y = index * 300.0
		var radius = lanes[index].radius
		stage.block(-100, y - 64, 1000, y)
		stage.block(lanes[index].wall, y, 1000, y + 200)
		balls.append(stage.block(64, y, 64 + radius * 2, y + radius * 2, "Rigid"))
		balls[-1].get_child(0).shape = SphereShape3D.new()
		balls[-1].get_child(0).shape.radius = stage.length(radius)
		balls[-1].mass = 0.45
		person(0, y + 0.5)
	await settle()
	for index in lanes.size():
		stage.actors[index].steer(lanes[index].push)
	await wait(1.5)
	for index in lanes.size():
		near(stage.actors[index].top, index * 300.0, 3.0, "the top in %s" % lanes[index])
		check(balls[index].position.length() > 0.5, "the ball is still in %s" % lanes[index])


func test_it_pushes_a_loose_plank_and_does_not_walk_over_it():
	var lanes = matrix({push = [0.3, 1.0], offset = [0.0, 0.4, 0.8, 1.2]})
	var planks = []
	for index in lanes.size():
		var y = index * 300.0
		stage.block(-100, y - 64, 1000, y)
		planks.append(stage.block(64, y, 102, y + 5, "Rigid"))
		planks[-1].get_child(0).shape.size.z = 0.6
		person(-lanes[index].offset, y + 0.5)
	await settle()
	for index in lanes.size():
		stage.actors[index].steer(lanes[index].push)
	await wait(1.0)
	for index in lanes.size():
		near(stage.actors[index].top, index * 300.0, 3.0, "the top in %s" % lanes[index])
		check(planks[index].position.length() > 0.2, "the plank is still in %s" % lanes[index])


func test_it_backs_out_of_a_corridor_as_wide_as_itself():
	stage.block(-400, -64, 1600, 0)
	for side in [-1, 1]:
		stage.block(0, 0, 600, 300).position.z = side * 2.5
	var actors = range(12).map(func(index): return person(-64 - index * 0.83, 0, 64))
	for way in [1, -1]:
		for actor in actors:
			actor.steer(way)
		await wait(1.0 if way > 0 else 1.1)
	for actor in actors:
		check(actor.feet().x < -32.0, "stuck at %s" % actor.feet())


func test_a_start_exactly_on_the_floor_is_silent():
	for index in 18:
		var place = Vector2(index * 640, [0, 192, 467.2][index % 3])
		var ground = stage.block(place.x - 192, place.y - 64, place.x + 192, place.y)
		if index >= 9:
			var mesh = BoxMesh.new()
			mesh.size = ground.get_child(0).shape.size
			ground.get_child(0).shape = mesh.create_trimesh_shape()
		person(place.x + [0, 83.2, 128][index / 3 % 3], place.y, 64)
	await tick(10)
	for actor in stage.actors:
		equal(actor.events, [], "events at %s" % actor.feet())
		check(actor.body.is_on_floor(), "not on the floor at %s" % actor.feet())
