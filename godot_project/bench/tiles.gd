extends RefCounted
## A tile set with a solid tile at (0, 0) and a one-way tile at (1, 0).


static func make(size: int) -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.tile_size = Vector2i(size, size)
	tiles.add_physics_layer()
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	var square: Array[Vector2] = []
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		square.append(corner * size / 2.0)
	for index: int in 2:
		atlas.create_tile(Vector2i(index, 0))
		var tile: TileData = atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
		tile.set_collision_polygon_one_way(0, 0, index == 1)
	return tiles
