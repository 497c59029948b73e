"""`TileMap`: one map of tiles, and a grid for each kind of unit that follows its edits."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Iterator, Mapping
from copy import copy
from math import inf
from weakref import ref

from gridstar._model.checks import WALL, as_cell, as_cost, short_repr
from gridstar._model.input.rows import check_passable, open_test

from .arguments import DEFAULT_PASSABLE, read_areas, read_passable
from .grid import Grid
from .reading import cost_reader, read_map
from .signatures import GRID_OPTIONS, signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from typing_extensions import Self, Unpack

    from gridstar._model.types import Area, Cells, Costs, GridOptions, Pair

FORMAT = 1  # Of the pickle.


class PriceList:
    """What each tile costs one kind of unit. `prices` has the costs by the tiles' numbers."""

    def __init__(self, costs: Costs | None, passable: Any) -> None:
        self.costs, self.passable = _snapshot(costs), _snapshot(passable)
        self.prices: list[float] = []
        self._ask = self._reader()

    def _reader(self) -> Callable[[Any], float | None]:
        if self.costs is not None:
            return cost_reader(self.costs)
        is_open = open_test(self.passable)
        return lambda tile: 1.0 if is_open(tile) else WALL

    def learn(self, number: int, tile: Any) -> float:
        """Ask what a tile costs, note it under the tile's number, and return it."""
        try:
            answer = self._ask(tile)
        except (KeyError, TypeError):
            if not isinstance(self.costs, Mapping):
                raise
            raise ValueError(f"a grid has no cost for the tile {short_repr(tile)}") from None
        cost = as_cost(answer, lambda: f"the cost of the tile {short_repr(tile)}")
        while len(self.prices) <= number:
            self.prices.append(WALL)
        self.prices[number] = cost
        return cost


def _snapshot(value: Any) -> Any:
    """Copy a table or a set, which the caller may go on to change for the next grid."""
    if isinstance(value, dict | set | list):
        return copy(value)  # A defaultdict keeps its default.
    return dict(value) if isinstance(value, Mapping) else value


class TileMap:
    """A map of tiles, from which each kind of unit gets a `Grid` that follows its edits.

    >>> world = TileMap([".~."])
    >>> walkers, boats = world.grid({".": 1, "~": WALL, "=": 1}), world.grid(passable={"~", "="})
    >>> world.set_tile((1, 0), "=")
    >>> walkers.path((0, 0), (2, 0)).cost, boats.is_open((1, 0))
    (2.0, True)
    """

    __module__ = "gridstar"
    _PARTS = ("_tiles", "_numbers", "_ground", "_cover", "_grids", "_lock")

    @signature("self, tiles, *", GRID_OPTIONS)
    def __init__(self, tiles: Any, **options: Unpack[GridOptions]) -> None:
        """Copy a map of tiles. What they cost is decided later, for each `grid`.

        Args:
            tiles: Rows of any values, in any form that `Grid` takes.
            options: The keyword arguments of `Grid`, such as `moves` and `cell_size`.

        Raises:
            ValueError: The rows are empty or differ in length, or an option is out of range.
            TypeError: `costs` or `passable` is given. They go to the `grid` method.

        Example:
            >>> TileMap(["..~", ".~~"], moves=8)
            <TileMap 3 x 2, moves=8>
        """
        if "costs" in options or "passable" in options:
            raise TypeError("a TileMap has no costs or passable; give them to its grid method")
        self._start([None])
        # Two grids that are never searched hold the map. The cost of a cell of `_ground` is its
        # tile's number. `_cover` has all that lies on top: obstacles as walls, fences and so on.
        self._ground = Grid(tiles, self._number, **options)
        self._cover = Grid.from_walls(self.width, self.height, **options)

    def _start(self, tiles: list[Any]) -> None:
        self._tiles = tiles  # By number. There is no number 0, which would not be a valid cost.
        self._numbers = {self._key(tile): n for n, tile in enumerate(tiles) if n}
        # To go through a WeakKeyDictionary would take as long as a small edit does.
        self._grids: list[tuple[ref[Grid], PriceList]] = []
        self._lock = RLock()

    def _followers(self) -> list[tuple[Grid, PriceList]]:
        return [(grid, prices) for weak, prices in self._grids if (grid := weak()) is not None]

    def _key(self, tile: Any) -> Any:
        try:
            hash(tile)
        except TypeError:
            return TileMap, id(tile)  # `_tiles` keeps it alive, so nothing else gets its id.
        return tile

    def _number(self, tile: Any) -> int:
        key = self._key(tile)
        if key not in self._numbers:
            self._tiles.append(tile)
            self._numbers[key] = len(self._tiles) - 1
        return self._numbers[key]

    def grid(self, costs: Costs | None = None, *, passable: Any = DEFAULT_PASSABLE) -> Grid:
        """Make the grid for one kind of unit.

        Args:
            costs: A dict or a function that gives the cost of entering each kind of tile. A cost is
                above 0, or `WALL` or None for a wall.
            passable: In place of `costs`, what is open at cost 1: one tile, a set of tiles, or a
                function of the tile. All else is a wall.

        Returns:
            A new `Grid`. It has this map's edits so far, and follows later ones for as long as you
            keep it or one of its fields.

        Raises:
            ValueError: `costs` lacks a tile that is on the map, or a cost is 0 or less.
            TypeError: Both `costs` and `passable` are given, or neither is and no tile is a number.

        Example:
            >>> world = TileMap([".~."])
            >>> walkers, swimmers = world.grid(passable="."), world.grid({".": 1, "~": 3})
            >>> walkers.path((0, 0), (2, 0)), swimmers.path((0, 0), (2, 0)).cost
            (None, 4.0)
        """
        price_list, met = PriceList(costs, read_passable(costs, passable)), []

        def price(number: float) -> float:
            if number == WALL:  # A masked cell, which has no tile.
                return WALL
            met.append(self._tiles[int(number)])
            return price_list.learn(int(number), met[-1])

        with self._lock:
            geometry, cover = self._cover._geometry, self._cover._map
            priced = read_map(
                self._ground.to_costs(), price, 0, geometry.rules, geometry.transposed
            )
            if costs is None and met:
                check_passable([met], price_list.passable)
            grid_map, everywhere = cover.copy(), [(0, 0, self.width, self.height)]
            grid_map.take_cells(priced)
            grid_map.paint_by_number(everywhere, self._ground._map, price_list.prices, cover)
            grid_map.set_version(0)
            grid = Grid.__new__(Grid)
            grid._adopt(grid_map, self._cover._world)
            self._grids = [(ref(g), p) for g, p in [*self._followers(), (grid, price_list)]]
        return grid

    # Reading

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width} x {self.height}, moves={self._cover.moves!r}>"

    @property
    def width(self) -> int:
        """The number of cells along the first coordinate, x.

        Example:
            >>> TileMap(["..~", ".~~"]).width
            3
        """
        return self._ground.width

    @property
    def height(self) -> int:
        """The number of cells along the second coordinate, y.

        Example:
            >>> TileMap(["..~", ".~~"]).height
            2
        """
        return self._ground.height

    def __getitem__(self, cell: Pair) -> Any:
        """Look up the tile at a cell, even under an obstacle.

        Args:
            cell: The cell, as `(x, y)`.

        Returns:
            The tile, or None for a masked cell of a masked array.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> TileMap([".~."])[1, 0]
            '~'
        """
        with self._lock:
            number = self._ground.cost(cell)
            return None if number == WALL else self._tiles[int(number)]

    # Editing cells

    def set_tile(self, where: Pair | Cells, tile: Any) -> None:
        """Change the tile of some cells, and so their cost in every grid. Obstacles stay.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.
            tile: The new tile.

        Raises:
            ValueError: A cell is off the map, or some grid's `costs` lacks the tile.

        Example:
            >>> world = TileMap([".~."])
            >>> walkers = world.grid(passable={".", "="})
            >>> world.set_tile((1, 0), "=")
            >>> walkers.connected((0, 0), (2, 0))
            True
        """
        areas = read_areas(self._ground._geometry, where)
        with self._lock:
            self._ground._map.paint(areas, self._admit(tile))
            self._repaint(areas)

    def set_tiles(self, rows: Any, at: Pair = (0, 0)) -> None:
        """Paste a block of tiles onto the map. Obstacles stay.

        Args:
            rows: Rows of tiles, laid out like the map.
            at: The cell on which the first value lands. What falls off the map is dropped.

        Raises:
            ValueError: The rows are empty or differ in length, or some grid's `costs` lacks a tile.

        Example:
            >>> world = TileMap(["..."])
            >>> world.set_tiles(["~="], at=(1, 0))
            >>> world[1, 0], world[2, 0]
            ('~', '=')
        """
        geometry, (x, y) = self._ground._geometry, as_cell(at, "at")
        with self._lock:
            block = read_map(rows, self._admit, 0, geometry.rules, geometry.transposed)
            self._ground._map.paste(block, x, y)
            self._repaint([geometry.clip(x, y, block.geometry.width, block.geometry.height)])

    def block(self, where: Pair | Cells) -> None:
        """Put an obstacle on some cells, which is a wall in every grid. The tiles stay under it.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.

        Raises:
            ValueError: A cell is off the map, or a rectangle's side is negative.

        Example:
            >>> world = TileMap(["..."])
            >>> walkers = world.grid(passable=".")
            >>> world.block((1, 0))
            >>> walkers.is_open((1, 0)), world[1, 0]
            (False, '.')
        """
        self._paint_cover(where, WALL)

    def unblock(self, where: Pair | Cells) -> None:
        """Take any obstacle off some cells. In each grid they then cost what their tiles do.

        Args:
            where: A cell, a collection of cells, or a rectangle `(x, y, w, h)` or `pygame.Rect`.
                The part of a rectangle that is off the map is ignored.

        Raises:
            ValueError: A cell is off the map, or a rectangle's side is negative.

        Example:
            >>> world = TileMap([".~"])
            >>> walkers = world.grid(passable=".")
            >>> world.block([(0, 0), (1, 0)])
            >>> world.unblock([(0, 0), (1, 0)])
            >>> walkers.is_open((0, 0)), walkers.is_open((1, 0))
            (True, False)
        """
        self._paint_cover(where, 1.0)

    def _admit(self, tile: Any) -> int:
        """Return a tile's number, once every grid has a price for it."""
        number = self._number(tile)
        for _, price_list in self._followers():
            price_list.learn(number, tile)
        return number

    def _paint_cover(self, where: Pair | Cells, cost: float) -> None:
        areas = read_areas(self._cover._geometry, where)
        with self._lock:
            self._cover._map.paint(areas, cost)
            self._repaint(areas)

    def _repaint(self, areas: list[Area]) -> None:
        ground, cover = self._ground._map, self._cover._map
        for grid, price_list in self._followers():
            grid._engine.edit(grid._map.paint_by_number, areas, ground, price_list.prices, cover)

    # Edits that are the same for every grid

    def add_fence(self, a: Pair, b: Pair, one_way: bool = False) -> None:
        """Put a thin wall between two cells, in every grid.

        The arguments and errors are those of `Grid.add_fence`.

        Example:
            >>> world = TileMap([[0, 0]])
            >>> world.add_fence((0, 0), (1, 0))
            >>> world.grid().connected((0, 0), (1, 0))
            False
        """
        self._edit_all(Grid.add_fence, a, b, one_way)

    def remove_fence(self, a: Pair, b: Pair) -> None:
        """Remove any fence between two cells, both ways, in every grid.

        The arguments and errors are those of `Grid.remove_fence`.

        Example:
            >>> world = TileMap([[0, 0]])
            >>> world.add_fence((0, 0), (1, 0))
            >>> world.remove_fence((0, 0), (1, 0))
            >>> world.grid().fences
            []
        """
        self._edit_all(Grid.remove_fence, a, b)

    def add_portal(self, a: Pair, b: Pair, cost: float = 1.0, one_way: bool = False) -> None:
        """Link any two cells with a move, in every grid.

        The arguments and errors are those of `Grid.add_portal`.

        Example:
            >>> world = TileMap([[0, 1, 0]])
            >>> world.add_portal((0, 0), (2, 0), cost=3)
            >>> world.grid().path((0, 0), (2, 0))
            Path([(0, 0), (2, 0)], cost=3)
        """
        self._edit_all(Grid.add_portal, a, b, cost, one_way)

    def remove_portal(self, a: Pair, b: Pair) -> None:
        """Remove any portal between two cells, both ways, in every grid.

        The arguments and errors are those of `Grid.remove_portal`.

        Example:
            >>> world = TileMap([[0, 1, 0]])
            >>> world.add_portal((0, 0), (2, 0))
            >>> world.remove_portal((0, 0), (2, 0))
            >>> world.grid().portals
            []
        """
        self._edit_all(Grid.remove_portal, a, b)

    def set_step_factor(self, where: Pair | Cells | None, direction: Pair, factor: Any) -> None:
        """Multiply the cost of the step that leaves some cells in one direction, in every grid.

        The arguments and errors are those of `Grid.set_step_factor`.

        Example:
            >>> world = TileMap([[0, 0]])
            >>> world.set_step_factor((0, 0), (1, 0), 0.5)
            >>> world.grid().step_cost((0, 0), (1, 0))
            0.5
        """
        where = list(where) if isinstance(where, Iterator) else where
        self._edit_all(Grid.set_step_factor, where, direction, factor)

    def set_slopes(
        self,
        heights: Any,
        *,
        uphill: float = 1.0,
        downhill: float = 0.0,
        max_rise: float = inf,
        max_drop: float = inf,
    ) -> None:
        """Make steps cost more uphill, in every grid.

        The arguments and errors are those of `Grid.set_slopes`.

        Example:
            >>> world = TileMap([[0, 0]])
            >>> world.set_slopes([[0, 2]])
            >>> world.grid().step_cost((0, 0), (1, 0))
            3.0
        """
        limits = {"max_rise": max_rise, "max_drop": max_drop}
        self._edit_all(Grid.set_slopes, heights, uphill=uphill, downhill=downhill, **limits)

    def _edit_all(self, edit: Callable[..., None], *arguments: Any, **options: Any) -> None:
        """Make an edit on each grid. Each reads the arguments again, so none may be an iterator.

        The cover goes first, so it is the one to refuse bad input. Later grids are copied from it.
        """
        with self._lock:
            edit(self._cover, *arguments, **options)
            for grid, _ in self._followers():
                edit(grid, *arguments, **options)

    # Storing

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {
                "format": FORMAT,
                "tiles": list(self._tiles),
                "ground": copy(self._ground),
                "cover": copy(self._cover),
                # Once loaded they are held weakly again, so those that nothing else holds go.
                "grids": [(g, p.costs, p.passable, p.prices[:]) for g, p in self._followers()],
                "attributes": {k: item for k, item in vars(self).items() if k not in self._PARTS},
            }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if stored["format"] != FORMAT:
            raise ValueError(f"format {short_repr(stored['format'])} needs a newer gridstar")
        vars(self).update(stored["attributes"])
        self._start(stored["tiles"])
        self._ground, self._cover = stored["ground"], stored["cover"]
        for grid, costs, passable, prices in stored["grids"]:
            price_list = PriceList(costs, passable)
            price_list.prices = prices
            self._grids.append((ref(grid), price_list))

    def __copy__(self) -> Self:
        """Return an independent map, which no grid follows yet."""
        other = type(self).__new__(type(self))
        other.__setstate__(self.__getstate__() | {"grids": []})
        return other
