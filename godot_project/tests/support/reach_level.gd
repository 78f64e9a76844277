extends RefCounted
## A seeded, closed room of blocks, slopes, one-ways, ice, a belt, a ladder, water and hazards.

const WIDTH = 1200
const HEIGHT = 640


static func build(scenario, seed_value):
	var stage = scenario.stage
	var random = RandomNumberGenerator.new()
	random.seed = seed_value
	stage.solid(-32, -32, WIDTH + 32, 0)
	stage.solid(-32, HEIGHT, WIDTH + 32, HEIGHT + 32)
	stage.solid(-32, 0, 0, HEIGHT)
	stage.solid(WIDTH, 0, WIDTH + 32, HEIGHT)
	for index in 24:
		var low = Vector2(random.randi_range(3, 68), random.randi_range(0, 33)) * 16
		var high = low + Vector2(random.randi_range(1, 7), random.randi_range(1, 5)) * 16
		match index % 8:
			0, 4:
				stage.solid(low.x, low.y, high.x + 16, low.y + 16, true)
			1:
				var peak = Vector2(
					low.x + random.randf_range(40, 90), low.y + random.randf_range(15, 60)
				)
				stage.polygon([low, peak, low + Vector2(130, 0)])
			2:
				var block = stage.block(
					low.x + 0.3, low.y, high.x + 3.7, high.y + random.randf() * 9
				)
				if index == 2:
					block.constant_linear_velocity = stage.to_world(70, 0)
				elif index == 10:
					var ice = {acceleration_time = 0.5, stop_time = 0.8, turn_time = 0.4}
					block.set_meta("coyote_modifier", scenario.modifier(ice))
			_:
				stage.solid(low.x, low.y, high.x, high.y)
	for index in 2:
		var low = Vector2(random.randf_range(100, WIDTH - 100), index * random.randf_range(0, 400))
		scenario.hazard(low.x, low.y, low.x + 48, low.y + 14)
	var x = random.randi_range(5, 70) * 16
	stage.zone("ladder", x, 0, x + 16, random.randi_range(12, 30) * 16)
	x = random.randi_range(5, 55) * 16
	stage.zone("water", x, 0, x + 208, 96)
