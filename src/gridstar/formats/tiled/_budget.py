"""Bounds the work that a map can ask for, which the size of its file does not."""

from __future__ import annotations

_STEPS = 2**22
_CELLS_PER_EXTRA_STEP = 8
_CELLS_PER_STEP = 256


class Budget:
    """Counts work in steps of about a microsecond: one row of one shape, say."""

    def __init__(self, cells: int) -> None:
        self._left = _STEPS + cells // _CELLS_PER_EXTRA_STEP

    def spend(self, steps: int, cells: int = 0) -> None:
        """Allow for some steps, and for some cells that are handled in bulk."""
        self._left -= steps + cells // _CELLS_PER_STEP
        if self._left < 0:
            raise ValueError(
                "the map is too intricate: its shapes and layers cover it too many times over"
            )
