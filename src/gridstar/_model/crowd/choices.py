"""Which move a unit would like, if it cannot have its best one."""

from __future__ import annotations

from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .floor import Floor, Unit

PATIENCE = 8  # For how many turns a unit waits for traffic before it tries something else.

# The kinds of move, from best to worst.
FORWARD = 0
FORWARD_SHOVING = 1  # Onto a unit that is resting.
ASIDE = 2
ASIDE_SHOVING = 3
IN_THE_WAY = 4  # It would only be pushed again.
NO_RETURN = 5  # No way to the goal is known from there.


def ranked_moves(floor: Floor, unit: Unit, seed: int) -> list[int]:
    """Return the moves that a unit would rather make than stay, with the best last."""
    guide, pusher, backs_out = unit.guide, unit.pusher, unit.partner is not None
    is_walled_over = not unit.best and guide.terrain.is_wall(unit.cell)
    only_forward = unit.may_stay and not backs_out and not is_walled_over
    if only_forward and (not unit.best or unit.best == unit.cell):
        return []
    is_polite = (unit.may_stay or unit.among_mates) and not backs_out
    cost_here = guide.cost(unit.cell)
    wanted = 0 if pusher is None else pusher.guide.ahead(pusher.target)
    # Behind a unit that is moving on, it is better to wait than to zigzag for a small gain.
    leader = floor.other_under(unit, unit.best) if only_forward else None
    can_follow = (
        leader is not None and leader.guide is guide and not (leader.is_resting() or leader.waited)
    )
    ranked = []
    for target, step in guide.terrain.moves(unit.cell).items():
        if floor.conflicts(unit, target):
            continue
        cost, other = guide.cost(target), floor.other_under(unit, target)
        if can_follow and target != unit.best and 2 * (cost_here - cost) < step:
            continue
        if not backs_out and (cost < cost_here or (target == unit.best and not unit.detour)):
            kind = FORWARD_SHOVING if other is not None and other.is_resting() else FORWARD
        elif only_forward:
            continue
        elif cost == inf and cost_here < inf:
            if pusher is None or pusher.waited < PATIENCE:
                continue
            kind = NO_RETURN
        elif target == unit.best or (
            pusher is not None and wanted and floor.overlap(target, unit.size, wanted, pusher.size)
        ):
            kind = IN_THE_WAY
        else:
            kind = ASIDE if other is None else ASIDE_SHOVING
        if not (is_polite and is_kept_from(floor, unit, target)):
            total = step + cost if cost < inf else step
            ranked.append((kind, total, other is not None, _scramble(seed + target), target))
    ranked.sort(reverse=True)
    return [move[4] for move in ranked]


def _scramble(number: int) -> int:
    """Break a tie as if by chance. Units that always chose alike could circle for ever."""
    return (number % 65521) * (number % 65521) * 40503 % 65521


def may_stay(unit: Unit, pusher: Unit) -> bool:
    """Return whether a pusher would gain nothing by forcing a unit out of its cell."""
    if unit.detour:
        return False
    if unit.among_mates and unit.gathered:
        return True
    # In a queue, the one in front moves on when it can. But big units can wedge each other.
    if pusher.guide is not unit.guide or not unit.best or not pusher.may_stay:
        return False
    if unit.size > 1 and pusher.waited >= PATIENCE // 2:
        return False
    return unit.guide.cost(unit.cell) < unit.guide.cost(pusher.cell)


def is_kept_from(floor: Floor, unit: Unit, target: int) -> bool:
    """Return whether a move would take the place of one that settled where this unit is going."""
    for i in range(unit.size * unit.size):
        other = floor.at(floor.part(target, unit.size, i))
        if other is None or other is unit or not other.settled:
            continue
        # Without `gathered`, two groups with nearby goals would push each other out for ever.
        if unit.gathered or other.guide.goal == unit.guide.goal:
            return True
        if not other.gathered and _covers_goal(floor, other, unit):
            return True
    return False


def _covers_goal(floor: Floor, other: Unit, unit: Unit) -> bool:
    """Return whether a neighbour is where a unit's walk ends, as when big units' goals overlap."""
    cell = unit.cell
    for _ in range(2 * (unit.size + other.size)):
        cell = unit.guide.ahead(cell)
        if not cell:
            return False
    is_goal = unit.guide.ahead(cell) == cell
    return is_goal and floor.overlap(cell, unit.size, other.cell, other.size) > 0


def half_sidestep(floor: Floor, unit: Unit, pusher: Unit, claim: int) -> int:
    """Return a move that takes a big unit partly out of a pusher's way, or 0 if none is needed.

    It may take several moves to step aside. A plain push would drive it along in front instead.
    """
    if unit.best and not floor.overlap(unit.best, unit.size, claim, pusher.size):
        return 0
    wanted = pusher.guide.ahead(claim)
    choice, least = 0, floor.overlap(unit.cell, unit.size, claim, pusher.size)
    for target in unit.guide.terrain.moves(unit.cell):
        if floor.other_under(unit, target) is None and not floor.conflicts(unit, target):
            shared = floor.overlap(target, unit.size, claim, pusher.size)
            if not shared and not floor.overlap(target, unit.size, wanted, pusher.size):
                return 0
            if 0 < shared < least:
                choice, least = target, shared
    return choice
