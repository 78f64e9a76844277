extends Node
## Builds levels in either dimension and any orientation from the same numbers: pixels, with x to
## the right and y up. In 3D 64 pixels are a metre.

const Actor = preload("actor.gd")
const Tiles = preload("tiles.gd")
const OwnController = preload("own_controller.gd")
const METRE = 64.0
const BODY_LAYER = 1 << 15
const LENGTHS = [
	"corner_correction",
	"ledge_correction",
	"speed",
	"overspeed_drag",
	"step_height",
	"jump_height",
	"min_jump_height",
	"run_jump_bonus",
	"max_fall_speed",
	"air_jump_height",
	"wall_reach",
	"wall_slide_speed",
	"wall_jump_height",
	"wall_jump_speed",
	"max_platform_boost",
	"push_force",
]

var actors = []
var is_flat
var frame
var _setup
var _tiles


func _init(setup):
	_setup = setup
	is_flat = setup.dimension == 2
	var right = [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP][setup.get("turn", 0)]
	if is_flat:
		frame = Transform2D(right, Vector2(-right.y, right.x), Vector2.ZERO)
	else:
		var x = Vector3(right.x, right.y, 0)
		frame = Transform3D(x, Vector3.BACK.cross(x), Vector3.BACK, Vector3.ZERO)


func local(x, y):
	return Vector2(x, -y) if is_flat else Vector3(x, y, 0) / METRE


func to_world(x, y):
	return frame * local(x, y)


func from_world(vector):
	var inside = frame.inverse() * vector
	return Vector2(inside.x, -inside.y) if is_flat else Vector2(inside.x, inside.y) * METRE


func length(pixels):
	return pixels if is_flat else pixels / METRE


func measure():
	for actor in actors:
		actor.measure()


## Level geometry, made of whatever the setup's "ground" names. Tiles need multiples of 16.
func solid(left, bottom, right, top, one_way = false):
	if _setup.get("ground") != "tiles":
		return block(left, bottom, right, top, "Static", one_way)
	if _tiles == null:
		_tiles = Tiles.new()
		_tiles.transform = frame
		add_child(_tiles)
	_tiles.fill(Rect2i(left, -top, right - left, top - bottom), one_way)
	return _tiles


## A body of its own, with its origin at (0, 0). `kind` is Static, Animatable, Rigid or Area.
func block(left, bottom, right, top, kind = "Static", one_way = false):
	var size = local(right - left, top - bottom).abs()
	var shape = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	shape.size = size if is_flat else size + Vector3(0, 0, 4)
	if _setup.get("ground") == "trimesh" and kind == "Static":
		var mesh = BoxMesh.new()
		mesh.size = shape.size
		shape = mesh.create_trimesh_shape()
	var type = kind + ("" if kind == "Area" else "Body") + ("2D" if is_flat else "3D")
	var node = _assemble(type, shape, local((left + right) / 2.0, (bottom + top) / 2.0))
	if one_way:
		node.get_child(0).one_way_collision = true
	add_child(node)
	return node


## An area that detects the bodies.
func area(left, bottom, right, top):
	var node = block(left, bottom, right, top, "Area")
	node.collision_mask = BODY_LAYER
	return node


## A ladder or water, of tiles if that is the setup's "zone".
func zone(tag, left, bottom, right, top):
	if _setup.get("zone") == "tiles":
		var tiles = Tiles.new()
		tiles.transform = frame
		tiles.collision_enabled = false
		tiles.mark(tag)
		add_child(tiles)
		tiles.fill(Rect2i(left, -top, right - left, top - bottom), false)
		return tiles
	var node = block(left, bottom, right, top, "Area")
	node.collision_layer = 0 if _setup.get("zone") == "layerless" else 16
	node.collision_mask = 0
	node.add_to_group(tag)
	return node


## A convex polygon of (x, y) points.
func polygon(points):
	var shape = ConvexPolygonShape2D.new() if is_flat else ConvexPolygonShape3D.new()
	var corners = []
	for point in points:
		var corner = local(point.x, point.y)
		corners += [corner] if is_flat else [corner + Vector3.BACK * 2, corner - Vector3.BACK * 2]
	shape.points = Geometry2D.convex_hull(corners).slice(1) if is_flat else corners
	var node = _assemble("StaticBody2D" if is_flat else "StaticBody3D", shape, local(0, 0))
	add_child(node)
	return node


## A body 16 wide and 32 high with its feet at (x, y), and the 2D defaults in either dimension.
func spawn(x, y, settings = {}):
	var type = "CoyoteBody2D" if is_flat else "CoyoteBody3D"
	var is_own = _setup.get("subject") == "action"
	var body = _assemble("CharacterBody2D" if is_own else type, _body_shape(), local(0, 16))
	if is_own:
		body.set_script(OwnController)
	body.position = to_world(x, y)
	body.up_direction = to_world(0, 1).normalized()
	body.collision_layer = BODY_LAYER
	body.collision_mask = BODY_LAYER - 1
	var flat = CoyoteBody2D.new()
	for name in [] if is_flat else LENGTHS:
		body.set(name, length(flat.get(name)))
	flat.free()
	var actor = Actor.new(self, body, _setup.get("input", "keys"))
	for name in settings:
		body.set(name, length(settings[name]) if name in LENGTHS else settings[name])
	add_child(body)
	actors.append(actor)
	return actor


## A body that meets other bodies, of any size.
func spawn_solid(x, y, settings = {}, size = Vector2(16, 32)):
	var actor = spawn(x, y, settings.merged({collision_mask = BODY_LAYER * 2 - 1}))
	resize(actor, size)
	return actor


func resize(actor, size):
	actor.body.get_child(0).shape = _body_shape(size)
	actor.body.get_child(0).position = local(0, size.y / 2.0)


func _body_shape(size = Vector2(16, 32)):
	if _setup.get("shape") == "capsule":
		var capsule = CapsuleShape2D.new() if is_flat else CapsuleShape3D.new()
		capsule.radius = length(size.x / 2.0)
		capsule.height = length(size.y)
		return capsule
	var box = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	box.size = size if is_flat else Vector3(size.x, size.y, size.x) / METRE
	return box


func _assemble(type, shape, offset):
	var node = ClassDB.instantiate(type)
	var holder = CollisionShape2D.new() if is_flat else CollisionShape3D.new()
	holder.shape = shape
	holder.position = offset
	node.transform = frame
	node.add_child(holder)
	return node
