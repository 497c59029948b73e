"""Who stands where, and who has claimed which cells for the step that is being planned."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..map.geometry import Geometry
    from .guide import Guide


class Unit:
    """One member of a crowd. `key` is the user's own value for it."""

    def __init__(self, key: Any, cell: int, guide: Guide) -> None:
        self.key, self.cell, self.guide = key, cell, guide
        self.terrain, self.size = guide.terrain, guide.terrain.query.size
        self.number = 0  # Its place in `Floor.units`.
        self.ticket = 0  # The unit with the lower ticket has the right of way.
        self.settled = False  # Whether it is at its goal, or as near as the others allow.
        self.gathered = False  # Whether it has ever settled short of this goal.
        self.tries = 0  # How often it has set off for a better place in the gathering.
        self.waited = 0  # For how many of its turns in a row it was blocked.
        self.detour: tuple[int, ...] = ()  # Cells to walk through before it heeds its guide again.
        self.save()

        # The rest describe one step. The first four hold that step's number, to mean "yes".
        self.seen_in = self.ready_in = self.led_in = self.searched_in = 0
        self.best = 0  # Where it would go on its own: its own cell at the goal, or 0 if nowhere.
        self.target = 0  # Where it will be after the step, or 0 while that is undecided.
        self.options: list[int] | None = None  # The moves left to try, with the best last.
        self.pusher: Unit | None = None  # Who wants its cell.
        self.partner: Unit | None = None  # Whom it is letting out of a corridor.
        self.may_stay = True  # False if the pusher insists.
        self.among_mates = True  # Whether its pusher, and theirs, and so on all have its goal.

    def __hash__(self) -> int:
        return id(self)  # A compiled class that has `__lt__` does not inherit this.

    def __lt__(self, other: Unit) -> bool:
        return self.goes_before(other)

    def goes_before(self, other: Unit) -> bool:
        """Return whether it has the right of way."""
        if self.ticket == other.ticket:
            return self.number < other.number
        return self.ticket < other.ticket

    def is_resting(self) -> bool:
        """Return whether it has no wish to move."""
        return self.settled or not self.best

    def save(self) -> None:
        """Remember all that a step may change."""
        self.saved = self.cell, self.ticket, self.waited, self.detour
        self.saved_gathering = self.settled, self.gathered, self.tries

    def restore(self) -> None:
        """Go back to what `save` remembered."""
        self.cell, self.ticket, self.waited, self.detour = self.saved
        self.settled, self.gathered, self.tries = self.saved_gathering


class Floor:
    """The cells that units cover now, and those that they are about to."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry, self.stride = geometry, geometry.stride
        self.units: list[Unit | None] = [None]  # Number 0 stands for nobody.
        self.spare_numbers: list[int] = []
        self.numbers = array("i", [0]) * geometry.size
        self.claimed = bytearray(geometry.size)
        self.awake: dict[Unit, None] = {}  # The others take no turn unless they are pushed.

    # To repeat `enter` or `leave` does no harm, so either can undo half of the other.

    def enter(self, unit: Unit) -> None:
        """Put a unit on the floor."""
        if not unit.number:
            if not self.spare_numbers:
                self.units.append(None)
                self.spare_numbers.append(len(self.units) - 1)
            unit.number = self.spare_numbers.pop()
        self.units[unit.number] = unit
        self.cover(unit, unit.number)
        self.awake[unit] = None

    def leave(self, unit: Unit) -> None:
        """Take a unit off the floor."""
        self.cover(unit, 0)
        self.wake_around(unit)
        self.awake.pop(unit, None)
        number, unit.number = unit.number, 0
        if number:
            self.units[number] = None
            self.spare_numbers.append(number)

    def wake_all(self) -> None:
        """Have every unit look at the map again."""
        for unit in self.units:
            if unit is not None:
                self.awake[unit] = None

    def wake_around(self, unit: Unit) -> None:
        """Wake the units that may have settled only because this one was in their way."""
        for down in range(-1, unit.size + 1):
            first = unit.cell + down * self.stride
            for cell in range(first - 1, first + unit.size + 1):
                other = self.at(cell)
                if other is not None and other.gathered:
                    self.awake[other] = None

    def at(self, cell: int) -> Unit | None:
        """Return the unit that covers a cell."""
        return self.units[self.numbers[cell]]

    def part(self, cell: int, size: int, i: int) -> int:
        """Return one cell of a square, for `i` from 0 up to its area."""
        return cell + i // size * self.stride + i % size if i else cell

    def cover(self, unit: Unit, number: int) -> None:
        """Put a unit's number on its square, or 0 to clear it."""
        for i in range(unit.size * unit.size):
            self.numbers[self.part(unit.cell, unit.size, i)] = number

    def set_claim(self, unit: Unit, claimed: bool) -> None:
        """Claim the square at a unit's target, or give it up."""
        for i in range(unit.size * unit.size):
            self.claimed[self.part(unit.target, unit.size, i)] = claimed

    def other_under(self, unit: Unit, cell: int) -> Unit | None:
        """Return some other unit that this one would overlap on a cell."""
        for i in range(unit.size * unit.size):
            other = self.at(self.part(cell, unit.size, i))
            if other is not None and other is not unit:
                return other
        return None

    def overlap(self, a: int, a_size: int, b: int, b_size: int) -> int:
        """Return how many cells two squares share."""
        if a_size == 1 and b_size == 1:
            return a == b
        dx, dy = b % self.stride - a % self.stride, b // self.stride - a // self.stride
        width, height = min(a_size, dx + b_size) - max(0, dx), min(a_size, dy + b_size) - max(0, dy)
        return max(width, 0) * max(height, 0)

    def conflicts(self, unit: Unit, target: int) -> bool:
        """Return whether a move would collide, trade places or cross with one that is planned."""
        for i in range(unit.size * unit.size):
            cell = self.part(target, unit.size, i)
            other = self.at(cell)
            if self.claimed[cell]:
                return True
            if other is not None and other is not unit and other.target:
                stays = other.target == other.cell
                if stays or self.overlap(other.target, other.size, unit.cell, unit.size):
                    return True
        # A big unit's diagonal step cannot cross another without one of the conflicts above.
        down = self.stride if target > unit.cell else -self.stride
        across = target - unit.cell - down
        if abs(across) != 1:
            return False
        a, b = unit.cell + across, unit.cell + down
        return self._is_moving(a, b) or self._is_moving(b, a)

    def _is_moving(self, cell: int, target: int) -> bool:
        unit = self.at(cell)
        return unit is not None and unit.cell == cell and unit.target == target
