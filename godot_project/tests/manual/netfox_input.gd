extends Node

var value := 0


func _ready() -> void:
	NetworkTime.before_tick_loop.connect(gather)


func gather() -> void:
	if is_multiplayer_authority():
		value = get_parent().take_input()


# Stands in for netfox's autoload.
class NetworkTime:
	static var clock := Resource.new()
	static var before_tick_loop := clock.changed
