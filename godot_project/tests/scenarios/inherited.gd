extends "../support/scenario.gd"
## The properties that a body has from CharacterBody2D or 3D act as Godot says, or are hidden.

const Mover = preload("../support/mover.gd")
const SLOPE = 0.5


func setups(_dimension):
	return matrix({rate = [30, 144], input = ["script"]})


## It rises to the right, through the origin.
func on_slope(settings):
	stage.polygon([Vector2(-1000, -1000 * SLOPE), Vector2(1000, 1000 * SLOPE), Vector2(1000, -900)])
	var actor = stage.spawn(0, 5)
	await wait(0.4)
	for name in settings:
		actor.body.set(name, settings[name])
	actor.forget()
	return actor


func shown(body):
	var is_shown = func(each): return each.usage & (PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_GROUP)
	return body.get_property_list().filter(is_shown)


func test_without_floor_stop_on_slope_gravity_takes_it_downhill():
	var actor = await on_slope({floor_stop_on_slope = false})
	var start = actor.feet()
	await tick(rate / 2)
	var pull = 1329.64 * SLOPE / (1.0 + SLOPE * SLOPE)
	near(actor.feet().x - start.x, -pull / 8.0, 2.5, "way in half a second")
	equal(actor.events, [], "events")
	actor.body.floor_stop_on_slope = true
	await wait(0.2)
	equal(actor.body.state, actor.body.STATE_IDLE, "state once it stops on slopes again")


func test_floor_constant_speed_holds_uphill_and_downhill():
	var actor = await on_slope({floor_constant_speed = true})
	for direction in [1, -1]:
		actor.steer(direction)
		await wait(0.3)
		var start = actor.feet()
		await tick(rate / 2)
		near(actor.feet().distance_to(start), 150.0, 3.0, "way in direction %d" % direction)


func test_a_floor_snap_length_of_zero_leaves_a_slope():
	var actor = await on_slope({floor_snap_length = 0.0})
	actor.steer(-1)
	await wait(1.0)
	check(actor.landings.size() > 0, "stayed attached")


func test_floor_max_angle_makes_a_slope_a_wall():
	var actor = await on_slope({floor_max_angle = 0.3})
	await wait(0.3)
	check(actor.is_airborne() and actor.feet().x < -5.0, "stands at %s" % actor.feet())


func test_without_slide_on_ceiling_a_slanted_one_ends_the_rise():
	stage.solid(-160, -32, 160, 0)
	stage.polygon([Vector2(-100, -20), Vector2(100, 140), Vector2(-100, 140)])
	var actors = [true, false].map(func(on): return stage.spawn(0, 1, {slide_on_ceiling = on}))
	await wait(0.2)
	for actor in actors:
		actor.press()
	await wait(0.5)
	near(actors[1].top, 21.6, 0.5, "height")
	near(actors[1].feet().x, 0.0, 0.5, "way to the side")
	check(actors[0].top > actors[1].top + 1.0, "the sliding body rose only %s" % actors[0].top)


func test_platform_layers_choose_the_floors_and_walls_that_carry():
	Mover.new(stage.block(-400, -32, 400, 0, "Animatable"), stage.to_world(60, 0))
	Mover.new(stage.block(1008.1, -900, 1100, 900, "Animatable"), stage.to_world(0, 200))
	var left = stage.spawn(0, 1, {platform_floor_layers = 0})
	var sliders = [0, 1].map(
		func(layers):
			return stage.spawn(1000, 0, {platform_wall_layers = layers, wall_jump_enabled = true})
	)
	for slider in sliders:
		slider.steer(1)
	await wait(1.0)
	near(left.feet().x, 0.0, 0.01, "way on a floor that is left out")
	near(sliders[1].feet().y - sliders[0].feet().y, 190.0, 15.0, "way that the wall added")


func test_locked_axes_have_no_velocity_in_3d():
	var actor = stage.spawn(0, 100, {axis_lock_linear_y = true, axis_lock_linear_z = true})
	actor.body.launch(Vector3(0, 0, 20))
	await wait(0.2)
	equal([actor.body.velocity, actor.feet()], [Vector3.ZERO, Vector2(0, 100)], "motion")


func test_what_has_no_effect_is_hidden_until_it_is_changed():
	var body = stage.spawn(0, 0).body
	for change in [["floor_block_on_wall", false], ["motion_mode", 1]]:
		var is_it = func(each): return each.name == change[0]
		check(not shown(body).any(is_it), change[0] + " is shown")
		body.set(change[0], change[1])
		check(shown(body).any(is_it), change[0] + " cannot be changed back")
	body.motion_mode = 0
	var leaving = shown(body).filter(func(each): return each.name == "platform_on_leave")[0]
	equal(leaving.hint_string, "Add Upward Velocity:0,Do Nothing:2", "choices")


func test_the_two_windows_come_first_in_the_inspector():
	var own = ClassDB.class_get_property_list("CoyoteBody%dD" % setup.dimension, true)
	var names = own.map(func(each): return each.name).filter(func(name): return name != "")
	equal(names.slice(0, 2), ["coyote_time", "jump_buffer_time"], "the first rows")
