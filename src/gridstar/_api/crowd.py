"""Units that walk to their goals and get past each other."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakValueDictionary

from gridstar._backend import model
from gridstar._model.checks import as_list, refuse_pickling, short_repr

from .field import Field
from .grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Iterator
    from typing import Any

    from typing_extensions import TypeVar

    from gridstar._model.types import Cell, Pair

    Key = TypeVar("Key", bound=Hashable, default=Any)


class Crowd(Mapping["Key", "Cell"]):
    """Units that move a step at a time, never overlap, and give way to each other.

    It is a read-only mapping from each unit to its cell. A unit is any hashable value.

    >>> from gridstar import Grid
    >>> crowd = Crowd(Grid([[0, 0, 0], [1, 0, 1]]))
    >>> crowd.add("scout", (0, 0))
    >>> crowd.add("cow", (1, 0))
    >>> crowd.send("scout", (2, 0))
    >>> crowd.step()
    {'scout': (1, 0), 'cow': (1, 1)}
    >>> crowd.step(), crowd.arrived("scout"), crowd.step()
    ({'scout': (2, 0)}, True, {})
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(self, grid: Grid) -> None:
        self._grid, self._geometry = _as_grid(grid), grid._geometry
        self._floor = model.Floor(self._geometry)
        self._planner = model.Planner(self._floor)
        self._units: dict[Key, model.Unit] = {}
        # Units share these, and each lasts for as long as some unit has it.
        self._terrains: WeakValueDictionary[Any, model.Terrain] = WeakValueDictionary()
        self._guides: WeakValueDictionary[Any, model.Guide] = WeakValueDictionary()
        self._versions: dict[Any, int] = {}  # Of each terrain's grid, at the last step.

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} on {self._geometry.width} x {self._geometry.height}>"

    def __getitem__(self, unit: Key) -> Cell:
        return self._geometry.cell(self._units[unit].cell)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._units)

    def __len__(self) -> int:
        return len(self._units)

    def at(self, cell: Pair) -> Key | None:
        """Return the unit that covers a cell, or None. Off the map there is none.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd.at((0, 0)), crowd.at((1, 0))
        ('scout', None)
        """
        member = self._floor.at(self._geometry.find(cell, "cell"))
        return None if member is None else member.key

    def arrived(self, unit: Key) -> bool:
        """Return whether a unit is at its goal or, if others have that, as near as they allow.

        Raises:
            KeyError: The unit is not in the crowd.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd.send("scout", (1, 0))
        >>> crowd.arrived("scout"), crowd.step(), crowd.arrived("scout")
        (False, {'scout': (1, 0)}, True)
        """
        member = self._member(unit)
        return member.settled or member.guide.ahead(member.cell) == member.cell

    def add(self, unit: Key, cell: Pair, *, size: int = 1, grid: Grid | None = None) -> None:
        """Put an idle unit on a cell that no other covers.

        Args:
            size: The unit is a square of this side, whose cell is the one with the lowest x and y.
            grid: The unit's own grid, of the crowd's shape and moves, as from a `TileMap`.

        Raises:
            ValueError: The unit is already there or does not fit, or its grid does not match.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd["scout"]
        (0, 0)
        """
        if unit in self._units:
            raise ValueError(f"{short_repr(unit)} is already in the crowd")
        index = self._geometry.index(cell, "cell")
        idle = _new_guide(self._terrain(self._grid if grid is None else grid, size), None)
        member, (x, y) = model.Unit(unit, index, idle), self._geometry.cell(index)
        if not self._geometry.contains(x + member.size - 1, y + member.size - 1):
            raise ValueError(f"a unit of size {size} on {(x, y)} would stick out of the map")
        other = self._floor.other_under(member, index)
        if other is not None:
            raise ValueError(f"a unit on {(x, y)} would overlap {short_repr(other.key)}")
        try:
            self._floor.enter(member)
            self._units[unit] = member
        except BaseException:
            self._floor.leave(member)
            raise

    def remove(self, unit: Key) -> None:
        """Take a unit out of the crowd.

        Raises:
            KeyError: The unit is not in the crowd.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd.remove("scout")
        >>> len(crowd)
        0
        """
        member = self._member(unit)
        self._planner.forget_step()  # It would keep the unit alive.
        try:
            self._floor.leave(member)
            del self._units[unit]
        except BaseException:
            self._floor.enter(member)
            raise

    def send(self, unit: Key, goal: Pair | Field | None) -> None:
        """Send a unit to a cell, or along a `Field` of its grid and size. None stops it.

        Raises:
            KeyError: The unit is not in the crowd.
            ValueError: The cell is off the map, or the field is for another grid or size.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd.send("scout", (2, 0))
        >>> crowd.step()
        {'scout': (1, 0)}
        """
        member = self._member(unit)
        place = goal if isinstance(goal, Field | None) else self._geometry.index(goal, "goal")
        guide = self._guides.get((member.terrain, place))
        if guide is None:
            guide = self._guides[member.terrain, place] = _new_guide(member.terrain, place)
        if guide is not member.guide:
            self._planner.send(member, guide)

    def step(self, ready: Iterable[Key] | None = None) -> dict[Key, Cell]:
        """Move each unit by at most one legal move. Return the new cells of those that moved.

        With `ready`, only those units may move, and the others stand fast.

        Raises:
            KeyError: One of `ready` is not in the crowd.

        >>> crowd = Crowd(Grid([[0, 0, 0]]))
        >>> crowd.add("scout", (0, 0))
        >>> crowd.send("scout", (2, 0))
        >>> crowd.step(ready=[]), crowd.step(ready=["scout"])
        ({}, {'scout': (1, 0)})
        """
        members = None
        if ready is not None:
            members = [self._member(unit) for unit in as_list(ready, "ready", "units")]
        versions = {key: terrain.map.log.version for key, terrain in self._terrains.items()}
        if versions != self._versions:
            self._floor.wake_all()
            self._versions = versions
        self._planner.forget_step()
        try:
            return self._planner.step(members)
        except BaseException:
            self._planner.undo()
            raise

    def _member(self, unit: Key) -> model.Unit:
        try:
            return self._units[unit]
        except KeyError:
            raise KeyError(f"{short_repr(unit)} is not in the crowd") from None

    def _terrain(self, grid: Grid, size: int) -> model.Terrain:
        query, ours = model.Query(_as_grid(grid)._geometry, {"size": size}), self._grid
        if (grid.width, grid.height, grid.moves) != (ours.width, ours.height, ours.moves):
            raise ValueError(f"grid must have the shape and moves of {ours!r}, but is {grid!r}")
        terrain = model.Terrain(grid._map, grid._engine, query)
        # The key keeps the grid alive, so that it goes on following its tile map.
        return self._terrains.setdefault((grid, query.size), terrain)


def _as_grid(grid: Grid) -> Grid:
    if not isinstance(grid, Grid):
        raise TypeError(f"grid must be a Grid, not {short_repr(grid)}")
    return grid


def _new_guide(terrain: model.Terrain, goal: int | Field | None) -> model.Guide:
    if not isinstance(goal, Field):
        return model.Guide(terrain, goal, None)
    query, size = goal._query, terrain.query.size
    if goal._map is not terrain.map:
        raise ValueError("the field is of another grid than the unit's")
    if query.size != size:
        raise ValueError(f"the field is for size {query.size}, but the unit has size {size}")
    # Units that are sent to one cell gather together, whether or not a field takes them there.
    cells = goal._goals.holders(goal._geometry)
    place = cells.listed().index_at(0) if cells.count == 1 else goal
    return model.Guide(model.Terrain(goal._map, goal._engine, query), place, goal._tree)
