"""What a blocked unit does: wait, go round, or settle because it is as near as it can get."""

from __future__ import annotations

from math import inf

from .choices import PATIENCE, is_kept_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .floor import Floor, Unit

SEARCHED_CELLS = 300  # How far a unit first looks for a detour.
MOST_TRIES = 16  # How often it may set off for a better place in a gathering.


def detour_or_settle(floor: Floor, unit: Unit) -> list[int]:
    """Return a way round for a unit that cannot go forward. If there is none, it may settle."""
    if not _has_joined(floor, unit):
        unit.settled = False
        # Each search that fails doubles the wait for the next, which looks twice as far.
        if unit.waited < _patience(floor, unit) or unit.waited & (unit.waited - 1):
            return []
        return _search(floor, unit, SEARCHED_CELLS * (1 + unit.waited), inf)
    if unit.settled:
        return []
    # The gathering may have a better place further round, just past the units at its edge.
    way: list[int] = []
    if unit.tries < MOST_TRIES and unit.waited < 2 * PATIENCE:
        margin = 2 * unit.size * max(unit.guide.terrain.moves(unit.cell).values())
        way = _search(floor, unit, SEARCHED_CELLS * unit.size, unit.guide.cost(unit.cell) + margin)
    if way:
        unit.tries += 1
    else:
        unit.settled = unit.gathered = True
    return way


def _has_joined(floor: Floor, unit: Unit) -> bool:
    """Return whether a unit has come to the edge of the gathering at its goal."""
    guide, cost_here = unit.guide, unit.guide.cost(unit.cell)
    best, touches, is_shut_out = guide.ahead(unit.cell), unit.gathered, True
    for target in guide.terrain.moves(unit.cell):
        if target == best or guide.cost(target) < cost_here:
            if is_kept_from(floor, unit, target):
                touches = True
            else:
                is_shut_out = False
    # Big units at the edge can wedge each other, so that none is ever shut out by settled ones.
    other = floor.other_under(unit, unit.best)
    is_wedged = other is not None and (other.settled or other.waited >= PATIENCE)
    return touches and (is_shut_out or (is_wedged and (unit.settled or unit.waited >= PATIENCE)))


def _patience(floor: Floor, unit: Unit) -> int:
    """Return for how many turns a unit waits before it looks for a way round."""
    other = floor.other_under(unit, unit.best)
    if other is None:
        return PATIENCE
    if other.guide.goal == unit.guide.goal:
        return 8 * PATIENCE  # A queue will move on, and to jump it only adds to the crush.
    return 0 if other.is_resting() else PATIENCE


def _search(floor: Floor, unit: Unit, most_cells: int, most_cost: float) -> list[int]:
    """Return the shortest way to a place that is nearer the goal, or an empty list.

    This is a breadth-first search of so many cells, none further than `most_cost` from the goal.
    The way may begin with a line of settled mates, which can each move up one place.
    """
    guide, cost_here = unit.guide, unit.guide.cost(unit.cell)
    parents, queue = {unit.cell: 0}, [unit.cell]
    for cell in queue:
        if len(parents) > most_cells:
            break
        is_in_line = unit.size == 1 and floor.at(cell) is not None
        for target in guide.terrain.moves(cell):
            if target in parents:
                continue
            other = floor.other_under(unit, target)
            if other is None or (most_cost == inf and _holds_only_smaller(floor, unit, target)):
                is_free = not floor.claimed[target]
            elif unit.size > 1 and most_cost < inf and not other.settled:
                is_free = False  # That one will have moved on, so this is a way but not a place.
            elif is_in_line and other.settled and other.guide is guide:
                parents[target] = cell
                queue.append(target)
                continue
            else:
                continue
            cost, parents[target] = guide.cost(target), cell
            if is_free and cost < cost_here:
                return _way_to(parents, target)
            if cost <= most_cost and (is_free or unit.size > 1):
                queue.append(target)
    return []


def _holds_only_smaller(floor: Floor, unit: Unit, target: int) -> bool:
    """Return whether a big unit that is stuck might push its way through a place."""
    for i in range(unit.size * unit.size):
        other = floor.at(floor.part(target, unit.size, i))
        # One that has already decided, and stays, is no use to try again.
        if other is not None and other is not unit and (other.size >= unit.size or other.target):
            return False
    return unit.waited > 0


def _way_to(parents: dict[int, int], cell: int) -> list[int]:
    way = []
    while parents[cell]:
        way.append(cell)
        cell = parents[cell]
    return way[::-1]
