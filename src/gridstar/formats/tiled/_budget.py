"""Limits the work of loading a map, since a small file can describe a huge amount of it."""

from __future__ import annotations

_STEPS = 2**22
_CELLS_PER_EXTRA_STEP = 8
_CELLS_PER_STEP = 256


class Budget:
    """Counts work in steps of about a microsecond, such as drawing one row of one shape."""

    def __init__(self, cells: int) -> None:
        self._left = _STEPS + cells // _CELLS_PER_EXTRA_STEP

    def spend(self, steps: int, cells: int = 0) -> None:
        """Charge for some steps, and for cells that are handled in bulk. Raise if none are left."""
        self._left -= steps + cells // _CELLS_PER_STEP
        if self._left < 0:
            raise ValueError(
                "the map is too intricate: its shapes and layers cover it too many times over"
            )
