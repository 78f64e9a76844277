extends "../support/scenario.gd"
## Falls down a shaft as wide as the body, whose walls may have seams.


func setups(dimension):
	if dimension == 2:
		return []
	var choices = {shape = ["box", "capsule"], ground = ["static", "trimesh"], input = ["script"]}
	return matrix(choices.merged({rate = [30, 60], courses = [1, 8], spare = [0.0, 0.05, 0.15]}))


func test_it_lands_at_the_bottom_and_not_before():
	stage.solid(-160, -432, 160, -400)
	var height = 400.0 / setup.courses
	for course in setup.courses:
		stage.solid(-160, -height * (course + 1), -8 - setup.spare / 2, -height * course)
		stage.solid(8 + setup.spare / 2, -height * (course + 1), 160, -height * course)
	var actors = range(12).map(func(index): return stage.spawn(index * 0.002, -40 - index * 7.3))
	for index in range(6, 12):
		actors[index].steer(index % 3 - 1)
	await wait(1.5)
	for actor in actors:
		near(actor.feet().y, -400.0, 0.5, "height")
		equal(actor.events, ["landed"], "events")
