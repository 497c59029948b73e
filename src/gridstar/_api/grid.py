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
        """Copy a map.

        Args:
            cells: Rows of values, a 2-D array, or a `pygame.Mask` whose set bits are walls.
            costs: A mapping or a function from value to cost.
            indexing: The cell `(a, b)` is `cells[b][a]` with "xy", and `cells[a][b]` with "ij".
            passable: In place of `costs`, what is open at cost 1: one value, a set of values, or
                a function of the value. All else is a wall.
            moves: 4, 8, or a hex layout: "odd-r", "even-r", "odd-q" or "even-q".
            corners: What a diagonal step needs of the two cells beside it: both open ("avoid"),
                one open ("cut") or nothing ("squeeze").
            diagonal_cost: What a diagonal step multiplies a cell's cost by, from 1 to 2.
            cell_size: World units per cell, as a number or a pair.
            origin: The world position of cell (0, 0)'s low corner.
            y_up: Whether pictures put row 0 at the bottom.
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
        """Build a grid from rows of costs, in which None or `WALL` is a wall."""
        return cls(rows, own_cost, **options)

    @classmethod
    @signature("cls, text, costs=None, *", GRID_OPTIONS)
    def from_text(
        cls, text: str, costs: Costs | None = None, **options: Unpack[GridOptions]
    ) -> Self:
        """Build a grid from one character a cell. By default `.0` and spaces are open, `#1X` walls.

        Common indentation and blank lines at either end are ignored. Spaces, tabs and commas
        separate cells only if every row alternates cell and separator.
        """
        return cls(text_rows(text, costs), TEXT_COSTS if costs is None else costs, **options)

    @classmethod
    @signature("cls, width, height, walls=(), *", GRID_OPTIONS)
    def from_walls(
        cls, width: int, height: int, walls: Cells = (), **options: Unpack[GridOptions]
    ) -> Self:
        """Build an open grid of some size, in which a collection of cells are walls."""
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
        """Return a new grid in which each cell within `radius` world units of a wall is a wall."""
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
        """The number of cells along the first coordinate."""
        return self._geometry.width

    @property
    def height(self) -> int:
        """The number of cells along the second coordinate."""
        return self._geometry.height

    @property
    def indexing(self) -> Indexing:
        """How map-shaped arrays are laid out."""
        return "ij" if self._geometry.transposed else "xy"

    @property
    def moves(self) -> Moves:
        """4, 8 or the hex layout."""
        return self._geometry.rules.moves

    @property
    def corners(self) -> Corners:
        """The rule for diagonal steps."""
        return self._geometry.rules.corners

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal step multiplies a cell's cost by."""
        return self._geometry.rules.diagonal_cost

    @property
    def version(self) -> int:
        """A number that rises with each edit that changes something."""
        return self._map.log.version

    @property
    def fences(self) -> list[tuple[Cell, Cell]]:
        """Each fenced step, as `(from, to)`. A two-way fence appears once for each way."""
        cell, steps = self._geometry.cell, self._engine.read(set.copy, self._map.fences.steps)
        return [(cell(a), cell(b)) for a, b in sorted(steps)]

    @property
    def portals(self) -> list[tuple[Cell, Cell, float]]:
        """Each portal, as `(from, to, cost)`. A two-way portal appears once for each way."""
        cell, moves = self._geometry.cell, self._engine.read(self._map.portals.moves)
        return [(cell(a), cell(b), cost) for a, b, cost in moves]

    def _barred_steps(self) -> list[tuple[Cell, Cell]]:
        cell, steps = (
            self._geometry.cell,
            self._engine.read(lambda: self._map.factors.barred_steps()),
        )
        return [(cell(a), cell(b)) for a, b in steps]

    def cost(self, cell: Pair) -> float:
        """Return the cost of entering a cell, which is `WALL` for a wall."""
        return self._engine.read(self._map.cost, self._geometry.index(cell, "cell"))

    def step_cost(self, a: Pair, b: Pair) -> float:
        """Return the cost of the cheapest single move between two cells, or `WALL` if none."""
        first, last = self._geometry.index(a, "a"), self._geometry.index(b, "b")
        moves = self._engine.read(lambda: model.UnitView(self._map, self._no_options).moves(first))
        return moves.get(last, WALL)

    def to_costs(self) -> memoryview[float]:
        """Return a copy of all the costs as a 2-D view, for `numpy.asarray` or `from_costs`."""
        return model.by_rows(self._geometry, self._engine.read(self._map.all_costs))

    def clearance(self) -> memoryview[float]:
        """Return each centre's distance in world units from the nearest wall's, like `to_costs`."""
        distances = self._engine.read(model.clearance, self._map, self._world)
        return model.by_rows(self._geometry, distances)

    def is_open(self, cell: Pair) -> bool:
        """Return whether a cell is on the map and no wall."""
        return self._map.is_open(cell)

    def distance(self, a: Pair, b: Pair) -> int:
        """Return the number of steps between two cells on an empty board."""
        return self._geometry.distance(a, b)

    def neighbors(self, cell: Pair) -> list[Cell]:
        """Return the cells that are one legal move away."""
        index = self._geometry.index(cell, "cell")
        return self._engine.read(model.neighbors, self._map, self._no_options, index)

    def render(self, path: Iterable[Pair] | None = None) -> str:
        """Draw the map: `.` open, `#` wall, digits higher costs, `*` path, `S` and `G` its ends."""
        cells = () if path is None else self._read_path(path).indices()
        return self._engine.read(render, self._map, cells)

    # The world

    @property
    def cell_size(self) -> tuple[float, float]:
        """The pitch of the columns and of the rows, in world units."""
        return self._world.pitch

    @property
    def origin(self) -> tuple[float, float]:
        """The world position of cell (0, 0)'s low corner."""
        return self._world.origin

    @property
    def y_up(self) -> bool:
        """Whether pictures put row 0 at the bottom."""
        return self._world.y_up

    def to_cell(self, point: Pair, size: int = 1) -> Cell:
        """Return the cell under a world position, or that of the big unit centred there."""
        return self._world.to_cell(point, size)

    def to_world(self, cell: Pair, size: int = 1) -> tuple[float, float]:
        """Return the centre of a cell, or that of the big unit which stands on it."""
        return self._world.to_world(cell, size)

    def to_cell_many(self, points: Iterable[Pair], size: int = 1) -> Any:
        """Return `to_cell` for each point: a list, or an `(n, 2)` array if given an array."""
        return bulk.to_cells(self._world, points, size)

    def to_world_many(self, cells: Cells, size: int = 1) -> Any:
        """Return `to_world` for each cell: a list, or an `(n, 2)` array if given an array."""
        return bulk.to_points(self._geometry, self._world, cells, size)

    # Editing

    def block(self, where: Pair | Cells) -> None:
        """Make walls of a cell, a rectangle `(x, y, w, h)` or a collection of cells."""
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), WALL)

    def unblock(self, where: Pair | Cells) -> None:
        """Open some cells, each at its last cost; if it had none, at the map's nearest to 1."""
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), model.LAST_COST)

    def set_cost(self, where: Pair | Cells, cost: float) -> None:
        """Set the cost of some cells. A finite cost also opens them."""
        cost = as_cost(cost, lambda: f"the cost of {short_repr(where)}")
        self._engine.edit(self._map.paint, read_areas(self._geometry, where), cost)

    def set_costs(self, rows: Any, at: Pair = (0, 0)) -> None:
        """Paste rows of costs, as `from_costs` takes them, with their first cell `at` a cell."""
        geometry, (x, y) = self._geometry, as_cell(at, "at")
        block = read_map(rows, own_cost, 0, geometry.rules, geometry.transposed)
        self._engine.edit(self._map.paste, block, x, y)

    def set_step_factor(self, where: Pair | Cells | None, direction: Pair, factor: Any) -> None:
        """Multiply the cost of the step that leaves some cells in one direction.

        Args:
            where: The cells, as for `block`, or None for the whole map.
            direction: The step, as `(dx, dy)`. Cells that have no such step are left alone.
            factor: Replaces the step's earlier factor. It is above 0, or `WALL` to bar the step,
                or a map-shaped array of such.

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
        """Replace every step's factor with one that comes from a map-shaped array of heights.

        A step's factor is `1 + uphill * rise / run` going up, and `1 + downhill * drop / run` going
        down. `run` is the square root of 2 for a diagonal step, and otherwise 1. A greater rise
        than `max_rise`, or drop than `max_drop`, bars the step.

        >>> grid = Grid([[0, 0, 0]])
        >>> grid.set_slopes([[0, 2, 7]], max_rise=3)
        >>> grid.step_cost((0, 0), (1, 0)), grid.step_cost((1, 0), (2, 0))
        (3.0, inf)
        """
        factors = read_slopes(self._geometry, heights, uphill, downhill, max_rise, max_drop)
        self._engine.edit(self._map.set_factors, factors)

    def add_fence(self, a: Pair, b: Pair, one_way: bool = False) -> None:
        """Put a thin wall between cells that share a side; `one_way` bars only `a` to `b`."""
        self._link(self._map.add_fence, a, b, bool(one_way))

    def remove_fence(self, a: Pair, b: Pair) -> None:
        """Remove any fence between two cells, both ways."""
        self._link(self._map.remove_fence, a, b)

    def add_portal(self, a: Pair, b: Pair, cost: float = 1.0, one_way: bool = False) -> None:
        """Add a move between any two cells at a total cost, usable while its far end is open."""
        self._link(self._map.add_portal, a, b, as_amount(cost, "cost"), bool(one_way))

    def remove_portal(self, a: Pair, b: Pair) -> None:
        """Remove any portal between two cells, both ways."""
        self._link(self._map.remove_portal, a, b)

    def _link(self, edit: Callable[..., None], a: Pair, b: Pair, *details: object) -> None:
        self._engine.edit(
            edit, self._geometry.index(a, "a"), self._geometry.index(b, "b"), *details
        )

    @property
    def prepared(self) -> bool:
        """Whether `prepare` is in effect. An edit that makes any move cheaper ends that."""
        return self._map.baseline is not None

    def prepare(self) -> None:
        """Spend time and memory now to make later queries faster. Costs stay the same."""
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
        """Return a cheapest path with both ends, or None. A start on a wall may step off it.

        Keyword Args:
            size: The unit is a square of this side, whose cell is the one with the lowest x and y.
            avoid: Cells that are walls for this query. The start and the goal are exempt.
            stop_at: Cells that a path may enter but not leave. The start is exempt.
            pass_only: Cells that the unit may cross but not end on. The start is exempt.
            extra_cost: Amounts that are added to some cells' costs for this query.
            within: End at the cheapest cell whose `distance` from the goal is at most this.
            in_sight: With `within`, the end must have `line_of_sight` to the goal.
            partial: Without a path, go to the reachable cell that is nearest the goal.
            max_cost: Cells that cost more to reach than this are out of reach.
            turn_cost: Added for each change of direction.
            straight: Of the cheapest paths, take one that keeps to straight lines.
        """
        return self._engine.path(start, goal, options)  # type: ignore[no-any-return]

    @signature("self, start, goals, *", PATH_OPTIONS)
    def path_to_any(self, start: Pair, goals: Cells, **options: Unpack[PathOptions]) -> Path | None:
        """Return the cheapest path to any goal, in one search. Options are as for `path`."""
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
        """Return `path(start, goal)` for each pair, in order, using all cores by default."""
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
        """Return a search to run a slice at a time. Options are as for `path`."""
        index, query = self._geometry.index(start, "start"), model.Query(self._geometry, options)
        goals = model.CellSet(self._geometry, array("i", query.goal(goal)), 1)
        query = query.exempting(index, goals.index_at(0), None)
        return Search(self, self._map, self._engine, index, goals, query)

    @signature("self, start, goal, *, radius=0", PATH_OPTIONS)
    def route(
        self, start: Pair, goal: Pair, *, radius: float = 0, **options: Unpack[PathOptions]
    ) -> list[Point] | None:
        """Return the points that a round unit walks between, from one world position to another.

        Its disc of `radius` world units overlaps no wall on the way. Options are as for `path`.
        """
        ends, radius = (start, goal), model.as_radius(radius)
        trip = Trip(self._map, self._engine, self._world, ends, radius, options)
        return trip.find(self._disc_planners)

    def connected(self, start: Pair, goal: Pair, *, size: int = 1, avoid: Cells = ()) -> bool:
        """Return whether a path exists. Here an avoided start or goal gives False."""
        first, last = self._geometry.index(start, "start"), self._geometry.index(goal, "goal")
        query = self._no_options.for_unit(size, avoid)
        found = self._engine.connected(first, last, query)
        return found and not (query.avoid is not None and query.avoid.has(first))

    def chokepoints(self, starts: Cells, goal: Pair) -> set[Cell]:
        """Return the open cells whose blocking would cut some start off from the goal."""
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
        """Return a unit's movement range: the cost of each cell within `max_cost` of the start."""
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
        """Return the way from every cell to the nearest goal.

        A mapping or an array of floats gives each goal a starting value, which may be negative.
        `max_cost` bounds the field's `cost`, starting value included.
        """
        options = {"size": size, "avoid": avoid, "extra_cost": extra_cost, "within": within}
        query = model.Query(self._geometry, options | {"max_cost": max_cost})
        values = read_goal_values(self._geometry, goals, query.outside())
        if query.avoid is not None:
            query = query.exempting(0, 0, values.holders(self._geometry))
        return Field(self, self._map, self._engine, values, query)

    # Following a path

    def is_walkable(self, path: Iterable[Pair], *, size: int = 1, avoid: Cells = ()) -> bool:
        """Return whether each move of a path is legal now."""
        cells, query = self._read_path(path), self._no_options.for_unit(size, avoid)
        return self._engine.read(model.is_walkable, self._map, query, cells)

    def line_of_sight(
        self, a: Pair, b: Pair, *, size: int = 1, avoid: Cells = (), radius: float = 0
    ) -> bool:
        """Return whether the segment between two centres meets no wall or fence, even at a corner.

        The two end cells do not block it, so a wall can be seen. On hexes it may be nudged a hair
        to either side. A disc of `radius` world units must be able to go along it too.
        """
        first, last = self._geometry.index(a, "a"), self._geometry.index(b, "b")
        query, radius = self._no_options.for_unit(size, avoid), model.as_radius(radius)
        return self._engine.read(
            model.line_of_sight, self._map, query, self._world, radius, first, last
        )

    def visible(self, cell: Pair, radius: float) -> set[Cell]:
        """Return the field of view within `radius` cells, with the walls that are in it."""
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
        """Return some of a path's cells, with both ends, to walk between in straight lines.

        Each leg is a move of the path, or has line of sight and costs no more than the moves that
        it replaces.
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
