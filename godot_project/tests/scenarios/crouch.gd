extends "../support/move_scenario.gd"
## CoyoteCrouch.

const SLIDE = {slide_enabled = true}


func standing(settings = {}):
	stage.solid(-1600, -32, 1600, 0)
	var actor = spawn_with("Crouch", 0, 1, settings)
	await wait(0.2)
	return actor


func crouch(actor, held):
	actor.hold_move("Crouch", held)


func test_it_creeps_under_a_roof_and_stands_as_soon_as_there_is_room():
	var actor = await standing()
	stage.block(30, 20, 100, 60)
	crouch(actor, true)
	actor.steer(1)
	await wait(0.5)
	near(actor.velocity().x, 120.0, 0.01, "speed")
	near(actor.feet().y, 0.0, 0.15, "height of the feet")
	crouch(actor, false)
	await wait(0.1)
	check_state(actor, "CROUCH")
	await until(func(): return not actor.moves.Crouch.is_active())
	check(actor.feet().x < 115.0, "stood up only at %s" % actor.feet())
	equal(actor.move_events, ["Crouch started", "Crouch ended"], "signals")


func test_a_crouch_that_is_loaded_outside_the_tree_is_low_when_it_enters():
	var actor = await standing()
	var holder = actor.body.get_child(0)
	crouch(actor, true)
	await wait(0.2)
	var low = [actor.body.save_state(), holder.position]
	crouch(actor, false)
	await wait(0.2)
	stage.remove_child(actor.body)
	actor.body.load_state(low[0])
	stage.add_child(actor.body)
	check_state(actor, "CROUCH")
	near(holder.position, low[1], 0.001, "the place of its shape")
	await wait(0.2)
	near(holder.position, stage.local(0, 16), 0.001, "that place once it stands")


func test_a_shared_shape_is_not_touched_and_no_area_is_left():
	stage.solid(-160, -32, 160, 0)
	var actor = spawn_with("Crouch", 0, 1)
	var shared = actor.body.get_child(0).shape
	var before = var_to_str(shared)
	var exits = []
	await wait(0.2)
	stage.area(-50, 0, 50, 10).body_exited.connect(exits.append)
	for held in [false, true, false, true]:
		crouch(actor, held)
		await wait(0.1)
	check_state(actor, "CROUCH")
	equal([var_to_str(shared), exits], [before, []], "shape and exits")
	exits.clear()


func test_it_is_nudged_out_from_under_a_corner_but_no_further():
	var actor = await standing()
	var deep = spawn_with("Crouch", 6, 0)
	for each in [actor, deep]:
		crouch(each, true)
	await wait(0.1)
	stage.block(5, 20, 100, 60)
	await tick(2)
	for each in [actor, deep]:
		crouch(each, false)
	await tick(2)
	check_state(actor, "IDLE")
	near(actor.feet().x, -3.0, 0.6, "place")
	check_state(deep, "CROUCH")


func test_down_crouches_when_it_has_no_action_and_a_power_up_lasts():
	var actor = await standing()
	actor.moves.Crouch.action = ""
	actor.body.speed *= 2.0
	actor.steer(1)
	for held in [true, false]:
		actor.hold_down(held)
		await wait(0.3)
		near(actor.velocity().x, 240.0 if held else 600.0, 0.01, "speed")


func test_a_slide_runs_out_on_the_level():
	var actor = await standing(SLIDE)
	actor.steer(1)
	await wait(0.3)
	crouch(actor, true)
	await tick(rate / 3)
	near(actor.velocity().x, 300.0 - 300.0 / 0.9 / 3.0, 0.1, "speed")
	await wait(0.4)
	check_state(actor, "CROUCH")
	equal(actor.move_events, ["Crouch started", "Crouch slide_started"], "signals")


func test_a_slide_gains_speed_downhill_and_a_jump_keeps_it():
	stage.polygon([Vector2(-100, 0), Vector2(1900, -800), Vector2(-100, -800)])
	var actor = spawn_with("Crouch", -80, 1, SLIDE)
	actor.steer(1)
	await wait(0.4)
	crouch(actor, true)
	await wait(0.5)
	check_state(actor, "SLIDE")
	var speed = actor.velocity().x
	near(speed, 300.0 + 1329.6 * 0.345 * 0.5, 10.0, "speed")
	actor.press()
	await wait(0.4)
	near(actor.velocity().x, speed, 0.1, "speed in the jump")
	check(not actor.moves.Crouch.is_active(), "is low in the air")


func test_a_load_brings_back_the_shape():
	var actor = await standing()
	var tall = actor.body.save_state()
	var holder = actor.body.get_child(0)
	var place = holder.position
	crouch(actor, true)
	await tick(2)
	check_state(actor, "CROUCH")
	var low = actor.body.save_state()
	actor.body.load_state(tall)
	equal(holder.position, place, "place of the shape")
	actor.body.load_state(low)
	near(holder.position, place / 2.0, stage.length(0.3), "place of the shape")
	actor.moves.Crouch.free()
	await tick(2)
	equal(holder.position, place, "place of the shape with the node gone")
