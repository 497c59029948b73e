"""Plans a route in metres for a round robot on a ROS occupancy map.

    python examples/robot.py
    python examples/robot.py depot.yaml --start 2 2 --goal 28 13 --radius 0.3 --plot route.png

Without a map, it draws a small flat and saves it as a ROS map first. It needs the extra `files`,
and `plot` for a picture.
"""

import argparse
import math
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw

import gridstar

FLAT_YAML = """\
image: flat.pgm
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""


def load_flat():
    """Return a flat of 8 x 5 m. Its inner wall has a door, and a gap that is only 0.3 m wide."""
    image = Image.new("L", (160, 100), 254)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 159, 99), outline=0, width=2)
    for wall in [(78, 0, 81, 11), (78, 32, 81, 75), (78, 82, 81, 99), (30, 40, 55, 60)]:
        pen.rectangle(wall, fill=0)
    pen.ellipse((105, 35, 125, 55), fill=0)
    with tempfile.TemporaryDirectory() as folder:
        image.save(Path(folder, "flat.pgm"))
        Path(folder, "flat.yaml").write_text(FLAT_YAML)
        return gridstar.load(Path(folder, "flat.yaml"))


def plan(grid, start, goal, radius):
    """Return the cells to drive between in straight lines, or None if there is no route."""
    # With the walls grown by its radius, the robot is a point. `inflated` measures between centres,
    # and both the wall and the robot can be half a diagonal away from theirs.
    margin = radius + math.hypot(*grid.cell_size)
    roomy, first, last = grid.inflated(margin), grid.to_cell(start), grid.to_cell(goal)
    if not (grid.is_open(first) and roomy.is_open(last)):
        return None
    # A robot that is parked by a wall starts inside the grown one, so it first drives out of that.
    to_goal, steps = roomy.field([last]), margin / min(grid.cell_size)
    nearby = grid.reachable(first, 1.5 * steps)
    way_out = grid.path_to_any(first, [cell for cell in nearby if to_goal.cost(cell) < math.inf])
    if way_out is None:
        return None
    return grid.smooth(way_out)[:-1] + roomy.smooth(to_goal.path(way_out[-1]))


def main():
    parser = argparse.ArgumentParser(description="Plan a route in metres for a round robot.")
    parser.add_argument("map", nargs="?", help="the YAML file of a ROS map")
    parser.add_argument("--start", type=float, nargs=2, default=(0.0, 0.0), metavar=("X", "Y"))
    parser.add_argument("--goal", type=float, nargs=2, default=(6.0, 0.0), metavar=("X", "Y"))
    parser.add_argument("--radius", type=float, default=0.2, help="of the robot, in metres")
    parser.add_argument("--plot", metavar="FILE", help="save a picture of the route")
    arguments = parser.parse_args()

    grid = gridstar.load(arguments.map) if arguments.map else load_flat()
    route = plan(grid, arguments.start, arguments.goal, arguments.radius)
    if route is None:
        sys.exit(f"There is no route for a robot of radius {arguments.radius} m.")

    waypoints = [grid.to_world(cell) for cell in route]
    for x, y in waypoints:
        print(f"x = {x:6.2f} m   y = {y:6.2f} m")
    print(f"The route is {sum(math.dist(a, b) for a, b in pairwise(waypoints)):.2f} m long.")
    if arguments.plot:
        gridstar.plot.save(arguments.plot, grid, route)


if __name__ == "__main__":
    main()
