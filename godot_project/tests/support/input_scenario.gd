extends "scenario.gd"
## Plays a body, and a plain controller with a CoyoteAction, with the default actions.

var actor


func setups(dimension):
	return matrix({input = ["default"], subject = ["body", "action"].slice(0, 4 - dimension)})


func stand(settings = {}):
	stage.solid(-1600, -32, 1600, 0)
	actor = stage.spawn(0, 1, settings)
	await wait(0.2)


func count_jumps():
	await wait(1.0)
	var count = actor.jumps.size()
	actor.forget()
	return count


func bind(action, event):
	if not InputMap.has_action(action):
		InputMap.add_action(action)
		InputMap.action_add_event(action, event)
	await stand({jump_action = action})


func run_script(source):
	var node = compile("Node", source).new()
	node.process_mode = PROCESS_MODE_ALWAYS
	add_child(node)
	return node


func is_held():
	if setup.subject == "action":
		return actor.body.jump.is_held()
	await wait(0.5)
	return actor.top > 90.0
