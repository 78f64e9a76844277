extends "scenario.gd"
## Runs each test with both shapes, on both kinds of ground, at three rates, with "up" four ways.


func setups(dimension):
	var is_flat = dimension == 2
	return matrix(
		{
			rate = [30, 60, 144],
			shape = ["box", "capsule"],
			ground = ["static", "tiles" if is_flat else "trimesh"],
			turn = [0, 1, 2, 3] if is_flat else [0, 1],
			input = ["script"],
		}
	)
