extends Logger
## Collects what the engine logs, so that a scenario can expect it or fail on it.

## Jolt's worker threads can fall behind ticks that come this fast. It then waits for them.
const BUSY_MACHINE = "Jolt Physics job system exceeded"

var printed = []
var _messages = []


func take():
	var messages = _messages
	_messages = []
	return messages


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	if not code.begins_with(BUSY_MACHINE):
		_messages.append(code + rationale)


func _log_message(message, _is_error):
	printed.append(message)
