extends RefCounted
## One peer of rollback netcode, with its loop in netfox's order: for each tick from the oldest
## news on, load the state, step, and save.

const DELTA = 1.0 / 60.0

var actor
var states = {}
var inputs = {}
## Whether it steps ticks whose input has not come, with the last that has.
var predicts = true
## Whether an input is a number from take_input(), and not the stick and the button.
var is_fed = true
var _from = 0
var _simulated = -1
var _authoritative = {}


func _init(new_actor):
	actor = new_actor
	states[0] = actor.body.save_state()


func receive_input(tick, input):
	inputs[tick] = input
	_from = mini(_from, tick)


func receive_state(tick, state):
	states[tick] = state
	_authoritative[tick] = true
	_from = mini(_from, tick)


## Returns the ticks whose states it has made.
func run_to(now):
	var made = []
	for tick in range(_from, now + 1):
		actor.body.saved_state = states[latest(states, tick)]
		if predicts or tick in inputs:
			_step(inputs.get(latest(inputs, tick)), tick > _simulated)
			_simulated = maxi(_simulated, tick)
			if tick + 1 not in _authoritative:
				states[tick + 1] = actor.body.saved_state
				made.append(tick + 1)
	actor.body.saved_state = states[latest(states, now + 1)]
	_from = now + 1
	return made


func latest(history, tick):
	while tick > 0 and tick not in history:
		tick -= 1
	return tick


func _step(input, is_fresh):
	if is_fed:
		actor.body.feed_input(input if input else 0)
	elif input:
		actor.steer(input.move)
		actor.body.jump_input = input.jump
	actor.body.signals_muted = not is_fresh
	actor.body.step(DELTA)
