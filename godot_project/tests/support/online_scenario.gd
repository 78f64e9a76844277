extends "scenario.gd"
## Two multiplayer peers in one tree. `stage` is the server's branch and `far` a client's.

const Wire = preload("wire.gd")

var far
var wires = [Wire.new(1), Wire.new(2)]


func begin():
	await super()
	far = Stage.new(setup)
	add_child(far)
	for index in 2:
		var api = SceneMultiplayer.new()
		get_tree().set_multiplayer(api, [stage, far][index].get_path())
		wires[index].other = wires[1 - index]
		wires[index].gap = setup.get("gap", 1)
		api.multiplayer_peer = wires[index]
		wires[index].peer_connected.emit(2 - index)


func finish():
	var paths = [stage.get_path(), far.get_path()]
	var failures = await super()
	for index in 2:
		get_tree().set_multiplayer(null, paths[index])
		wires[index].other = null
	return failures


## The same body on both peers, under the same keys. The first owns it.
func spawn_pair(x, y, properties, settings = {}):
	var pair = [stage.spawn(x, y, settings), far.spawn(x, y, settings)]
	for actor in pair:
		actor.body.name = "Player%d" % stage.actors.size()
		actor.log_states()
		replicate(actor.body, properties)
	return pair


func replicate(node, properties):
	var synchronizer = MultiplayerSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = SceneReplicationConfig.new()
	for property in properties:
		synchronizer.replication_config.add_property(".:" + property)
	node.add_child(synchronizer)
