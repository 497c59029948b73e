"""Finds units that must change their order in a corridor, which pushing can never do.

This is the swap rule of Okumura's LaCAM*. One unit backs out to a junction, and the other follows.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .floor import Floor, Unit

DEAD_END, JUNCTION = 0, -1


def swap_partner(floor: Floor, unit: Unit, ahead: Unit | None) -> Unit | None:
    """Return a unit that this one must let past, by backing away from its best move.

    That is the one `ahead`, if it has to come out first, or a pusher that has to go in first.
    """
    pusher, cell, best = unit.pusher, unit.cell, unit.best
    if ahead is not None and not ahead.target and _must_swap(floor, unit, ahead, cell, best):
        partner = ahead
    elif pusher is not None and pusher.best == cell and _must_swap(floor, pusher, unit, cell, best):
        partner = pusher
    else:
        return None
    return partner if _leads_to_junction(floor, unit, best, cell) else None


def _must_swap(floor: Floor, pusher: Unit, other: Unit, behind: int, cell: int) -> bool:
    """Return whether it is useless for a pusher on `behind` to push the other on from `cell`."""
    if pusher.size > 1 or other.size > 1 or pusher.guide.goal == other.guide.goal:
        return False
    guide, start = pusher.guide, behind
    while guide.cost(cell) < guide.cost(behind):
        onward = _onward(floor, pusher, behind, cell)
        if onward == JUNCTION:  # The other can step aside there.
            return False
        if onward == DEAD_END:
            return not other.best or not other.guide.cost(cell) < other.guide.cost(behind)
        behind, cell = cell, onward
    if guide.ahead(behind) != behind or behind == start:
        return False
    # The pusher would stop at its goal, in the corridor, with the other on the far side of it.
    if not other.best:
        return not _leads_to_junction(floor, pusher, behind, cell)
    return not other.guide.cost(cell) < other.guide.cost(behind)


def _leads_to_junction(floor: Floor, unit: Unit, behind: int, cell: int) -> bool:
    seen = set()
    while cell > 0 and cell not in seen:  # The corridor may be a ring.
        seen.add(cell)
        behind, cell = cell, _onward(floor, unit, behind, cell)
    return cell == JUNCTION


def _onward(floor: Floor, unit: Unit, behind: int, cell: int) -> int:
    """Return the one way on from a cell, `DEAD_END` if there is none or `JUNCTION` for several."""
    terrain, onward = unit.guide.terrain, DEAD_END
    for target in terrain.moves(cell):
        resident = floor.at(target)  # An alcove where a unit has settled is no way on.
        is_full = resident is not None and resident.settled and len(terrain.moves(target)) == 1
        if target != behind and not is_full:
            if onward:
                return JUNCTION
            onward = target
    return onward
