"""The map's rows and columns as byte strings, in which one `find` is a scan for a jump point."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.map.grid_map import GridMap


class ScanLines:
    """They are worked out when first read, and are numbered from the map's border."""

    def __init__(self, grid_map: GridMap) -> None:
        self._map, self._version, geometry = grid_map, grid_map.log.version, grid_map.geometry
        self.rows = _Lines(grid_map.walls, geometry.stride, 1, geometry.width + 2)
        self.columns = _Lines(grid_map.walls, 1, geometry.stride, geometry.height + 2)

    def forget_edited(self) -> None:
        """Drop the lines that have been edited since the last call, and those beside them."""
        for left, top, width, height in self._map.log.since(self._version):
            for lines, first, count in (self.rows, top, height), (self.columns, left, width):
                for line in range(first, first + count + 2):
                    lines.pop(line, None)
        self._version = self._map.log.version


class _Lines(dict[int, tuple[bytes, bytes]]):
    """For each line, a byte for each cell that is 1 where a scan stops: going forward, and back."""

    def __init__(self, walls: bytearray, line_step: int, cell_step: int, length: int) -> None:
        self._walls, self._length = walls, length
        self._line_step, self._cell_step = line_step, cell_step

    def __missing__(self, line: int) -> tuple[bytes, bytes]:
        # A scan stops at a wall, or where a wall in a line beside it has just ended. With a line
        # as one integer, a shift by 8 bits moves all its cells along by one.
        forward = back = self._walls_of(line)
        for beside in self._walls_of(line - 1), self._walls_of(line + 1):
            forward |= (beside << 8) & ~beside
            back |= (beside >> 8) & ~beside
        size = self._length + 1
        stops = self[line] = forward.to_bytes(size, "little"), back.to_bytes(size, "little")
        return stops

    def _walls_of(self, line: int) -> int:
        first, step = line * self._line_step, self._cell_step
        return int.from_bytes(self._walls[first : first + self._length * step : step], "little")
