extends "../support/scenario.gd"
## Rigid bodies as floors.


func setups(_dimension):
	return matrix({shape = ["box", "capsule"], input = ["script"]})


## Each plank presses up against the feet, and so is dragged along by them.
func test_a_run_up_a_buoyant_plank_does_not_feed_on_its_own_push():
	var planks = matrix({half = [6, 40], spin = [-5.0, 0.0, 5.0], tilt = [0.2, 0.6]})
	var turn = -1.0 if stage.is_flat else Vector3.BACK
	for index in planks.size():
		var plank = stage.block(-planks[index].half, -12, planks[index].half, 0, "Rigid")
		plank.position = stage.to_world(0, index * 700)
		plank.rotation = turn * planks[index].tilt
		plank.gravity_scale = -3.0
		plank.linear_velocity = stage.to_world(0, 200)
		plank.angular_velocity = turn * planks[index].spin
		plank.collision_mask |= stage.BODY_LAYER
		var actor = stage.spawn(-8, index * 700 + 4)
		actor.steer(1)
		actor.launch(300, 0)
	for now in 30:
		var from = stage.actors.map(func(actor): return actor.feet().x)
		await tick()
		for index in planks.size():
			var speed = (stage.actors[index].feet().x - from[index]) * rate
			check(speed < 1000.0, "%s px/s on %s" % [speed, planks[index]])
