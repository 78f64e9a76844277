extends "../support/scenario.gd"
## The extension points of a body.

var actor
var body


func setups(_dimension):
	return matrix({rate = [30, 144]})


func stand(settings = {}):
	stage.solid(-800, -32, 0, 0)
	actor = stage.spawn(-30, 1, settings)
	body = actor.body
	await wait(0.2)
	actor.forget()


func test_signals_come_in_the_documented_order():
	await stand()
	var order = []
	for name in ["after_move", "state_changed", "jumped", "before_move", "jump_requested"]:
		body.connect(name, func(_argument): order.append(name))
	actor.press()
	await tick()
	equal(
		order, ["jump_requested", "before_move", "jumped", "state_changed", "after_move"], "order"
	)


func test_a_velocity_set_before_the_move_is_what_the_body_moves_by():
	await stand()
	body.teleport(stage.to_world(-30, 500))
	body.before_move.connect(func(_delta): body.velocity.y = stage.to_world(0, -60).y)
	await tick(rate / 2)
	near(actor.feet().y, 470.0, 0.01, "height")


func test_a_sideways_change_leaves_the_jump_exact():
	await stand()
	body.before_move.connect(func(delta): body.velocity += stage.to_world(-3000.0 * delta, 0))
	actor.tap()
	await wait(0.5)
	near(actor.top, 32.0, 0.32, "height")
	check(actor.feet().x < -40.0, "the wind did nothing")


func test_a_vetoed_press_gives_the_next_kind_or_waits_and_is_no_miss():
	await stand({air_jumps = 1})
	var refused = [body.JUMP_FLOOR, body.JUMP_BUFFERED, body.JUMP_COYOTE]
	var veto = func(kind):
		if kind in refused:
			body.veto_jump()
	body.jump_requested.connect(veto)
	actor.tap()
	await wait(0.7)
	equal(actor.events, [], "events")
	actor.steer(1)
	await until(actor.is_airborne)
	actor.tap()
	await tick()
	equal(actor.jumps, [body.JUMP_AIR], "jumps")


func test_grace_can_be_granted_and_cancelled():
	await stand()
	actor.steer(1)
	await until(actor.is_airborne)
	body.cancel_grace()
	actor.tap()
	await wait(0.2)
	equal(actor.jumps, [], "jumps after cancel_grace")
	body.grant_grace(0.5)
	await wait(0.4)
	for index in 2:
		actor.tap()
		await tick()
	equal(actor.jumps, [body.JUMP_COYOTE], "jumps after grant_grace")


func test_a_take_over_moves_by_velocity_alone_and_leaves_nothing_stale():
	await stand()
	actor.press()
	await tick(2)
	check(body.take_over(), "refused")
	check(not body.take_over(), "taken over twice")
	var start = actor.feet()
	body.velocity = stage.to_world(-600, 90)
	actor.steer(1)
	actor.release()
	actor.tap()
	await tick(rate / 2)
	near(actor.feet() - start, Vector2(-300, 45), 0.05, "way")
	equal(body.state, body.STATE_TAKEN_OVER, "state")
	body.hand_back()
	actor.tap()
	await tick()
	equal(actor.events, ["jumped"], "events")
	near(actor.velocity().y, 90.0 - 1329.64 / rate, 0.1, "rising speed")


func test_a_jump_ends_a_take_over_that_allows_it():
	await stand()
	body.teleport(stage.to_world(100, 100))
	body.take_over(true)
	await wait(0.3)
	actor.press()
	await wait(0.5)
	check(not body.is_taken_over(), "still taken over")
	near(actor.top, 196.0, 0.96, "height")


func test_a_drop_through_can_be_vetoed_in_2d():
	await stand()
	stage.block(-60, 40, 0, 56, "Static", true)
	body.teleport(stage.to_world(-30, 57))
	var asked = []
	body.jump_requested.connect(asked.append)
	body.jump_requested.connect(func(_kind): body.veto_jump())
	await wait(0.2)
	actor.hold_down(true)
	actor.tap()
	await wait(0.4)
	equal(asked.slice(0, 2), [body.JUMP_DROP, body.JUMP_FLOOR], "kinds")
	near(actor.feet().y, 56.0, 0.2, "height")


func test_a_mantle_can_be_vetoed():
	await stand({ledge_grab_enabled = true})
	body.teleport(stage.to_world(8.1, -20))
	actor.steer(-1)
	await until(func(): return body.state == body.STATE_HANG)
	var asked = []
	body.jump_requested.connect(asked.append)
	body.jump_requested.connect(func(_kind): body.veto_jump())
	actor.tap()
	await wait(0.4)
	equal([asked[0], body.state], [body.JUMP_MANTLE, body.STATE_HANG], "kind and state")
