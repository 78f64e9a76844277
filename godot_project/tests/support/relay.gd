extends RefCounted
## Passes UDP between one guest and a host on loopback, late and with losses.

const LOOPBACK = "127.0.0.1"
const DELAY_MSEC = 50
const LOSS = 0.1

var host_port
var guest_port
var lost = 0
var _ends = [PacketPeerUDP.new(), PacketPeerUDP.new()]
var _waiting = []
var _random = RandomNumberGenerator.new()


func _init():
	_random.seed = 1
	var spare = PacketPeerUDP.new()
	for socket in _ends + [spare]:
		socket.bind(0, LOOPBACK)
	host_port = spare.get_local_port()
	guest_port = _ends[1].get_local_port()
	spare.close()
	_ends[0].set_dest_address(LOOPBACK, host_port)


func pass_on():
	var now = Time.get_ticks_msec()
	for side in 2:
		while _ends[side].get_available_packet_count() > 0:
			var bytes = _ends[side].get_packet()
			_ends[side].set_dest_address(LOOPBACK, _ends[side].get_packet_port())
			if _random.randf() < LOSS:
				lost += 1
			else:
				_waiting.append([now + DELAY_MSEC, _ends[1 - side], bytes])
	while _waiting and _waiting[0][0] <= now:
		var packet = _waiting.pop_front()
		packet[1].put_packet(packet[2])
