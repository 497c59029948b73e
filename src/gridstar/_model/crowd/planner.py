"""Plans one step for a whole crowd, by priority inheritance with backtracking.

That is PIBT, by Okumura, Machida, Défago and Tamura. Units take turns, and the one that has been on
its way longest goes first. It claims its best move. Whoever stands there is pushed: it takes its
turn at once, and must move. If it cannot, it stays, and the pusher tries its next best move.
"""

from __future__ import annotations

from .choices import PATIENCE, half_sidestep, may_stay, ranked_moves
from .corridors import swap_partner
from .detours import detour_or_settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.types import Cell

    from .floor import Floor, Unit
    from .guide import Guide

TICKET_GAP = 1024  # Leaves room behind each ticket for the units that follow its holder.


class Planner:
    """Gives the units of a floor their turns, and moves them."""

    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.tickets = self.steps = 0
        self.attempt = 0  # Like `steps`, but it also counts those that were undone.
        self.all_ready = True
        self.forget_step()

    def forget_step(self) -> None:
        """Drop what `undo` needs. Call this before each step."""
        self.seen: list[Unit] = []  # The units that the step has looked at.
        self.moving: list[Unit] = []  # Those that hold a claim, in the order of their claims.
        self.steps_before = self.steps

    def send(self, unit: Unit, guide: Guide) -> None:
        """Give a unit a new guide. One that is already on its way keeps its right of way."""
        self.floor.wake_around(unit)
        self.floor.awake[unit] = None
        previous = unit.guide
        unit.save()
        try:
            if unit.settled or previous.goal is None:
                self._go_last(unit)
            unit.detour, unit.waited, unit.tries = (), 0, 0
            unit.settled = unit.gathered = False
            unit.guide, guide.orders = guide, guide.orders + 1
        except BaseException:
            unit.restore()
            raise

    def step(self, ready: list[Unit] | None) -> dict[Any, Cell]:
        """Move the units, or only some. If this raises an exception, call `undo`."""
        self.attempt, self.all_ready = self.attempt + 1, ready is None
        if ready is None:
            units = list(self.floor.awake)
        else:
            for unit in ready:
                unit.ready_in = self.attempt
            units = [unit for unit in ready if unit in self.floor.awake]
        units.sort()
        for unit in units:
            self._look(unit)
        for unit in units:
            if not unit.target:
                self._take_turn(unit)
                if unit.target == unit.cell and unit.is_resting():
                    unit.target = 0  # It can still be pushed.
        return self._carry_out()

    def undo(self) -> None:
        """Put back all that a step has changed, whether or not it was finished."""
        for unit in self.seen:
            self.floor.set_claim(unit, False)
            self.floor.cover(unit, 0)
        for unit in self.seen:
            unit.restore()
            unit.target = 0
            self.floor.enter(unit)
        self.steps = self.steps_before

    # Planning

    def _look(self, unit: Unit) -> None:
        """Find a unit's best move, the first time that the unit matters to this step."""
        if unit.seen_in == self.attempt:
            return
        unit.save()
        self.seen.append(unit)
        unit.seen_in, unit.best = self.attempt, unit.guide.next(unit.cell)
        if unit.detour and unit.best and unit.detour[0] in unit.guide.terrain.moves(unit.cell):
            unit.best = unit.detour[0]
        else:
            unit.detour = ()
        if unit.best == unit.cell or not unit.best:
            unit.settled = unit.best != 0

    def _is_ready(self, unit: Unit) -> bool:
        return self.all_ready or unit.ready_in == self.attempt

    def _take_turn(self, first: Unit) -> None:
        """Decide a unit's move, and the moves of all that it pushes.

        This would be a recursion, but a line of units may be longer than the stack allows. Each
        unit's `pusher` takes the place of the return address.
        """
        first.led_in = self.attempt
        self._begin(first, None)
        unit: Unit | None = first
        while unit is not None:
            blocker = None if unit.target == unit.cell else self._blocker(unit)
            if blocker is None:  # The unit has decided, so go back to its pusher.
                if unit.partner is not None:
                    self._pull(unit.partner, unit.cell)
                pusher, unit.pusher, unit.partner = unit.pusher, None, None
                unit = pusher
            elif blocker.target:  # The blocker stays.
                self._withdraw(unit)
                self._claim_next(unit)
            else:
                self._begin(blocker, unit)
                unit = blocker

    def _blocker(self, unit: Unit) -> Unit | None:
        """Return a unit on this one's target that is not leaving. One that stays comes first."""
        undecided = None
        for i in range(unit.size * unit.size):
            other = self.floor.at(self.floor.part(unit.target, unit.size, i))
            if other is not None and other.target == other.cell:
                return other
            if other is not None and not other.target:
                undecided = other
        return undecided

    def _begin(self, unit: Unit, pusher: Unit | None) -> None:
        """Start a unit's turn. Most units get their best move, so the others are ranked later."""
        self._look(unit)
        unit.pusher, unit.options, unit.partner = pusher, None, None
        if not self._is_ready(unit):
            unit.target = unit.cell
            return
        unit.among_mates = pusher is None or (
            pusher.among_mates and pusher.guide.goal == unit.guide.goal
        )
        unit.may_stay = pusher is None or may_stay(unit, pusher)
        if unit.detour:
            takes_best = True
        elif unit.best and unit.best != unit.cell:
            takes_best = self._look_ahead(unit)
        else:
            takes_best = False
        if not (takes_best and self._claim(unit, unit.best)):
            self._claim_next(unit)

    def _look_ahead(self, unit: Unit) -> bool:
        """Heed whoever stands on a unit's best move. Return whether that is still its best."""
        other = self.floor.other_under(unit, unit.best)
        if other is None and unit.pusher is None:
            return True
        if other is not None:
            self._look(other)
            # Units that follow each other through a corridor share the leader's right of way.
            is_leader = other.best != unit.cell and not other.is_resting()
            if is_leader and other.ticket < unit.ticket and len(unit.terrain.moves(unit.best)) <= 2:
                unit.ticket = other.ticket + 1
        unit.partner = swap_partner(self.floor, unit, other)
        is_plain_push = other is None or (unit.size == 1 and not other.is_resting())
        return is_plain_push and unit.partner is None

    def _claim_next(self, unit: Unit) -> None:
        """Claim the best move that is left, or else decide to stay."""
        if unit.options is None:
            unit.options = ranked_moves(self.floor, unit, 7919 * self.steps + 104729 * unit.number)
            if unit.options and self._waits_for_room(unit, unit.options[len(unit.options) - 1]):
                unit.target = unit.cell
                return
        else:
            unit.partner = None  # It pulls only if it gets its first choice.
        while unit.options:
            if self._claim(unit, unit.options.pop()):
                return
        unit.partner = None
        is_blocked = unit.may_stay and unit.best != 0 and unit.best != unit.cell
        if is_blocked and unit.searched_in != self.attempt:
            unit.searched_in = self.attempt
            way = detour_or_settle(self.floor, unit)
            if way and self._start_detour(unit, way):
                return
        unit.target = unit.cell

    def _claim(self, unit: Unit, target: int) -> bool:
        if self.floor.conflicts(unit, target):
            return False
        unit.target = target
        self.moving.append(unit)
        self.floor.set_claim(unit, True)
        return True

    def _withdraw(self, unit: Unit) -> None:
        """Give up a claim, and the moves of all that were pushed to make room for it."""
        while unit.target:
            last = self.moving.pop()
            self.floor.set_claim(last, False)
            last.target = 0

    def _pull(self, partner: Unit, cell: int) -> None:
        """Have a partner step onto the cell of a unit that is backing out."""
        is_free = not partner.target and self._is_ready(partner)
        if is_free and cell in partner.guide.terrain.moves(partner.cell):
            self._claim(partner, cell)

    def _waits_for_room(self, unit: Unit, target: int) -> bool:
        """Have a big unit on a big unit's target start to step aside. Return whether it does."""
        other = self.floor.other_under(unit, target)
        if unit.size == 1 or unit.pusher is not None or other is None or other.size == 1:
            return False
        if other.target or not self._is_ready(other) or (other.gathered and unit.gathered):
            return False
        self._look(other)
        sidestep = half_sidestep(self.floor, other, unit, target)
        return sidestep != 0 and self._claim(other, sidestep)

    def _start_detour(self, unit: Unit, way: list[int]) -> bool:
        """Have each unit of a line move up one place along a way, and the last walk the rest."""
        line = [unit]
        for cell in way:
            other = self.floor.at(cell)
            if other is None or unit.size > 1:
                break
            if not self._is_ready(other) or (other.target and other.target != other.cell):
                return False
            line.append(other)
        for i, member in enumerate(line):
            self._look(member)
            member.best, member.target, member.detour = way[i], 0, (way[i],)
            member.gathered = member.gathered or member.settled
        member.detour, member.settled = tuple(way[len(line) - 1 :]), False
        return self._claim(unit, way[0])

    # Moving

    def _carry_out(self) -> dict[Any, Cell]:
        moves = {}
        for unit in self.seen:
            if (not unit.target or unit.target == unit.cell) and self._is_ready(unit):
                self._stay(unit)
        for unit in self.moving:
            self.floor.wake_around(unit)
            self.floor.cover(unit, 0)
        for unit in self.moving:
            self._move(unit)
            moves[unit.key] = self.floor.geometry.cell(unit.cell)
        for unit in self.seen:
            unit.target = 0
        self.steps += 1
        return moves

    def _move(self, unit: Unit) -> None:
        if unit.is_resting():
            self._go_last(unit)
            self.floor.awake[unit] = None
        if unit.detour and unit.detour[0] == unit.target:
            unit.detour = unit.detour[1:]
        else:
            unit.detour, unit.settled = (), False
        unit.cell, unit.waited = unit.target, 0
        self.floor.cover(unit, unit.number)
        self.floor.set_claim(unit, False)

    def _stay(self, unit: Unit) -> None:
        terrain, unit.detour = unit.guide.terrain, ()
        if not unit.is_resting():
            unit.waited += 1
            self.floor.awake[unit] = None
            # A unit that is pushed in vain loses its turn, so let those go first for a change.
            if unit.waited >= PATIENCE and unit.led_in == self.attempt:
                self._go_last(unit)
        elif not unit.best:
            if not (terrain.is_wall(unit.cell) and terrain.moves(unit.cell)):
                self.floor.awake.pop(unit, None)
        # Nothing would wake a unit that waits for the far end of a portal.
        elif unit.best == unit.cell or unit.cell not in terrain.map.portals.departures:
            self.floor.awake.pop(unit, None)

    def _go_last(self, unit: Unit) -> None:
        self.tickets += TICKET_GAP
        unit.ticket = self.tickets
