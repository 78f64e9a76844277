extends "../support/reach_scenario.gd"
## A navigator steers a real body, in real ticks.

var navigator
var events = []


func setups(dimension):
	return matrix({input = ["script"], rate = [30, 60, 144]}) if dimension == 2 else []


func start(x = 0, settings = {}):
	add_map(x, 0, settings)
	navigator = add_navigator()
	navigator.arrived.connect(events.append.bind("arrived"))
	navigator.blocked.connect(events.append.bind("blocked"))


func go(x, y, expected = "arrived"):
	events.clear()
	navigator.target_position = at(x, y)
	await until(func(): return not events.is_empty(), 20.0)
	await wait(0.3)
	equal(events, [expected], "on the way to %s, at %s, the signals" % [[x, y], actor.feet()])
	if expected == "arrived":
		near(actor.feet(), Vector2(x, y), navigator.arrival_distance + 0.2, "the place")


func stairs():
	stage.solid(-320, -32, 960, 0)
	for index in 3:
		stage.block(100 + index * 200, 60 + index * 70, 200 + index * 200, 70 + index * 70)


func test_it_is_idle_until_it_has_a_target_and_then_goes_up_and_down():
	stairs()
	start(550)
	await wait(0.2)
	check(not map.is_baking() and map.is_stale(), "an unused map was baked")
	await go(550, 210)
	await go(-200, 0)


func test_it_goes_round_a_tight_jump():
	stage.solid(-320, -32, 0, 0)
	stage.block(246, -32, 500, 0)
	stage.block(90, -120, 160, -70)
	start(-200)
	await go(400, 0)
	equal(actor.landings.size(), 2, "landings")


func test_it_makes_a_tight_jump_from_anywhere():
	stage.solid(-320, -32, 0, 0)
	stage.block(243, -32, 500, 0)
	start()
	for x in [-300, -101.3, 5]:
		body.teleport(at(x, 0))
		await go(400, 0)


func test_it_follows_a_moving_target():
	stairs()
	start()
	var marker = Node2D.new()
	stage.add_child(marker)
	navigator.target_node = marker
	for now in rate * 3:
		marker.position = at(-200 + now * 150.0 / rate, 0)
		await tick()
	near(actor.feet().x, 250.0, 20.0, "behind a walker, x")
	marker.position = at(350, 140)
	await until(
		func(): return body.is_on_floor() and actor.feet().distance_to(Vector2(350, 140)) < 9
	)


func test_it_recovers_from_knocks():
	stairs()
	start()
	navigator.target_position = at(550, 210)
	for knock in [Vector2(-400, 100), Vector2(500, 300), Vector2(-250, -300)]:
		await until(actor.is_airborne)
		await wait(0.15)
		actor.launch(knock.x, knock.y, 0.2)
		await until(body.is_on_floor)
	await go(550, 210)


func test_it_is_blocked_once_and_goes_on_when_the_map_has_a_way():
	stage.solid(-320, -32, 640, 0)
	var door = stage.block(200, 0, 220, 600)
	start()
	await go(400, 0, "blocked")
	door.free()
	map.bake()
	await go(400, 0)


func test_it_is_blocked_by_what_the_map_does_not_know():
	stage.solid(-320, -32, 640, 0)
	start()
	map.bake()
	var door = stage.block(200, 0, 220, 600)
	await go(400, 0, "blocked")
	door.free()
	await go(400, 0)


func test_it_takes_a_spring_and_a_teleporter():
	stage.solid(-320, -32, 320, 0)
	stage.solid(160, 0, 320, 256)
	stage.solid(2000, -32, 2320, 0)
	var spring = stage.area(40, 0, 70, 10)
	spring.add_child(CoyoteReachLink2D.new())
	spring.body_entered.connect(func(it): it.launch(Vector2(it.velocity.x, -950)))
	var door = stage.area(280, 256, 300, 300)
	door.add_child(CoyoteReachLink2D.new())
	var exit = Node2D.new()
	exit.position = at(2100, 20)
	stage.add_child(exit)
	door.get_child(1).exit = exit
	door.body_entered.connect(func(it): it.teleport(exit.position))
	start(-200)
	equal(kinds(at(-200, 0), at(2200, 0)).back(), map.LINK_TELEPORT, "the last link")
	equal(kinds(at(-200, 0), at(200, 256)), [map.LINK_SPRING], "the way up")
	await go(2200, 0)


func test_it_stops_on_ice():
	var ice = stage.block(-320, -32, 320, 0)
	ice.set_meta(
		"coyote_modifier", modifier({acceleration_time = 0.6, stop_time = 1.5, turn_time = 0.5})
	)
	start(-300)
	navigator.target_position = at(310, 0)
	await wait(8.0)
	near(actor.feet(), Vector2(310, 0), 12.1, "the place")


func test_the_player_overrules_it_and_stop_lets_go():
	stage.solid(-320, -32, 3200, 0)
	start()
	map.bake()
	await tick(2)
	navigator.target_position = at(3000, 0)
	await tick()
	check(body.velocity.x > 0, "it is a tick late")
	body.player_controlled = true
	await wait(0.2)
	equal(body.velocity, Vector2.ZERO, "under the player, the velocity")
	body.player_controlled = false
	await wait(0.2)
	navigator.stop()
	await wait(0.2)
	equal([body.velocity, events], [Vector2.ZERO, []], "after stop(), the velocity and signals")


func test_others_share_the_map_when_its_body_is_gone_and_a_handler_may_free_them():
	stairs()
	start()
	map.bake()
	body.free()
	equal(map.bake(), OK, "the bake")
	var other = stage.spawn(-100, 0).body
	var guide = add_navigator(other)
	guide.target_position = at(150, 70)
	await guide.arrived
	other.free()
	await tick(2)
	check(not is_instance_valid(guide), "it is still there")


func test_a_navigator_with_no_map_says_so_once():
	stairs()
	start()
	navigator.reach_map = null
	navigator.target_position = at(100, 0)
	await tick(3)
	expect_error(["reach_map"])
