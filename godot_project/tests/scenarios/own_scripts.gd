extends "../support/scenario.gd"
## What a beginner's script does to a body: its own move, forces, pooling and changes of control.

const TEMPLATE = """
var spring = 0.0
var home
func _physics_process(delta):
	var up = up_direction
	var right = Vector2.RIGHT if up is Vector2 else Vector3.RIGHT
	var pixel = 1.0 if up is Vector2 else 1.0 / 64.0
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity = velocity.slide(up) + up * 400.0 * pixel
	if spring:
		velocity = up * spring * pixel
		spring = 0.0
	if home != null:
		position = home
		home = null
	velocity = velocity.slide(right) + right * Input.get_axis("ui_left", "ui_right") * 300.0 * pixel
	move_and_slide()
"""
const GRAVITY = 2.0 * 96.0 / 0.38 / 0.38


func setups(_dimension):
	return matrix({rate = [30, 60, 144], input = ["default"]})


func standing(count, settings = {}):
	stage.solid(-800, -32, 800, 0)
	var actors = range(count).map(func(_index): return stage.spawn(0, 1, settings))
	await wait(0.2)
	for actor in actors:
		actor.forget()
	return actors


func test_a_script_that_moves_the_body_itself_changes_nothing_and_is_told_once():
	var actors = await standing(2)
	attach(actors[0].body, TEMPLATE, "CharacterBody%dD" % setup.dimension)
	await wait(0.2)
	Keys.set_key(KEY_RIGHT, true)
	for now in rate * 2:
		Keys.set_key(KEY_SPACE, now >= rate / 2)
		await tick()
		if not near(actors[0].feet(), actors[1].feet(), 0.3, "place on tick %d" % now):
			break
	equal(actors[0].events, actors[1].events, "events")
	expect_error(["move_and_slide()", "Delete"])
	Keys.release_all()
	actors[0].body.home = stage.to_world(-300, 50)
	await wait(0.6)
	near(actors[0].feet(), Vector2(-300, 0), 32.0, "place after a respawn")
	actors[0].body.spring = 800.0
	await wait(0.7)
	near(actors[0].top, 800.0 * 800.0 / 2.0 / GRAVITY, 1.0, "height off a spring")


func test_a_move_in_a_hook_is_undone_too():
	var actors = await standing(3)
	for index in 2:
		var body = actors[index].body
		body.connect(["before_move", "after_move"][index], func(_delta): body.move_and_slide())
	Keys.set_key(KEY_RIGHT, true)
	await wait(0.5)
	Keys.release_all()
	await wait(0.2)
	for actor in actors:
		near(actor.feet(), actors[2].feet(), 0.3, "place")
	equal(errors.take().size(), 2, "errors")


func test_a_script_may_move_a_frozen_body():
	var body = (await standing(1))[0].body
	body.set_physics_process(false)
	await tick(2)
	await get_tree().physics_frame
	body.velocity = stage.to_world(rate * 3.0, 0)
	body.move_and_slide()
	body.velocity *= 0.0
	body.set_physics_process(true)
	await tick(2)
	near(stage.from_world(body.position).x, 3.0, 0.01, "distance")


func test_a_force_bends_a_jump_and_leaves_a_tap_short():
	var actors = await standing(3)
	var source = "func _physics_process(delta):\n\tif %s: velocity += up_direction * %s * delta"
	attach(actors[0].body, source % ["not is_on_floor()", stage.length(100.0)])
	attach(actors[1].body, source % ["true", stage.length(100.0)])
	attach(actors[2].body, source % ["not is_on_floor()", stage.length(-980.0)])
	await wait(0.2)
	equal(actors[1].events, [], "events of a body that is pushed up while it stands")
	Keys.set_key(KEY_SPACE, true)
	await tick()
	Keys.set_key(KEY_SPACE, false)
	await wait(0.5)
	near(actors[0].top, 34.0, 1.5, "height")
	near(actors[1].top, 34.0, 1.5, "height under a force that never stops")
	check(actors[2].top > 15.0 and actors[2].top < 32.0, "rose %s when heavier" % actors[2].top)


func test_a_force_above_gravity_lifts_off():
	var actor = (await standing(1))[0]
	attach(
		actor.body, "func _physics_process(d): velocity += up_direction * jump_gravity * 1.5 * d"
	)
	await wait(1.0)
	check(actor.feet().y > 200.0, "rose %s" % actor.feet().y)


func test_a_pooled_body_is_teleported_as_one_in_the_tree_is():
	var actor = (await standing(1))[0]
	var body = actor.body
	var standing_state = body.save_state()
	var holder = Node2D.new() if stage.is_flat else Node3D.new()
	holder.position = stage.to_world(500, 500)
	add_child(holder)
	body.press_jump()
	stage.remove_child(body)
	body.load_state(standing_state)
	body.press_jump()
	body.teleport(stage.to_world(100, 0.05))
	holder.add_child(body)
	near(actor.feet(), Vector2(100, 0.05), 0.01, "place")
	await wait(0.2)
	equal(actor.jumps, [], "jumps")
	holder.remove_child(body)
	body.teleport(stage.to_world(300, 50))
	body.load_state(standing_state)
	holder.add_child(body)
	near(actor.feet(), Vector2.ZERO, 0.2, "place after a later load")
	holder.remove_child(body)
	body.teleport(stage.to_world(300, 50))
	body.position = stage.to_world(1, 2)
	holder.add_child(body)
	near(actor.feet(), Vector2(501, 502), 0.01, "place after a later write")


func test_a_script_that_takes_control_again_holds_nothing():
	var actor = (await standing(1, {player_controlled = false}))[0]
	actor.steer(1)
	actor.hold_down(true)
	actor.press()
	actor.body.jump_input = true
	await wait(1.0)
	actor.body.player_controlled = true
	actor.forget()
	Keys.tap(KEY_SPACE)
	await wait(0.6)
	near(actor.top, 32.0, 0.4, "the player's tap")
	actor.body.player_controlled = false
	var start = actor.feet()
	await wait(0.3)
	near(actor.feet(), start, 0.01, "place")
	equal([actor.body.down_input, actor.body.jump_input], [false, false], "buttons")
