extends RefCounted
## The yardstick for the reach map: links and their slack, by save_state() and step().
##
## It is given the surfaces. On each tick of a run it tries a full jump at every neighbour in range,
## and at the end a fall and a drop. The map also tries lower jumps, and each link from a bit off.

const DELTA: float = 1.0 / 60.0
## How far a neighbour may be to the side, above and below.
const RANGE: Vector3 = Vector3(300.0, 104.0, 288.0)

## For each pair of surfaces with a link, how many take-offs make it.
var slacks: Dictionary[Vector2i, int] = {}
var tries: int = 0
var _body: CoyoteBody2D
var _spans: Array[Rect2] = []


func _init(body: CoyoteBody2D, surfaces: Array[PackedVector2Array]) -> void:
	_body = body
	for line: PackedVector2Array in surfaces:
		_spans.append(Rect2(line[0], Vector2.ZERO).expand(line[-1]).grow(1.5))


func surface_at(feet: Vector2) -> int:
	return _spans.find_custom(func(span: Rect2) -> bool: return span.has_point(feet))


func run() -> void:
	for source: int in _spans.size():
		var seen: Rect2 = _spans[source].grow_individual(RANGE.x, RANGE.y, RANGE.x, RANGE.z)
		var targets: Array[int] = []
		for target: int in _spans.size():
			if target != source and _spans[target].intersects(seen):
				targets.append(target)
		for side: float in [-1.0, 1.0]:
			_run_along(source, side, targets)


func _run_along(source: int, side: float, targets: Array[int]) -> void:
	var span: Rect2 = _spans[source]
	_body.teleport(span.get_center() - Vector2(side * (span.size.x / 2.0 - 3.0), 0.0))
	_body.velocity = Vector2.ZERO
	_body.move_input = 0.0
	_body.step(DELTA)
	for tick: int in 200:
		var before: PackedByteArray = _body.save_state()
		var is_last: bool = _body.coyote_time_left <= 0.0 and tick > 0 or _body.is_on_wall()
		for target: int in targets:
			var offset: Vector2 = _spans[target].get_center() - _body.position
			var gap: float = offset.x * side - _spans[target].size.x / 2.0
			if gap < RANGE.x and gap > -_spans[target].size.x:
				_try(Vector2i(source, target), before, not is_last, false)
			if offset.y > 0.0 and tick == 8:
				_try(Vector2i(source, target), before, true, true)
		if is_last:
			return
		_body.load_state(before)
		_body.move_input = side
		_body.step(DELTA)


func _try(pair: Vector2i, state: PackedByteArray, presses: bool, drops: bool) -> void:
	var goal: Rect2 = _spans[pair.y]
	tries += 1
	_body.load_state(state)
	_body.down_input = drops
	if presses:
		_body.press_jump()
	for tick: int in 120:
		var ahead: float = _body.position.x + _body.velocity.x * 0.1
		var aim: float = clampf(ahead, goal.position.x + 16.0, goal.end.x - 16.0)
		_body.move_input = clampf((aim - ahead) / 8.0, -1.0, 1.0)
		_body.step(DELTA)
		if _body.is_on_floor() or (_body.velocity.y > 0.0 and _body.position.y > goal.end.y + 8.0):
			break
	_body.down_input = false
	if _body.is_on_floor() and goal.has_point(_body.position):
		slacks[pair] = slacks.get(pair, 0) + 1
