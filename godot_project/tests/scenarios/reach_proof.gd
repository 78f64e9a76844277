extends "../support/reach_scenario.gd"
## The hidden body that plays a map's links.


func setups(dimension):
	return matrix({input = ["script"], ground = ["static", "tiles"]}) if dimension == 2 else []


func two_floors():
	stage.solid(-320, -32, 0, 0)
	stage.solid(160, -32, 480, 0)
	add_map(-100, 0)


func is_crossed():
	return map.can_reach(at(-100, 0), at(300, 0))


func test_a_level_is_proven_in_the_frame_that_it_was_built():
	two_floors()
	check(is_crossed() and not map.is_baking(), "the link is lost, or not proven")
	check_every_link()


func test_the_engine_has_the_last_word_on_a_link():
	stage.solid(-320, -32, 0, 0)
	var goal = stage.block(160, -32, 480, 0)
	add_map(-100, 0)
	await tick()
	# Only the physics server knows that this floor has gone.
	var away = goal.transform.translated(at(0, -2000))
	PhysicsServer2D.body_set_state(goal.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, away)
	check(not is_crossed(), "a link ends in the air")


func test_nothing_meets_the_double_and_it_meets_only_the_level():
	two_floors()
	var crowd = range(12).map(func(index): return stage.spawn(-16 * index, 0).body)
	crowd.map(func(other): other.collision_layer = body.collision_mask)
	var seen = []
	stage.area(20, 20, 140, 200).body_entered.connect(seen.append)
	await tick(2)
	map.start_bake()
	await map.baked
	await tick(3)
	check(is_crossed(), "other characters have cut the link")
	equal(seen, [], "what the area saw")
	equal(map.get_child_count(true), 0, "nodes left behind")


func test_a_bake_in_an_areas_signal_is_proven_afterwards():
	two_floors()
	var door = stage.block(70, -100, 90, 500)
	var answers = []
	var open_door = func(_body):
		door.position.y += 2000
		answers.append([map.bake(), is_crossed(), map.is_baking()])
	stage.area(-120, 0, -80, 40).body_entered.connect(open_door)
	await map.baked
	await map.baked
	equal(answers, [[OK, true, true]], "the answers at once")
	check(not map.is_baking(), "it is not proven")
	check_every_link()


func test_a_bake_at_time_scale_zero_is_proven_once_time_runs():
	two_floors()
	Engine.time_scale = 0.0
	await tick(2)
	var bakes = []
	map.baked.connect(bakes.append.bind(true))
	check(is_crossed(), "there is no answer")
	await tick(3)
	check(map.is_baking() and bakes.size() == 1, "%d bakes" % bakes.size())
	Engine.time_scale = 1.0
	await map.baked
	check(is_crossed() and not map.is_baking(), "it is not proven")
