"""Spreads a large batch of queries over a Dask cluster. It needs NumPy and `dask[distributed]`.

    python examples/cluster.py
    python examples/cluster.py --scheduler ADDRESS --queries 1000000

Without a scheduler it starts two workers on this machine, to show the method: on one machine,
`Grid.paths` already uses every core. Each worker needs gridstar, and finds the same paths as the
client if it has the same version and back end.
"""

import argparse
from contextlib import ExitStack

import numpy as np
from dask.distributed import Client, LocalCluster

from gridstar import WALL, Grid


def spread(client, grid, pairs, chunk=1000):
    """Return what `grid.paths(pairs)` would, from the cluster's workers."""
    # The grid travels once to each worker, and each task carries only a reference to it.
    remote_grid = client.scatter(grid, broadcast=True, hash=False)
    # Dask sends an array whole, where it would look through a list item by item.
    pairs = np.asarray(pairs)
    # Dask runs a task on each of a worker's threads, so a task should start none of its own.
    futures = [
        client.submit(Grid.paths, remote_grid, pairs[first : first + chunk], workers=1)
        for first in range(0, len(pairs), chunk)
    ]
    return [path for paths in client.gather(futures) for path in paths]


def local_cluster():
    """Return two workers that listen on the loopback address alone."""
    return LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def random_batch(side, queries):
    """Return a map of random terrain, and `(start, goal)` pairs on it."""
    dice = np.random.default_rng(0)
    grid = Grid.from_costs(dice.choice([1, 1, 2, 5, WALL], (side, side)), moves=8)
    return grid, dice.integers(side, size=(queries, 2, 2))


def main():
    parser = argparse.ArgumentParser(description="Spread a batch of queries over a Dask cluster.")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="of a cluster that is running")
    parser.add_argument("--side", type=int, default=128, help="of the map, in cells")
    parser.add_argument("--queries", type=int, default=20_000)
    arguments = parser.parse_args()

    grid, pairs = random_batch(arguments.side, arguments.queries)
    grid.prepare()  # Each worker's copy then prepares itself as it arrives.
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(local_cluster())
        paths = spread(stack.enter_context(Client(cluster)), grid, pairs)

    costs = [path.cost for path in paths if path is not None]
    print(f"{len(costs)} of {len(paths)} queries have a path, at a total cost of {sum(costs):.1f}.")


if __name__ == "__main__":
    main()
