extends MultiplayerPeerExtension
## One end of a connection inside the process. Its delay and loss go by ticks, so a run repeats.

var delay = 3
## Unreliable packets are sent on every `gap`th tick only, and the share `loss` of those is lost.
var gap = 1
var loss = 0.0
var other
var inbox = []
var _id
var _mode = TRANSFER_MODE_RELIABLE
var _channel = 0
var _random = RandomNumberGenerator.new()
var _start = Engine.get_physics_frames()


func _init(id):
	_id = id
	_random.seed = id


func _put_packet_script(bytes):
	var now = Engine.get_physics_frames()
	if _mode == TRANSFER_MODE_RELIABLE or ((now - _start) % gap == 0 and not _is_lost(now)):
		other.inbox.append({bytes = bytes, due = now + delay, mode = _mode, channel = _channel})
	return OK


## A tick has several frames, whose packets share one fate.
func _is_lost(now):
	_random.seed = hash(now - _start)
	return _random.randf() < loss


func _get_available_packet_count():
	return inbox.filter(func(packet): return packet.due <= Engine.get_physics_frames()).size()


func _get_packet_script():
	return inbox.pop_front().bytes


func _get_packet_peer():
	return 3 - _id


func _get_packet_mode():
	return inbox[0].mode


func _get_packet_channel():
	return inbox[0].channel


func _get_max_packet_size():
	return 1 << 16


func _get_unique_id():
	return _id


func _is_server():
	return _id == 1


func _get_connection_status():
	return CONNECTION_CONNECTED


func _set_transfer_mode(mode):
	_mode = mode


func _set_transfer_channel(channel):
	_channel = channel


func _set_target_peer(_peer):
	pass


func _poll():
	pass


func _close():
	pass
