"""Mistakes that type checkers must catch. Strict mypy fails if an `ignore` is not needed."""

from gridstar import Cell, Grid, astar, load

rows = [[0, 0]]
start: Cell = (0, 0)

Grid(rows, moves=8, corners="cut", indexing="ij").path(start, start, partial=True)
Grid(rows, moves=6)  # type: ignore[arg-type]
Grid(rows, corners="cutt")  # type: ignore[arg-type]
Grid(rows, move=8)  # type: ignore[call-arg]
Grid.from_costs(rows, moves=6)  # type: ignore[arg-type]
Grid.from_costs(rows, move=8)  # type: ignore[call-arg]
Grid.from_text("..", cellsize=8)  # type: ignore[call-arg]
Grid.from_walls(2, 1, corner="cut")  # type: ignore[call-arg]
Grid(rows).path(start, start, partal=True)  # type: ignore[call-arg]
load("level.tmx", move=8)  # type: ignore[call-arg]
astar(rows, start, start, moves=6)  # type: ignore[arg-type]
astar(rows, start, start, indexing="yx")  # type: ignore[arg-type]
