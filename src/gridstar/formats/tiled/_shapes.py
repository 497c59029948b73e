"""Works out the outlines of Tiled's objects, and draws them."""

from __future__ import annotations

import math

from gridstar._model.checks import short_repr

from ._affine import IDENTITY, TRANSPOSE, Affine, Point, rotation, scale, shift
from ._nodes import MAX_NUMBER, Node, child, children, number
from ._projection import Projection
from ._raster import Raster
from ._tilesets import Tile

MAX_POINTS = 2**16

_FLIP_DIAGONAL = 1 << 29
_FLIPS = {  # What each flip flag does to the unit square, in the order that Tiled applies them.
    _FLIP_DIAGONAL: TRANSPOSE,
    1 << 31: Affine(xx=-1.0, dx=1.0),
    1 << 30: Affine(yy=-1.0, dy=1.0),
}
_ANCHORS = {  # Where a tile object's position lies in its image.
    (row + column or "center"): (x, y)
    for row, y in [("top", 0.0), ("", 0.5), ("bottom", 1.0)]
    for column, x in [("left", 0.0), ("", 0.5), ("right", 1.0)]
}
_CURVE_ERROR = 1 / 32  # The largest gap, in cells, between a curve and its polygon.
_MAX_ARC_EDGES = 1024


class Pen:
    """Draws the objects of one layer."""

    def __init__(self, raster: Raster, projection: Projection, offset: Point) -> None:
        self._raster, self._projection = raster, projection
        self._to_cells = shift(*offset).then(projection.to_cells)
        self._unrotated = projection.to_screen.then(self._to_cells)

    def draw(self, node: Node, tile: Tile | None) -> None:
        """Draw an object, which is a tile object if it has a tile."""
        to_screen = self._projection.to_screen
        if tile is None and not number(node, "rotation"):
            self._draw_shape(node, self._unrotated)
        elif tile is None:
            self._draw_shape(
                node, to_screen.then(_rotation_of(node, to_screen)).then(self._to_cells)
            )
        else:
            isometric = self._projection.orientation == "isometric"
            alignment = str(tile.tileset.get("objectalignment"))
            anchor = _ANCHORS.get(alignment, _ANCHORS["bottom" if isometric else "bottomleft"])
            image = self._image_size(tile)
            size = (number(node, "width") or image[0], number(node, "height") or image[1])
            (position,) = to_screen.apply([(number(node, "x"), number(node, "y"))])
            place = shift(-anchor[0], -anchor[1]).then(scale(*size)).then(shift(*position))
            if tile.tileset.get("fillmode") == "preserve-aspect-fit":
                place = _fit(image, size).then(place)
            self._draw_tile(tile, int(node["gid"]), place, _rotation_of(node, to_screen))

    def draw_in_cell(self, tile: Tile, gid: int, x: int, y: int) -> None:
        """Draw a tile of an orthogonal tile layer. Its image shares the cell's bottom left."""
        width, height = self._image_size(tile)
        if gid & _FLIP_DIAGONAL:
            width, height = height, width
        across, down = self._projection.tile_size
        place = Affine(xx=width, yy=height, dx=x * across, dy=(y + 1) * down - height)
        self._draw_tile(tile, gid, place, IDENTITY)

    def _draw_tile(self, tile: Tile, gid: int, place: Affine, rotate: Affine) -> None:
        """Draw a tile's shapes, or else its outline. `place` maps the unit square to its image."""
        width, height = self._image_size(tile)
        offset = child(tile.tileset, "tileoffset")
        tile_offset = shift(number(offset, "x") / width, number(offset, "y") / height)
        to_cells = tile_offset.then(place).then(rotate).then(self._to_cells)
        # With an isometric grid, a tileset's shapes are not in image coordinates, so skip them.
        if tile.shapes and child(tile.tileset, "grid").get("orientation") != "isometric":
            to_unit = scale(1 / width, 1 / height)
            for flag, flip in _FLIPS.items():
                to_unit = to_unit.then(flip) if gid & flag else to_unit
            for shape in tile.shapes:
                self._draw_shape(shape, _rotation_of(shape, IDENTITY).then(to_unit).then(to_cells))
        elif self._projection.orientation == "isometric":
            # Block only the image's footprint: a diamond at its base, as wide as the image.
            across, down = self._projection.tile_size
            rise = place.xx * down / across / max(place.yy, 1.0)
            diamond = [(0.5, 1.0), (0.0, 1 - rise / 2), (0.5, 1 - rise), (1.0, 1 - rise / 2)]
            self._raster.add_outline(to_cells.apply(diamond), closed=True)
        else:
            self._draw_shape({"width": 1, "height": 1}, to_cells)

    def _image_size(self, tile: Tile) -> Point:
        return tile.size if min(tile.size) >= 1 else self._projection.tile_size

    def _draw_shape(self, shape: Node, to_cells: Affine) -> None:
        x, y = number(shape, "x"), number(shape, "y")
        if shape.get("polygon") or shape.get("polyline"):
            closed = bool(shape.get("polygon"))
            points = [
                (x + u, y + v) for u, v in _points(shape, "polygon" if closed else "polyline")
            ]
            self._raster.add_outline(to_cells.apply(points), closed)
            return
        right, bottom = x + number(shape, "width"), y + number(shape, "height")
        if shape.get("ellipse") or shape.get("capsule"):
            cells_per_pixel = max(map(abs, to_cells[:4]))
            points = _rounded(x, y, right, bottom, bool(shape.get("capsule")), cells_per_pixel)
        elif to_cells.xy or to_cells.yx:
            points = [(x, y), (right, y), (right, bottom), (x, bottom)]
        else:
            self._raster.add_box(*to_cells.apply([(x, y), (right, bottom)]))
            return
        self._raster.add_outline(to_cells.apply(points), closed=True)


def _fit(image: Point, box: Point) -> Affine:
    """Shrink the unit square of a box to the centred part that has an image's proportions."""
    stretch = abs(box[0] / box[1]) * image[1] / image[0]
    across, down = (1 / stretch, 1.0) if stretch > 1 else (1.0, stretch)
    return shift(-0.5, -0.5).then(scale(across, down)).then(shift(0.5, 0.5))


def _rotation_of(node: Node, to_screen: Affine) -> Affine:
    """Return an object's rotation, which is about its position and happens on the screen."""
    (pivot,) = to_screen.apply([(number(node, "x"), number(node, "y"))])
    return rotation(number(node, "rotation"), *pivot)


def _points(shape: Node, key: str) -> list[Point]:
    items = shape[key].split() if isinstance(shape[key], str) else children(shape, key)
    if len(items) > MAX_POINTS:
        raise ValueError(f"its {key} has {len(items):,} points, but the limit is {MAX_POINTS:,}")
    points = []
    for point in items:
        try:
            x, y = point.split(",") if isinstance(point, str) else (point["x"], point["y"])
            points.append(pair := (float(x), float(y)))
            if not (abs(pair[0]) <= MAX_NUMBER and abs(pair[1]) <= MAX_NUMBER):
                raise ValueError
        except (ValueError, TypeError, KeyError, OverflowError):
            raise ValueError(
                f"a point must be an x and a y within {MAX_NUMBER:g} of 0, not {short_repr(point)}"
            ) from None
    return points


def _rounded(
    x0: float, y0: float, x1: float, y1: float, capsule: bool, cells_per_pixel: float
) -> list[Point]:
    """Return the outline of the ellipse, or of the capsule, that fills a box."""
    half_width, half_height = abs(x1 - x0) / 2, abs(y1 - y0) / 2
    rx, ry = (min(half_width, half_height),) * 2 if capsule else (half_width, half_height)
    # A chord that spans an angle a of a circle of radius r is at most r * a * a / 8 from its arc.
    edges_per_radian = math.sqrt(max(rx, ry) * cells_per_pixel / (8 * _CURVE_ERROR))
    edges = min(1 + int(edges_per_radian * math.pi / 2), _MAX_ARC_EDGES)
    angles = [math.pi / 2 * n / edges for n in range(edges + 1)]
    quarter = [
        (half_width - rx + rx * math.cos(angle), half_height - ry + ry * math.sin(angle))
        for angle in angles
    ]
    half = quarter + [(-u, v) for u, v in reversed(quarter)]
    if not capsule:  # The quarters of an ellipse meet, so drop the duplicate points.
        half = half[: len(quarter)] + half[len(quarter) + 1 : -1]
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    return [(x + u, y + v) for u, v in half] + [(x - u, y - v) for u, v in half]
