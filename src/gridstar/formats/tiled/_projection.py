"""Relates a map's cells to the world, and to the picture in which Tiled places objects."""

from __future__ import annotations

from typing import Any

from ._affine import IDENTITY, Affine, scale, shift
from ._layers import Box
from ._nodes import Node, choice, integer, number


class Projection:
    """A map's orientation and tile size.

    Attributes:
        options: The keyword arguments for `Grid`.
        to_screen: From an object's coordinates to the pixels of Tiled's picture.
        to_cells: From those pixels to the coordinates of `Raster`.
    """

    def __init__(self, tiled_map: Node, span: Box) -> None:
        self.orientation = choice(
            tiled_map, "orientation", "orthogonal", "isometric", "oblique", "hexagonal"
        )
        width, height = integer(tiled_map, "tilewidth", 1), integer(tiled_map, "tileheight", 1)
        self.tile_size = width, height

        self.to_screen = world_to_screen = IDENTITY
        across, down = width, height
        if self.orientation == "isometric":
            world_to_screen = Affine(width / 2, -width / 2, height / 2, height / 2)
            self.to_screen = scale(1 / height, 1 / height).then(world_to_screen)
            across = down = 1
        elif self.orientation == "oblique":
            skew_x, skew_y = number(tiled_map, "skewx"), number(tiled_map, "skewy")
            if abs(width * height - skew_x * skew_y) < max(1, 1e-9 * width * height):
                raise ValueError("skewx and skewy flatten the map to a line")
            world_to_screen = Affine(width, skew_x, skew_y, height)
            self.to_screen = scale(1 / width, 1 / height).then(world_to_screen)
            across = down = 1

        self.options: dict[str, Any]
        if self.orientation == "hexagonal":
            self.options = _place_hexes(tiled_map, span, self.tile_size)
        else:
            origin = (span.left * across, span.top * down)
            self.options = {"cell_size": (across, down), "origin": origin}
        cells_to_world = (
            shift(0.5, 0.5)
            .then(scale(*self.options["cell_size"]))
            .then(shift(*self.options["origin"]))
        )
        self.to_cells = world_to_screen.inverse().then(cells_to_world.inverse())


def _place_hexes(tiled_map: Node, span: Box, tile_size: tuple[int, int]) -> dict[str, Any]:
    """Return the options that put each hex's centre where Tiled draws it, in whole pixels."""
    shifts_rows = choice(tiled_map, "staggeraxis", "x", "y") == "y"
    shifts_odd = choice(tiled_map, "staggerindex", "odd", "even") == "odd"
    side = integer(tiled_map, "hexsidelength", minimum=0)

    # The code is written for shifted rows. For shifted columns, `order` swaps x and y on the way in
    # and out, so a "line" is a row or a column.
    def order(a: float, b: float) -> tuple[float, float]:
        return (a, b) if shifts_rows else (b, a)

    length, breadth = order(*tile_size)
    first_hex, first_line = order(span.left, span.top)
    tip = (breadth - side) // 2  # How far a hex's point reaches past its straight sides.
    pitch = (length // 2 * 2, side + tip)
    if 0 in pitch:
        raise ValueError(f"tiles of {tile_size[0]} x {tile_size[1]} pixels are too small for hexes")
    first_is_shifted = shifts_odd == bool(first_line % 2)
    origin = ((first_hex + first_is_shifted / 2) * pitch[0], first_line * pitch[1] + tip / 2)
    moves = f"{'even' if first_is_shifted else 'odd'}-{'r' if shifts_rows else 'q'}"
    return {"moves": moves, "cell_size": order(*pitch), "origin": order(*origin)}
