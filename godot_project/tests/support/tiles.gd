extends TileMapLayer
## A tile map that holds both solid and one-way tiles.

const SIZE = 16


func _init():
	tile_set = TileSet.new()
	tile_set.add_physics_layer()
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	var square = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	for index in 2:
		atlas.create_tile(Vector2i(index, 0))
		var tile = atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
		tile.set_collision_polygon_one_way(0, 0, index == 1)


func mark(tag):
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, tag)
	tile_set.set_custom_data_layer_type(0, TYPE_BOOL)
	tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_custom_data(tag, true)


## As with bodies, a one-way tile over a solid one leaves it solid.
func fill(pixels, one_way):
	for x in range(pixels.position.x / SIZE, pixels.end.x / SIZE):
		for y in range(pixels.position.y / SIZE, pixels.end.y / SIZE):
			if not one_way or get_cell_source_id(Vector2i(x, y)) < 0:
				set_cell(Vector2i(x, y), 0, Vector2i(int(one_way), 0))
	update_internals()
