"""The grids in `tests/stored`. Run this under a release, to store them as that release does."""

import math
import pickle
from itertools import product
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored"
WALLS = [[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 0]]
COSTS = [[2, 3, 2, None, 4], [2, None, 9, 2.5, 2], [6, 2, 2, None, 3]]


def plain(gs):
    return gs.Grid(WALLS)


def terrain(gs):
    grid = gs.Grid.from_costs(COSTS, moves=8, corners="cut", cell_size=(2, 3), origin=(4, 5))
    grid.block((0, 2))
    return grid


def hexes(gs):
    return gs.Grid.from_costs(COSTS, moves="odd-r", cell_size=16, y_up=True)


def links(gs):
    grid = gs.Grid(WALLS, moves=8)
    grid.add_fence((0, 0), (1, 0))
    grid.add_fence((2, 1), (2, 2), one_way=True)
    grid.add_portal((0, 2), (2, 0), 0.5)
    grid.add_portal((1, 0), (4, 0), 2, one_way=True)
    return grid


def prepared(gs):
    grid = gs.Grid.from_costs(COSTS)
    grid.prepare()
    grid.set_cost((2, 0), 5)  # It now differs from the map that it was prepared for.
    return grid


MAKERS = {maker.__name__: maker for maker in (plain, terrain, hexes, links, prepared)}


def path_costs(grid):
    """Return the cost of the path from each cell to each cell."""
    cells = list(product(range(grid.width), range(grid.height)))
    paths = (grid.path(start, goal) for start, goal in product(cells, cells))
    return [path.cost if path else math.inf for path in paths]


def store(gs):
    """Pickle each grid and a path on it, with plain values that say what the release saw."""
    for name, maker in MAKERS.items():
        grid = maker(gs)
        path = grid.path((0, 0), (4, 2))
        facts = {
            "path": (list(path), path.cost, path.complete),
            "waypoints": path.waypoints(),
            "path costs": path_costs(grid),
        }
        (STORED / f"{name}-{gs.__version__}.pickle").write_bytes(pickle.dumps((grid, path, facts)))


if __name__ == "__main__":
    import gridstar

    store(gridstar)
