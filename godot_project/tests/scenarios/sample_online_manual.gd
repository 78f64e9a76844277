extends "../support/scenario.gd"
## The manual's two scripts for Godot's own multiplayer, as a host and a guest in one tree.

const PLAYER = "user://manual_player.tscn"


func setups(dimension):
	return [{}] if dimension == 2 else []


func save_player():
	var player = load("res://tests/manual/online_player.gd").new()
	var synchronizer = MultiplayerSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = SceneReplicationConfig.new()
	synchronizer.replication_config.add_property(":saved_state")
	synchronizer.replication_interval = 0.05
	player.add_child(synchronizer)
	synchronizer.owner = player
	var scene = PackedScene.new()
	scene.pack(player)
	ResourceSaver.save(scene, PLAYER)
	player.free()


func level(title):
	var made = load("res://tests/manual/online_level.gd").new()
	var players = Node2D.new()
	var spawner = MultiplayerSpawner.new()
	made.name = title
	made.player_scene = load(PLAYER)
	players.name = "Players"
	spawner.name = "Spawner"
	spawner.spawn_path = "../Players"
	spawner.add_spawnable_scene(PLAYER)
	made.add_child(players)
	made.add_child(spawner)
	get_tree().set_multiplayer(SceneMultiplayer.new(), "%s/%s" % [get_path(), title])
	add_child(made)
	return made


## The nodes go first, as a release build logs errors if the session ends under them.
func close(side):
	var session = side.multiplayer
	var path = side.get_path()
	side.free()
	session.multiplayer_peer.close()
	session.multiplayer_peer = null
	get_tree().set_multiplayer(null, path)


## Packets take real time, and ticks here do not.
func eventually(condition):
	var is_met = func():
		OS.delay_msec(2)
		return condition.call()
	await until(is_met, 30.0)


func test_a_guest_sees_the_hosts_player_and_leaves():
	save_player()
	var host = level("Host")
	var guest = level("Guest")
	host.host()
	guest.join("127.0.0.1")
	await eventually(func(): return guest.get_node("Players").get_child_count() == 2)
	host.get_node("Players/1").teleport(Vector2(500, 0))
	await eventually(func(): return guest.get_node("Players/1").position.x == 500)
	check(guest.get_node("Players/1").is_puppet(), "the host's player is no puppet")
	close(guest)
	await eventually(func(): return host.get_node("Players").get_child_count() == 1)
	await tick()
	close(host)
	DirAccess.remove_absolute(PLAYER)
