extends "scenario.gd"
## A level with a reach map, and a real body to try what the map says.

const Level = preload("random_level.gd")

var actor
var body
var map
var _hazards = []


func setups(dimension):
	return [{input = "script"}] if dimension == 2 else []


func add_map(x = 0, y = 0, settings = {}):
	actor = stage.spawn(x, y, settings)
	body = actor.body
	map = CoyoteReachMap2D.new()
	map.body = body
	stage.add_child(map)


func gap(width, rise = 0, settings = {}):
	stage.solid(-320, -32, 0, 0)
	stage.block(width, rise - 32, width + 400, rise)
	add_map(-100, 0, settings)


func add_navigator(to = body):
	var navigator = CoyoteNavigator2D.new()
	navigator.reach_map = map
	to.add_child(navigator)
	return navigator


func at(x, y):
	return stage.to_world(x, y)


func kinds(from, to):
	return map.get_route(from, to).map(func(link): return link.kind)


func hazard(left, bottom, right, top):
	var area = stage.area(left, bottom, right, top)
	area.add_to_group("hazard")
	_hazards.append(area.get_child(0))
	return area


func modifier(settings):
	var made = CoyoteModifier.new()
	for setting in settings:
		made.set_override(setting, settings[setting])
	return made


## From here on the body is stepped by hand.
func stand_at(feet):
	body.auto_step = false
	Level.apply(body, {})
	body.teleport(feet)
	body.velocity = Vector2.ZERO


func is_in_hazard():
	var own = body.get_child(0)
	for other in _hazards:
		if own.shape.collide(own.global_transform, other.shape, other.global_transform):
			return true
	return false


func stands_on_surface_of(feet):
	var here = body.global_position
	return body.is_on_floor() and map.can_reach(here, feet) and map.get_route(here, feet).is_empty()


func makes(link, ticks_late = 0):
	var harm = []
	var watch = func(_delta): harm.append(is_in_hazard())
	body.auto_step = false
	body.after_move.connect(watch)
	var is_claimed = map.play_link(link.id, ticks_late)
	body.after_move.disconnect(watch)
	return is_claimed and true not in harm and stands_on_surface_of(link.to)


func check_every_link():
	var links = map.get_links()
	check(not links.is_empty(), "there is no link")
	for link in links:
		check(makes(link), "%s ends at %s" % [link, body.global_position])


## How many take-offs in a row the real body makes a link by.
func real_slack(link):
	var count = int(makes(link))
	for way in [-1, 1]:
		var late = way
		while absi(late) < 60 and makes(link, late):
			count += 1
			late += way
	return count
