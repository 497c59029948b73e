"""Redraws the pictures in docs/images: `python docs/draw_pictures.py`. Needs the extra `plot`."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation

from gridstar import WALL, Crowd, Grid, plot
from gridstar.cli import demo

IMAGES = Path(__file__).parent / "images"
COSTS = {".": 1, "#": WALL, "~": 4}


def new_axes(width, height, columns=1):
    return plt.subplots(1, columns, figsize=(width, height), layout="compressed")[1]


def save(name):
    plt.savefig(IMAGES / name, dpi=100, bbox_inches="tight")
    plt.close()


def search():
    ax = new_axes(8.4, 2.7)
    ax.tick_params(length=0, labelbottom=False, labelleft=False)
    watched = demo.demo_grid().search(demo.START, demo.GOAL)
    plot.animate(watched, frames=40, ax=ax).save(IMAGES / "search.gif", writer="pillow", dpi=100)
    plt.close()


def crowd():
    grid = Grid([[0] * 29] * 9, moves=8)
    grid.block((13, 0, 3, 4))
    grid.block((13, 6, 3, 3))
    units, ax = Crowd(grid), new_axes(8.4, 2.7)
    ax.tick_params(length=0, labelbottom=False, labelleft=False)
    plot.draw(grid, ax=ax).get_legend().remove()
    radius = 0.42  # Of a unit of one cell.
    starts = [(x, y, 1) for x in (1, 3, 5, 23, 25, 27) for y in (1, 3, 5, 7)]
    for x, y, size in [*starts, (8, 1, 2), (8, 6, 2)]:
        colour, goal = ("#0072b2", (24, 4)) if x < 13 else ("#e69f00", (4, 4))
        body = ax.add_patch(plt.Circle((x, y), radius + (size - 1) / 2, color=colour, zorder=5))
        units.add(body, (x, y), size=size)
        units.send(body, goal)

    def centres():
        return np.array([np.add(cell, body.radius - radius) for body, cell in units.items()])

    frames = [centres()]
    while not all(map(units.arrived, units)):
        if units.step():
            frames += [(frames[-1] + centres()) / 2, centres()]

    def show(frame):
        for body, centre in zip(units, frame, strict=True):
            body.center = centre

    animation = FuncAnimation(ax.figure, show, frames + frames[-1:] * 15, interval=60)
    animation.save(IMAGES / "crowd.gif", writer="pillow", dpi=72)
    plt.close()


def field():
    grid = demo.demo_grid()
    flow = grid.field([demo.GOAL])
    plot.draw(grid, flow.path(demo.START), field=flow, ax=new_axes(8.4, 2.9))
    save("field.png")


def sweeps():
    """Draw one tile after each sweep, as `_core/sweeps/sweep.pxi` makes them with four moves."""
    rows = ["........"] * 2
    rows += [".#####..", ".#...#..", ".#.#.#..", ".#.#....", ".#.####.", ".###...."]
    g = {(0, 0): 0}
    headings = {"south-east": (1, 1), "north-west": (-1, -1), "south-west": (-1, 1)}
    for ax, (name, (dx, dy)) in zip(new_axes(8.4, 3.0, columns=3), headings.items(), strict=True):
        before = dict(g)
        for x, y in ((x, y) for y in range(8)[::dy] for x in range(8)[::dx] if rows[y][x] == "."):
            stepped = 1 + min(g.get((x - dx, y), WALL), g.get((x, y - dy), WALL))
            if stepped < g.get((x, y), WALL):
                g[x, y] = stepped
        plot.draw(Grid.from_text("\n".join(rows)), ax=ax)
        for (x, y), cost in g.items():
            is_new = cost != before.get((x, y))
            style = {"color": "crimson", "weight": "bold"} if is_new else {"color": "grey"}
            ax.text(x, y, f"{cost:g}", ha="center", va="center", size=8, **style)
        ax.set_title(f"Sweep {name}")
        ax.tick_params(length=0, labelbottom=False, labelleft=False)
        ax.get_legend().remove()
    save("sweeps.png")


def lesson():
    grid = Grid.from_text("""
        ....
        ..#.
        ..#.
    """)
    watched = grid.search((0, 2), (3, 2))
    axes = new_axes(8.4, 2.8, columns=2)
    for ax, steps, title in zip(axes, (2, 100), ("After two expansions", "Finished"), strict=True):
        watched.step(steps)
        plot.draw(grid, search=watched, ax=ax).set_title(title)
        for x, y in watched.open | watched.closed:
            g, h, _ = watched.scores((x, y))
            colour = "white" if (x, y) in watched.open else "black"
            ax.text(x - 0.45, y - 0.43, f"{g:g}+{h:g}", va="top", fontsize=10, color=colour)
    axes[0].get_legend().remove()
    save("lesson.png")


def hexes():
    drawing = """
        ....#.......
        ....#..~~...
        ....#.~~~~..
        .####.~~~~..
        ......~~~#..
        ...~~....#..
        ..~~~..###..
        ............
    """
    grid = Grid.from_text(drawing, COSTS, moves="odd-r")
    plot.draw(grid, grid.path((2, 1), (11, 5)), ax=new_axes(6.6, 3.3))
    save("hexes.png")


def fences():
    grid = Grid([[0] * 12] * 7)
    for y in range(6):
        grid.add_fence((3, y), (4, y))
    for x in range(4, 8):
        grid.add_fence((x, 3), (x, 4))
    for y in range(1, 7):
        grid.add_fence((8, y), (7, y), one_way=y in (5, 6))
    plot.draw(grid, grid.path((1, 1), (10, 1), turn_cost=0.001), ax=new_axes(6.6, 3.3))
    save("fences.png")


def portals():
    grid = Grid.from_text("""
        .....#....#...
        .....#....#...
        ..#..#....#...
        ..#..######...
        ..#..#....#...
        .....#....#...
        .....#....#...
    """)
    grid.add_portal((4, 5), (6, 1))
    grid.add_portal((9, 1), (12, 5), one_way=True)
    plot.draw(grid, grid.path((0, 3), (13, 1), turn_cost=0.001), ax=new_axes(7.2, 3.2))
    save("portals.png")


def turn_cost():
    grid = Grid.from_text("""
        ............
        #....#......
        .##...#....#
        ...#...#...#
        ....#.......
        .#.......#..
        .....#....#.
        ........#...
        ..#.#.#..#..
    """)
    axes = new_axes(8.4, 3.0, columns=2)
    for ax, cost in zip(axes, (0, 0.001), strict=True):
        path = grid.path((0, 0), (11, 8), turn_cost=cost)
        turns = len(path.waypoints()) - 2
        plot.draw(grid, path, ax=ax)
        ax.set_title(f"turn_cost={cost}: {len(path) - 1} steps, {turns} turns")
    axes[0].get_legend().remove()
    save("turn_cost.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for picture in (search, crowd, field, sweeps, lesson, hexes, fences, portals, turn_cost):
        picture()
