"""Gathers walls and costs from the layers of a map."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridstar._model.checks import WALL, as_cost

from .._cells import pricing
from .._source import Contents, naming
from ._budget import Budget
from ._layers import Layer, find_span, read_tiles
from ._nodes import Node, children
from ._objects import Objects
from ._projection import Projection
from ._raster import Raster
from ._shapes import Pen
from ._tile_ids import NOT_A_TILE, Mask, Stack, TileIds, count_selected, to_cells, to_mask
from ._tilesets import Files, Tile, Tilesets

if TYPE_CHECKING:
    from gridstar._model.types import Costs


class Walls:
    """A grid in the making. Layers are added from the bottom up.

    Attributes:
        notes: What made the walls and the costs so far, a line each.
        tile_costs: The cost of each tile that was found to have one.
    """

    def __init__(self, tiled_map: Node, layers: list[Layer], folder: Path) -> None:
        self._map, self._span = tiled_map, find_span(tiled_map, layers)
        self._count = self._span.width * self._span.height
        self._projection = Projection(tiled_map, self._span)
        self._budget = Budget(self._count)
        self.files = Files(self._budget)
        self._tilesets = Tilesets(children(tiled_map, "tilesets"), folder, self.files)
        self._objects = Objects(self._tilesets, folder, self.files)

        moves = self._projection.options.get("moves")
        self._raster = Raster(self._span.width, self._span.height, moves, self._budget)
        self._blocked: Mask = 0
        self._stack = Stack(self._count)
        self.notes: list[str] = []
        self.tile_costs: dict[int, float] = {}

    def tiles(self, layer: Layer) -> TileIds:
        """Decode a tile layer."""
        self._budget.spend(0, self._count)
        return TileIds(read_tiles(layer, self._map, self._span))

    def add_every_tile(self, layer: Layer, reason: str) -> bool:
        """Make a wall of each tile in a layer. Return whether it has a cell with none."""
        with naming(layer):
            filled = self.tiles(layer).filled()
        self._blocked |= filled
        self.notes.append(f"{layer}: every tile, by {reason}")
        return count_selected(filled, self._count) < self._count

    def add_values(self, layer: Layer) -> None:
        """Make each tile in a layer the value of its cell."""
        with naming(layer):
            tiles = self.tiles(layer)
        self._stack.lay(tiles, tiles.filled())
        self.notes.append(f"{layer}: every tile, by the costs given")

    def add_objects(self, layer: Layer, layer_mark: str | None) -> None:
        """Make walls of the marked objects in a layer or, if only the layer is marked, of all."""
        with naming(layer):
            pen = Pen(self._raster, self._projection, layer.offset)
            notes = self._objects.draw(layer.node, pen, layer_mark)
        self.notes += [f"{layer}: {note}" for note in notes]

    def add_marked_tiles(self, layer: Layer) -> bool:
        """Take the walls and costs that tilesets give a layer. Return whether there are walls."""
        _, all_read = self.described
        if all_read and not (self._marked or self._priced):
            return False
        with naming(layer):
            tiles, has_walls = self.tiles(layer), False
            if not all_read:
                for gid in tiles.distinct():
                    self._tilesets.tile(gid)  # Reports a tileset that is missing or damaged.
            for (reason, overhangs), gids in self._marked.items():
                self._budget.spend(len(gids), self._count)
                if mask := tiles.select(gids):
                    has_walls = True
                    self.notes.append(f"{layer}: {self._share(tiles, mask)}, by {reason}")
                    if overhangs:
                        self._draw_tiles(tiles, mask)
                    else:
                        self._blocked |= mask
            if self._priced and (mask := tiles.select(self._priced.keys())):
                self._stack.lay(tiles, mask)
                self.tile_costs = self._priced
                self.notes.append(f"{layer}: costs, by the property 'cost'")
        return has_walls

    def finish(self, costs: Costs | None, warning: str | None) -> Contents:
        """Return the grid's contents. `costs` is for the tiles that were added as values."""
        width, shape = self._span.width, (self._span.height, self._span.width)
        blocked = self._blocked | to_mask(self._raster.walls())
        cells: Any
        if costs is None and not self.tile_costs:
            cells = memoryview(to_cells(blocked, self._count)).cast("B", shape)
        else:
            self._stack.block(blocked)
            ids = self._stack.ids()
            cells = memoryview(ids).cast("B").cast("I", shape)
            price = pricing(
                self._tile_cost if costs is None else costs,
                lambda gid: f"cell {divmod(ids.index(gid), width)[::-1]}",
            )
            costs = lambda gid: WALL if gid == NOT_A_TILE else price(gid)  # noqa: E731
        return Contents(
            cells,
            costs,
            self._projection.options,
            fences=self._raster.crossed_steps(),
            notes=list(dict.fromkeys(self.notes)),
            warning=warning,
            has_layers=True,
        )

    @cached_property
    def described(self) -> tuple[dict[int, Tile], bool]:
        """See `Tilesets.described`."""
        return self._tilesets.described()

    @cached_property
    def _marked(self) -> dict[tuple[str, bool], set[int]]:
        """The ids of wall tiles, by their mark and by whether their shapes need drawing."""
        groups = defaultdict(set)
        for gid, tile in self.described[0].items():
            if tile.mark:
                groups[tile.mark, self._overhangs(tile)].add(gid)
        return groups

    @cached_property
    def _priced(self) -> dict[int, float]:
        return {gid: t.cost for gid, t in self.described[0].items() if t.cost is not None}

    def _share(self, tiles: TileIds, mask: Mask) -> str:
        """Say how many of a layer's tiles are selected, which shows up a tileset half marked."""
        some, every = (count_selected(cells, self._count) for cells in (mask, tiles.filled()))
        return f"{some:,} of {every:,} tiles"

    def _overhangs(self, tile: Tile) -> bool:
        """Return whether a tile is larger than a cell, with shapes to say which cells it blocks."""
        across, down = self._projection.tile_size
        return (
            bool(tile.shapes)
            and self._projection.orientation == "orthogonal"
            and tile.tileset.get("tilerendersize") != "grid"
            and (tile.size[0] > across or tile.size[1] > down)
        )

    def _draw_tiles(self, tiles: TileIds, mask: Mask) -> None:
        pen, span = Pen(self._raster, self._projection, (0, 0)), self._span
        for index, gid in tiles.each(mask):
            y, x = divmod(index, span.width)
            pen.draw_in_cell(self._tilesets.tile(gid), gid, span.left + x, span.top + y)

    def _tile_cost(self, gid: int) -> float:
        return as_cost(self.tile_costs.get(gid, 1.0), lambda: f"the property 'cost' of tile {gid}")
