extends "../support/online_scenario.gd"
## A server, the client that plays and one that watches, under rollback with 100 ms there and back.

const Peer = preload("../support/rollback_peer.gd")
const LAG = 3
const SETTINGS = {auto_step = false, player_controlled = false}


func setups(_dimension):
	return matrix({is_fed = [true, false]})


## `on_tick` works the keys. Returns the actors of the server, the player and the watcher.
func play(predicts, on_tick, watcher_stalls = false):
	stage.solid(-4000, -32, 4000, 0)
	var peers = []
	for branch in [stage, far, far]:
		var actor = branch.spawn(0, 0, SETTINGS)
		actor.log_states()
		peers.append(Peer.new(actor))
		peers[-1].is_fed = setup.is_fed
		peers[-1].predicts = predicts and peers.size() < 3
	var keys = stage.actors[0]
	var script_side = peers.map(func(peer): return peer.actor.body.player_controlled)
	equal(script_side, [false, false, false], "player_controlled")
	var sent = {}
	for now in 480:
		on_tick.call(keys, now)
		await get_tree().physics_frame
		peers[1].receive_input(now, read_input(peers[1].actor.body))
		if now >= LAG:
			peers[0].receive_input(now - LAG, peers[1].inputs[now - LAG])
		sent[now] = {}
		for tick in peers[0].run_to(now):
			sent[now][tick] = peers[0].states[tick]
		for tick in sent.get(now - LAG, {}):
			for peer in peers.slice(1):
				peer.receive_state(tick, sent[now - LAG][tick])
		peers[1].run_to(now)
		if not watcher_stalls or now % 45 == 0:
			peers[2].run_to(now)
		await get_tree().process_frame
	return peers.map(func(peer): return peer.actor)


func read_input(body):
	if setup.is_fed:
		return body.take_input()
	var move = Input.get_axis("test_left_0", "test_right_0")
	return {move = move, jump = Input.is_action_pressed("test_jump_0")}


func hop(keys, now):
	var index = now / 50
	if now % 50 == 25 and index < 8:
		keys.steer([1, -1, 0][index % 3] if index < 7 else 0)
		keys.press()
	elif now % 50 == 27 + index * 2:
		keys.release()


func check_told_once(actors):
	for index in 3:
		var actor = actors[index]
		equal([actor.jumps.size(), actor.landings.size()], [8, 8], "peer %d's hops" % index)
		equal(actor.events, actors[0].events, "peer %d's events" % index)
		near(actor.feet(), actors[0].feet(), 0.0, "peer %d's place" % index)


func test_each_event_is_told_once_on_every_peer():
	check_told_once(await play(false, hop))


func test_each_event_is_told_once_when_the_server_predicts():
	check_told_once(await play(true, hop))


func test_a_watcher_that_catches_up_tells_what_it_missed():
	check_told_once(await play(false, hop, true))
