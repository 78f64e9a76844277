extends Node2D
## Hosts or joins a game. The spawner copies the host's players to each guest.

const PLAYER: PackedScene = preload("online_player.tscn")

@export var port: int = 7777

@onready var _players: Node2D = $Players
@onready var _lobby: Control = $Hud/Lobby
@onready var _address: LineEdit = $Hud/Lobby/Address
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	multiplayer.peer_connected.connect(_add_player)
	multiplayer.peer_disconnected.connect(_remove_player)
	multiplayer.connected_to_server.connect(_status.set_text.bind("Joined"))
	multiplayer.connection_failed.connect(_leave.bind("No host answered"))
	multiplayer.server_disconnected.connect(_leave.bind("The host has left"))


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func host() -> void:
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	if _start(peer, peer.create_server(port, 1), "Hosting on port %d" % port):
		_add_player(1)


func join() -> void:
	var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	_start(peer, peer.create_client(_address.text.strip_edges(), port), "Joining...")


func _start(peer: MultiplayerPeer, error: Error, status: String) -> bool:
	if error != OK:
		_status.text = "Cannot use this address or port %d: %s" % [port, error_string(error)]
		return false
	multiplayer.multiplayer_peer = peer
	_status.text = status
	_lobby.hide()
	return true


func _leave(reason: String) -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	_status.text = reason
	_lobby.show()


func _add_player(id: int) -> void:
	if multiplayer.is_server():
		var player: Node = PLAYER.instantiate()
		player.name = str(id)
		_players.add_child(player)


func _remove_player(id: int) -> void:
	if multiplayer.is_server():
		_players.get_node(str(id)).queue_free()
