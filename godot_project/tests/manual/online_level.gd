extends Node2D

const PORT := 7777

@export var player_scene: PackedScene


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_server(PORT) == OK:
		multiplayer.multiplayer_peer = peer
		multiplayer.peer_connected.connect(add_player)
		multiplayer.peer_disconnected.connect(remove_player)
		add_player(1)


func join(address: String) -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, PORT) == OK:
		multiplayer.multiplayer_peer = peer


func add_player(id: int) -> void:
	var player := player_scene.instantiate()
	player.name = str(id)
	$Players.add_child(player)


func remove_player(id: int) -> void:
	$Players.get_node(str(id)).queue_free()
