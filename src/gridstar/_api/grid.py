"""`Grid`: a map to edit, and the questions that a game asks of it."""

from __future__ import annotations

import math
from array import array
from itertools import chain

from gridstar._backend import backend, model
from gridstar._model.checks import (
    WALL,
    as_amount,
    as_cell,
    as_cost,
    as_items,
    as_list,
    as_number,
    as_whole,
    check_size,
    short_repr,
)
from gridstar._model.input.drawing import TEXT_COSTS, text_rows
from gridstar._model.input.rows import as_array
from gridstar._model.map.move_rules import MoveRules, is_transposed
from gridstar._model.map.render import render

from . import bulk, state
from .arguments import DEFAULT_PASSABLE, read_areas, read_goal_values, read_passable
from .batch import Batch
from .chokepoints import find_chokepoints
from .field import Field
from .path import Path
from .reach import Reach
from .reading import own_cost, read_map
from .route import Trip
from .search import Search
from .signatures import GRID_OPTIONS, PATH_OPTIONS, signature
from .steps import read_direction, read_factor, read_slopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from typing_extensions import Self, Unpack

    from gridstar._model import contract
    from gridstar._model.types import (
        Amounts,
        Cell,
        Cells,
        Corners,
        Costs,
        GridOptions,
        Indexing,
        Moves,
        Pair,
        PathOptions,
        Point,
    )

    from .route import DiscPlanners


class Grid:
    """A map that is converted once, edited in place and searched many times.

    A cell is `(x, y)` and rows are indexed `[y][x]`. A step costs the cost of the cell entered,
    times `diagonal_cost` if it is diagonal. Any number of threads may search and edit one grid.

    Cells count tiles, not pixels: `to_cell` and `to_world` convert between the two. In any method,
    an argument of the wrong kind is a `TypeError`, and a number out of range or a cell such as
    `(1.5, 0)` is a `ValueError`. A call that is refused changes nothing.

    Example:
        >>> grid = Grid([[0, 2, 0], [0, 0, 0]], {0: 1, 2: 5})
        >>> grid.path((0, 0), (2, 0)).cost
        4.0
        >>> grid.block((1, 1))
        >>> grid.path((0, 0), (2, 0))
        Path([(0, 0), (1, 0), (2, 0)], cost=6)
    """

    __module__ = "gridstar"
    _PARTS = ("_map", "_geometry", "_world", "_engine", "_no_options", "_disc_planners")

    # Building

    def __init__(
        self,
        cells: Any,
        costs: Costs | None = None,
        *,
        indexing: Indexing = "xy",
        passable: Any = DEFAULT_PASSABLE,
        moves: Moves = 4,
        corners: Corners = "avoid",
        diagonal_cost: float = math.sqrt(2),
        cell_size: float | Pair = 1.0,
        origin: Pair = (0.0, 0.0),
        y_up: bool = False,
    ) -> None:
        """Copy a map. By default 0 is floor, and every other value is a wall.

        Later changes to your own rows do not reach the grid. Edit it with `block`, `unblock` and
        `set_cost`.

        Args:
            cells: Rows of values, a 2-D array, or a `pygame.Mask` whose set bits are walls.
            costs: A dict or a function that gives the cost of entering each kind of tile. A cost is
                above 0, or `WALL` or None for a wall.
            indexing: The cell `(a, b)` is `cells[b][a]` with "xy", and `cells[a][b]` with "ij".
            passable: In place of `costs`, what is open at cost 1: one value, a set of values, or a
                function of the value. All else is a wall.
            moves: 4, 8 to allow diagonal steps, or a hex layout: "odd-r", "even-r", "odd-q" or
                "even-q".
            corners: What a diagonal step needs of the two cells beside it: both open ("avoid"), one
                open ("cut") or nothing ("squeeze").
            diagonal_cost: What a diagonal step multiplies a cell's cost by, from 1 to 2.
            cell_size: World units per cell, as a number or a pair. In pygame, this is the size of a
                tile in pixels.
            origin: The world position of cell (0, 0)'s low corner, which in pygame is its top left.
            y_up: Whether pictures from `gridstar.plot` put row 0 at the bottom.

        Raises:
            ValueError: The rows are empty or differ in length, `costs` lacks a tile, or a cost or
                an option is out of range.
            TypeError: Both `costs` and `passable` are given, or neither is and no tile is a number.

        Example:
            >>> grid = Grid([".~.", "..."], {".": 1, "~": 5})
            >>> grid.path((0, 0), (2, 0))
            Path([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], cost=4)
        """
        passable = read_passable(costs, passable)
        rules, transposed = MoveRules(moves, corners, diagonal_cost), is_transposed(indexing)
        world = model.World(rules, cell_size, origin, y_up)
        self._adopt(read_map(cells, costs, passable, rules, transposed), world)

    def _adopt(self, grid_map: model.GridMap, world: model.World) -> None:
        self._engine: contract.Engine = backend.Engine(grid_map, Path)
        self._map, self._geometry, self._world = grid_map, grid_map.geometry, world
        self._no_options = model.Query(grid_map.geometry)
        self._disc_planners: DiscPlanners = {}

    @classmethod
    @signature("cls, rows, *", GRID_OPTIONS)
    def from_costs(cls, rows: Any, **options: Unpack[GridOptions]) -> Self:
        """Build a grid from rows whose values are the costs themselves.

        Args:
            rows: Rows of costs, or a 2-D array. None or `WALL` is a wall.
            options: The keyword arguments of `Grid`, such as `moves` and `cell_size`.

        Returns:
            A new grid.

        Raises:
            ValueError: A cost is 0 or less, or the rows are empty or differ in length.

        Example:
            >>> grid = Grid.from_costs([[1, 5, None]])
            >>> grid.cost((1, 0)), grid.is_open((2, 0))
            (5.0, False)
        """
        return cls(rows, own_cost, **options)

    @classmethod
    @signature("cls, text, costs=None, *", GRID_OPTIONS)
    def from_text(
        cls, text: str, costs: Costs | None = None, **options: Unpack[GridOptions]
    ) -> Self:
        """Build a grid from a drawing, with one character for each cell.

        Common indentation and blank lines at either end are ignored. Spaces, tabs and commas
        separate cells only if every row alternates cell and separator.

        Args:
            text: The drawing, with a line for each row.
            costs: A dict or a function from character to cost. Without it, `.`, `0` and a space
                cost 1, and `#`, `1` and `X` are walls.
            options: The keyword arguments of `Grid`, such as `moves` and `cell_size`.

        Returns:
            A new grid.

        Raises:
            ValueError: A character has no cost, the rows differ in length, or the spaces could be
                either cells or separators.

        Example:
            >>> grid = Grid.from_text('''
            ...     .#.
            ...     ...
            ... ''')
            >>> grid.path((0, 0), (2, 0)).cost
            4.0
        """
        return cls(text_rows(text, costs), TEXT_COSTS if costs is None else costs, **options)

    @classmethod
    @signature("cls, width, height, walls=(), *", GRID_OPTIONS)
    def from_walls(
        cls, width: int, height: int, walls: Cells = (), **options: Unpack[GridOptions]
    ) -> Self:
        """Build an open grid of some size, with walls where you say.

        Args:
            width: The number of cells across.
            height: The number of cells down.
            walls: A collection of the cells that are walls.
            options: The keyword arguments of `Grid`, such as `moves` and `cell_size`.

        Returns:
            A new grid, whose open cells cost 1.

        Raises:
            ValueError: A side is under 1 or too large, or a wall is off the map.

        Example:
            >>> print(Grid.from_walls(3, 2, [(1, 0)]).render())
            .#.
            ...
        """
        width, height = as_whole(width, "width"), as_whole(height, "height")
        check_size(width, height)
        rows, columns = (width, height) if options.get("indexing") == "ij" else (height, width)
        grid = cls(memoryview(bytes(rows * columns)).cast("B", (rows, columns)), **options)
        areas = model.read_cells(grid._geometry, walls, "walls", model.REFUSE).areas()
        grid._map.paint(areas, WALL)
        grid._map.set_version(0)
        grid._adopt(grid._map, grid._world)
        return grid

    def inflated(self, radius: float) -> Self:
        """Make a copy with thicker walls, so that paths keep away from the real ones.

        Args:
            radius: A cell becomes a wall if its centre is at most this many world units from a
                wall's centre. The map's edge is no wall.

        Returns:
            A new grid. It does not follow later edits of this one.

        Raises:
            ValueError: `radius` is negative.

        Example:
            >>> print(Grid([[0, 0, 1, 0, 0]]).inflated(1).render())
            .###.
        """
        radius = model.as_radius(radius)
        grid_map = self._engine.read(model.inflated, self._map, self._world, radius)
        grid = type(self).__new__(type(self))
        vars(grid).update(vars(self))
        grid._adopt(grid_map, self._world)
        return grid

    # Reading

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width} x {self.height}, moves={self.moves!r}>"

    @property
    def width(self) -> int:
        """The number of cells along the first coordinate, x.

        Example:
            >>> Grid([[0, 0, 0], [0, 0, 0]]).width
            3
        """
        return self._geometry.width

    @property
    def height(self) -> int:
        """The number of cells along the second coordinate, y.

        Example:
            >>> Grid([[0, 0, 0], [0, 0, 0]]).height
            2
        """
        return self._geometry.height

    @property
    def indexing(self) -> Indexing:
        """How rows are laid out: the cell `(a, b)` is `[b][a]` with "xy", and `[a][b]` with "ij".

        Example:
            >>> grid = Grid([[0, 0, 1]], indexing="ij")
            >>> grid.indexing, grid.is_open((0, 1))
            ('ij', True)
        """
        return "ij" if self._geometry.transposed else "xy"

    @property
    def moves(self) -> Moves:
        """The steps that a unit can take: 4, 8 with diagonals, or the name of a hex layout.

        Example:
            >>> Grid([[0]]).moves
            4
        """
        return self._geometry.rules.moves

    @property
    def corners(self) -> Corners:
        """Whether a diagonal step may pass no wall ("avoid"), one ("cut") or two ("squeeze").

        Example:
            >>> grid = Grid([[0, 1], [0, 0]], moves=8, corners="cut")
            >>> grid.corners, list(grid.path((0, 0), (1, 1)))
            ('cut', [(0, 0), (1, 1)])
        """
        return self._geometry.rules.corners

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal step multiplies a cell's cost by.

        Example:
            >>> round(Grid([[0]], moves=8).diagonal_cost, 3)
            1.414
        """
        return self._geometry.rules.diagonal_cost

    @property
    def version(self) -> int:
        """A number that rises with each edit that changes something.

        Keep it with a path, to tell later whether the map has changed since.

        Example:
            >>> grid = Grid([[0, 0]])
            >>> seen = grid.version
            >>> grid.block((1, 0))
            >>> grid.version > seen
            True
        """
        return self._map.log.version

    @property
    def fences(self) -> list[tuple[Cell, Cell]]:
        """A list of the fenced steps, each `(from, to)`. A two-way fence is listed for each way.

        Example:
            >>> grid = Grid([[0, 0]])
            >>> grid.add_fence((0, 0), (1, 0))
            >>> grid.fences
            [((0, 0), (1, 0)), ((1, 0), (0, 0))]
        """
        cell, steps = self._geometry.cell, self._engine.read(set.copy, self._map.fences.steps)
        return [(cell(a), cell(b)) for a, b in sorted(steps)]

    @property
    def portals(self) -> list[tuple[Cell, Cell, float]]:
        """A list of the portals, each `(from, to, cost)`. A two-way portal is listed twice.

        Example:
            >>> grid = Grid([[0, 1, 0]])
            >>> grid.add_portal((0, 0), (2, 0), one_way=True)
            >>> grid.portals
            [((0, 0), (2, 0), 1.0)]
        """
        cell, moves = self._geometry.cell, self._engine.read(self._map.portals.moves)
        return [(cell(a), cell(b), cost) for a, b, cost in moves]

    def _barred_steps(self) -> list[tuple[Cell, Cell]]:
        cell, steps = (
            self._geometry.cell,
            self._engine.read(lambda: self._map.factors.barred_steps()),
        )
        return [(cell(a), cell(b)) for a, b in steps]

    def cost(self, cell: Pair) -> float:
        """Look up what it costs to enter a cell.

        Args:
            cell: The cell, as `(x, y)`.

        Returns:
            Its cost. For a wall that is `WALL`, which prints as `inf`.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> grid = Grid([[0, 1]])
            >>> grid.cost((0, 0)), grid.cost((1, 0))
            (1.0, inf)
        """
        return self._engine.read(self._map.cost, self._geometry.index(cell, "cell"))

    def step_cost(self, a: Pair, b: Pair) -> float:
        """Look up what a single move costs, by a step or through a portal.

        Args:
            a: The cell that the move leaves.
            b: The cell that it enters.

        Returns:
            The cost of the cheapest such move, or `WALL` if there is none.

        Raises:
            ValueError: A cell is off the map.

        Example:
            >>> grid = Grid.from_costs([[1, 5, 1]])
            >>> grid.step_cost((0, 0), (1, 0)), grid.step_cost((0, 0), (2, 0))
            (5.0, inf)
        """
        first, last = self._geometry.index(a, "a"), self._geometry.index(b, "b")
        moves = self._engine.read(lambda: model.UnitView(self._map, self._no_options).moves(first))
        return moves.get(last, WALL)

    def to_costs(self) -> memoryview[float]:
        """Copy the cost of every cell.

        Returns:
            A 2-D `memoryview`, laid out like the map. Its `tolist` method gives plain rows, and
            `numpy.asarray` and `from_costs` take it as it is.

        Example:
            >>> Grid([[0, 1]]).to_costs().tolist()
            [[1.0, inf]]
        """
        return model.by_rows(self._geometry, self._engine.read(self._map.all_costs))

    def clearance(self) -> memoryview[float]:
        """Measure how far each cell is from the nearest wall. The map's edge is no wall.

        Returns:
            The distances, centre to centre in world units, in the form that `to_costs` gives. They
            are 0 on walls, and all `inf` if there is no wall.

        Example:
            >>> Grid([[1, 0, 0]], cell_size=32).clearance().tolist()
            [[0.0, 32.0, 64.0]]
        """
        distances = self._engine.read(model.clearance, self._map, self._world)
        return model.by_rows(self._geometry, distances)

    def is_open(self, cell: Pair) -> bool:
        """Check whether a cell is free of walls.

        Args:
            cell: The cell, which may be off the map.

        Returns:
            True if it is on the map and is not a wall.

        Example:
            >>> grid = Grid([[0, 1]])
            >>> grid.is_open((0, 0)), grid.is_open((1, 0)), grid.is_open((-1, 0))
            (True, False, False)
        """
        return self._map.is_open(cell)

    def distance(self, a: Pair, b: Pair) -> int:
        """Count the steps between two cells as if there were no walls, fences or portals.

        Args:
            a: One cell. Either may be off the map.
            b: The other cell.

        Returns:
            The number of steps. With 8 moves, a diagonal step counts as one.

        Example:
            >>> Grid.from_walls(5, 5).distance((0, 0), (3, 2))
            5
            >>> Grid.from_walls(5, 5, moves=8).distance((0, 0), (3, 2))
            3
        """
        return self._geometry.distance(a, b)

    def neighbors(self, cell: Pair) -> list[Cell]:
        """List where one move can lead, portals included.

        Args:
            cell: The cell to move from.

        Returns:
            A list of cells, which is empty if there is no legal move.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> sorted(Grid([[0, 0, 1], [0, 0, 0]]).neighbors((1, 0)))
            [(0, 0), (1, 1)]
        """
        index = self._geometry.index(cell, "cell")
        return self._engine.read(model.neighbors, self._map, self._no_options, index)

    def render(self, path: Iterable[Pair] | None = None) -> str:
        """Draw the map as text, to see what the grid thinks your level looks like.

        Args:
            path: Cells to draw on top, such as a `Path`.

        Returns:
            A string to print: `#` is a wall, `.` the cheapest ground, and a digit more expensive
            ground. The path is `S`, then `*`, then `G`. Fences, portals and step factors are not
            shown.

        Raises:
            ValueError: A cell of the path is off the map.

        Example:
            >>> grid = Grid([[0, 1, 0, 0], [0, 0, 0, 0]])
            >>> print(grid.render(grid.path((0, 0), (2, 0))))
            S#G.
            ***.
        """
        cells = () if path is None else self._read_path(path).indices()
        return self._engine.read(render, self._map, cells)

    # The world

    @property
    def cell_size(self) -> tuple[float, float]:
        """The spacing of the columns and of the rows in world units, always as a pair.

        Example:
            >>> Grid([[0]], cell_size=32).cell_size
            (32.0, 32.0)
        """
        return self._world.pitch

    @property
    def origin(self) -> tuple[float, float]:
        """The world position of cell (0, 0)'s low corner, which in pygame is its top left.

        Example:
            >>> grid = Grid([[0]], cell_size=32, origin=(100, 0))
            >>> grid.origin, grid.to_world((0, 0))
            ((100.0, 0.0), (116.0, 16.0))
        """
        return self._world.origin

    @property
    def y_up(self) -> bool:
        """Whether pictures from `gridstar.plot` put row 0 at the bottom. It changes no answer.

        Example:
            >>> Grid([[0]]).y_up
            False
        """
        return self._world.y_up

    def to_cell(self, point: Pair, size: int = 1) -> Cell:
        """Find the cell at a world position, such as that of the mouse or of a sprite's centre.

        Args:
            point: The position, in the units of `cell_size`.
            size: The side of a big unit that is centred there, in cells.

        Returns:
            The cell, which may be off the map. For a big unit, it is the one with the lowest x and
            y.

        Raises:
            ValueError: A coordinate is infinite or NaN.

        Example:
            >>> Grid.from_walls(10, 10, cell_size=32).to_cell((70, 40))
            (2, 1)
        """
        return self._world.to_cell(point, size)

    def to_world(self, cell: Pair, size: int = 1) -> tuple[float, float]:
        """Find the world position of a cell's centre, which is where to draw a sprite.

        Args:
            cell: The cell, which may be off the map.
            size: The side of a big unit that stands on it, to get that unit's centre.

        Returns:
            The position `(x, y)`, in the units of `cell_size`.

        Example:
            >>> Grid.from_walls(10, 10, cell_size=32).to_world((2, 1))
            (80.0, 48.0)
        """
        return self._world.to_world(cell, size)

    def to_cell_many(self, points: Iterable[Pair], size: int = 1) -> Any:
        """Do `to_cell` for many positions at once.

        Args:
            points: A sequence of world positions, or an `(n, 2)` array.
            size: As for `to_cell`.

        Returns:
            A list of cells, or an `(n, 2)` NumPy array if given an array.

        Raises:
            ValueError: A coordinate is infinite or NaN, or the array has another shape.

        Example:
            >>> Grid.from_walls(10, 10, cell_size=32).to_cell_many([(5, 5), (70, 40)])
            [(0, 0), (2, 1)]
        """
        return bulk.to_cells(self._world, points, size)

    def to_world_many(self, cells: Cells, size: int = 1) -> Any:
        """Do `to_world` for many cells at once, as when drawing a path.

        Args:
            cells: A sequence of cells, such as a `Path`, or an `(n, 2)` array.
            size: As for `to_world`.

        Returns:
            A list of positions, or an `(n, 2)` NumPy array if given an array.

        Example:
            >>> grid = Grid([[0, 0]], cell_size=32)
            >>> grid.to_world_many(grid.path((0, 0), (1, 0)))
            [(16.0, 16.0), (48.0, 16.0)]
        """
        return bulk.to_points(self._geometry, self._world, cells, size)

    # Editing

    def block(self, where: Pair | Cells) -> None:
        """Turn cells into walls, as when a door shuts or a tower is built.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.

        Raises:
            ValueError: A cell is off the map, or a rectangle's side is negative.

        Example:
            >>> grid = Grid.from_walls(5, 2)
            >>> grid.block((0, 0))
            >>> grid.block((3, 0, 2, 2))
            >>> print(grid.render())
            #..##
            ...##
        """
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), WALL)

    def unblock(self, where: Pair | Cells) -> None:
        """Open walls, each at the cost that it had before it was blocked.

        A cell that has always been a wall gets the cost 1, or the nearest to 1 in the range of
        costs that the grid was built with.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.

        Raises:
            ValueError: A cell is off the map, or a rectangle's side is negative.

        Example:
            >>> grid = Grid.from_costs([[1, 5]])
            >>> grid.block((1, 0))
            >>> grid.unblock((1, 0))
            >>> grid.cost((1, 0))
            5.0
        """
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), model.LAST_COST)

    def set_cost(self, where: Pair | Cells, cost: float) -> None:
        """Set what it costs to enter some cells. This opens any walls among them.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.
            cost: A number above 0, or `WALL` to make walls.

        Raises:
            ValueError: The cost is 0 or less, or a cell is off the map.

        Example:
            >>> grid = Grid([[0, 0, 0]])
            >>> grid.set_cost((1, 0), 5)
            >>> grid.path((0, 0), (2, 0)).cost
            6.0
        """
        cost = as_cost(cost, lambda: f"the cost of {short_repr(where)}")
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), cost)

    def set_costs(self, rows: Any, at: Pair = (0, 0)) -> None:
        """Paste a block of costs onto the map, as one edit.

        Args:
            rows: Rows of costs, as `from_costs` takes them.
            at: The cell on which the first value lands. What falls off the map is dropped.

        Raises:
            ValueError: A cost is 0 or less, or the rows are empty or differ in length.

        Example:
            >>> grid = Grid([[0, 0, 0]])
            >>> grid.set_costs([[5, None]], at=(1, 0))
            >>> grid.to_costs().tolist()
            [[1.0, 5.0, inf]]
        """
        geometry, (x, y) = self._geometry, as_cell(at, "at")
        block = read_map(rows, own_cost, 0, geometry.rules, geometry.transposed)
        self._engine.edit(self._map.paste, block, x, y)

    def set_step_factor(self, where: Pair | Cells | None, direction: Pair, factor: Any) -> None:
        """Multiply the cost of the step that leaves some cells in one direction.

        Args:
            where: The cells, as for `block`, or None for the whole map.
            direction: The step, as `(dx, dy)`. Cells that have no such step are left alone.
            factor: Replaces the step's earlier factor, which starts at 1. It is above 0, or `WALL`
                to bar the step, or rows of such numbers with one for each cell of the map.

        Raises:
            ValueError: `direction` is not a step on this grid, a factor is 0 or less, or a cell is
                off the map.

        Example:
            >>> grid = Grid([[0, 0]])
            >>> grid.set_step_factor(None, (1, 0), 0.5)
            >>> grid.step_cost((0, 0), (1, 0)), grid.step_cost((1, 0), (0, 0))
            (0.5, 1.0)
        """
        geometry = self._geometry
        areas = read_areas(geometry, (0, 0, self.width, self.height) if where is None else where)
        way, source = read_direction(geometry, direction), read_factor(geometry, factor)
        self._engine.edit(self._map.set_step_factor, areas, way, source)

    def set_slopes(
        self,
        heights: Any,
        *,
        uphill: float = 1.0,
        downhill: float = 0.0,
        max_rise: float = math.inf,
        max_drop: float = math.inf,
    ) -> None:
        """Make steps cost more uphill. This replaces every factor from `set_step_factor`.

        A step's cost is multiplied by `1 + uphill * rise / run` going up, and by
        `1 + downhill * drop / run` going down. `run` is the square root of 2 for a diagonal step,
        and otherwise 1.

        Args:
            heights: Rows or an array with a height for each cell of the map, walls included.
            uphill: How much climbing adds.
            downhill: How much going down adds. A negative number makes it cheaper.
            max_rise: A step that climbs more than this is barred.
            max_drop: A step that drops more than this is barred.

        Raises:
            ValueError: `heights` is not shaped like the map, or a step would cost 0 or less.

        Example:
            >>> grid = Grid([[0, 0, 0]])
            >>> grid.set_slopes([[0, 2, 7]], max_rise=3)
            >>> grid.step_cost((0, 0), (1, 0)), grid.step_cost((1, 0), (2, 0))
            (3.0, inf)
        """
        factors = read_slopes(self._geometry, heights, uphill, downhill, max_rise, max_drop)
        self._engine.edit(self._map.set_factors, factors)

    def add_fence(self, a: Pair, b: Pair, one_way: bool = False) -> None:
        """Put a thin wall between two cells. Both stay open.

        Args:
            a: One cell.
            b: A cell that shares a side with it.
            one_way: Bar only the step from `a` to `b`. Sight is still blocked both ways.

        Raises:
            ValueError: The cells share no side, or one is off the map.

        Example:
            >>> grid = Grid([[0, 0], [0, 0]])
            >>> grid.add_fence((0, 0), (1, 0))
            >>> grid.path((0, 0), (1, 0))
            Path([(0, 0), (0, 1), (1, 1), (1, 0)], cost=3)
        """
        self._link(self._map.add_fence, a, b, bool(one_way))

    def remove_fence(self, a: Pair, b: Pair) -> None:
        """Remove any fence between two cells, both ways.

        Args:
            a: One cell.
            b: A cell that shares a side with it.

        Raises:
            ValueError: The cells share no side, or one is off the map.

        Example:
            >>> grid = Grid([[0, 0]])
            >>> grid.add_fence((0, 0), (1, 0))
            >>> grid.remove_fence((0, 0), (1, 0))
            >>> grid.fences
            []
        """
        self._link(self._map.remove_fence, a, b)

    def add_portal(self, a: Pair, b: Pair, cost: float = 1.0, one_way: bool = False) -> None:
        """Link any two cells with a move, as a teleporter does. It works while its far end is open.

        Args:
            a: One cell.
            b: The other cell.
            cost: What the whole move costs, from 0 up. The cost of the cell entered is not added.
            one_way: Add only the move from `a` to `b`.

        Raises:
            ValueError: The cells are the same, one is off the map, or `cost` is negative.

        Example:
            >>> grid = Grid([[0, 1, 0]])
            >>> grid.add_portal((0, 0), (2, 0), cost=3)
            >>> grid.path((0, 0), (2, 0))
            Path([(0, 0), (2, 0)], cost=3)
        """
        self._link(self._map.add_portal, a, b, as_amount(cost, "cost"), bool(one_way))

    def remove_portal(self, a: Pair, b: Pair) -> None:
        """Remove any portal between two cells, both ways.

        Args:
            a: One cell.
            b: The other cell.

        Raises:
            ValueError: The cells are the same, or one is off the map.

        Example:
            >>> grid = Grid([[0, 1, 0]])
            >>> grid.add_portal((0, 0), (2, 0))
            >>> grid.remove_portal((0, 0), (2, 0))
            >>> grid.portals
            []
        """
        self._link(self._map.remove_portal, a, b)

    def _link(self, edit: Callable[..., None], a: Pair, b: Pair, *details: object) -> None:
        self._engine.edit(
            edit, self._geometry.index(a, "a"), self._geometry.index(b, "b"), *details
        )

    @property
    def prepared(self) -> bool:
        """Whether `prepare` is in effect.

        An edit ends that if it adds a move, or makes one cheaper than it was at `prepare`.

        Example:
            >>> grid = Grid([[0, 1, 0]])
            >>> grid.prepare()
            >>> grid.unblock((1, 0))
            >>> grid.prepared
            False
        """
        return self._map.baseline is not None

    def prepare(self) -> None:
        """Spend time and memory now, as while a level loads, to make later queries faster.

        Costs stay the same, but a query may pick another of the equally cheap paths. The
        pure-Python fallback gains nothing from it.

        Example:
            >>> grid = Grid.from_walls(20, 20)
            >>> grid.prepare()
            >>> grid.prepared, grid.path((0, 0), (19, 19)).cost
            (True, 38.0)
        """
        previous = self._map.baseline
        baseline = self._engine.edit(self._map.take_baseline)
        try:
            self._engine.prepare(baseline)
        except BaseException:
            self._engine.edit(self._map.put_back_baseline, baseline, previous)
            raise

    # Paths

    @signature("self, start, goal, *", PATH_OPTIONS)
    def path(self, start: Pair, goal: Pair, **options: Unpack[PathOptions]) -> Path | None:
        """Find a cheapest path from one cell to another.

        Args:
            start: The cell that the unit is on. If that is a wall, it may step off.
            goal: The cell to go to.

        Keyword Args:
            size: The unit is a square of this side, whose cell is the one with the lowest x and y.
            avoid: Cells that are walls for this query, such as those of other units. The start and
                the goal are exempt.
            stop_at: Cells that a path may enter but not leave. The start is exempt.
            pass_only: Cells that the unit may cross but not end on. The start is exempt.
            extra_cost: `{cell: amount}` to add to the cost of entering those cells, for this query.
            within: End at the cheapest cell whose `distance` from the goal is at most this.
            in_sight: With `within`, the end must have `line_of_sight` to the goal.
            partial: Without a path, go to the reachable cell that is nearest the goal.
            max_cost: Cells that cost more to reach than this are out of reach.
            turn_cost: Added for each change of direction.
            straight: Of the cheapest paths, take one that keeps to straight lines.

        Returns:
            A `Path` that includes both ends, so `path[1]` is the first step unless the unit is
            already there. None if there is no way.

        Raises:
            ValueError: The start or the goal is off the map, or an option is out of range. With
                `within` or `partial`, the goal may be off the map.
            TypeError: An option is unknown.

        Example:
            >>> grid = Grid([[0, 1, 0], [0, 0, 0]])
            >>> grid.path((0, 0), (2, 0))
            Path([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)], cost=4)
            >>> print(grid.path((0, 0), (2, 0), avoid=[(1, 1)]))
            None
        """
        return self._engine.path(start, goal, options)  # type: ignore[no-any-return]

    @signature("self, start, goals, *", PATH_OPTIONS)
    def path_to_any(self, start: Pair, goals: Cells, **options: Unpack[PathOptions]) -> Path | None:
        """Find the path to whichever of several goals is cheapest to reach, in one search.

        Args:
            start: The cell that the unit is on.
            goals: A collection of cells.
            options: The keyword arguments of `path`, such as `avoid` and `max_cost`.

        Returns:
            A `Path`, whose last cell shows where it leads. None if no goal can be reached, or there
            are no goals.

        Raises:
            ValueError: As for `path`.

        Example:
            >>> Grid.from_walls(9, 1).path_to_any((2, 0), [(8, 0), (0, 0)])
            Path([(2, 0), (1, 0), (0, 0)], cost=2)
        """
        index, query = self._geometry.index(start, "start"), model.Query(self._geometry, options)
        ends = query.goals(goals)
        path: Path | None = self._engine.find_path(index, ends, query.exempting(index, 0, ends))
        return path

    @signature("self, pairs, *, workers=None", PATH_OPTIONS)
    def paths(
        self,
        pairs: Iterable[Iterable[Pair]],
        *,
        workers: int | None = None,
        **options: Unpack[PathOptions],
    ) -> list[Path | None]:
        """Find many paths at once, using several processor cores.

        If many units share a goal, `field` is usually the better tool.

        Args:
            pairs: A `(start, goal)` for each path.
            workers: The most threads to use. By default, one for each core.
            options: The keyword arguments of `path`, such as `avoid` and `max_cost`.

        Returns:
            A list of what `path` gives for each pair, in order.

        Raises:
            ValueError: As for `path`, or `workers` is under 1.

        Example:
            >>> Grid([[0, 0, 1]]).paths([((0, 0), (1, 0)), ((0, 0), (2, 0))])
            [Path([(0, 0), (1, 0)], cost=1), None]
        """
        geometry, query = self._geometry, model.Query(self._geometry, options)
        workers = None if workers is None else as_whole(workers, "workers", 1)
        pairs = as_list(as_array(pairs), "pairs", "(start, goal) pairs")
        pairs = [as_items(pair, "each of pairs", "(start, goal)", 2) for pair in pairs]
        cells = model.read_cells(geometry, chain.from_iterable(pairs), "pairs", query.outside())
        ends = cells.indices()
        if 0 in ends[::2]:  # A goal may lie off the map, but for a start this raises the error.
            geometry.index(cells.points()[2 * ends[::2].index(0)], "a start in pairs")
        found: list[Path | None] = [None] * len(pairs)

        def answer_many(first: int, stop: int) -> int:
            return self._engine.paths(ends, found, first, stop)

        def answer_one(first: int, _stop: int) -> int:
            start, goal = ends[2 * first], ends[2 * first + 1]
            exempt = query.exempting(start, goal, None)
            found[first] = self._engine.find_path(start, cells.single(2 * first + 1), exempt)
            return first + 1

        Batch(answer_many if query.is_default() else answer_one, len(found), workers).run()
        return found

    @signature("self, start, goal, *", PATH_OPTIONS)
    def search(self, start: Pair, goal: Pair, **options: Unpack[PathOptions]) -> Search:
        """Set up a search that you run a little at a time, to spread it over frames or to draw it.

        Args:
            start: The cell that the unit is on.
            goal: The cell to go to.
            options: The keyword arguments of `path`, such as `avoid` and `max_cost`.

        Returns:
            A `Search` that has not yet taken a step.

        Raises:
            ValueError: As for `path`.

        Example:
            >>> search = Grid.from_walls(20, 20).search((0, 0), (19, 19))
            >>> while not search.step(10):
            ...     pass  # Draw a frame here.
            >>> search.path.cost
            38.0
        """
        index, query = self._geometry.index(start, "start"), model.Query(self._geometry, options)
        goals = model.CellSet(self._geometry, array("i", query.goal(goal)), 1)
        query = query.exempting(index, goals.index_at(0), None)
        return Search(self, self._map, self._engine, index, goals, query)

    @signature("self, start, goal, *, radius=0", PATH_OPTIONS)
    def route(
        self, start: Pair, goal: Pair, *, radius: float = 0, **options: Unpack[PathOptions]
    ) -> list[Point] | None:
        """Find straight lines for a sprite to walk along, from one world position to another.

        Use it in place of `path` for a unit that moves freely, and not from tile to tile.

        Args:
            start: The unit's position, in the units of `cell_size`. It is not a cell.
            goal: The position to go to.
            radius: The unit is a disc of this many world units, which is kept clear of walls.
            options: The keyword arguments of `path`, such as `avoid` and `max_cost`.

        Returns:
            A list of positions to walk between, from `start` to `goal`, or None if there is no way.
            With `within` or `partial`, it may end short of `goal`.

        Raises:
            ValueError: As for `path`, or `radius` is negative, or too wide for a grid of hexes.

        Example:
            >>> grid = Grid.from_walls(10, 10, cell_size=32)
            >>> grid.route((20.0, 20.0), (200.0, 90.0), radius=10)
            [(20.0, 20.0), (200.0, 90.0)]
        """
        ends, radius = (start, goal), model.as_radius(radius)
        trip = Trip(self._map, self._engine, self._world, ends, radius, options)
        return trip.find(self._disc_planners)

    def connected(self, start: Pair, goal: Pair, *, size: int = 1, avoid: Cells = ()) -> bool:
        """Check whether there is any path between two cells.

        Args:
            start: The cell that the unit is on.
            goal: The cell to go to.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells to treat as walls. Unlike in `path`, the start and the goal are not exempt,
                so you can test whether a new tower would seal the way.

        Returns:
            True if there is a path.

        Raises:
            ValueError: The start or the goal is off the map.

        Example:
            >>> grid = Grid([[0, 0, 0]])
            >>> grid.connected((0, 0), (2, 0)), grid.connected((0, 0), (2, 0), avoid=[(1, 0)])
            (True, False)
        """
        first, last = self._geometry.index(start, "start"), self._geometry.index(goal, "goal")
        query = self._no_options.for_unit(size, avoid)
        found = self._engine.connected(first, last, query)
        return found and not (query.avoid is not None and query.avoid.has(first))

    def chokepoints(self, starts: Cells, goal: Pair) -> set[Cell]:
        """Find the cells where one new wall would cut some start off from the goal.

        Args:
            starts: A collection of cells, such as where enemies appear. Those that cannot reach the
                goal now are ignored.
            goal: The cell to go to.

        Returns:
            A set of open cells, which includes the goal and the starts that reach it. It is empty
            if none does.

        Raises:
            ValueError: A start or the goal is off the map.

        Example:
            >>> grid = Grid([[0, 0, 0, 0], [0, 0, 1, 1]])
            >>> sorted(grid.chokepoints([(0, 1)], (3, 0)))
            [(0, 1), (1, 0), (2, 0), (3, 0)]
        """
        cells = model.read_cells(self._geometry, starts, "starts", model.REFUSE)
        index = self._geometry.index(goal, "goal")
        return self._engine.read(find_chokepoints, self._map, self._no_options, cells, index)

    def reachable(
        self,
        start: Pair,
        max_cost: float,
        *,
        size: int = 1,
        avoid: Cells = (),
        stop_at: Cells = (),
        pass_only: Cells = (),
        extra_cost: Amounts | None = None,
    ) -> Reach:
        """Find a unit's movement range: every cell that it can afford to walk to.

        Args:
            start: The cell that the unit is on.
            max_cost: The most that it may spend, or `math.inf` for no limit.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells to treat as walls, as for `path`.
            stop_at: Cells that it may enter but not leave.
            pass_only: Cells that it may cross but not end on. They are left out of the result,
                except for the start.
            extra_cost: `{cell: amount}` to add to the cost of entering those cells.

        Returns:
            A `Reach`, which reads like a dict from each cell in range to the cost of getting there.

        Raises:
            ValueError: The start is off the map, or `max_cost` is negative.

        Example:
            >>> reach = Grid.from_costs([[1, 1, 2, 1]]).reachable((0, 0), 3)
            >>> sorted(reach), reach[2, 0]
            ([(0, 0), (1, 0), (2, 0)], 3.0)
        """
        index = self._geometry.index(start, "start")
        options = {"size": size, "avoid": avoid, "stop_at": stop_at, "extra_cost": extra_cost}
        options |= {"pass_only": pass_only, "max_cost": as_number(max_cost, "max_cost")}
        query = model.Query(self._geometry, options).exempting(index, 0, None)
        return Reach(self._geometry, self._engine.reach(index, query), query.barred_ends)

    def field(
        self,
        goals: Cells | Amounts,
        *,
        size: int = 1,
        avoid: Cells = (),
        extra_cost: Amounts | None = None,
        within: int = 0,
        max_cost: float | None = None,
    ) -> Field:
        """Find the way to the nearest goal from every cell, in one search for many units.

        Args:
            goals: A collection of cells, even if there is only one. Or `{cell: starting value}`, or
                a map-shaped array of floats with `inf` for no goal. A starting value is added to
                the cost of walking to that goal, so a lower one attracts units from farther away.
                It may be negative.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells to treat as walls, as for `path`.
            extra_cost: `{cell: amount}` to add to the cost of entering those cells.
            within: A unit has arrived once its `distance` from a goal is at most this.
            max_cost: Cells whose `Field.cost`, starting value included, would be above this have no
                route.

        Returns:
            A `Field`. It follows edits of the grid, but if a goal moves you need a new one.

        Raises:
            ValueError: A goal is off the map, which only `within` allows.

        Example:
            >>> field = Grid.from_walls(5, 1).field([(2, 0)])
            >>> [field.next(enemy) for enemy in [(0, 0), (4, 0)]]
            [(1, 0), (3, 0)]
        """
        options = {"size": size, "avoid": avoid, "extra_cost": extra_cost, "within": within}
        query = model.Query(self._geometry, options | {"max_cost": max_cost})
        values = read_goal_values(self._geometry, goals, query.outside())
        if query.avoid is not None:
            query = query.exempting(0, 0, values.holders(self._geometry))
        return Field(self, self._map, self._engine, values, query)

    # Following a path

    def is_walkable(self, path: Iterable[Pair], *, size: int = 1, avoid: Cells = ()) -> bool:
        """Check whether a path can still be walked, as after the map has changed.

        Args:
            path: A `Path`, or any sequence of cells, such as the part that is left to walk.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells to treat as walls. The path's two ends are exempt.

        Returns:
            True if every move is legal now. The same cell twice in a row is not a legal move.

        Raises:
            ValueError: A cell is off the map.

        Example:
            >>> grid = Grid([[0, 0, 0]])
            >>> path = grid.path((0, 0), (2, 0))
            >>> grid.block((1, 0))
            >>> grid.is_walkable(path)
            False
        """
        cells, query = self._read_path(path), self._no_options.for_unit(size, avoid)
        return self._engine.read(model.is_walkable, self._map, query, cells)

    def line_of_sight(
        self, a: Pair, b: Pair, *, size: int = 1, avoid: Cells = (), radius: float = 0
    ) -> bool:
        """Check whether the straight line between the centres of two cells is clear.

        The two end cells do not block it, so a wall can be seen. On hexes it may be nudged a hair
        to either side.

        Args:
            a: One cell.
            b: The other cell.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells that block the line as walls do.
            radius: A disc of this many world units must be able to go along the line too.

        Returns:
            True if the line touches no wall or fence, even at a corner.

        Raises:
            ValueError: A cell is off the map, or `radius` is negative.

        Example:
            >>> grid = Grid([[0, 0, 1, 0]])
            >>> grid.line_of_sight((0, 0), (2, 0)), grid.line_of_sight((0, 0), (3, 0))
            (True, False)
        """
        first, last = self._geometry.index(a, "a"), self._geometry.index(b, "b")
        query, radius = self._no_options.for_unit(size, avoid), model.as_radius(radius)
        return self._engine.read(
            model.line_of_sight, self._map, query, self._world, radius, first, last
        )

    def visible(self, cell: Pair, radius: float) -> set[Cell]:
        """Find the field of view from a cell, as for fog of war.

        On squares it sees past the corner of a wall, which `line_of_sight` does not.

        Args:
            cell: Where the viewer stands.
            radius: How far it sees, in cells and not in world units.

        Returns:
            The set of cells in view, with `cell` itself and the walls that are seen.

        Raises:
            ValueError: The cell is off the map, or `radius` is negative.

        Example:
            >>> sorted(Grid([[0, 0, 1, 0]]).visible((0, 0), 5))
            [(0, 0), (1, 0), (2, 0)]
        """
        index, radius = self._geometry.index(cell, "cell"), model.as_radius(radius)
        return self._engine.read(model.visible, self._map, self._no_options, index, radius)

    def smooth(
        self,
        path: Iterable[Pair],
        *,
        size: int = 1,
        avoid: Cells = (),
        radius: float = 0,
        extra_cost: Amounts | None = None,
    ) -> list[Cell]:
        """Take the zigzags out of a path, leaving cells to walk between in straight lines.

        Each line is a move of the path, or has line of sight and costs no more than the moves that
        it replaces. Give the same `size`, `avoid` and `extra_cost` as you gave to `path`.

        Args:
            path: A `Path`, or any sequence of cells.
            size: The side of a big unit, in cells, as for `path`.
            avoid: Cells to treat as walls, as for `path`.
            radius: A short cut must have room for a disc of this many world units.
            extra_cost: `{cell: amount}` to add to the cost of entering those cells.

        Returns:
            A list of some of the path's cells, with both ends.

        Raises:
            ValueError: A cell is off the map, or `radius` is negative.

        Example:
            >>> grid = Grid.from_walls(5, 5)
            >>> grid.smooth(grid.path((0, 0), (4, 2)))
            [(0, 0), (4, 2)]
        """
        cells, radius = self._read_path(path), model.as_radius(radius)
        query = self._no_options.for_unit(size, avoid).exempting_ends(cells)
        query = query.altered("extra_cost", extra_cost)
        return self._engine.read(model.smooth, self._map, query, self._world, radius, cells)

    def _read_path(self, path: Iterable[Pair]) -> model.CellSet:
        return model.read_cells(self._geometry, path, "path", model.REFUSE).listed()

    # Storing

    def __getstate__(self) -> dict[str, Any]:
        grid_map, world = self._map, self._world
        cells, baseline = self._engine.read(lambda: (state.map_state(grid_map), grid_map.baseline))
        return {
            "format": state.FORMAT,
            "rules": (self.moves, self.corners, self.diagonal_cost),
            "indexing": self.indexing,
            "world": (world.pitch, world.origin, world.y_up),
            "map": cells,
            "baseline": None if baseline is None else state.map_state(baseline),
            "attributes": {key: item for key, item in vars(self).items() if key not in Grid._PARTS},
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        try:
            stored = state.upgraded(stored)
            rules = MoveRules(*stored["rules"])
            world = model.World(rules, *stored["world"])
            grid_map = state.restore_map(stored["map"], rules, is_transposed(stored["indexing"]))
            if stored["baseline"] is not None:
                grid_map.baseline = state.restore_baseline(stored["baseline"], grid_map)
            vars(self).update(stored["attributes"])
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ValueError(f"the stored grid cannot be opened: {error}") from error
        self._adopt(grid_map, world)
        if grid_map.baseline is not None:
            # Preparing is deterministic, so the copy finds the same paths without storing tables.
            self._engine.prepare(grid_map.baseline)
