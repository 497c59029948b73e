"""The half of `Grid` that holds the map: building, reading, editing and storing it."""

from __future__ import annotations

import math

from gridstar._api import state as _state
from gridstar._api.path import Path
from gridstar._api.reading import own_cost, read_board
from gridstar._backend import Engine, inflate
from gridstar._model import links as _links
from gridstar._model.checks import (
    WALL,
    as_amount,
    as_cell,
    as_cost,
    as_point,
    as_whole,
    as_wholes,
    short_repr,
)
from gridstar._model.drawing import TEXT_COSTS, text_rows
from gridstar._model.move_rules import Layout
from gridstar._model.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from typing_extensions import Self

    from gridstar._api.reading import Costs
    from gridstar._model import contract as _contract
    from gridstar._model.contract import Cell, Pair
    from gridstar._shared.board import Board

_LAST_COST = 0.0  # Tells `Board.paint` to open each cell at the cost that it had.


class Map:
    """The cells, fences and portals of a `Grid`, and where it lies in the world."""

    def __init__(
        self,
        cells: Any,
        costs: Costs | None = None,
        *,
        moves: int | str = 4,
        corners: str = "avoid",
        diagonal_cost: float = math.sqrt(2),
        cell_size: float | Pair = 1.0,
        origin: Pair = (0.0, 0.0),
        y_up: bool = False,
    ) -> None:
        """Copy a map.

        Args:
            cells: Rows of values, a 2-D array, or a `pygame.Mask` whose set bits are walls.
            costs: A mapping or a function from value to cost. Without it, 0 is open at cost 1
                and all else is a wall.
            moves: 4, 8, or a hex layout: "odd-r", "even-r", "odd-q" or "even-q".
            corners: What a diagonal step needs of the two cells beside it: both open ("avoid"),
                one open ("cut") or nothing ("squeeze").
            diagonal_cost: What a diagonal step multiplies a cell's cost by, from 1 to 2.
            cell_size: World units per cell, as a number or a pair.
            origin: The world position of cell (0, 0)'s low corner.
            y_up: Whether pictures put row 0 at the bottom.
        """
        layout = Layout(moves, corners, diagonal_cost)
        world = World(layout, cell_size, origin, y_up)
        self._adopt(read_board(cells, costs, layout), world)

    def _adopt(self, board: Board, world: World) -> None:
        self._engine: _contract.Engine = Engine(board, Path)
        self._board, self._world = board, world

    @classmethod
    def from_costs(cls, rows: Any, **options: Any) -> Self:
        """Build a grid from rows of costs, in which None or `WALL` is a wall."""
        return cls(rows, own_cost, **options)

    @classmethod
    def from_text(cls, text: str, costs: Costs | None = None, **options: Any) -> Self:
        """Build a grid from one character a cell. By default `.0` are open and `#1X` are walls.

        Common indentation and blank lines at either end are ignored. Spaces, tabs and commas
        separate cells, unless `costs` is a mapping that gives them a cost.
        """
        return cls(text_rows(text, costs), TEXT_COSTS if costs is None else costs, **options)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width} x {self.height}, moves={self.moves!r}>"

    # Reading

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._board.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._board.height

    @property
    def moves(self) -> int | str:
        """4, 8 or the hex layout."""
        return self._board.layout.moves

    @property
    def corners(self) -> str:
        """The rule for diagonal steps."""
        return self._board.layout.corners

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal step multiplies a cell's cost by."""
        return self._board.layout.diagonal_cost

    @property
    def version(self) -> int:
        """A number that rises with each edit that changes something."""
        return self._board.version

    @property
    def fences(self) -> list[tuple[Cell, Cell]]:
        """Each barred step, as `(from, to)`. A two-way fence appears once for each way."""
        with self._engine.reading:
            steps = sorted(self._board.fences)
        return [(self._board.cell(a), self._board.cell(b)) for a, b in steps]

    @property
    def portals(self) -> list[tuple[Cell, Cell, float]]:
        """Each portal, as `(from, to, cost)`. A two-way portal appears once for each way."""
        with self._engine.reading:
            moves = _links.portal_moves(self._board)
        return [(self._board.cell(a), self._board.cell(b), cost) for a, b, cost in moves]

    def cost(self, cell: Pair) -> float:
        """Return the cost of entering a cell, which is `WALL` for a wall."""
        index = self._board.index(cell, "cell")
        with self._engine.reading:
            return self._board.cost(index)

    def to_costs(self) -> memoryview[float]:
        """Return a copy of all the costs as a 2-D view, for `numpy.asarray` or `from_costs`."""
        with self._engine.reading:
            costs = self._board.all_costs()
        return memoryview(costs).cast("B").cast("d", (self.height, self.width))

    def is_open(self, cell: Pair) -> bool:
        """Return whether a cell is on the map and no wall."""
        x, y = cell = as_cell(cell, "cell")
        board = self._board
        return 0 <= x < board.width and 0 <= y < board.height and self.cost(cell) != WALL

    def distance(self, a: Pair, b: Pair) -> int:
        """Return the number of steps between two cells on an empty board."""
        return self._board.layout.distance(*as_cell(a, "a"), *as_cell(b, "b"))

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
        return self._world.cell_at(as_point(point, "point"), self._unit_size(size))

    def to_world(self, cell: Pair, size: int = 1) -> tuple[float, float]:
        """Return the centre of a cell, or that of the big unit which stands on it."""
        return self._world.centre(as_cell(cell, "cell"), self._unit_size(size))

    def _unit_size(self, size: int) -> int:
        if as_whole(size, "size", 1) > 1 and self._board.layout.is_hex:
            raise ValueError(f"size must be 1 on a grid of hexes, not {short_repr(size)}")
        return int(as_amount(size, "size"))

    def inflated(self, radius: float) -> Self:
        """Return a new grid in which each cell within `radius` world units of a wall is a wall."""
        radius = as_amount(radius, "radius", most=math.inf)
        with self._engine.reading:
            board = _state.copy_board(self._board)
            inflate(self._board, board, radius, self._world.pitch)
        grid = type(self).__new__(type(self))
        vars(grid).update(vars(self))
        grid._adopt(board, self._world)
        return grid

    # Editing

    def block(self, where: Pair) -> None:
        """Make a cell, or a rectangle `(x, y, w, h)`, a wall."""
        self._paint(where, WALL)

    def unblock(self, where: Pair) -> None:
        """Open a cell or a rectangle, each cell at its last finite cost; 1 if it never had one."""
        self._paint(where, _LAST_COST)

    def set_cost(self, where: Pair, cost: float) -> None:
        """Set the cost of a cell or a rectangle. A finite cost also opens it."""
        self._paint(where, as_cost(cost, f"the cost of {short_repr(where)}"))

    def _paint(self, where: Any, cost: float) -> None:
        board, engine = self._board, self._engine
        if type(where) is tuple and len(where) == 2:
            x, y = board.cell(board.index(where, "where"))
            width = height = 1
        else:
            x, y, width, height = self._rectangle(where)
        with engine.writing:
            version = board.version
            try:
                board.paint(x, y, width, height, cost)
            finally:  # Even Ctrl-C must not leave the engine with another map than the board's.
                if board.version != version:
                    engine.cells_changed(x, y, width, height)

    def _rectangle(self, where: Pair) -> tuple[int, int, int, int]:
        x, y, *sides = as_wholes(where, "where", "a cell (x, y) or a rectangle (x, y, w, h)", 2, 4)
        width, height = sides or (1, 1)
        if width < 0 or height < 0:
            raise ValueError(f"where must not have a negative side, as {short_repr(where)} has")
        if not (width and height):
            return 0, 0, 0, 0
        self._board.index((x, y), "where")
        self._board.index(
            (x + width - 1, y + height - 1), f"where is {short_repr(where)}, whose corner"
        )
        return x, y, width, height

    def add_fence(self, a: Pair, b: Pair, one_way: bool = False) -> None:
        """Put a thin wall between cells that share a side; `one_way` bars only `a` to `b`."""
        self._link(a, b, _links.check_side, _links.add_fence, bool(one_way))

    def remove_fence(self, a: Pair, b: Pair) -> None:
        """Remove any fence between two cells, both ways."""
        self._link(a, b, _links.check_side, _links.remove_fence)

    def add_portal(self, a: Pair, b: Pair, cost: float = 1.0, one_way: bool = False) -> None:
        """Add a move between any two cells at a total cost, usable while its far end is open."""
        cost = as_amount(cost, "cost")
        self._link(a, b, _links.check_apart, _links.add_portal, cost, bool(one_way))

    def remove_portal(self, a: Pair, b: Pair) -> None:
        """Remove any portal between two cells, both ways."""
        self._link(a, b, _links.check_apart, _links.remove_portal)

    def _link(
        self,
        a: Pair,
        b: Pair,
        check: Callable[[Board, int, int], None],
        edit: Callable[..., None],
        *details: object,
    ) -> None:
        board = self._board
        ends = board.index(a, "a"), board.index(b, "b")
        check(board, *ends)
        with self._engine.writing:
            version = board.version
            try:
                edit(board, *ends, *details)
            finally:
                if board.version != version:
                    self._engine.links_changed(*ends)

    # Preparing

    @property
    def prepared(self) -> bool:
        """Whether `prepare` is in effect. An edit that makes any move cheaper ends that."""
        return self._board.baseline is not None

    def prepare(self) -> None:
        """Spend time and memory now to make later queries faster. Costs stay the same."""
        board = self._board
        with self._engine.writing:
            previous = board.baseline
            board.baseline = baseline = _state.copy_board(board)
        try:
            self._engine.prepare(baseline)
        except BaseException:
            with self._engine.writing:
                if board.baseline is baseline:
                    board.baseline = previous
            raise

    # Storing

    def __getstate__(self) -> dict[str, Any]:
        board, world = self._board, self._world
        with self._engine.reading:
            cells, baseline = _state.board_state(board), board.baseline
        own = ("_board", "_engine", "_world")
        return {
            "format": _state.FORMAT,
            "layout": (self.moves, self.corners, self.diagonal_cost),
            "world": (world.pitch, world.origin, world.y_up),
            "board": cells,
            "baseline": None if baseline is None else _state.board_state(baseline),
            "attributes": {name: value for name, value in vars(self).items() if name not in own},
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        try:
            if state["format"] != _state.FORMAT:
                raise ValueError(f"format {short_repr(state['format'])} needs a newer gridstar")
            layout = Layout(*state["layout"])
            world = World(layout, *state["world"])
            board = _state.restore_board(state["board"], layout)
            if state["baseline"] is not None:
                board.baseline = _state.restore_baseline(state["baseline"], board)
            vars(self).update(state["attributes"])
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ValueError(f"the stored grid cannot be opened: {error}") from error
        self._adopt(board, world)
        if board.baseline is not None:
            # Preparing is deterministic, so the copy finds the same paths without storing tables.
            self._engine.prepare(board.baseline)
